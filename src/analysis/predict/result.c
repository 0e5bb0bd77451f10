#include "analysis/predict/result.h"

const GrField gr_trial_result_fields[] = {
    GR_FIELD(GrTrialResult, model),
    GR_FIELD(GrTrialResult, n_centres),
    GR_FIELD(GrTrialResult, pooled),
    GR_FIELD(GrTrialResult, parts),
    GR_FIELD(GrTrialResult, seconds),
    GR_FIELD(GrTrialResult, note),
    GR_FIELD(GrTrialResult, cut_to),
    GR_FIELD(GrTrialResult, predictions),
    GR_FIELD(GrTrialResult, scales),
    GR_FIELD(GrTrialResult, drawn),
    GR_FIELD(GrTrialResult, calibrations),
    GR_FIELD(GrTrialResult, ledgers),
    {0},
};

const GrField gr_predict_result_fields[] = {
    GR_FIELD(GrPredictResult, facts),
    GR_FIELD(GrPredictResult, finished),
    GR_FIELD(GrPredictResult, n_folds),
    GR_FIELD(GrPredictResult, n_parts),
    GR_FIELD(GrPredictResult, n_compared),
    GR_FIELD(GrPredictResult, n_trained),
    GR_FIELD(GrPredictResult, overlap),
    GR_FIELD(GrPredictResult, models),
    GR_FIELD(GrPredictResult, best),
    GR_FIELD(GrPredictResult, noisy),
    GR_FIELD(GrPredictResult, sweep),
    GR_FIELD(GrPredictResult, numbers),
    GR_FIELD(GrPredictResult, folds),
    GR_FIELD(GrPredictResult, truth),
    GR_FIELD(GrPredictResult, least),
    GR_FIELD(GrPredictResult, most),
    GR_FIELD(GrPredictResult, n_zeros),
    GR_FIELD(GrPredictResult, importance),
    GR_FIELD(GrPredictResult, granulation),
    GR_FIELD(GrPredictResult, predictor),
    {0},
};

static gboolean is_sound(const GrTrialResult *trial, gsize n_parts, gsize n_rows)
{
    gboolean sound = gr_model_find(trial->model) && trial->pooled.n == GR_N_SCORES &&
                     trial->parts.n == GR_N_SCORES * n_parts && trial->predictions.n == n_rows &&
                     trial->scales.n == (trial->ledgers.n > 0 ? n_rows : 0) &&
                     trial->calibrations.n == trial->ledgers.n;

    for (gsize i = 0; sound && i < trial->drawn.n; i++)
        sound = trial->drawn.at[i] < n_rows;
    return sound;
}

static gboolean check_trials(GrRecords trials, gsize n_parts, gsize n_rows, GError **error)
{
    for (gsize i = 0; i < trials.n; i++) {
        GrTrialResult trial;
        if (!gr_record_unpack(trials.at[i], gr_trial_result_fields, &trial, error) ||
            !gr_record_require(is_sound(&trial, n_parts, n_rows), error))
            return FALSE;
    }
    return TRUE;
}

gboolean gr_predict_result_unpack(const GrRecord *record, GrPredictResult *result, GError **error)
{
    return gr_record_unpack(record, gr_predict_result_fields, result, error) &&
           gr_record_require(result->best < result->models.n &&
                                 (result->noisy.n == 0 || result->noisy.n == result->models.n) &&
                                 result->numbers.n == result->truth.n &&
                                 result->folds.n == result->truth.n &&
                                 (result->granulation.n == 0 || result->granulation.n == 2),
                             error) &&
           check_trials(result->models, result->n_parts, result->truth.n, error) &&
           check_trials(result->noisy, result->n_parts, 0, error) &&
           check_trials(result->sweep, result->n_parts, 0, error);
}

GrTrialResult gr_trial_at(GrRecords trials, gsize index)
{
    GrTrialResult trial;
    gr_record_unpack(trials.at[index], gr_trial_result_fields, &trial, NULL);
    return trial;
}

const GrModel *gr_trial_model(const GrTrialResult *trial)
{
    return gr_model_find(trial->model);
}

GrReals gr_trial_parts(const GrTrialResult *trial, GrScoreKind kind)
{
    const gsize n = trial->parts.n / GR_N_SCORES;
    return (GrReals){n > 0 ? trial->parts.at + kind * n : NULL, n};
}
