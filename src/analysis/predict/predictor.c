#include "analysis/predict/predictor.h"

#include "analysis/predict/known.h"
#include "analysis/sheet.h"

#include <glib/gi18n.h>
#include <math.h>

/* Of the training rows that are kept to show the most similar: 32 MB. */
#define MOST_KEPT_CELLS 4000000

static const GrField predictor_fields[] = {GR_FIELD(GrPredictor, model),
                                           GR_FIELD(GrPredictor, trained),
                                           GR_FIELD(GrPredictor, log_shift),
                                           GR_FIELD(GrPredictor, tuned),
                                           GR_FIELD(GrPredictor, encoder),
                                           GR_FIELD(GrPredictor, band),
                                           GR_FIELD(GrPredictor, inputs),
                                           GR_FIELD(GrPredictor, target),
                                           GR_FIELD(GrPredictor, numbers),
                                           GR_FIELD(GrPredictor, columns),
                                           {0}};

gboolean gr_trained_predict(const GrTrained *trained, const GrDataset *data, GrIndices rows,
                            double *predictions, const GrJob *job, GError **error)
{
    if (rows.n > 0 &&
        !trained->model->predict(trained->record, data, rows, predictions, job, error))
        return FALSE;
    gr_problem_restore_units(trained->log_shift, predictions, rows.n);
    return TRUE;
}

static GrRecord *tuned_settings(const GrPredictorParts *parts)
{
    GrRecord *chosen = gr_record_new();

    for (guint i = 0; i < gr_record_size(parts->tuned); i++) {
        const char *key = gr_record_name_at(parts->tuned, i);
        if (gr_record_get(parts->asked, key).type == GR_VALUE_NONE)
            gr_record_put(&chosen, key, gr_record_value_at(parts->tuned, i));
    }
    return chosen;
}

/* From the table, since the problem's columns hold the test file's categories too. */
static GrRecord *pack_column(const GrPredictorParts *parts, const GrColumn *column,
                             GrIndices learnt, GrIndices kept)
{
    return gr_known_column_pack(gr_table_find(parts->table, column->id, NULL), learnt, kept);
}

GrRecord *gr_predictor_pack(const GrPredictorParts *parts)
{
    const GrTable *inputs = parts->problem->inputs;
    const gsize n_kept = CLAMP(MOST_KEPT_CELLS / (inputs->n_columns + 1), 1, parts->rows.n);
    g_autofree guint *origins = gr_rows_gather(parts->problem->origins, parts->rows);
    const GrIndices learnt = {origins, parts->rows.n};
    g_autofree guint *rows = gr_rows_sample(learnt, n_kept, 0);
    const GrIndices kept = {rows, n_kept};
    g_autoptr(GPtrArray) known = gr_records_new(0);
    g_autoptr(GrRecord) target = pack_column(parts, parts->problem->target, learnt, kept);
    g_autoptr(GrRecord) tuned = tuned_settings(parts);
    g_autoptr(GPtrArray) ids = gr_table_ids(parts->table);

    for (guint i = 0; i < inputs->n_columns; i++)
        g_ptr_array_add(known, pack_column(parts, inputs->columns[i], learnt, kept));
    for (gsize i = 0; i < n_kept; i++)
        rows[i]++;
    return gr_record_pack(
        predictor_fields,
        &(GrPredictor){parts->trained.model->choice.id, (GrRecord *)parts->trained.record,
                       parts->trained.log_shift, tuned, parts->encoder, parts->band,
                       gr_records_of(known), target, kept, gr_texts_of(ids)});
}

gboolean gr_predictor_unpack(const GrRecord *record, GrPredictor *predictor, GError **error)
{
    return gr_record_unpack(record, predictor_fields, predictor, error) &&
           gr_record_require(gr_model_find(predictor->model), error);
}

double gr_band_bound(double prediction, double scale, double reach, gboolean log_target)
{
    const double bound = prediction + reach * scale;
    return CLAMP(bound, log_target ? 0 : -DBL_MAX, DBL_MAX);
}

/* An input of the new cases, beside what training knew of it. */
typedef struct {
    const GrColumn *known, *column;
    guint *matches; /* of its levels */
} Pairing;

static void pairing_clear(gpointer pairing)
{
    g_free(((Pairing *)pairing)->matches);
}

