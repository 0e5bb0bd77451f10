#include "granule/justifiable.h"

#include "numeric/sort.h"

#include <glib/gi18n.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

static const GrParam params[] = {
    {
        .key = "alpha",
        .label = N_("Narrowness (α)"),
        .help = N_("How much narrowness counts against coverage. At 0 the interval holds every "
                   "value; the higher α, the narrower it gets."),
        .type = GR_PARAM_REAL,
        .offset = offsetof(GrGranuleSettings, alpha),
        .flags = GR_PARAM_LIVE,
        .fallback = "2",
        .range = {0, 1000},
        .suggested = {0, 10},
    },
    {
        .key = "centre",
        .label = N_("Centre"),
        .help = N_("The value that the interval grows from."),
        .type = GR_PARAM_CHOICE,
        .offset = offsetof(GrGranuleSettings, centre),
        .fallback = "mean",
        .choices =
            (const GrChoice[]){
                {"mean", N_("Mean"), N_("The average of the values.")},
                {"median", N_("Median"), N_("The middle value, which outliers do not move.")},
                {0},
            },
    },
    {0},
};

const GrParamGroup gr_granule_params = {.params = params};

static const GrField granule_fields[] = {
    GR_FIELD(GrGranule, centre),       GR_FIELD(GrGranule, lower),
    GR_FIELD(GrGranule, upper),        GR_FIELD(GrGranule, lower_counts),
    GR_FIELD(GrGranule, upper_counts), {0}};

typedef struct {
    guint n;
    GrIndices below; /* by lower bound */
    GrIndices up_to; /* by upper bound */
} Tally;

static const GrField tally_fields[] = {
    GR_FIELD(Tally, n), GR_FIELD(Tally, below), GR_FIELD(Tally, up_to), {0}};

/* (a − b) / (c − d), in halves so that values near the largest double do not overflow. */
static double ratio_of_spans(double a, double b, double c, double d)
{
    const double span = c / 2 - d / 2;
    return span != 0 ? (a / 2 - b / 2) / span : 0;
}

typedef struct {
    double *bounds;
    guint *counts;
    gsize n;
} Hull;

static void hull_clear(Hull *hull)
{
    g_free(hull->bounds);
    g_free(hull->counts);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Hull, hull_clear)

/* Whether the hull's last point lies under the chord from the one before it to a new one. */
static gboolean is_passed_over(const Hull *hull, double bound, guint count)
{
    const gsize last = hull->n - 1;
    const double base = hull->counts[last - 1];
    const double along =
        ratio_of_spans(hull->bounds[last], hull->bounds[last - 1], bound, hull->bounds[last - 1]);
    return log(hull->counts[last] / base) < along * log(count / base);
}

/* Over the n values from `nearest` outward, in the direction of `step`. */
static Hull find_hull(const double *nearest, gssize step, gsize n)
{
    Hull hull = {g_new(double, n), g_new(guint, n), 0};

    for (gssize i = 0; i < (gssize)n; i++) {
        const double bound = nearest[i * step];
        if (i + 1 < (gssize)n && nearest[(i + 1) * step] == bound)
            continue;
        while (hull.n >= 2 && is_passed_over(&hull, bound, i + 1))
            hull.n--;
        hull.bounds[hull.n] = bound;
        hull.counts[hull.n++] = i + 1;
    }
    return hull;
}

static double find_centre(GrReals sorted, GrCentre rule)
{
    if (rule == GR_CENTRE_MEDIAN)
        return sorted.at[(sorted.n - 1) / 2] / 2 + sorted.at[sorted.n / 2] / 2;

    /* A value at the centre counts for both sides, so the mean of 0.1, 0.2 and 0.3 must be 0.2
     * although rounding has moved it. */
    const double mean = gsl_stats_mean(sorted.at, 1, sorted.n);
    const double slack = 4 * DBL_EPSILON * fmax(fabs(sorted.at[0]), fabs(sorted.at[sorted.n - 1]));
    const gsize above = MIN(gr_sorted_count_below(sorted, mean), sorted.n - 1);
    const gsize below = above > 0 ? above - 1 : 0;
    const double nearest =
        sorted.at[mean - sorted.at[below] < sorted.at[above] - mean ? below : above];
    return fabs(nearest - mean) <= slack ? nearest : mean;
}

