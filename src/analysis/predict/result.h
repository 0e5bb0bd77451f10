/* What a run of the Prediction page keeps. Scores come in parts: the folds, or stretches of the
 * test file. A snapshot has scores alone, and NAN for the parts that are still to come. */
#pragma once

#include "analysis/predict/scores.h"
#include "model/model.h"
#include "table/prepare/problem.h"

/* One model, as it did in one experiment. */
typedef struct {
    const char *model;
    guint n_centres; /* in the sweep */
    GrReals pooled;  /* by GrScoreKind */
    GrReals parts;   /* kind by kind, and part by part within each */
    double seconds;

    /* Only in the comparison itself. */
    const char *note;
    guint cut_to; /* the fewest rows that it had time for in a scored fold; 0 if always all */
    GrReals predictions, scales;     /* by scored row; no scales without bands */
    GrIndices drawn;                 /* those of the scored rows that figures show */
    GrRecords calibrations, ledgers; /* by scored fold; both empty for one without a band */
} GrTrialResult;

extern const GrField gr_trial_result_fields[];

typedef struct {
    GrRecord *facts;
    gboolean finished;
    guint n_folds, n_parts;
    guint n_compared, n_trained; /* the rows in the folds, and those that the best model learnt */
    double overlap;              /* see gr_gap_p_value */

    GrRecords models; /* the chosen ones and the baseline */
    guint best;       /* of the chosen ones, by the folds: a test file has no say */
    GrRecords noisy;  /* as `models`, or none */
    GrRecords sweep;

    /* The scored rows, in the order of time if they were split by it. */
    GrIndices numbers; /* in their file, from 1 */
    GrIndices folds;
    GrReals truth;
    double least, most; /* of the truth */
    guint n_zeros;

    GrReals importance;  /* by input: how much shuffling it adds to the best model's RMSE */
    GrReals granulation; /* seconds on one thread and on all, if they were asked for */
    GrRecord *predictor;
} GrPredictResult;

extern const GrField gr_predict_result_fields[];

gboolean gr_predict_result_unpack(const GrRecord *record, GrPredictResult *result, GError **error);

/* Of a result that was unpacked. */
GrTrialResult gr_trial_at(GrRecords trials, gsize index);
const GrModel *gr_trial_model(const GrTrialResult *trial);
GrReals gr_trial_parts(const GrTrialResult *trial, GrScoreKind kind);
