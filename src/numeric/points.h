/* Borrowed points, row by row. Coordinates lie within ±GR_MOST_COORDINATE, as scaled ones do, so
 * that squared distances are finite. */
#pragma once

#include "base/span.h"

#define GR_MOST_COORDINATE 1e150

typedef struct {
    const double *at;
    gsize n;
    guint dimensions; /* at least one */
} GrPoints;

static inline const double *gr_point(GrPoints points, gsize index)
{
    return points.at + index * points.dimensions;
}

/* The points begin … end − 1. */
static inline GrPoints gr_points_slice(GrPoints points, gsize begin, gsize end)
{
    return (GrPoints){gr_point(points, begin), end - begin, points.dimensions};
}

/* How many points to copy or scan as one chunk of a parallel loop. */
static inline gsize gr_points_a_chunk(gsize dimensions)
{
    return 100000 / dimensions + 1;
}

/* A copy of the chosen points' coordinates. */
double *gr_points_gather(GrPoints points, GrIndices chosen);
