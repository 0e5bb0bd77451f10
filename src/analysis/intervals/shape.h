/* One feature for one class, on all rows: the intervals by both criteria, and a histogram. */
#pragma once

#include "granule/classes/lineup.h"

typedef struct {
    GrRanges dominance, sides;
    double stability, compactness;

    /* Bars with the share of the class, and of the rest, in each bin. None for a category. */
    GrReals middles, inside, outside;
    double width;
} GrShape;

GrRecord *gr_shape_measure(GrLineup *lineup, const guint8 *classes, guint positive);
gboolean gr_shape_unpack(const GrRecord *record, GrShape *shape, GError **error);
