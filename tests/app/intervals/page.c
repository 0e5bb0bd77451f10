/* The Class Intervals page's own controls, in the real window. */

#include "support/analysis.h"
#include "support/window.h"

static GrRunner *runner_of(GrWindow *window)
{
    return gr_session_runner(gr_window_session(window), gr_analysis_find("intervals"));
}

static GrWindow *run_example(const char *name)
{
    GrWindow *window = test_window_new();

    test_window_open(window, test_example_path(name));
    test_window_show_page(window, "intervals");
    test_window_run(window);
    wait_until(test_find_widget(window, GTK_TYPE_DROP_DOWN, "show-feature"));
    return window;
}

static const char *choose(GrWindow *window, const char *key, guint index)
{
    GtkDropDown *list = test_find_widget(window, GTK_TYPE_DROP_DOWN, key);

    gtk_drop_down_set_selected(list, index);
    wait_until(gr_runner_is_idle(runner_of(window)));
    g_assert_cmpuint(gtk_drop_down_get_selected(list), ==, index);
    return gtk_string_object_get_string(gtk_drop_down_get_selected_item(list));
}

static const GrPanel *panel_of(GrWindow *window, const char *figure, guint index)
{
    return gr_report_find_figure(gr_runner_report(runner_of(window)), figure)->panels->pdata[index];
}

static const GrTable *table_of(GrWindow *window)
{
    return gr_document_table(gr_session_document(gr_window_session(window)));
}

static void test_add_latent(void)
{
    GrWindow *window = run_example("breast-cancer.csv");
    g_autofree char *name = g_strdup(choose(window, "show-latent", 1));
    GtkWidget *button = test_find_widget(window, GTK_TYPE_BUTTON, "add-latent");

    g_assert_null(test_find_widget(window, GTK_TYPE_DROP_DOWN, "show-class"));
    g_assert_cmpstr(panel_of(window, "latent", 1)->x.title, ==, name);
    g_signal_emit_by_name(button, "clicked");
    wait_until(table_of(window)->n_columns == 32);
    g_assert_cmpstr(table_of(window)->columns[31]->name, ==, name);
    g_assert_false(gtk_widget_get_sensitive(button));

    /* It is now a feature like any other, and the classes are still the diagnosis. */
    g_autoptr(GrTable) features = test_report_table(test_window_run(window), "features");
    g_assert_cmpstr(test_cell_text(features, "feature", 0), ==, name);
    g_assert_cmpstr(test_cell_text(features, "class", 0), ==, "malignant");
    test_window_close(window);
}

static void test_choose(void)
{
    GrWindow *window = run_example("wine.csv");

    choose(window, "show-class", 1);
    g_assert_cmpstr(panel_of(window, "ranking", 0)->title, ==, "cultivar = B");

    const char *name = choose(window, "show-feature", 7);
    g_assert_cmpstr(panel_of(window, "intervals", 0)->x.title, ==, name);
    test_window_close(window);
}

int main(int argc, char **argv)
{
    test_window_init(&argc, &argv);
    g_test_add_func("/intervals/add-latent", test_add_latent);
    g_test_add_func("/intervals/choose", test_choose);
    return g_test_run();
}
