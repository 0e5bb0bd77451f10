/* The settings panel and the table cards, on a page of the real window. */

#include "app/data/table-view.h"
#include "app/table-card.h"
#include "support/analysis.h"
#include "support/window.h"

static GrWindow *open_page(const char *path, const char *page)
{
    GrWindow *window = test_window_new();

    test_window_open(window, path);
    test_window_show_page(window, page);
    return window;
}

static gpointer await(gpointer parent, GType type, const char *name)
{
    wait_until(test_find_widget(parent, type, name));
    return test_find_widget(parent, type, name);
}

static void click(GrWindow *window, const char *name)
{
    g_signal_emit_by_name(await(window, GTK_TYPE_BUTTON, name), "clicked");
}

static void test_inputs(void)
{
    g_autofree char *path = test_scratch_path("wide.csv");
    g_autoptr(GString) text = g_string_new("constant");

    for (int column = 0; column < 50; column++)
        g_string_append_printf(text, ",x%d", column);
    for (int cell = 0; cell < 10 * 50; cell++)
        g_string_append_printf(text, "%s,%d.5", cell % 50 ? "" : "\n1", cell * cell % 97);
    g_assert_true(g_file_set_contents(path, text->str, -1, NULL));

    GrWindow *window = open_page(path, "predict");
    AdwExpanderRow *inputs = await(window, ADW_TYPE_EXPANDER_ROW, "ignore");
    wait_until(test_shows_text(inputs, "49 of 50"));
    adw_expander_row_set_expanded(inputs, TRUE);

    click(window, "no-inputs");
    g_assert_cmpstr(adw_expander_row_get_subtitle(inputs), ==, "0 of 50");
    g_assert_true(test_shows_text(await(window, ADW_TYPE_COMBO_ROW, "target"), "x49"));
    click(window, "usual-inputs");
    g_assert_cmpstr(adw_expander_row_get_subtitle(inputs), ==, "49 of 50");

    g_assert_false(test_shows_text(inputs, "x48"));
    click(window, "more-columns");
    g_assert_true(test_shows_text(inputs, "x48"));
    g_assert_null(test_find_widget(inputs, GTK_TYPE_BUTTON, "more-columns"));
    test_window_close(window);
}

static void test_classes_are_no_input(void)
{
    GrWindow *window = open_page(test_example_path("wine.csv"), "intervals");
    AdwExpanderRow *inputs = await(window, ADW_TYPE_EXPANDER_ROW, "ignore");

    wait_until(test_shows_text(await(window, ADW_TYPE_COMBO_ROW, "class"), "cultivar"));
    g_assert_cmpstr(adw_expander_row_get_subtitle(inputs), ==, "13 of 13");
    test_window_close(window);
}

static void test_default_of_a_big_table(void)
{
    g_autofree char *path = test_scratch_path("long.csv");
    g_autoptr(GString) text = g_string_new("x,sex,y\n");

    for (int row = 0; row < 80000; row++)
        g_string_append_printf(text, "%d,%c,%d\n", row % 101, "fm"[row % 2], row % 97);
    g_assert_true(g_file_set_contents(path, text->str, -1, NULL));

    GrWindow *window = open_page(path, "intervals");
    wait_until(test_shows_text(await(window, ADW_TYPE_COMBO_ROW, "class"), "sex"));
    test_window_show_page(window, "forecast");
    test_window_close(window);
}

static void test_headings(void)
{
    GrWindow *window = open_page(test_example_path("wine.csv"), "predict");
    GtkWidget *panel = await(window, GTK_TYPE_WIDGET, "GrSettingsPanel");
    GtkWidget *advanced = await(panel, ADW_TYPE_EXPANDER_ROW, "AdwExpanderRow");

    test_window_set(window, "models", "knn");
    adw_expander_row_set_expanded(ADW_EXPANDER_ROW(advanced), TRUE);
    wait_until(test_shows_text(advanced, "KNN"));
    g_assert_false(test_shows_text(advanced, "LSTM"));
    test_window_set(window, "models", "lstm");
    wait_until(test_shows_text(advanced, "LSTM") && !test_shows_text(advanced, "KNN"));
    test_window_close(window);
}

static void test_long_table_scrolls(void)
{
    GrWindow *window = open_page(test_example_path("wine.csv"), "prototypes");

    test_window_run(window);
    GtkWidget *card = await(window, GR_TYPE_TABLE_CARD, "memberships");
    adw_expander_row_set_expanded(await(card, ADW_TYPE_EXPANDER_ROW, NULL), TRUE);
    GtkWidget *scroller = gtk_widget_get_parent(await(card, GR_TYPE_TABLE_VIEW, NULL));
    GtkAdjustment *down = gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(scroller));
    wait_until(gtk_adjustment_get_page_size(down) > 200);
    g_assert_cmpfloat(gtk_adjustment_get_upper(down), >, 5 * gtk_adjustment_get_page_size(down));
    test_window_close(window);
}

int main(int argc, char **argv)
{
    test_window_init(&argc, &argv);
    g_test_add_func("/settings-panel/inputs", test_inputs);
    g_test_add_func("/settings-panel/classes-are-no-input", test_classes_are_no_input);
    g_test_add_func("/settings-panel/default-of-a-big-table", test_default_of_a_big_table);
    g_test_add_func("/settings-panel/headings", test_headings);
    g_test_add_func("/table-card/long-table-scrolls", test_long_table_scrolls);
    return g_test_run();
}
