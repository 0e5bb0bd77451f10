#include "figure/map.h"

#include <float.h>

#define PADDING 0.04

static double unstraighten(GrAxisScale scale, double straight)
{
    return scale == GR_SCALE_LOG ? CLAMP(exp(straight), DBL_MIN, DBL_MAX)
                                 : CLAMP(2 * straight, -DBL_MAX, DBL_MAX);
}

gboolean gr_map_can_show(GrAxisScale scale, GrRange range)
{
    const double size = MAX(fabs(range.min), fabs(range.max));
    return isfinite(range.min) && isfinite(range.max) && (scale != GR_SCALE_LOG || range.min > 0) &&
           range.max - range.min > MAX(1e-13 * size, 1e-300);
}

/* Room on both sides of a single value. */
static GrRange around(GrAxisScale scale, double value)
{
    if (scale == GR_SCALE_LOG)
        return (GrRange){MAX(value, 1e-299) / 2, MIN(2 * MAX(value, 1e-299), DBL_MAX)};

    const double least = scale == GR_SCALE_TIME ? 86400 : scale == GR_SCALE_WHOLE ? 1 : 0;
    const double room = least > 0              ? MAX(least, 1e-9 * fabs(value))
                        : fabs(value) > 1e-290 ? 0.1 * fabs(value)
                                               : 1;
    return (GrRange){MAX(value - room, -DBL_MAX), MIN(value + room, DBL_MAX)};
}

static GrRange follow_data(const GrAxis *axis, GrContent content)
{
    const GrAxisScale scale = axis->scale;
    const gboolean zero = (axis->from_zero || content.on_zero) && scale != GR_SCALE_LOG;
    GrRange range = {scale == GR_SCALE_LOG ? content.extent.least_positive : content.extent.min,
                     content.extent.max};

    if (zero)
        range = (GrRange){MIN(range.min, 0), MAX(range.max, 0)};
    if (!gr_map_can_show(scale, range))
        return zero ? (GrRange){0, 1} : around(scale, range.min);
    if (content.flush)
        return range;

    const double low = gr_map_straighten(scale, range.min);
    const double high = gr_map_straighten(scale, range.max);
    const double room = PADDING * (high - low);
    return (GrRange){zero && range.min == 0 ? 0 : unstraighten(scale, low - room),
                     zero && range.max == 0 ? 0 : unstraighten(scale, high + room)};
}

/* A single fixed end that lies beyond all the data takes the other end with it. */
static GrRange fix_ends(const GrAxis *axis, GrRange range)
{
    if (axis->min == axis->max)
        return range;

    const double floor = axis->scale == GR_SCALE_LOG ? 0 : -INFINITY;
    const gboolean low = axis->min > floor, high = axis->max > floor;
    GrRange fixed = {low ? axis->min : range.min, high ? axis->max : range.max};

    if (low && !high && fixed.max <= fixed.min)
        fixed.max = around(axis->scale, fixed.min).max;
    if (high && !low && fixed.max <= fixed.min)
        fixed.min = around(axis->scale, fixed.max).min;
    return gr_map_can_show(axis->scale, fixed) ? fixed : range;
}

GrMap gr_map_fit(const GrAxis *axis, GrContent content)
{
    const GrExtent extent = content.extent;
    const GrRange nothing = {1, 10};
    const gboolean has_data =
        axis->scale == GR_SCALE_LOG ? isfinite(extent.least_positive) : extent.min <= extent.max;

    GrRange range = has_data ? follow_data(axis, content) : nothing;
    if (axis->scale == GR_SCALE_CATEGORY)
        range = (GrRange){-0.5, MAX(axis->categories.n, 1) - 0.5};
    range = fix_ends(axis, range);
    return (GrMap){.scale = axis->scale,
                   .min = range.min,
                   .max = range.max,
                   .empty = !has_data && range.min == nothing.min && range.max == nothing.max &&
                            axis->max != nothing.max};
}

void gr_map_place(GrMap *map, double from, double to)
{
    map->from = from;
    map->to = to;
    map->origin = gr_map_straighten(map->scale, map->min);
    map->factor = (to - from) / (gr_map_straighten(map->scale, map->max) - map->origin);
}

double gr_map_invert(const GrMap *map, double place)
{
    return unstraighten(map->scale, map->origin + (place - map->from) / map->factor);
}
