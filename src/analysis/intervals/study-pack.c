/* From a study to its result: the findings in rank order, and the rows that reports need. */

#include "analysis/intervals/shape.h"
#include "analysis/intervals/study.h"
#include "granule/classes/chance.h"
#include "granule/classes/estimate.h"
#include "numeric/sort.h"

#define MOST_KEPT_VALUES 1e7
#define MOST_DRAWN_ROWS 1600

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

static GrRecord *pack_contrast(const GrClassStudy *study, guint contrast)
{
    g_autoptr(GPtrArray) plain = g_ptr_array_new();
    g_autoptr(GPtrArray) paired = g_ptr_array_new();

    for (guint i = 0; i < study->cases->n_features; i++)
        g_ptr_array_add(plain, &study->findings[i * study->n_contrasts + contrast]);
    for (guint i = 0; i < study->pairs->found->len; i++)
        if (g_array_index(study->pairs->found, GrFeaturePair, i).contrast == contrast)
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
static gboolean *choose_kept(const GrClassStudy *study)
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

static GPtrArray *pack_inputs(const GrClassStudy *study)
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

GrRecord *gr_class_study_pack(const GrClassStudy *study)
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
        .n_unpaired = study->n_pairable - study->n_parents,
    };
    return gr_record_pack(gr_class_result_fields, &result);
}
