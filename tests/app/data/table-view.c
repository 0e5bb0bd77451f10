#include "support/window.h"

#include "app/data/histogram.h"
#include "app/data/table-view.h"

#include <math.h>

static GrColumn *numbers(const char *id, const double *values, guint n)
{
    return gr_column_new(id, GR_COLUMN_NUMBER, n, g_memdup2(values, n * sizeof *values), NULL);
}

static GrTableView *show(const GrTable *table)
{
    GtkWidget *view = gr_table_view_new();
    GtkWidget *scroller =
        g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", view, "propagate-natural-height", TRUE,
                     "max-content-height", 400, NULL);
    GtkWindow *window =
        g_object_new(GTK_TYPE_WINDOW, "child", scroller, "default-width", 600, NULL);

    gr_table_view_set_detailed(GR_TABLE_VIEW(view), TRUE);
    gr_table_view_set_table(GR_TABLE_VIEW(view), table);
    gtk_window_present(window);
    wait_until(gtk_widget_get_height(view) > 0);
    return GR_TABLE_VIEW(view);
}

static void close_view(GrTableView *view)
{
    g_object_add_weak_pointer(G_OBJECT(view), (gpointer *)&view);
    gtk_window_destroy(GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(view))));
    wait_until(view == NULL);
}

static void press(GrTableView *view, guint key, GdkModifierType modifiers)
{
    g_assert_true(test_press(view, key, modifiers));
}

static gboolean has_order(GrTableView *view, const char *rows)
{
    for (guint position = 0; rows[position]; position++)
        if (gr_table_view_row_at(view, position) != (guint)(rows[position] - '0'))
            return FALSE;
    return TRUE;
}

static void test_sorting(void)
{
    g_autoptr(GrColumn) x = numbers("x", (double[]){2, NAN, -1, 2}, 4);
    g_autoptr(GrColumn) name = gr_column_new("name", GR_COLUMN_TEXT, 4,
                                             g_memdup2((double[]){0, 1, 2, 3}, 4 * sizeof(double)),
                                             g_strsplit("b10 B2 c a", " ", -1));
    g_autoptr(GrTable) table = gr_table_new((GrColumn *[]){x, name}, 2);
    GrTableView *view = show(table);

    /* At its natural height, every row is in sight. */
    GtkAdjustment *down = gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(view));
    g_assert_cmpfloat(gtk_adjustment_get_upper(down), ==, gtk_adjustment_get_page_size(down));

    press(view, GDK_KEY_Return, 0);
    wait_until(has_order(view, "2031"));
    gr_table_view_sort(view, 0);
    wait_until(has_order(view, "0321"));
    gr_table_view_sort(view, 0);
    g_assert_true(has_order(view, "0123"));
    gr_table_view_sort(view, 1);
    wait_until(has_order(view, "3102"));

    g_autoptr(GrTable) swapped = gr_table_new((GrColumn *[]){name, x}, 2);
    gr_table_view_set_table(view, swapped);
    g_assert_cmpuint(gr_table_view_get_column(view), ==, 1);
    wait_until(has_order(view, "3102"));
    close_view(view);
}

static gboolean is_at_end(GtkAdjustment *adjustment)
{
    return gtk_adjustment_get_value(adjustment) + gtk_adjustment_get_page_size(adjustment) ==
           gtk_adjustment_get_upper(adjustment);
}

static void on_painted(gboolean *painted)
{
    *painted = TRUE;
}

/* A million rows of 10,000 columns, which are all the one. */
static void test_far_corner(void)
{
    const guint n_rows = 1000000, n_columns = 10000;
    g_autoptr(GrColumn) column =
        gr_column_new("x", GR_COLUMN_NUMBER, n_rows, g_new0(double, n_rows), NULL);
    g_autofree GrColumn **columns = g_new(GrColumn *, n_columns);
    for (guint i = 0; i < n_columns; i++)
        columns[i] = column;
    g_autoptr(GrTable) table = gr_table_new(columns, n_columns);
    GrTableView *view = show(table);
    gboolean painted = FALSE;

    press(view, GDK_KEY_End, 0);
    press(view, GDK_KEY_End, GDK_CONTROL_MASK);
    g_assert_cmpuint(gr_table_view_get_column(view), ==, n_columns - 1);
    g_assert_true(is_at_end(gtk_scrollable_get_hadjustment(GTK_SCROLLABLE(view))));
    g_assert_true(is_at_end(gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(view))));
    g_signal_connect_swapped(gtk_widget_get_frame_clock(GTK_WIDGET(view)), "after-paint",
                             G_CALLBACK(on_painted), &painted);
    wait_until(painted);
    close_view(view);
}

static void test_histogram(void)
{
    g_autoptr(GrColumn) counts = numbers("n", (double[]){1, 1, 1, 1, 2, 4, 4, NAN}, 8);
    const GrHistogram bars = gr_histogram_of(counts);
    const float heights[] = {1, 0.25F, 0, 0.5F};
    g_assert_cmpmem(bars.heights, bars.n_bars * sizeof(float), heights, sizeof heights);

    g_autoptr(GrColumn) extreme = numbers("x", (double[]){-1.7e308, 1.7e308}, 2);
    const GrHistogram ends = gr_histogram_of(extreme);
    g_assert_cmpfloat(ends.heights[0], ==, 1);
    g_assert_cmpfloat(ends.heights[ends.n_bars - 1], ==, 1);
}

int main(int argc, char **argv)
{
    test_window_init(&argc, &argv);
    g_test_add_func("/table-view/sorting", test_sorting);
    g_test_add_func("/table-view/far-corner", test_far_corner);
    g_test_add_func("/table-view/histogram", test_histogram);
    return g_test_run();
}
