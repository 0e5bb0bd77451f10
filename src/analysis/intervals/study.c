/* The slow part of Class Intervals. Intervals are found on all rows; whatever repeats that work
 * many times over, to test it, uses a sample. */

#include "analysis/intervals/intervals.h"
#include "analysis/intervals/labelled.h"
#include "analysis/intervals/result.h"
#include "analysis/intervals/shape.h"
#include "base/parallel.h"
#include "granule/classes/chance.h"
#include "granule/classes/estimate.h"
#include "granule/classes/multiway.h"
#include "granule/classes/validation.h"
#include "numeric/sort.h"

#define MOST_SAMPLED 20000
#define LEAST_SAMPLED 2000
#define MOST_SAMPLED_CELLS 2e7 /* rows × formulas × contrasts */
#define MOST_PARENTS 50
#define MOST_PAIRS 10000 /* over all contrasts */
#define MOST_KEPT_VALUES 1e7
#define MOST_DRAWN_ROWS 1600

/* The search, its five repeats and the pairs' shuffles each advance the job by one. */
#define LATENT_EFFORT 7

typedef struct {
    GrClassSettings settings;
    GrSeed seed;
    GrJob *job;
    GrLabelled *labelled;
    const GrCases *cases;
    guint n_contrasts, n_pairable;
    guint64 *fingerprints;
    GrCases *sample;
    GrExam *exam;
    GrPairs *pairs;
    GPtrArray *shapes, *latent_shapes; /* by feature and contrast; by found pair */
    GrClassFinding *findings, *latent; /* likewise */
    GPtrArray *multiways, *estimates;
    GrValidation validation;
} Study;

static void study_clear(Study *study)
{
    g_clear_pointer(&study->exam, gr_exam_free);
    g_clear_pointer(&study->sample, gr_cases_free_sample);
    g_clear_pointer(&study->pairs, gr_pairs_free);
    g_clear_pointer(&study->labelled, gr_labelled_free);
    g_clear_pointer(&study->shapes, g_ptr_array_unref);
    g_clear_pointer(&study->latent_shapes, g_ptr_array_unref);
    g_clear_pointer(&study->multiways, g_ptr_array_unref);
    g_clear_pointer(&study->estimates, g_ptr_array_unref);
    g_free(study->fingerprints);
    g_free(study->findings);
    g_free(study->latent);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Study, study_clear)

static gboolean split_feature(gsize feature, gpointer work, GError **error)
{
    const Study *study = work;
    const GrCases *cases = study->cases;
    g_autoptr(GrLineup) lineup = gr_lineup_new(cases->features[feature], cases->rows);

    for (guint contrast = 0; contrast < study->n_contrasts; contrast++) {
        const gsize index = feature * study->n_contrasts + contrast;
        if (!gr_job_check(study->job, error))
            return FALSE;
        study->shapes->pdata[index] =
            gr_shape_measure(lineup, cases->classes, cases->positives.at[contrast]);
        study->findings[index] =
            (GrClassFinding){GR_FORMULA_PLAIN, feature, feature, study->shapes->pdata[index],
                             .parent_accuracy = NAN};
    }
    if (cases->n_classes > 2)
        study->multiways->pdata[feature] =
            gr_multiway_split(lineup, cases->classes, cases->n_classes);
    if (!gr_job_check(study->job, error))
        return FALSE;
    gr_fingerprints_add(study->fingerprints, lineup, feature);
    gr_job_advance(study->job, 0, 1.0 / cases->n_features);
    return TRUE;
}

static gboolean split_features(Study *study, GError **error)
{
    const guint n = study->cases->n_features;

    study->fingerprints = g_new0(guint64, study->cases->n_rows);
    study->findings = g_new0(GrClassFinding, (gsize)n * study->n_contrasts);
    study->shapes = gr_records_new(n * study->n_contrasts);
    study->multiways = gr_records_new(study->cases->n_classes > 2 ? n : 0);
    return gr_parallel_for(study->job, n, split_feature, study, error);
}

