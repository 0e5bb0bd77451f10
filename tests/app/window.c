#include "support/window.h"
#include "app/examples.h"
#include "app/plot/figure-card.h"
#include "support/analysis.h"

static gpointer control(GrWindow *window, const char *key, GType type)
{
    GtkWidget *row = NULL;

    wait_until((row = test_find_widget(window, GTK_TYPE_LIST_BOX_ROW, key)));
    return G_TYPE_CHECK_INSTANCE_TYPE(row, type) ? row : test_find_widget(row, type, NULL);
}

static GrWindow *study_window(const char *example, const char *models)
{
    GrWindow *window = test_window_new();

    test_window_open(window, test_example_path(example));
    test_window_show_page(window, "sampling");
    test_window_set(window, "models", models);
    return window;
}

static double first_coverage(const GrReport *report)
{
    g_autoptr(GrTable) cells = test_report_table(report, "cells");
    return test_cell(cells, "coverage", 0);
}

static void test_from_file_to_pdf(void)
{
    GrWindow *window = study_window("diabetes.csv", "knn,svr");
    GrRunner *runner = gr_window_runner(window);
    g_autofree char *pdf = test_scratch_path("q.pdf");
    g_autofree char *text = NULL;

    g_assert_true(test_shows_text(window, "How much of the data does a model need"));
    g_autoptr(GrReport) first = gr_report_ref(test_window_run(window));
    wait_until(test_shows_text(window, "are enough for") &&
               test_find_widget(window, GR_TYPE_FIGURE_CARD, "q"));

    gtk_range_set_value(control(window, "alpha", GTK_TYPE_SCALE), 0.5);
    g_assert_null(gr_runner_job(runner));
    wait_until(gr_runner_is_idle(runner));
    g_assert_true(gr_runner_report(runner)->result == first->result);
    g_assert_cmpfloat(first_coverage(gr_runner_report(runner)), >, first_coverage(first));
    g_assert_true(test_shows_text(window, "at α = 0.5"));
    g_assert_false(test_shows_text(window, "have changed"));

    gtk_widget_activate_action(GTK_WIDGET(window), "win.save-figure", "(ss)", "q", pdf);
    wait_until(g_file_test(pdf, G_FILE_TEST_EXISTS));
    g_assert_true(g_spawn_sync(NULL, (char *[]){"pdftotext", pdf, "-", NULL}, NULL,
                               G_SPAWN_SEARCH_PATH, NULL, NULL, &text, NULL, NULL, NULL));
    assert_contains(text, "Stratified");
    assert_contains(text, "SVR");
    test_window_close(window);
}

static void test_cancel_keeps_the_last_result(void)
{
    GrWindow *window = study_window("waves.csv", "knn");
    GrRunner *runner = gr_window_runner(window);
    g_autoptr(GrReport) first = gr_report_ref(test_window_run(window));

    test_window_set(window, "models", "knn,lstm");
    test_window_set(window, "repeats", "100");
    wait_until(test_shows_text(window, "have changed"));

    gtk_widget_activate_action(GTK_WIDGET(window), "win.run", NULL);
    wait_until(test_shows_text(window, "Training the models"));
    g_assert_true(gr_runner_report(runner)->result != first->result);

    gtk_widget_activate_action(GTK_WIDGET(window), "win.cancel", NULL);
    wait_until(gr_runner_is_idle(runner));
    g_assert_true(gr_runner_report(runner)->result == first->result);
    test_window_close(window);
}

static void test_no_late_result(void)
{
    GrWindow *window = study_window("waves.csv", "svr");
    GrRunner *runner = gr_window_runner(window);

    test_window_set(window, "svr-c", "1000000");
    gtk_widget_activate_action(GTK_WIDGET(window), "win.run", NULL);
    wait_until(gr_job_progress(gr_runner_job(runner)).steps > 0);

    test_window_set(window, "models", "knn");
    test_window_run(window);
    /* The cancelled task holds the runner until it has answered. */
    wait_until(G_OBJECT(runner)->ref_count == 1);
    g_assert_cmpstr(gr_record_get(gr_runner_report(runner)->result, "models").texts.at[0], ==,
                    "knn");

    test_window_set(window, "models", "svr");
    gtk_widget_activate_action(GTK_WIDGET(window), "win.run", NULL);
    g_object_add_weak_pointer(G_OBJECT(runner), (gpointer *)&runner);
    test_window_close(window);
    wait_until(!runner);
}

