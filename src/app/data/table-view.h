/* A table to scroll through and sort. It draws only the cells in sight, so its size costs nothing.
 * It is a GtkScrollable: put it in a GtkScrolledWindow. Its natural size is that of its cells. */
#pragma once

#include "table/table.h"

#include <gtk/gtk.h>

#define GR_TYPE_TABLE_VIEW (gr_table_view_get_type())
G_DECLARE_FINAL_TYPE(GrTableView, gr_table_view, GR, TABLE_VIEW, GtkWidget)

typedef enum {
    GR_MARK_NONE,
    GR_MARK_TARGET,
    GR_MARK_LEFT_OUT,
} GrColumnMark;

GtkWidget *gr_table_view_new(void);

/* The table may be NULL. The place and the sorting are kept for columns of the same id. */
void gr_table_view_set_table(GrTableView *self, const GrTable *table);

/* Numbers the rows, and heads each column with its type, gaps and histogram. */
void gr_table_view_set_detailed(GrTableView *self, gboolean detailed);

/* One for each column of the present table. */
void gr_table_view_set_marks(GrTableView *self, const GrColumnMark *marks);

/* The column of the cell in focus; the signal `column-changed` tells of a change. */
guint gr_table_view_get_column(GrTableView *self);
void gr_table_view_set_column(GrTableView *self, guint column);

/* As a click on its heading does: rising, then falling, then as in the table. Gaps come last. */
void gr_table_view_sort(GrTableView *self, guint column);

/* The table's row that is shown in this place. Sorting is done in the background. */
guint gr_table_view_row_at(GrTableView *self, guint position);