GrRecord *gr_granule_fit(GrReals sorted, GrCentre centre)
{
    const double middle = CLAMP(find_centre(sorted, centre), sorted.at[0], sorted.at[sorted.n - 1]);
    /* Each side has a value even if a damaged result has brought in a NaN. */
    const gsize n_below = MIN(gr_sorted_count_below(sorted, middle), sorted.n - 1);
    const gsize n_up_to = MAX(gr_sorted_count_up_to(sorted, middle), 1);
    g_auto(Hull) lower = find_hull(sorted.at + n_up_to - 1, -1, n_up_to);
    g_auto(Hull) upper = find_hull(sorted.at + n_below, 1, sorted.n - n_below);

    return gr_record_pack(granule_fields, &(GrGranule){middle,
                                                       {lower.bounds, lower.n},
                                                       {upper.bounds, upper.n},
                                                       {lower.counts, lower.n},
                                                       {upper.counts, upper.n}});
}

gboolean gr_granule_unpack(const GrRecord *record, GrGranule *granule, GError **error)
{
    return gr_record_unpack(record, granule_fields, granule, error) &&
           gr_record_require(granule->lower.n > 0 && granule->lower_counts.n == granule->lower.n &&
                                 granule->upper.n > 0 &&
                                 granule->upper_counts.n == granule->upper.n,
                             error);
}

/* V rises along the hull and then falls, so the best bound is the last that gains. */
static guint best_bound(GrReals bounds, GrIndices counts, double centre, double alpha)
{
    const double extreme = bounds.at[bounds.n - 1];
    guint best = 0;

    while (best + 1 < bounds.n &&
           log((double)counts.at[best + 1] / counts.at[best]) >
               alpha * ratio_of_spans(bounds.at[best + 1], bounds.at[best], extreme, centre))
        best++;
    return best;
}

GrInterval gr_granule_interval(const GrGranule *granule, double alpha)
{
    const guint lower = best_bound(granule->lower, granule->lower_counts, granule->centre, alpha);
    const guint upper = best_bound(granule->upper, granule->upper_counts, granule->centre, alpha);
    return (GrInterval){granule->lower.at[lower], granule->upper.at[upper], lower, upper};
}

double gr_bound_specificity(double bound, double centre, double extreme, double alpha)
{
    return exp(-alpha * ratio_of_spans(bound, centre, extreme, centre));
}

GrRecord *gr_granule_tally(const GrRecord *granule, GrReals sorted)
{
    const GrReals lower = gr_record_get(granule, "lower").reals;
    const GrReals upper = gr_record_get(granule, "upper").reals;
    g_autofree guint *below = g_new(guint, lower.n);
    g_autofree guint *up_to = g_new(guint, upper.n);

    for (gsize i = 0; i < lower.n; i++)
        below[i] = gr_sorted_count_below(sorted, lower.at[i]);
    for (gsize i = 0; i < upper.n; i++)
        up_to[i] = gr_sorted_count_up_to(sorted, upper.at[i]);
    return gr_record_pack(tally_fields, &(Tally){sorted.n, {below, lower.n}, {up_to, upper.n}});
}

gboolean gr_tally_coverage(const GrRecord *tally, GrInterval interval, double *coverage,
                           GError **error)
{
    Tally counts;

    if (!gr_record_unpack(tally, tally_fields, &counts, error) ||
        !gr_record_require(
            interval.lower_index < counts.below.n && interval.upper_index < counts.up_to.n, error))
        return FALSE;
    *coverage =
        (double)(counts.up_to.at[interval.upper_index] - counts.below.at[interval.lower_index]) /
        counts.n;
    return TRUE;
}

double gr_interval_coverage(GrInterval interval, GrReals sorted)
{
    return (double)(gr_sorted_count_up_to(sorted, interval.upper) -
                    gr_sorted_count_below(sorted, interval.lower)) /
           sorted.n;
}

double gr_interval_specificity(GrInterval interval, double min, double max)
{
    return fmax(0, 1 - ratio_of_spans(interval.upper, interval.lower, max, min));
}
