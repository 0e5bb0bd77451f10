#include "analysis/predict/view.h"

#include "numeric/sort.h"

#include <glib/gi18n.h>

/* So that a band can be scored again and again without a word about damage. */
static gboolean check_bands(const GrTrialResult *trial, GrBandRule rule, GError **error)
{
    for (gsize fold = 0; fold < trial->ledgers.n; fold++) {
        GrHeld held = GR_NOTHING_HELD;
        GrReach reach;
        if (gr_record_size(trial->calibrations.at[fold]) > 0 &&
            !(gr_band_reach(trial->calibrations.at[fold], rule, &reach, error) &&
              gr_held_add(&held, trial->ledgers.at[fold], reach, error)))
            return FALSE;
    }
    return TRUE;
}

gboolean gr_predict_view_init(GrPredictView *view, const GrReport *report, GError **error)
{
    const GrPredictResult *result = &view->result;
    const char *wanted = gr_record_get(report->settings, "show").text;

    if (!gr_predict_result_unpack(report->result, &view->result, error) ||
        !gr_record_unpack(result->facts, gr_problem_facts_fields, &view->facts, error) ||
        !gr_record_require(
            result->importance.n == 0 || result->importance.n == view->facts.inputs.n, error))
        return FALSE;

    view->options = gr_predict_options(report->settings);
    view->best = view->shown = gr_trial_at(result->models, result->best);
    view->scored = !isnan(view->best.pooled.at[GR_SCORE_RMSE]);
    for (gsize i = 0; i < result->models.n; i++) {
        const GrTrialResult trial = gr_trial_at(result->models, i);
        if (!check_bands(&trial, view->options.band, error))
            return FALSE;
        if (g_strcmp0(trial.model, wanted) == 0)
            view->shown = trial;
    }
    return TRUE;
}

gboolean gr_trial_is_baseline(const GrTrialResult *trial)
{
    return g_str_equal(trial->model, "mean");
}

const char *gr_trial_label(const GrTrialResult *trial)
{
    return _(gr_trial_model(trial)->choice.label);
}

GrLook gr_trial_look(const GrTrialResult *trial)
{
    GrLook look = 0;

    while (gr_models[look] != gr_trial_model(trial))
        look++;
    return gr_trial_is_baseline(trial) ? GR_LOOK_MUTED : look;
}

double gr_view_p_value(const GrPredictView *view, const GrTrialResult *trial)
{
    return g_str_equal(trial->model, view->best.model)
               ? NAN
               : gr_gap_p_value(gr_trial_parts(trial, GR_SCORE_RMSE),
                                gr_trial_parts(&view->best, GR_SCORE_RMSE), view->result.overlap);
}

GrReach *gr_trial_reaches(const GrTrialResult *trial, GrBandRule rule)
{
    GrReach *reaches = g_new(GrReach, trial->calibrations.n);

    for (gsize fold = 0; fold < trial->calibrations.n; fold++)
        if (rule.level == 0 || gr_record_size(trial->calibrations.at[fold]) == 0 ||
            !gr_band_reach(trial->calibrations.at[fold], rule, &reaches[fold], NULL))
            reaches[fold] = (GrReach){NAN, NAN};
    return reaches;
}

GrHeld gr_trial_held(const GrTrialResult *trial, GrBandRule rule)
{
    g_autofree GrReach *reaches = gr_trial_reaches(trial, rule);
    GrHeld held = GR_NOTHING_HELD;

    for (gsize fold = 0; fold < trial->calibrations.n; fold++)
        if (!isnan(reaches[fold].lower))
            gr_held_add(&held, trial->ledgers.at[fold], reaches[fold], NULL);
    return held;
}

void gr_view_bounds(const GrPredictView *view, const GrReach *reaches, gsize row, double *lower,
                    double *upper)
{
    const GrTrialResult *trial = &view->shown;
    const guint fold = view->result.folds.at[row];

    *lower = *upper = NAN;
    if (fold >= trial->calibrations.n)
        return;
    *lower = gr_band_bound(trial->predictions.at[row], trial->scales.at[row], reaches[fold].lower,
                           view->facts.log_target);
    *upper = gr_band_bound(trial->predictions.at[row], trial->scales.at[row], reaches[fold].upper,
                           view->facts.log_target);
}

guint *gr_view_rank_inputs(const GrPredictView *view)
{
    const GrReals importance = view->result.importance;
    g_autofree double *most_first = g_new(double, importance.n);

    for (gsize i = 0; i < importance.n; i++)
        most_first[i] = isnan(importance.at[i]) ? 0 : -importance.at[i];
    return importance.n > 0 ? gr_sort_order((GrReals){most_first, importance.n}) : NULL;
}
