/* The stability study: how alike the symbolic prototypes of random subsets of the rows are, for
 * each number of clusters. */
#pragma once

#include "granule/clusters/fit.h"

#define GR_STABLE 0.9 /* a stability above this is high */
#define GR_N_SWEPT_RATES 10

typedef struct {
    guint least_clusters, most_clusters;
    guint n_subsets;
    double rate;
    guint n_repeats;
    gboolean sweep; /* also at the rates 0.1, 0.2 … 1 */
    GrFitSettings fit;
} GrStabilityPlan;

/* The study is a list of curves over the numbers of clusters. */
enum {
    GR_CURVE_TABLE,
    GR_CURVE_SHUFFLED,
    GR_CURVE_SWEPT, /* the first of GR_N_SWEPT_RATES, if there was a sweep */
};

typedef struct {
    guint least_clusters, n_counts, n_curves;
    GrIndices subset_rows; /* by curve */
    gboolean capped;       /* subsets are smaller than the rate asks, to save time */
    gboolean finished;

    /* Curve by curve, then count by count. NAN where no repeat is done, or the rows are too few. */
    GrReals means, deviations;
    GrReals coinciding; /* the share of fits with prototypes that coincide */
    GrReals fuzzifiers;
} GrStability;

/* Of a subset at this rate, before any cap. */
gsize gr_stability_subset_rows(gsize n_rows, double rate);

static inline double gr_stability_swept_rate(guint curve)
{
    return (curve - GR_CURVE_SWEPT + 1.0) / GR_N_SWEPT_RATES;
}

typedef struct GrStabilityStudy GrStabilityStudy;

/* It borrows the rows. */
GrStabilityStudy *gr_stability_study_new(GrPoints rows, const GrStabilityPlan *plan, GrSeed seed);
void gr_stability_study_free(GrStabilityStudy *study);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GrStabilityStudy, gr_stability_study_free)

gboolean gr_stability_study_run(GrStabilityStudy *study, GrJob *job, GError **error);

/* A GrStability of what is done. Another thread may ask while the study runs. */
GrRecord *gr_stability_study_pack(GrStabilityStudy *study);
gboolean gr_stability_unpack(const GrRecord *record, GrStability *stability, GError **error);
