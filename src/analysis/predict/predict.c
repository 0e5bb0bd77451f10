/* The Prediction page: models compared on shared folds, and a band on every prediction. */

#include "analysis/analysis.h"
#include "analysis/predict/comparison.h"
#include "analysis/predict/view.h"

#include <glib/gi18n.h>

static GrRecord *compute(const GrTable *table, const GrRecord *settings, GrJob *job, GError **error)
{
    g_auto(GrComparison) comparison = {0};

    if (!gr_comparison_plan(&comparison, table, settings, job, error))
        return NULL;

    gr_job_offer_snapshots(job, gr_comparison_snapshot, &comparison);
    const gboolean done = gr_comparison_run(&comparison, error);
    GrRecord *result = done ? gr_comparison_pack(&comparison) : NULL;
    gr_job_offer_snapshots(job, NULL, NULL);
    return result;
}

static gboolean present(GrReport *report, GError **error)
{
    GrPredictView view;
    GrPredictor predictor;

    if (!gr_predict_view_init(&view, report, error) ||
        (view.result.finished && !gr_predictor_unpack(view.result.predictor, &predictor, error)))
        return FALSE;

    gr_predict_add_sentences(report, &view, view.result.finished ? &predictor : NULL);
    if (view.result.n_parts > 0)
        gr_predict_add_comparison(report, &view);
    gr_predict_add_row_figures(report, &view);
    gr_predict_add_importance(report, &view);
    gr_predict_add_experiments(report, &view);
    gr_predict_add_tables(report, &view);
    return TRUE;
}

static const GrPresetValue published[] = {
    {"models", "svr,lstm,forest,fgrt-forest"},
    {"split", "random"},
    {"folds", "10"},
    {"gaps", "drop"},
    {"fgrt-forest-signed", "no"},
    {"fgrt-forest-trees", "100", .assumed = TRUE},
    {0},
};

const GrAnalysis gr_predict_analysis = {
    .id = "predict",
    .title = N_("Prediction"),
    .question = N_("What will this value be for a new case, within what range, and which model "
                   "should I trust?"),
    .method = N_("The models were compared by cross-validation on the same folds, with all "
                 "preparation and tuning fitted on each fold’s training rows, and their RMSEs by "
                 "the corrected resampled t-test. Fuzzy granular trees split on the cardinals of "
                 "fuzzy granules, as reconstructed from Li et al. (2021), who are credited with "
                 "those features and their bagged forest alone: the signed cardinal is Granary’s, "
                 "and BFGRT here is ordinary gradient boosting. The bands are Granary’s too. "
                 "Out-of-fold residuals were divided by a small forest’s out-of-bag estimate of "
                 "their size, and a band spans a conformal quantile, or the justifiable interval, "
                 "of those quotients. Each fold’s coverage was measured with bands from the other "
                 "folds, or by time the earlier ones."),
    .citation = "Li et al. (2021), “Boosted Fuzzy Granular Regression Trees”, "
                "doi:10.1155/2021/9958427",
    .icon = "granary-predict-symbolic",
    .groups = (const GrParamGroup *const[]){&gr_target_params, &gr_input_params, &gr_predict_params,
                                            &gr_holdout_params, &gr_problem_params, &gr_gap_params,
                                            &gr_seed_params, NULL},
    .uses_models = TRUE,
    .published = published,
    .find_subject = gr_roles_target,
    .compute = compute,
    .present = present,
};
