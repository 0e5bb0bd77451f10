#include "granule/classes/ranges.h"

#include <math.h>

static const GrField fields[] = {
    GR_FIELD(GrRanges, lower),  GR_FIELD(GrRanges, upper),
    GR_FIELD(GrRanges, rows),   GR_FIELD(GrRanges, inside),
    GR_FIELD(GrRanges, n_rows), GR_FIELD(GrRanges, n_inside),
    GR_FIELD(GrRanges, places), {0},
};

GrRecord *gr_ranges_pack(const GrRanges *ranges)
{
    return gr_record_pack(fields, ranges);
}

gboolean gr_ranges_unpack(const GrRecord *record, GrRanges *ranges, GError **error)
{
    return gr_record_unpack(record, fields, ranges, error) &&
           gr_record_require(ranges->upper.n == ranges->lower.n &&
                                 ranges->rows.n == ranges->lower.n &&
                                 ranges->inside.n == ranges->lower.n,
                             error);
}

/* p/P and r/R, both times P·R so that they are whole and an exact tie stays one. */
static double weight_inside(const GrRanges *ranges, gsize i)
{
    return (double)ranges->inside.at[i] * (ranges->n_rows - ranges->n_inside);
}

static double weight_outside(const GrRanges *ranges, gsize i)
{
    return (double)(ranges->rows.at[i] - ranges->inside.at[i]) * ranges->n_inside;
}

double gr_ranges_membership(const GrRanges *ranges, gsize i)
{
    return weight_inside(ranges, i) / (weight_inside(ranges, i) + weight_outside(ranges, i));
}

double gr_ranges_lean(const GrRanges *ranges, gsize i)
{
    return (weight_inside(ranges, i) - weight_outside(ranges, i)) /
           ((double)ranges->n_inside * (ranges->n_rows - ranges->n_inside));
}

double gr_ranges_stability(const GrRanges *ranges)
{
    double sum = 0;

    for (gsize i = 0; i < ranges->rows.n; i++) {
        const double membership = gr_ranges_membership(ranges, i);
        sum += ranges->rows.at[i] * MAX(membership, 1 - membership);
    }
    return ranges->rows.n > 0 ? sum / ranges->n_rows : NAN;
}

double gr_midway(double lower, double upper)
{
    const double middle = lower / 2 + upper / 2;
    return middle >= lower && middle < upper ? middle : lower;
}

double gr_ranges_boundary(const GrRanges *ranges, gsize i)
{
    return gr_midway(ranges->upper.at[i], ranges->lower.at[i + 1]);
}

int gr_ranges_find(const GrRanges *ranges, double value)
{
    if (ranges->places.n > 0)
        value = value >= 0 && value < ranges->places.n ? ranges->places.at[(gsize)value] : NAN;
    if (isnan(value) || ranges->lower.n == 0)
        return -1;

    gsize first = 0;
    for (gsize left = ranges->lower.n; left > 1; left -= left / 2)
        first += ranges->lower.at[first + left / 2] <= value ? left / 2 : 0;
    return first + (value > ranges->upper.at[first] && first + 1 < ranges->lower.n &&
                    value > gr_ranges_boundary(ranges, first));
}

double gr_ranges_vote(const GrRanges *ranges, double value)
{
    const int found = gr_ranges_find(ranges, value);
    return found < 0 ? 0 : gr_ranges_lean(ranges, found);
}
