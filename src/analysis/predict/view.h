/* A result of the Prediction page at its live settings, and the parts of the report made from it.
 */
#pragma once

#include "analysis/predict/options.h"
#include "analysis/predict/predictor.h"
#include "analysis/predict/result.h"
#include "analysis/report.h"
#include "granule/bands/held.h"

/* A gap that chance would give less often than this is taken to be real. */
#define GR_SIGNIFICANCE 0.05

typedef struct {
    GrPredictResult result;
    GrProblemFacts facts;
    GrPredictOptions options;
    GrTrialResult best, shown;
    gboolean scored; /* whether the best model has a score yet */
} GrPredictView;

gboolean gr_predict_view_init(GrPredictView *view, const GrReport *report, GError **error);

gboolean gr_trial_is_baseline(const GrTrialResult *trial);
const char *gr_trial_label(const GrTrialResult *trial);
GrLook gr_trial_look(const GrTrialResult *trial);

/* Whether a model's RMSE differs from the best one's by more than chance. */
double gr_view_p_value(const GrPredictView *view, const GrTrialResult *trial);

/* The reach of a model's band in each scored fold; NAN where it has none. */
GrReach *gr_trial_reaches(const GrTrialResult *trial, GrBandRule rule);
GrHeld gr_trial_held(const GrTrialResult *trial, GrBandRule rule);

/* The bounds of a scored row's band under those reaches; NAN without one. */
void gr_view_bounds(const GrPredictView *view, const GrReach *reaches, gsize row, double *lower,
                    double *upper);

/* The inputs' positions, the most important first; NULL when that was not measured. */
guint *gr_view_rank_inputs(const GrPredictView *view);

/* A snapshot has no predictor. */
void gr_predict_add_sentences(GrReport *report, const GrPredictView *view,
                              const GrPredictor *predictor);
void gr_predict_add_comparison(GrReport *report, const GrPredictView *view);
void gr_predict_add_row_figures(GrReport *report, const GrPredictView *view);
void gr_predict_add_importance(GrReport *report, const GrPredictView *view);
void gr_predict_add_experiments(GrReport *report, const GrPredictView *view);
void gr_predict_add_tables(GrReport *report, const GrPredictView *view);
