/* The slow part of Class Intervals. Intervals are found on all rows; whatever repeats that work
 * many times over, to test it, uses a sample. */

#include "analysis/intervals/study.h"

#include "analysis/intervals/shape.h"
#include "base/parallel.h"
#include "granule/classes/chance.h"
#include "granule/classes/estimate.h"
#include "granule/classes/multiway.h"

#define MOST_SAMPLED 20000
#define LEAST_SAMPLED 2000
#define MOST_SAMPLED_CELLS 2e7 /* rows × formulas × contrasts */
#define MOST_PARENTS 50
#define MOST_PAIRS 10000 /* over all contrasts */

/* The search, its five repeats and the pairs' shuffles each advance the job by one. */
#define LATENT_EFFORT 7

static void study_clear(GrClassStudy *study)
{
    gr_job_offer_snapshots(study->job, NULL, NULL);
    g_clear_pointer(&study->preview, gr_record_unref);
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
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GrClassStudy, study_clear)

static gboolean split_feature(gsize feature, gpointer work, GError **error)
{
    const GrClassStudy *study = work;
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

static gboolean split_features(GrClassStudy *study, GError **error)
{
    const guint n = study->cases->n_features;

    study->fingerprints = g_new0(guint64, study->cases->n_rows);
    study->findings = g_new0(GrClassFinding, (gsize)n * study->n_contrasts);
    study->shapes = gr_records_new(n * study->n_contrasts);
    study->multiways = gr_records_new(study->cases->n_classes > 2 ? n : 0);
    return gr_parallel_for(study->job, n, split_feature, study, error);
}

static guint count_parents(const GrClassStudy *study)
{
    const guint most = study->settings.most_parents > 0
                           ? study->settings.most_parents
                           : fmin(MOST_PARENTS, sqrt(2.0 * MOST_PAIRS / study->n_contrasts));
    return study->settings.latent ? MIN(study->n_pairable, most) : 0;
}

static void draw_sample(GrClassStudy *study)
{
    const GrColumn *units = study->labelled->units;
    const double n_parents = study->n_parents;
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
    const GrClassStudy *study = work;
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

static gboolean test_features(GrClassStudy *study, GError **error)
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
    const GrClassStudy *study = work;
    const GrFeaturePair *pair = &g_array_index(study->pairs->found, GrFeaturePair, index);
    g_autoptr(GrLineup) lineup = gr_cases_lineup(study->cases, pair->formula, study->cases->rows);

    study->latent[index].shape = study->latent_shapes->pdata[index] =
        gr_shape_measure(lineup, study->cases->classes, study->cases->positives.at[pair->contrast]);
    return TRUE;
}

/* Leaves only the pairs that also beat chance, given all that were tried. */
static gboolean test_pairs(GrClassStudy *study, GError **error)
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
        const GrFeaturePair pair = g_array_index(found, GrFeaturePair, i);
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

static gboolean find_latent(GrClassStudy *study, GError **error)
{
    study->pairs = gr_pairs_search(study->sample, study->sample->rows, study->n_parents,
                                   study->seed, study->job, error);
    if (study->pairs && study->pairs->tried->len > 0 && study->pairs->found->len == 0)
        gr_job_advance(study->job, 0, 1);
    return study->pairs && (study->pairs->found->len == 0 || test_pairs(study, error));
}

static gboolean build_estimates(GrClassStudy *study, GError **error)
{
    study->estimates = gr_estimates_fit(study->sample, study->sample->rows, study->pairs->found,
                                        study->job, error);
    return study->estimates && gr_validate(study->exam, study->n_parents, study->seed,
                                           &study->validation, study->job, error);
}

static GrRecord *share_preview(gpointer preview)
{
    return gr_record_ref(preview);
}

/* The plain features can be read while the latent search runs. */
static gboolean offer_preview(GrClassStudy *study, GError **error)
{
    if (!study->job || study->n_parents < 2)
        return TRUE;

    const GrCases *sample = study->sample;
    g_autoptr(GrPairs) none = gr_pairs_search(sample, sample->rows, 0, study->seed, NULL, NULL);
    g_autoptr(GPtrArray) estimates =
        gr_estimates_fit(sample, sample->rows, none->found, study->job, error);
    GrClassStudy so_far = *study;

    if (!estimates)
        return FALSE;
    so_far.pairs = none;
    so_far.estimates = estimates;
    so_far.validation.estimate = NAN;
    study->preview = gr_class_study_pack(&so_far);
    gr_job_offer_snapshots(study->job, share_preview, study->preview);
    return TRUE;
}

GrRecord *gr_class_study(const GrTable *table, const GrRecord *settings, GrJob *job, GError **error)
{
    static gboolean (*const stages[])(GrClassStudy * study, GError * *error) = {
        split_features, test_features, offer_preview, find_latent, build_estimates};
    g_auto(GrClassStudy) study = {.job = job};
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
    study.n_parents = count_parents(&study);

    gr_job_plan(job, G_N_ELEMENTS(stages), 2 + (study.n_parents >= 2 ? LATENT_EFFORT : 0));
    for (gsize i = 0; i < G_N_ELEMENTS(stages); i++) {
        if (!stages[i](&study, error))
            return NULL;
        gr_job_advance(job, 1, 0);
    }
    return gr_class_study_pack(&study);
}
