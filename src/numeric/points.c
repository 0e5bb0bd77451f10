#include "numeric/points.h"

double *gr_points_gather(GrPoints points, GrIndices chosen)
{
    double *copy = g_new(double, chosen.n *points.dimensions);

    for (gsize i = 0; i < chosen.n; i++)
        memcpy(copy + i * points.dimensions, gr_point(points, chosen.at[i]),
               points.dimensions * sizeof(double));
    return copy;
}
