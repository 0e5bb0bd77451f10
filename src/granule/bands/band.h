/* A band around any model's predictions (ours). A small forest learns how large the residuals of
 * held-out rows are, which gives every row a scale. The residuals over their scales then tell how
 * many scales the band must reach to either side: by a level, or by α. */
#pragma once

#include "base/job.h"
#include "table/prepare/dataset.h"

/* Some rows, and a model's prediction for each. */
typedef struct {
    const GrDataset *data;
    GrIndices rows;
    const double *predictions; /* by position in `rows` */
} GrPredicted;

/* Residuals are true minus predicted, of one or more rows that the model was not trained on. */
GrRecord *gr_band_fit(const GrPredicted *held_out, const double *residuals, GrSeed seed,
                      const GrJob *job, GError **error);

/* A positive scale for each of any rows, in the target's units. */
gboolean gr_band_scales(const GrRecord *band, const GrPredicted *predicted, double *scales,
                        const GrJob *job, GError **error);

/* The part of a band that gr_band_reach needs, which is far smaller than the whole. */
GrRecord *gr_band_calibration(const GrRecord *band);

typedef enum {
    GR_BAND_BY_LEVEL,
    GR_BAND_BY_ALPHA,
} GrBandForm;

typedef struct {
    GrBandForm form;
    double level, alpha;
} GrBandRule;

/* A row's band runs from prediction + lower · scale to prediction + upper · scale. */
typedef struct {
    double lower, upper;
} GrReach;

/* Both are NAN when there were too few residuals for the level. O(1), or O(hull) by α. */
gboolean gr_band_reach(const GrRecord *calibration, GrBandRule rule, GrReach *reach,
                       GError **error);

/* The fewest residuals that can give a band at a level below 1. */
guint64 gr_band_least_rows(double level);
