/* The shape of a column at a glance. */
#pragma once

#include "table/column.h"

#include <gtk/gtk.h>

#define GR_HISTOGRAM_BARS 24

typedef struct {
    guint n_bars;                     /* none for text, or without values */
    float heights[GR_HISTOGRAM_BARS]; /* the tallest is 1 */
} GrHistogram;

/* A bar for each category or whole number where they are few. A long column is sampled, so that
 * this is quick enough for the main thread. */
GrHistogram gr_histogram_of(const GrColumn *column);

void gr_histogram_draw(const GrHistogram *histogram, GtkSnapshot *snapshot, graphene_rect_t area,
                       GdkRGBA colour);
