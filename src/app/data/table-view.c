#include "app/data/table-view-private.h"

#include "app/data/row-order.h"

#include <glib/gi18n.h>

/* The natural size stops at this, and a column gains at most so much to fill the widget. */
#define LARGEST_NATURAL 4000
#define MOST_STRETCH 80

enum {
    PROP_HADJUSTMENT = 1,
    PROP_VADJUSTMENT,
    PROP_HSCROLL_POLICY,
    PROP_VSCROLL_POLICY,
};

static gboolean get_border(GtkScrollable *scrollable, GtkBorder *border)
{
    *border = (GtkBorder){.top = (gint16)GR_TABLE_VIEW(scrollable)->grid.header_height};
    return TRUE;
}

static void scrollable_init(GtkScrollableInterface *interface)
{
    interface->get_border = get_border;
}

G_DEFINE_FINAL_TYPE_WITH_CODE(GrTableView, gr_table_view, GTK_TYPE_WIDGET,
                              G_IMPLEMENT_INTERFACE(GTK_TYPE_SCROLLABLE, scrollable_init))

double gr_table_view_scrolled(const GrTableView *self, GtkOrientation orientation)
{
    return gtk_adjustment_get_value(self->adjustments[orientation]);
}

static void remeasure(GrTableView *self)
{
    gr_grid_measure(&self->grid);
    gtk_widget_queue_resize(GTK_WIDGET(self));
}

static void on_sorted(GObject *object, GAsyncResult *result, gpointer unused)
{
    GrTableView *self = GR_TABLE_VIEW(object);
    guint *order = gr_row_order_finish(result);

    if (!order)
        return;
    g_free(self->grid.order);
    self->grid.order = order;
    gr_table_view_announce(self);
}

static void start_sorting(GrTableView *self)
{
    GrTableGrid *grid = &self->grid;

    g_cancellable_cancel(self->sorting);
    g_clear_object(&self->sorting);
    gtk_widget_queue_draw(GTK_WIDGET(self));
    if (grid->sort_direction == 0) {
        g_clear_pointer(&grid->order, g_free);
        return;
    }
    self->sorting = g_cancellable_new();
    gr_row_order_async(self, grid->table->columns[grid->sort_column], grid->sort_direction < 0,
                       self->sorting, on_sorted);
}

void gr_table_view_sort(GrTableView *self, guint column)
{
    GrTableGrid *grid = &self->grid;
    const int before = grid->sort_column == column ? grid->sort_direction : 0;

    grid->sort_column = column;
    grid->sort_direction = before == 0 ? 1 : before > 0 ? -1 : 0;
    start_sorting(self);
}

static void measure(GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                    int *natural, int *minimum_baseline, int *natural_baseline)
{
    const GrTableGrid *grid = &GR_TABLE_VIEW(widget)->grid;
    const gint64 n_rows = grid->table ? grid->table->n_rows : 0;

    *minimum = 0;
    *natural = (int)MIN(LARGEST_NATURAL, orientation == GTK_ORIENTATION_HORIZONTAL
                                             ? grid->gutter + grid->width
                                             : grid->header_height + n_rows * grid->row_height);
}

static void configure(GtkAdjustment *adjustment, double extent, double page, double step)
{
    page = MAX(page, 0);
    gtk_adjustment_configure(adjustment, gtk_adjustment_get_value(adjustment), 0, MAX(extent, page),
                             step, 0.9 * page, page);
}

static void size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
    GrTableView *self = GR_TABLE_VIEW(widget);
    GrTableGrid *grid = &self->grid;
    const int spare = width - grid->gutter - grid->width;
    const int stretch =
        grid->table ? CLAMP(spare / (int)grid->table->n_columns, 0, MOST_STRETCH) : 0;

    if (stretch != grid->stretch)
        g_hash_table_remove_all(grid->layouts);
    grid->stretch = stretch;
    configure(self->adjustments[GTK_ORIENTATION_HORIZONTAL], grid->width, width - grid->gutter,
              4 * grid->digit_width);
    configure(self->adjustments[GTK_ORIENTATION_VERTICAL],
              grid->table ? (double)grid->table->n_rows * grid->row_height : 0,
              height - grid->header_height, grid->row_height);
}

static void snapshot(GtkWidget *widget, GtkSnapshot *picture)
{
    GrTableView *self = GR_TABLE_VIEW(widget);

    if (self->grid.table && gtk_widget_get_height(widget) >= self->grid.header_height &&
        gtk_widget_get_width(widget) > self->grid.gutter)
        gr_grid_draw(&self->grid, picture, gr_table_view_scrolled(self, GTK_ORIENTATION_HORIZONTAL),
                     gr_table_view_scrolled(self, GTK_ORIENTATION_VERTICAL));
}

static void system_setting_changed(GtkWidget *widget, GtkSystemSetting setting)
{
    GTK_WIDGET_CLASS(gr_table_view_parent_class)->system_setting_changed(widget, setting);
    remeasure(GR_TABLE_VIEW(widget));
}

/* Only now is the font known. */
static void realize(GtkWidget *widget)
{
    GTK_WIDGET_CLASS(gr_table_view_parent_class)->realize(widget);
    remeasure(GR_TABLE_VIEW(widget));
}

