/* An axis's range, and the way from its values to places on the page. */
#pragma once

#include "base/param.h"
#include "figure/figure.h"

typedef struct {
    GrAxisScale scale;
    double min, max;
    gboolean empty;  /* nothing gave it a range, so it has no ticks */
    double from, to; /* where `min` and `max` lie */
    double origin, factor;
} GrMap;

/* What an axis has to show. */
typedef struct {
    GrExtent extent;
    gboolean on_zero; /* bars stand on it */
    gboolean flush;   /* it needs no room at its ends */
} GrContent;

GrMap gr_map_fit(const GrAxis *axis, GrContent content);

/* Whether the range is wide enough for doubles to tell its places apart. */
gboolean gr_map_can_show(GrAxisScale scale, GrRange range);

void gr_map_place(GrMap *map, double from, double to);

/* Values are halved so that the difference of any two is finite. */
static inline double gr_map_straighten(GrAxisScale scale, double value)
{
    return scale == GR_SCALE_LOG ? log(value) : value / 2;
}

/* Not finite for a gap, or for what a log scale cannot show. */
static inline double gr_map_apply(const GrMap *map, double value)
{
    return map->from + (gr_map_straighten(map->scale, value) - map->origin) * map->factor;
}

double gr_map_invert(const GrMap *map, double place);