static guint count_parents(const Study *study)
{
    const guint most = study->settings.most_parents > 0
                           ? study->settings.most_parents
                           : fmin(MOST_PARENTS, sqrt(2.0 * MOST_PAIRS / study->n_contrasts));
    return study->settings.latent ? MIN(study->n_pairable, most) : 0;
}

static void draw_sample(Study *study)
{
    const GrColumn *units = study->labelled->units;
    const double n_parents = count_parents(study);
    /* A feature's shuffles cost about as much as all that is done with three formulas. */
    const double n_formulas = 1.5 * n_parents * (n_parents - 1) + 3.0 * study->cases->n_features;
    const double affordable = MOST_SAMPLED_CELLS / n_formulas / study->n_contrasts;
    const guint most = study->settings.most_rows > 0
                           ? study->settings.most_rows
                           : CLAMP(1000 * round(affordable / 1000), LEAST_SAMPLED, MOST_SAMPLED);

    if (units) {
        g_autoptr(GrLineup) lineup = gr_lineup_new((GrMeasure){units->values}, study->cases->rows);
        gr_fingerprints_add(study->fingerprints, lineup, study->cases->n_features);
    }
    study->sample = gr_cases_sample(study->cases, study->fingerprints, units ? units->values : NULL,
                                    most, study->seed);
    study->exam =
        gr_exam_new(study->sample, study->sample->rows, study->sample->test_rows, study->seed);
}

static void set_chance(GrClassFinding *finding, GrChance chance)
{
    finding->chance = chance.mean;
    finding->p_value = chance.p_value;
}

static gboolean try_feature(gsize feature, gpointer work, GError **error)
{
    const Study *study = work;
    const GrCases *sample = study->sample;
    const GrFormula formula = {GR_FORMULA_PLAIN, feature, feature};
    g_autoptr(GrLineup) lineup = gr_cases_lineup(sample, formula, sample->rows);
    g_autofree guint8 *credits = g_new(guint8, sample->n_rows);

    for (guint contrast = 0; contrast < study->n_contrasts; contrast++) {
        const guint positive = sample->positives.at[contrast];
        gr_exam_run(study->exam, formula, lineup, positive, credits);
        study->findings[feature * study->n_contrasts + contrast].accuracy =
            gr_exam_accuracy(study->exam, positive, credits);
    }
    return TRUE;
}

static gboolean test_features(Study *study, GError **error)
{
    const guint n = study->cases->n_features;
    g_autofree GrFormula *formulas = g_new(GrFormula, n);

    for (guint i = 0; i < n; i++)
        formulas[i] = (GrFormula){GR_FORMULA_PLAIN, i, i};
    draw_sample(study);

    g_autofree GrChance *chances = gr_chance_test(
        study->sample, formulas, n, study->settings.n_shuffles, study->seed, study->job, error);
    for (guint i = 0; chances && i < n * study->n_contrasts; i++)
        set_chance(&study->findings[i], chances[i]);
    return chances && gr_parallel_for(study->job, n, try_feature, study, error);
}

static gboolean split_pair(gsize index, gpointer work, GError **error)
{
    const Study *study = work;
    const GrPair *pair = &g_array_index(study->pairs->found, GrPair, index);
    g_autoptr(GrLineup) lineup = gr_cases_lineup(study->cases, pair->formula, study->cases->rows);

    study->latent[index].shape = study->latent_shapes->pdata[index] =
        gr_shape_measure(lineup, study->cases->classes, study->cases->positives.at[pair->contrast]);
    return TRUE;
}

/* Leaves only the pairs that also beat chance, given all that were tried. */
static gboolean test_pairs(Study *study, GError **error)
{
    GArray *found = study->pairs->found;
    const GArray *tried = study->pairs->tried;
    g_autofree GrChance *chances =
        gr_chance_test(study->sample, (GrFormula *)tried->data, tried->len,
                       study->settings.n_shuffles / 5, study->seed, study->job, error);

    if (!chances)
        return FALSE;
    study->latent = g_new0(GrClassFinding, found->len);
    for (guint i = 0; i < found->len;) {
        const GrPair pair = g_array_index(found, GrPair, i);
        study->latent[i] =
            (GrClassFinding){pair.formula.kind, pair.formula.first, pair.formula.second,
                             .accuracy = pair.accuracy, .parent_accuracy = pair.parent_accuracy};
        set_chance(&study->latent[i], chances[pair.index * study->n_contrasts + pair.contrast]);
        if (study->latent[i].p_value < GR_CHANCE_LEVEL)
            i++;
        else
            g_array_remove_index(found, i);
    }
    study->latent_shapes = gr_records_new(found->len);
    return gr_parallel_for(study->job, found->len, split_pair, study, error);
}

