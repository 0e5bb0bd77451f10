#include "granule/series/triangle.h"

#include <gsl/gsl_statistics_double.h>

GrTriangle gr_triangle_of(GrReals sorted, GrTriangleRule rule)
{
    const gsize half = sorted.n / 2;

    if (rule == GR_RULE_RANGE || half == 0)
        return gr_triangle_ordered((GrTriangle){
            {sorted.at[0], gsl_stats_mean(sorted.at, 1, sorted.n), sorted.at[sorted.n - 1]}});

    const double median = gsl_stats_median_from_sorted_data(sorted.at, 1, sorted.n);
    return gr_triangle_ordered(
        (GrTriangle){{2 * gsl_stats_mean(sorted.at, 1, half) - median, median,
                      2 * gsl_stats_mean(sorted.at + sorted.n - half, 1, half) - median}});
}

double gr_triangle_grade(GrTriangle triangle, double value)
{
    const double foot = value < triangle.mid ? triangle.low : triangle.high;

    if (value == triangle.mid || foot == triangle.mid)
        return value == triangle.mid;
    return MAX((value - foot) / (triangle.mid - foot), 0);
}
