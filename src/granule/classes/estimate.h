/* The generalised estimate, which classifies a row by several features at once: the sum of
 * w · (p/P − r/R) for the side of each feature's cut that the row is on, w being its compactness.
 */
#pragma once

#include "granule/classes/pairs.h"

#define GR_MOST_TERMS 12

typedef struct {
    GrFormula formula;
    double weight;
    GrRanges sides;
} GrEstimateTerm;

/* One class against the rest. It borrows from its record. */
typedef struct {
    guint n_terms;
    GrEstimateTerm terms[GR_MOST_TERMS]; /* in the order in which they were added */
    double threshold;                    /* a greater sum means the class */
    double reach;                        /* the greatest sum that the terms can give */
} GrEstimate;

/* A packed estimate for each contrast, from some rows of a sample. Features and found pairs are
 * added one by one while the sum orders the rows better (by the area under the ROC curve). */
GPtrArray *gr_estimates_fit(const GrCases *sample, GrIndices rows, const GArray *pairs,
                            const GrJob *job, GError **error);

/* An array with one for each record. */
GrEstimate *gr_estimates_unpack(GrRecords records, guint n_features, GError **error);

/* The sum less the threshold, as a share of the reach; NAN when no term has a value. */
double gr_estimate_score(const GrEstimate *estimate, const GrMeasure *features, guint row);

/* The contrast with the greatest score, which is also given. With a single contrast, 1 stands for
 * the rest. −1 when there is no score. */
int gr_estimates_classify(const GrEstimate *estimates, guint n, const GrMeasure *features,
                          guint row, double *score);
