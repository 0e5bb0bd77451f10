#include "app/plot/figure-card.h"
#include "support/analysis.h"
#include "support/window.h"

static double first_width(const GrReport *report)
{
    g_autoptr(GrTable) coming = test_report_table(report, "forecast");
    return test_cell(coming, "upper", 0) - test_cell(coming, "lower", 0);
}

static void test_level_and_limit_are_live(void)
{
    GrWindow *window = test_window_new();

    test_window_open(window, test_example_path("carbon-dioxide.csv"));
    test_window_show_page(window, "forecast");

    GrRunner *runner = gr_window_runner(window);
    g_autoptr(GrReport) first = gr_report_ref(test_window_run(window));
    wait_until(test_shows_text(window, "For January 2002, expect 90%") &&
               test_find_widget(window, GR_TYPE_FIGURE_CARD, "forecast"));

    GtkWidget *row = test_find_widget(window, GTK_TYPE_LIST_BOX_ROW, "level");
    gtk_range_set_value(test_find_widget(row, GTK_TYPE_SCALE, NULL), 0.6);
    test_window_set(window, "upper-limit", "373");
    g_assert_null(gr_runner_job(runner));
    wait_until(test_shows_text(window, "expect 60%") && test_shows_text(window, "above 373"));
    g_assert_true(gr_runner_report(runner)->result == first->result);
    g_assert_cmpfloat(first_width(gr_runner_report(runner)), <, first_width(first));

    test_window_set(window, "window", "10y");
    wait_until(test_shows_text(window, "have changed"));
    gtk_widget_activate_action(GTK_WIDGET(window), "win.run", NULL);
    wait_until(test_shows_text(window, "A window of “1mo” would do"));
    test_window_close(window);
}

int main(int argc, char **argv)
{
    test_window_init(&argc, &argv);
    g_test_add_func("/forecast/page/live", test_level_and_limit_are_live);
    return g_test_run();
}
