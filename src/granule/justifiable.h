/* The justifiable interval. For values z with centre m, the upper bound b maximises
 *
 *     V(b) = cov(b) · sp(b)     cov(b) = #{z in [m, b]} / N     sp(b) = exp(−α (b − m) / (z_max −
 * m))
 *
 * and the lower bound mirrors it. Since log V is linear in α, only the few values on the upper
 * convex hull of (distance, log count) are ever best. A granule keeps those, and so answers any α
 * without the data. */
#pragma once

#include "base/param.h"

#define GR_GRANULE_CITATION                                                                        \
    "“Granular data modeling and analysis based on optimized subsets of data”, "               \
    "doi:10.1177/00202940221083263"

typedef enum {
    GR_CENTRE_MEAN,
    GR_CENTRE_MEDIAN,
} GrCentre;

/* `alpha` (live) and `centre`. */
typedef struct {
    double alpha;
    GrCentre centre;
} GrGranuleSettings;

extern const GrParamGroup gr_granule_params;

typedef struct {
    double centre;
    /* The possible bounds from the centre outward, and how many values lie between it and each. */
    GrReals lower, upper;
    GrIndices lower_counts, upper_counts;
} GrGranule;

/* One or more sorted values. O(N). */
GrRecord *gr_granule_fit(GrReals sorted, GrCentre centre);
gboolean gr_granule_unpack(const GrRecord *record, GrGranule *granule, GError **error);

typedef struct {
    double lower, upper;
    guint lower_index, upper_index; /* among the granule's possible bounds */
} GrInterval;

/* Of two bounds that are equally good, the nearer. */
GrInterval gr_granule_interval(const GrGranule *granule, double alpha);

/* sp(b), where `extreme` is the last value on the bound's side. */
double gr_bound_specificity(double bound, double centre, double extreme, double alpha);

/* Counts where other sorted values fall among a granule's possible bounds, so that each of its
 * intervals can be scored against them once they are gone. */
GrRecord *gr_granule_tally(const GrRecord *granule, GrReals sorted);

/* The share of the tallied values inside one of that granule's intervals, bounds included. */
gboolean gr_tally_coverage(const GrRecord *tally, GrInterval interval, double *coverage,
                           GError **error);

/* The same, from the values themselves. */
double gr_interval_coverage(GrInterval interval, GrReals sorted);

/* Narrowness beside the range from min to max: 1 for a point, 0 for all of it or more. */
double gr_interval_specificity(GrInterval interval, double min, double max);
