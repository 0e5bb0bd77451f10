/* The table view's picture: where each cell lies, and how it is drawn. */
#pragma once

#include "app/data/histogram.h"
#include "app/data/table-view.h"

typedef struct {
    int left, width;
    int n_decimals; /* the most that its numbers have, for lining them up on the point */
    gboolean has_histogram;
    GrHistogram histogram;
} GrGridColumn;

typedef struct {
    GtkWidget *widget;
    GrTable *table;
    gboolean detailed;
    GrColumnMark *marks; /* or NULL */
    guint *order;        /* or NULL */
    guint sort_column;
    int sort_direction; /* 1 rising, −1 falling, 0 unsorted */
    guint row, column;  /* in focus; the row by its place in the order */

    /* Set by gr_grid_measure */
    GrGridColumn *columns;
    int width, stretch; /* of all columns; and what each gains to fill the widget */
    int gutter, header_height, row_height;
    double digit_width, point_width;
    GHashTable *layouts; /* of the cells drawn lately */
} GrTableGrid;

void gr_grid_clear(GrTableGrid *grid);

/* After a change of table, font or detail. */
void gr_grid_measure(GrTableGrid *grid);

guint gr_grid_row_at(const GrTableGrid *grid, guint position);

/* Across, from the start of the first column; `column` may be one past the last. */
int gr_grid_column_left(const GrTableGrid *grid, guint column);
guint gr_grid_column_at(const GrTableGrid *grid, double x);

/* Scrolled by x and y. */
void gr_grid_draw(GrTableGrid *grid, GtkSnapshot *snapshot, double x, double y);