static GArray *pair_inputs(const GrTable *known, const GrTable *cases, GError **error)
{
    g_autoptr(GArray) pairings = g_array_new(FALSE, FALSE, sizeof(Pairing));

    g_array_set_clear_func(pairings, pairing_clear);
    for (guint i = 0; i < known->n_columns; i++) {
        const GrColumn *input = known->columns[i];
        Pairing pairing = {input, gr_encoder_find_input(cases, input->id, input->type, error)};
        if (!pairing.column)
            return NULL;
        if (input->levels)
            pairing.matches = gr_encoder_match_levels(
                pairing.column, (GrTexts){(const char **)input->levels, input->n_levels});
        g_array_append_val(pairings, pairing);
    }
    return g_steal_pointer(&pairings);
}

static gboolean is_outside(const Pairing *pairing, double value)
{
    if (pairing->matches && !isnan(value))
        return pairing->matches[(guint)value] == pairing->known->n_levels;
    return value < pairing->known->summary.min || value > pairing->known->summary.max;
}

static gboolean is_gap(const Pairing *pairing, double value)
{
    return isnan(value);
}

static void list_inputs(GrSheet *sheet, const GArray *pairings, guint row,
                        gboolean (*listed)(const Pairing *pairing, double value))
{
    g_autoptr(GString) names = NULL;

    for (guint i = 0; i < pairings->len; i++) {
        const Pairing *pairing = &g_array_index(pairings, Pairing, i);
        if (!listed(pairing, pairing->column->values[row]))
            continue;
        names = names ? g_string_append(names, "; ") : g_string_new(NULL);
        g_string_append(names, pairing->known->name);
    }
    gr_sheet_text(sheet, names ? names->str : NULL);
}

static gboolean predict_rows(const GrPredictor *predictor, const GrTable *cases, gboolean banded,
                             double *predictions, double *scales, GError **error)
{
    g_autoptr(GrFeatures) features = gr_encoder_apply(predictor->encoder, cases, NULL, error);
    g_autofree guint *all = g_new(guint, cases->n_rows);

    if (!features)
        return FALSE;
    for (guint row = 0; row < cases->n_rows; row++)
        all[row] = row;

    const GrDataset data = {features->n_rows, features->n_features, features->kinds,
                            features->values};
    const GrPredicted predicted = {&data, {all, cases->n_rows}, predictions};
    const GrTrained trained = {gr_model_find(predictor->model), predictor->trained,
                               predictor->log_shift};
    return gr_trained_predict(&trained, &data, predicted.rows, predictions, NULL, error) &&
           (!banded || gr_band_scales(predictor->band, &predicted, scales, NULL, error));
}

GrTable *gr_predictor_apply(const GrPredictor *predictor, const GrTable *cases, GrBandRule rule,
                            GError **error)
{
    static const GrHeading headings[] = {
        GR_ESTIMATE_HEADING("prediction", N_("Prediction")),
        GR_ESTIMATE_HEADING("lower", N_("Lower bound")),
        GR_ESTIMATE_HEADING("upper", N_("Upper bound")),
        GR_TEXT_HEADING("outside", N_("Outside the training range")),
        GR_TEXT_HEADING("filled", N_("Gaps filled")),
        {0},
    };
    const gboolean banded = rule.level > 0 && gr_record_size(predictor->band) > 0;
    const gboolean log_target = !isnan(predictor->log_shift);
    g_autoptr(GrTable) known = gr_known_table(predictor->inputs, FALSE, error);
    g_autoptr(GArray) pairings = known ? pair_inputs(known, cases, error) : NULL;
    g_autofree double *predictions = g_new(double, cases->n_rows);
    g_autofree double *scales = g_new0(double, cases->n_rows);
    GrReach reach = {NAN, NAN};

    if (!pairings || !predict_rows(predictor, cases, banded, predictions, scales, error) ||
        (banded && !gr_band_reach(gr_band_calibration(predictor->band), rule, &reach, error)))
        return NULL;

    GrSheet *sheet = gr_sheet_new(headings);
    for (guint row = 0; row < cases->n_rows; row++) {
        gr_sheet_number(sheet, predictions[row]);
        gr_sheet_number(sheet,
                        gr_band_bound(predictions[row], scales[row], reach.lower, log_target));
        gr_sheet_number(sheet,
                        gr_band_bound(predictions[row], scales[row], reach.upper, log_target));
        list_inputs(sheet, pairings, row, is_outside);
        list_inputs(sheet, pairings, row, is_gap);
    }
    return gr_sheet_finish(sheet);
}
