/* How far predictions are from the truth, and whether one model's lead exceeds chance. */
#pragma once

#include "base/span.h"

typedef enum {
    GR_SCORE_RMSE,
    GR_SCORE_MAE,
    GR_SCORE_MAPE, /* a share, over the rows whose true value is not zero */
    GR_SCORE_R2,
    GR_N_SCORES,
} GrScoreKind;

typedef struct {
    double at[GR_N_SCORES]; /* NAN where one has no meaning */
} GrScores;

/* True minus predicted, and finite whatever their size. */
double gr_residual(double truth, double prediction);

/* Over some rows, by which both arrays are indexed. */
GrScores gr_scores_of(const double *truth, const double *predictions, GrIndices rows);

/* The sample standard deviation of the values that are not NAN; NAN for fewer than two. */
double gr_spread(GrReals values);

/* The two-sided p-value of the corrected resampled t-test on two models' scores in the same folds.
 * `overlap` is test rows over training rows; 0 makes it the plain paired test. */
double gr_gap_p_value(GrReals scores, GrReals others, double overlap);