static void set_adjustment(GrTableView *self, GtkOrientation orientation, GtkAdjustment *adjustment)
{
    GtkAdjustment *before = self->adjustments[orientation];

    self->adjustments[orientation] =
        g_object_ref_sink(adjustment ? adjustment : gtk_adjustment_new(0, 0, 0, 0, 0, 0));
    if (before) {
        g_signal_handlers_disconnect_by_data(before, self);
        g_object_unref(before);
    }
    g_signal_connect_object(self->adjustments[orientation], "value-changed",
                            G_CALLBACK(gtk_widget_queue_draw), self, G_CONNECT_SWAPPED);
    gtk_widget_queue_allocate(GTK_WIDGET(self));
}

static void set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
    GrTableView *self = GR_TABLE_VIEW(object);

    if (id <= PROP_VADJUSTMENT)
        set_adjustment(self, id - PROP_HADJUSTMENT, g_value_get_object(value));
    else
        self->policies[id - PROP_HSCROLL_POLICY] = g_value_get_enum(value);
}

static void get_property(GObject *object, guint id, GValue *value, GParamSpec *spec)
{
    GrTableView *self = GR_TABLE_VIEW(object);

    if (id <= PROP_VADJUSTMENT)
        g_value_set_object(value, self->adjustments[id - PROP_HADJUSTMENT]);
    else
        g_value_set_enum(value, (int)self->policies[id - PROP_HSCROLL_POLICY]);
}

static void finalize(GObject *object)
{
    GrTableView *self = GR_TABLE_VIEW(object);

    g_clear_object(&self->sorting);
    g_clear_object(&self->adjustments[0]);
    g_clear_object(&self->adjustments[1]);
    gr_grid_clear(&self->grid);
    G_OBJECT_CLASS(gr_table_view_parent_class)->finalize(object);
}

static void gr_table_view_class_init(GrTableViewClass *class)
{
    GObjectClass *object_class = G_OBJECT_CLASS(class);
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    object_class->set_property = set_property;
    object_class->get_property = get_property;
    object_class->finalize = finalize;
    widget_class->measure = measure;
    widget_class->size_allocate = size_allocate;
    widget_class->snapshot = snapshot;
    widget_class->realize = realize;
    widget_class->query_tooltip = gr_table_view_query_tooltip;
    widget_class->system_setting_changed = system_setting_changed;

    g_object_class_override_property(object_class, PROP_HADJUSTMENT, "hadjustment");
    g_object_class_override_property(object_class, PROP_VADJUSTMENT, "vadjustment");
    g_object_class_override_property(object_class, PROP_HSCROLL_POLICY, "hscroll-policy");
    g_object_class_override_property(object_class, PROP_VSCROLL_POLICY, "vscroll-policy");
    g_signal_new("column-changed", GR_TYPE_TABLE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 0);
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_GRID);
    gtk_widget_class_set_css_name(widget_class, "tableview");
}

static void gr_table_view_init(GrTableView *self)
{
    GtkWidget *widget = GTK_WIDGET(self);

    self->grid.widget = widget;
    gr_grid_measure(&self->grid);
    gtk_widget_set_focusable(widget, TRUE);
    gtk_widget_set_has_tooltip(widget, TRUE);
    gtk_widget_set_overflow(widget, GTK_OVERFLOW_HIDDEN);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL, _("Table"),
                                   -1);
    gr_table_view_add_input(self);
}

GtkWidget *gr_table_view_new(void)
{
    return g_object_new(GR_TYPE_TABLE_VIEW, NULL);
}

/* Where a column of one table is in another, or −1. */
static int follow_column(const GrTable *from, guint column, const GrTable *to)
{
    for (guint i = 0; from && to && i < to->n_columns; i++)
        if (g_str_equal(to->columns[i]->id, from->columns[column]->id))
            return (int)i;
    return -1;
}

void gr_table_view_set_table(GrTableView *self, const GrTable *table)
{
    GrTableGrid *grid = &self->grid;
    if (table == grid->table)
        return;

    const int focused = follow_column(grid->table, grid->column, table);
    const int sorted = follow_column(grid->table, grid->sort_column, table);
    gr_grid_clear(grid);
    grid->table = table ? gr_table_ref(table) : NULL;
    grid->column = MAX(focused, 0);
    grid->sort_column = MAX(sorted, 0);
    if (sorted < 0)
        grid->sort_direction = 0;
    if (!table || focused < 0 || grid->row >= table->n_rows)
        grid->row = 0;
    for (int orientation = 0; orientation < 2 && focused < 0; orientation++)
        gtk_adjustment_set_value(self->adjustments[orientation], 0);
    remeasure(self);
    start_sorting(self);
    g_signal_emit_by_name(self, "column-changed");
}

void gr_table_view_set_detailed(GrTableView *self, gboolean detailed)
{
    self->grid.detailed = detailed;
    remeasure(self);
}

void gr_table_view_set_marks(GrTableView *self, const GrColumnMark *marks)
{
    g_free(self->grid.marks);
    self->grid.marks = g_memdup2(marks, self->grid.table->n_columns * sizeof *marks);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

guint gr_table_view_get_column(GrTableView *self)
{
    return self->grid.column;
}

void gr_table_view_set_column(GrTableView *self, guint column)
{
    gr_table_view_focus_cell(self, self->grid.row, column);
}

guint gr_table_view_row_at(GrTableView *self, guint position)
{
    return gr_grid_row_at(&self->grid, position);
}