static void test_granule_follows_its_settings(void)
{
    GrWindow *window = test_window_new();

    gtk_widget_activate_action(GTK_WIDGET(window), "win.open-example", "s", "granule");
    wait_until(test_shows_text(window, "values of “body mass index”"));
    adw_combo_row_set_selected(control(window, "column", ADW_TYPE_COMBO_ROW), 0);
    gtk_editable_set_text(control(window, "alpha", GTK_TYPE_ENTRY), "0,0");
    wait_until(test_shows_text(window, "100% of the values of “age” lie from 19 to 79"));
    test_window_close(window);
}

static void test_preset(void)
{
    GrWindow *window = study_window("diabetes.csv", "knn");
    AdwComboRow *preset = control(window, "preset", ADW_TYPE_COMBO_ROW);

    adw_combo_row_set_selected(preset, 1);
    g_assert_cmpint(gr_record_get(test_window_run(window)->settings, "knn-k").integer, ==, 10);
    test_window_set(window, "knn-k", "4");
    g_assert_cmpuint(adw_combo_row_get_selected(preset), ==, 2);
    test_window_close(window);
}

static void test_faults_are_told(void)
{
    GrWindow *window = test_window_new();
    g_autofree char *few = test_scratch_path("<few> & far.csv");

    test_window_open(window, "absent.csv");
    GtkWindow *dialog = test_find_dialog();
    assert_contains(adw_message_dialog_get_body(ADW_MESSAGE_DIALOG(dialog)),
                    "no file “absent.csv”");
    gtk_window_destroy(dialog);

    g_assert_true(g_file_set_contents(few, "x,<b>&y\n1,2\n5,3\n2,9\n", -1, NULL));
    test_window_open(window, few);
    test_window_show_page(window, "sampling");
    g_assert_null(test_window_run(window));
    wait_until(test_shows_text(window, "Only 3 rows have a value of “<b>&y”"));
    test_window_close(window);
}

static void test_drop(void)
{
    GrWindow *window = test_window_new();
    g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(GTK_WIDGET(window));
    g_autoptr(GFile) file = g_file_new_for_path(test_example_path("wine.csv"));
    g_auto(GValue) files = G_VALUE_INIT;
    gboolean accepted = FALSE;

    g_value_take_boxed(g_value_init(&files, GDK_TYPE_FILE_LIST),
                       gdk_file_list_new_from_array(&file, 1));
    for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
        g_autoptr(GObject) controller = g_list_model_get_item(controllers, i);
        if (GTK_IS_DROP_TARGET(controller))
            g_signal_emit_by_name(controller, "drop", &files, 0.0, 0.0, &accepted);
    }
    g_assert_true(accepted);
    wait_until(test_shows_text(window, "178 rows"));
    test_window_close(window);
}

static void test_examples_run(void)
{
    for (const GrExample *example = gr_examples; example->file; example++) {
        GrWindow *window = test_window_new();
        gtk_widget_activate_action(GTK_WIDGET(window), "win.open-example", "s", example->analysis);
        wait_until(gr_window_runner(window));

        GrRunner *runner = gr_window_runner(window);
        wait_until(gr_runner_report(runner) || gr_runner_error(runner));
        g_assert_no_error(gr_runner_error(runner));
        g_assert_cmpuint(gr_runner_report(runner)->sentences->len, >, 0);
        test_window_close(window);
    }
}

int main(int argc, char **argv)
{
    test_window_init(&argc, &argv);
    g_test_add_func("/window/granule-follows-its-settings", test_granule_follows_its_settings);
    g_test_add_func("/window/preset", test_preset);
    g_test_add_func("/window/faults-are-told", test_faults_are_told);
    g_test_add_func("/window/cancel-keeps-the-last-result", test_cancel_keeps_the_last_result);
    g_test_add_func("/window/no-late-result", test_no_late_result);
    g_test_add_func("/window/from-file-to-pdf", test_from_file_to_pdf);
    g_test_add_func("/window/drop", test_drop);
    g_test_add_func("/window/examples-run", test_examples_run);
    return g_test_run();
}
