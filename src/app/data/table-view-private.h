/* What the table view shares with its input. */
#pragma once

#include "app/data/grid.h"

struct _GrTableView {
    GtkWidget parent_instance;
    GrTableGrid grid;
    GtkAdjustment *adjustments[2]; /* by GtkOrientation */
    GtkScrollablePolicy policies[2];
    GCancellable *sorting;
};

double gr_table_view_scrolled(const GrTableView *self, GtkOrientation orientation);

/* The cells are no widgets, so a screen reader is told of the one in focus. */
void gr_table_view_announce(GrTableView *self);

/* Keeps within the table, and scrolls across to the column. */
void gr_table_view_focus_cell(GrTableView *self, gint64 row, gint64 column);

void gr_table_view_add_input(GrTableView *self);
gboolean gr_table_view_query_tooltip(GtkWidget *widget, int x, int y, gboolean by_keyboard,
                                     GtkTooltip *tooltip);
