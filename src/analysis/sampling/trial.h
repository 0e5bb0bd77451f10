/* What is kept of one trained model's predictions: enough to score them at any α. */
#pragma once

#include "granule/justifiable.h"

/* What every trial of a repeat is scored against. */
typedef struct {
    GrReals all_sorted; /* the target of all rows */
    GrReals targets;    /* of the held-out rows, one half and then the other */
    GrReals sorted;     /* the same, sorted */
    gsize n_first_half;
    double match_distance; /* within which a prediction counts as right */
    double guess;          /* the baseline: the mean of the training rows */
    GrCentre centre;
} GrYardstick;

typedef struct {
    double seconds;
    const char *note;    /* the model's, or empty */
    GrReals predictions; /* in the order of the targets; kept for the first repeat only */

    double rmse, npre, lead;
    GrRecord *granule, *all_tally, *held_out_tally; /* of the predictions */
    GrRecords bands, band_tallies; /* of each half's residuals, tallied on the other half */
} GrStudyTrial;

extern const GrField gr_trial_fields[];

/* Scores the trial's predictions, and packs it. */
GrRecord *gr_trial_pack(GrStudyTrial trial, const GrYardstick *yardstick,
                        gboolean keep_predictions);

typedef enum {
    GR_MEASURE_COVERAGE,
    GR_MEASURE_SPECIFICITY,
    GR_MEASURE_Q,
    GR_MEASURE_BAND_COVERAGE,
    GR_MEASURE_BAND_SPECIFICITY,
    GR_MEASURE_BAND_Q,
    GR_MEASURE_RMSE,
    GR_MEASURE_GPRE,
    GR_MEASURE_NPRE,
    GR_MEASURE_SECONDS,
    GR_MEASURE_LEAD, /* over the baseline, row by row, in standard errors */
    GR_N_MEASURES,
} GrStudyMeasure;

typedef struct {
    double of[GR_N_MEASURES];
} GrTrialScores;

/* `target` is the range of the target. */
gboolean gr_trial_score(const GrStudyTrial *trial, double alpha, GrRange target,
                        GrTrialScores *scores, GError **error);

/* The root mean square of some values. */
double gr_root_mean_square(GrReals values);
