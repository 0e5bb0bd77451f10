/* Putting values of any size on a common scale. No finite value overflows on the way. */
#pragma once

#include "numeric/points.h"

#include <float.h>

/* A scaled value is (value − centre) / spread. A spread of 0 scales every value to 0. */
typedef struct {
    double centre, spread;
} GrScale;

#define GR_UNSCALED ((GrScale){0, 1})

typedef struct {
    double least, most;
    double mean, deviation; /* the standard deviation, dividing by n */
} GrMoments;

/* By dimension, over one or more chosen rows of any finite values. NULL for rows.at chooses the
 * first rows.n. */
GrMoments *gr_moments_new(GrPoints points, GrIndices rows);

/* To mean 0 and standard deviation 1. */
static inline GrScale gr_scale_standard(GrMoments moments)
{
    return (GrScale){moments.mean, moments.deviation};
}

/* To 0 … 1. */
static inline GrScale gr_scale_min_max(GrMoments moments)
{
    return (GrScale){moments.least, MIN(moments.most - moments.least, DBL_MAX)};
}

static inline double gr_scale_apply(GrScale scale, double value)
{
    const double scaled =
        scale.spread > 0 ? 2 * ((value / 2 - scale.centre / 2) / scale.spread) : 0;
    return CLAMP(scaled, -GR_MOST_COORDINATE, GR_MOST_COORDINATE);
}

static inline double gr_scale_undo(GrScale scale, double scaled)
{
    const double value = 2 * (scaled / 2 * scale.spread + scale.centre / 2);
    return CLAMP(value, -DBL_MAX, DBL_MAX);
}
