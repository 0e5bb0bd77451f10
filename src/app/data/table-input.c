/* How the table view answers the pointer and the keyboard. */

#include "app/data/table-view-private.h"

#include <glib/gi18n.h>

static char *focused_text(const GrTableGrid *grid)
{
    if (!grid->table || grid->table->n_rows == 0)
        return g_strdup("");
    return gr_column_cell_text(grid->table->columns[grid->column], gr_grid_row_at(grid, grid->row));
}

void gr_table_view_announce(GrTableView *self)
{
    const GrTableGrid *grid = &self->grid;
    g_autofree char *text = focused_text(grid);
    const guint row = grid->table->n_rows > 0 ? gr_grid_row_at(grid, grid->row) : 0;
    /* Translators: a column's name, a row's number, and the cell there */
    g_autofree char *description =
        g_strdup_printf(_("%s, row %u: %s"), grid->table->columns[grid->column]->name, row + 1,
                        *text ? text : _("gap"));

    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                   description, -1);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

void gr_table_view_focus_cell(GrTableView *self, gint64 row, gint64 column)
{
    GrTableGrid *grid = &self->grid;
    const guint column_before = grid->column;

    grid->row = MAX(0, MIN(row, (gint64)grid->table->n_rows - 1));
    grid->column = CLAMP(column, 0, (gint64)grid->table->n_columns - 1);
    gtk_adjustment_clamp_page(self->adjustments[GTK_ORIENTATION_HORIZONTAL],
                              gr_grid_column_left(grid, grid->column),
                              gr_grid_column_left(grid, grid->column + 1));
    gr_table_view_announce(self);
    if (grid->column != column_before)
        g_signal_emit_by_name(self, "column-changed");
}

/* The row is −1 in the header. FALSE outside the table. */
static gboolean find_cell(const GrTableView *self, double x, double y, gint64 *row, guint *column)
{
    const GrTableGrid *grid = &self->grid;
    const double across =
        x - grid->gutter + gr_table_view_scrolled(self, GTK_ORIENTATION_HORIZONTAL);
    const double down =
        y - grid->header_height + gr_table_view_scrolled(self, GTK_ORIENTATION_VERTICAL);

    if (!grid->table || x < grid->gutter ||
        across >= gr_grid_column_left(grid, grid->table->n_columns))
        return FALSE;
    *column = gr_grid_column_at(grid, across);
    *row = y < grid->header_height ? -1 : (gint64)(down / grid->row_height);
    return *row < (gint64)grid->table->n_rows;
}

static void on_released(GrTableView *self, int n_presses, double x, double y)
{
    const GrTableGrid *grid = &self->grid;
    gint64 row = 0;
    guint column = 0;

    gtk_widget_grab_focus(GTK_WIDGET(self));
    if (!find_cell(self, x, y, &row, &column))
        return;
    /* The details under a name only choose the column. */
    if (row < 0 && (!grid->detailed || y < grid->row_height))
        gr_table_view_sort(self, column);
    gr_table_view_focus_cell(self, row < 0 ? grid->row : row, column);
}

static gboolean move_focus(GrTableView *self, guint key, gboolean control)
{
    const GrTableGrid *grid = &self->grid;
    GtkAdjustment *down = self->adjustments[GTK_ORIENTATION_VERTICAL];
    const gint64 page = MAX(1, (gint64)(gtk_adjustment_get_page_size(down) / grid->row_height));
    const gint64 step = control ? G_MAXINT : 1;
    gint64 row = grid->row, column = grid->column;

    if (key == GDK_KEY_Up || key == GDK_KEY_Down)
        row += key == GDK_KEY_Up ? -step : step;
    else if (key == GDK_KEY_Left || key == GDK_KEY_Right)
        column += key == GDK_KEY_Left ? -step : step;
    else if ((key == GDK_KEY_Page_Up || key == GDK_KEY_Page_Down) && !control)
        row += key == GDK_KEY_Page_Up ? -page : page;
    else if (key == GDK_KEY_Home || key == GDK_KEY_End)
        *(control ? &row : &column) = key == GDK_KEY_Home ? 0 : G_MAXINT;
    else
        return FALSE;

    gr_table_view_focus_cell(self, row, column);
    gtk_adjustment_clamp_page(down, (double)grid->row * grid->row_height,
                              (grid->row + 1.0) * grid->row_height);
    return TRUE;
}

static gboolean on_key(GrTableView *self, guint key, guint code, GdkModifierType modifiers)
{
    const gboolean control = (modifiers & GDK_CONTROL_MASK) != 0;

    if (!self->grid.table || modifiers & GDK_ALT_MASK)
        return FALSE;
    if (control && key == GDK_KEY_c) {
        g_autofree char *text = focused_text(&self->grid);
        gdk_clipboard_set_text(gtk_widget_get_clipboard(GTK_WIDGET(self)), text);
        return TRUE;
    }
    if (!control && (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter || key == GDK_KEY_space)) {
        gr_table_view_sort(self, self->grid.column);
        return TRUE;
    }
    return move_focus(self, key, control);
}

gboolean gr_table_view_query_tooltip(GtkWidget *widget, int x, int y, gboolean by_keyboard,
                                     GtkTooltip *tooltip)
{
    GrTableView *self = GR_TABLE_VIEW(widget);
    const GrTableGrid *grid = &self->grid;
    gint64 row = 0;
    guint index = 0;

    if (by_keyboard || !find_cell(self, x, y, &row, &index))
        return FALSE;

    const GrColumn *column = grid->table->columns[index];
    g_autofree char *text =
        row < 0 ? gr_column_title(column) : gr_column_cell_text(column, gr_grid_row_at(grid, row));
    const glong length = g_utf8_strlen(text, -1);
    if (row >= 0 && (double)length * grid->digit_width < grid->columns[index].width)
        return FALSE;
    *g_utf8_offset_to_pointer(text, MIN(length, 1000)) = 0;
    gtk_tooltip_set_text(tooltip, text);
    return TRUE;
}

static void on_focus_changed(GrTableView *self)
{
    if (self->grid.table)
        gr_table_view_announce(self);
}

void gr_table_view_add_input(GrTableView *self)
{
    GtkWidget *widget = GTK_WIDGET(self);
    GtkGesture *click = gtk_gesture_click_new();
    GtkEventController *keys = gtk_event_controller_key_new();

    g_signal_connect_swapped(click, "released", G_CALLBACK(on_released), self);
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key), self);
    g_signal_connect(self, "notify::has-focus", G_CALLBACK(on_focus_changed), NULL);
    gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(click));
    gtk_widget_add_controller(widget, keys);
}
