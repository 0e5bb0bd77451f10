#include "numeric/scale.h"

#include <math.h>

static const double *chosen_point(GrPoints points, GrIndices rows, gsize i)
{
    return gr_point(points, rows.at ? rows.at[i] : i);
}

static void find_ranges(GrPoints points, GrIndices rows, GrMoments *moments)
{
    for (guint axis = 0; axis < points.dimensions; axis++)
        moments[axis] = (GrMoments){.least = INFINITY, .most = -INFINITY};
    for (gsize i = 0; i < rows.n; i++) {
        const double *point = chosen_point(points, rows, i);
        for (guint axis = 0; axis < points.dimensions; axis++) {
            moments[axis].least = MIN(moments[axis].least, point[axis]);
            moments[axis].most = MAX(moments[axis].most, point[axis]);
        }
    }
}

/* A power of two that brings the values near 1, so that their squares neither overflow nor
 * vanish. Multiplying by it is exact. */
static double shrinking_factor(GrMoments moments)
{
    int exponent = 0;
    frexp(MAX(fabs(moments.least), fabs(moments.most)), &exponent);
    return ldexp(1, -CLAMP(exponent, -1000, 1000));
}

GrMoments *gr_moments_new(GrPoints points, GrIndices rows)
{
    GrMoments *moments = g_new(GrMoments, points.dimensions);
    g_autofree double *factors = g_new(double, points.dimensions);

    find_ranges(points, rows, moments);
    for (guint axis = 0; axis < points.dimensions; axis++)
        factors[axis] = shrinking_factor(moments[axis]);

    /* Sums run from the least value, so that a constant has its own mean and no deviation. */
    for (gsize i = 0; i < rows.n; i++) {
        const double *point = chosen_point(points, rows, i);
        for (guint axis = 0; axis < points.dimensions; axis++)
            moments[axis].mean += point[axis] * factors[axis] - moments[axis].least * factors[axis];
    }
    for (guint axis = 0; axis < points.dimensions; axis++)
        moments[axis].mean = moments[axis].least * factors[axis] + moments[axis].mean / rows.n;

    for (gsize i = 0; i < rows.n; i++) {
        const double *point = chosen_point(points, rows, i);
        for (guint axis = 0; axis < points.dimensions; axis++) {
            const double gap = point[axis] * factors[axis] - moments[axis].mean;
            moments[axis].deviation += gap * gap;
        }
    }
    for (guint axis = 0; axis < points.dimensions; axis++) {
        moments[axis].mean /= factors[axis];
        moments[axis].deviation = sqrt(moments[axis].deviation / rows.n) / factors[axis];
    }
    return moments;
}