static gboolean find_latent(Study *study, GError **error)
{
    study->pairs = gr_pairs_search(study->sample, study->sample->rows, count_parents(study),
                                   study->seed, study->job, error);
    if (study->pairs && study->pairs->tried->len > 0 && study->pairs->found->len == 0)
        gr_job_advance(study->job, 0, 1);
    return study->pairs && (study->pairs->found->len == 0 || test_pairs(study, error));
}

static gboolean build_estimates(Study *study, GError **error)
{
    study->estimates = gr_estimates_fit(study->sample, study->sample->rows, study->pairs->found,
                                        study->job, error);
    return study->estimates && gr_validate(study->exam, count_parents(study), study->seed,
                                           &study->validation, study->job, error);
}

/* Lower is better: the most stable first, but those that beat chance before those that do not. */
static double rank_key(const GrClassFinding *finding)
{
    GrShape shape;
    const double stability = gr_shape_unpack(finding->shape, &shape, NULL) ? shape.stability : NAN;
    return (finding->p_value >= GR_CHANCE_LEVEL) - fmax(stability, 0);
}

static GPtrArray *pack_ranked(const GPtrArray *findings)
{
    g_autofree double *keys = g_new(double, findings->len);
    GPtrArray *packed = gr_records_new(findings->len);

    for (guint i = 0; i < findings->len; i++)
        keys[i] = rank_key(findings->pdata[i]);

    g_autofree guint *order = gr_sort_order((GrReals){keys, findings->len});
    for (guint i = 0; i < findings->len; i++)
        packed->pdata[i] = gr_record_pack(gr_class_finding_fields, findings->pdata[order[i]]);
    return packed;
}

static GrRecord *pack_contrast(const Study *study, guint contrast)
{
    g_autoptr(GPtrArray) plain = g_ptr_array_new();
    g_autoptr(GPtrArray) paired = g_ptr_array_new();

    for (guint i = 0; i < study->cases->n_features; i++)
        g_ptr_array_add(plain, &study->findings[i * study->n_contrasts + contrast]);
    for (guint i = 0; i < study->pairs->found->len; i++)
        if (g_array_index(study->pairs->found, GrPair, i).contrast == contrast)
            g_ptr_array_add(paired, &study->latent[i]);

    g_autoptr(GPtrArray) features = pack_ranked(plain);
    g_autoptr(GPtrArray) latent = pack_ranked(paired);
    return gr_record_pack(gr_class_contrast_fields,
                          &(GrClassContrast){study->cases->positives.at[contrast],
                                             gr_records_of(features), gr_records_of(latent),
                                             study->validation.best_feature[contrast],
                                             study->validation.best_pair[contrast]});
}

/* By feature, whether the result keeps its values: those of the estimates and latent features,
 * and of as many of the best others as there is room for. */
static gboolean *choose_kept(const Study *study)
{
    const guint n = study->cases->n_features;
    gboolean *kept = g_new0(gboolean, n);
    g_autofree double *keys = g_new0(double, n);
    g_autofree GrEstimate *estimates =
        gr_estimates_unpack(gr_records_of(study->estimates), n, NULL);

    for (guint i = 0; i < n * study->n_contrasts; i++)
        keys[i / study->n_contrasts] =
            fmin(keys[i / study->n_contrasts], rank_key(&study->findings[i]) - 1);
    g_autofree guint *order = gr_sort_order((GrReals){keys, n});
    for (guint i = 0; i < n && (double)i * study->cases->n_rows < MOST_KEPT_VALUES; i++)
        kept[order[i]] = TRUE;

    for (guint i = 0; i < study->pairs->found->len; i++)
        kept[study->latent[i].first] = kept[study->latent[i].second] = TRUE;
    for (guint i = 0; i < study->n_contrasts; i++)
        for (guint j = 0; j < estimates[i].n_terms; j++)
            kept[estimates[i].terms[j].formula.first] = kept[estimates[i].terms[j].formula.second] =
                TRUE;
    return kept;
}

