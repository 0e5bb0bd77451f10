/* Places on a page, in points, or on a screen, in pixels. y runs down. */
#pragma once

#include <glib.h>

typedef struct {
    double x, y;
} GrPoint;

typedef struct {
    double left, top, right, bottom;
} GrBox;

static inline double gr_box_width(GrBox box)
{
    return box.right - box.left;
}

static inline double gr_box_height(GrBox box)
{
    return box.bottom - box.top;
}

static inline GrPoint gr_box_centre(GrBox box)
{
    return (GrPoint){(box.left + box.right) / 2, (box.top + box.bottom) / 2};
}

static inline GrBox gr_box_grow(GrBox box, double by)
{
    return (GrBox){box.left - by, box.top - by, box.right + by, box.bottom + by};
}

static inline GrBox gr_box_union(GrBox a, GrBox b)
{
    return (GrBox){MIN(a.left, b.left), MIN(a.top, b.top), MAX(a.right, b.right),
                   MAX(a.bottom, b.bottom)};
}

static inline gboolean gr_box_holds(GrBox box, GrPoint point)
{
    return point.x >= box.left && point.x <= box.right && point.y >= box.top &&
           point.y <= box.bottom;
}

static inline GrPoint gr_box_clamp(GrBox box, GrPoint point)
{
    return (GrPoint){CLAMP(point.x, box.left, box.right), CLAMP(point.y, box.top, box.bottom)};
}
