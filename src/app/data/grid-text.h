/* What measuring the grid and drawing it must agree on: its texts, and the room around them. */
#pragma once

#include "app/data/grid.h"

#define GR_GRID_PADDING 10
#define GR_GRID_HISTOGRAM_HEIGHT 26
#define GR_GRID_ARROW_WIDTH 14

typedef enum {
    GR_GRID_CELL,
    GR_GRID_NAME,
    GR_GRID_CAPTION,
} GrGridStyle;

/* On one line, and cut short at `width` unless that is negative. */
PangoLayout *gr_grid_layout_new(const GrTableGrid *grid, const char *text, GrGridStyle style,
                                int width);

gboolean gr_grid_aligns_right(const GrColumn *column);
int gr_grid_count_decimals(const char *number);

/* The room to leave after a number, so that its point stands under the others. */
double gr_grid_indent(const GrTableGrid *grid, int most_decimals, int n_decimals);

/* “Number · 3 gaps” */
char *gr_grid_describe_column(const GrColumn *column);

/* As in a file, but with a space between a date and its time. */
char *gr_grid_value_text(const GrColumn *column, double value);