static GPtrArray *pack_inputs(const Study *study)
{
    g_autofree gboolean *kept = choose_kept(study);
    GPtrArray *inputs = gr_records_new(study->cases->n_features);

    for (guint i = 0; i < inputs->len; i++) {
        const GrColumn *own = study->labelled->features->pdata[i];
        const GrColumn *joined = study->labelled->joined->columns[i];
        inputs->pdata[i] = gr_class_input_pack(
            own, (GrTexts){(const char *const *)joined->levels, joined->n_levels},
            (GrReals){own->values, kept[i] ? own->n_rows : 0});
    }
    return inputs;
}

/* Evenly through each class, so that a rare one is seen too. */
static GArray *choose_drawn_rows(const GrLabelled *labelled)
{
    const GrCases *cases = &labelled->cases;
    GArray *drawn = g_array_new(FALSE, FALSE, sizeof(guint));
    guint seen[GR_MOST_CLASSES] = {0};

    for (gsize i = 0; i < cases->rows.n; i++) {
        const guint class = cases->classes[cases->rows.at[i]];
        const guint stride = 1 + labelled->sizes[class] / (MOST_DRAWN_ROWS / cases->n_classes);
        if (seen[class]++ % stride == 0)
            g_array_append_val(drawn, cases->rows.at[i]);
    }
    return drawn;
}

static GrRecord *pack_result(const Study *study)
{
    const GrLabelled *labelled = study->labelled;
    g_autoptr(GPtrArray) inputs = pack_inputs(study);
    g_autoptr(GPtrArray) contrasts = gr_records_new(study->n_contrasts);
    g_autoptr(GArray) drawn = choose_drawn_rows(labelled);
    g_autoptr(GBytes) classes = g_bytes_new(study->cases->classes, labelled->class_column->n_rows);

    for (guint i = 0; i < contrasts->len; i++)
        contrasts->pdata[i] = pack_contrast(study, i);

    const GrClassResult result = {
        .facts = labelled->facts,
        .classes = gr_texts_of(labelled->class_names),
        .sizes = {labelled->sizes, study->cases->n_classes},
        .row_classes = classes,
        .drawn_rows = {(guint *)drawn->data, drawn->len},
        .inputs = gr_records_of(inputs),
        .contrasts = gr_records_of(contrasts),
        .estimates = gr_records_of(study->estimates),
        .multiways = gr_records_of(study->multiways),
        .estimate_accuracy = study->validation.estimate,
        .n_sampled = study->sample->rows.n,
        .n_pairs_tried = study->pairs->tried->len,
        .n_unpaired = study->n_pairable - count_parents(study),
    };
    return gr_record_pack(gr_class_result_fields, &result);
}

GrRecord *gr_class_study(const GrTable *table, const GrRecord *settings, GrJob *job, GError **error)
{
    static gboolean (*const stages[])(Study * study, GError * *error) = {
        split_features, test_features, find_latent, build_estimates};
    g_auto(Study) study = {.job = job};
    guint seed = 0;

    gr_settings_read(settings, &gr_class_params, &study.settings);
    gr_settings_read(settings, &gr_seed_params, &seed);
    study.seed = seed;
    if (!(study.labelled = gr_labelled_new(table, settings, job, error)))
        return NULL;
    study.cases = &study.labelled->cases;
    study.n_contrasts = study.cases->positives.n;
    for (guint i = 0; i < study.cases->n_features; i++)
        study.n_pairable += gr_measure_can_pair(study.cases->features[i]);

    gr_job_plan(job, G_N_ELEMENTS(stages), 2 + (count_parents(&study) >= 2 ? LATENT_EFFORT : 0));
    for (gsize i = 0; i < G_N_ELEMENTS(stages); i++) {
        if (!stages[i](&study, error))
            return NULL;
        gr_job_advance(job, 1, 0);
    }
    return pack_result(&study);
}
