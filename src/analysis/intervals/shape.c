#include "analysis/intervals/shape.h"

#include "base/param.h"
#include "granule/classes/criteria.h"
#include "numeric/sort.h"

#include <math.h>

#define USUAL_BINS 22
#define MOST_BINS 40

typedef struct {
    GrRecord *dominance, *sides;
    double compactness;
    GrReals middles, inside, outside;
    double width;
} Stored;

static const GrField fields[] = {
    GR_FIELD(Stored, dominance),   GR_FIELD(Stored, sides),
    GR_FIELD(Stored, compactness), GR_FIELD(Stored, middles),
    GR_FIELD(Stored, inside),      GR_FIELD(Stored, outside),
    GR_FIELD(Stored, width),       {0},
};

typedef struct {
    guint n;
    double width;
    double middles[MOST_BINS + 1], inside[MOST_BINS + 1], outside[MOST_BINS + 1];
} Bins;

/* The value that this share of the class, or of the rest, lies at or below. */
static double quantile(const GrLineup *lineup, gboolean inside, double share)
{
    const guint *own = lineup->inside, *all = lineup->rows;
    const double wanted = share * (inside ? own[lineup->n] : all[lineup->n] - own[lineup->n]);
    guint end = 1;

    while ((inside ? own[end] : all[end] - own[end]) < wanted)
        end++;
    return lineup->values[end - 1];
}

/* Holds the bulk of the class and of the rest, however rare either is, but not their far tails. */
static GrRange bulk(const GrLineup *lineup)
{
    GrRange range = {INFINITY, -INFINITY};

    for (gboolean inside = FALSE; inside <= TRUE; inside++) {
        const double low = quantile(lineup, inside, 0.1), high = quantile(lineup, inside, 0.9);
        const double reach = high > low ? high - low : INFINITY;
        range.min = fmin(range.min, fmax(quantile(lineup, inside, 0.005), low - reach));
        range.max = fmax(range.max, fmin(quantile(lineup, inside, 0.995), high + reach));
    }
    return range.min < range.max ? range
                                 : (GrRange){lineup->values[0], lineup->values[lineup->n - 1]};
}

/* Bins span a whole number of the data's own steps, or rounded values would fill them unevenly. */
static void lay_bins(const GrLineup *lineup, Bins *bins)
{
    const GrRange range = bulk(lineup);
    const double wanted = range.max / USUAL_BINS - range.min / USUAL_BINS;
    double step = INFINITY;

    for (guint i = 1; i < lineup->n; i++)
        step = fmin(step, lineup->values[i] - lineup->values[i - 1]);
    step = isfinite(step) ? step : fmax(wanted, 1);

    const double steps = fmax(round(wanted / step), 1);
    bins->width = isfinite(steps) ? steps * step : wanted;
    bins->n = 1 + fmin(floor(wanted / bins->width * USUAL_BINS + 0.5 / steps), MOST_BINS);
    for (guint i = 0; i < bins->n; i++)
        bins->middles[i] = range.min - step / 2 + (i + 0.5) * bins->width;
}

static void fill_bins(const GrLineup *lineup, Bins *bins)
{
    const double all_inside = lineup->inside[lineup->n];

    for (guint i = 0, begin = 0; i < bins->n; i++) {
        const guint end = i + 1 == bins->n
                              ? lineup->n
                              : gr_sorted_count_up_to((GrReals){lineup->values, lineup->n},
                                                      bins->middles[i] + bins->width / 2);
        const guint inside = lineup->inside[end] - lineup->inside[begin];
        bins->inside[i] = inside / all_inside;
        bins->outside[i] = (lineup->rows[end] - lineup->rows[begin] - inside) /
                           (lineup->rows[lineup->n] - all_inside);
        begin = end;
    }
}

GrRecord *gr_shape_measure(GrLineup *lineup, const guint8 *classes, guint positive)
{
    Bins bins = {0};
    double compactness = NAN;

    gr_lineup_count(lineup, classes, positive);
    if (lineup->n > 0 && lineup->n_levels == 0) {
        lay_bins(lineup, &bins);
        fill_bins(lineup, &bins);
    }

    GrRanges ranges = gr_dominance_intervals(lineup);
    g_autoptr(GrRecord) dominance = gr_ranges_pack(&ranges);
    ranges = gr_compact_intervals(lineup, &compactness);
    g_autoptr(GrRecord) sides = gr_ranges_pack(&ranges);
    return gr_record_pack(fields, &(Stored){.dominance = dominance,
                                            .sides = sides,
                                            .compactness = compactness,
                                            .middles = {bins.middles, bins.n},
                                            .inside = {bins.inside, bins.n},
                                            .outside = {bins.outside, bins.n},
                                            .width = bins.width});
}

gboolean gr_shape_unpack(const GrRecord *record, GrShape *shape, GError **error)
{
    Stored stored;

    if (!gr_record_unpack(record, fields, &stored, error))
        return FALSE;
    *shape = (GrShape){.compactness = stored.compactness,
                       .middles = stored.middles,
                       .inside = stored.inside,
                       .outside = stored.outside,
                       .width = stored.width};
    if (!gr_ranges_unpack(stored.dominance, &shape->dominance, error) ||
        !gr_ranges_unpack(stored.sides, &shape->sides, error))
        return FALSE;
    shape->stability = gr_ranges_stability(&shape->dominance);
    return gr_record_require(stored.inside.n == stored.middles.n &&
                                 stored.outside.n == stored.middles.n && shape->sides.lower.n != 1,
                             error);
}
