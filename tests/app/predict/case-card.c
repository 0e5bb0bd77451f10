#include "app/predict/case-card.h"
#include "support/analysis.h"
#include "support/window.h"

/* y = 2x and a little noise, and 100 more for the kind "high". */
static GrWindow *trained_window(void)
{
    g_autofree char *path = test_scratch_path("line.csv");
    g_autoptr(GString) text = g_string_new("x <b>,kind,y\n");
    GrWindow *window = test_window_new();

    for (int row = 0; row < 60; row++)
        g_string_append_printf(text, "%d,%s,%d\n", row * 7 % 31, row % 2 ? "high" : "low",
                               row * 7 % 31 * 2 + row % 2 * 100 + row % 3);
    g_assert_true(g_file_set_contents(path, text->str, -1, NULL));
    test_window_open(window, path);
    test_window_show_page(window, "predict");
    test_window_set(window, "models", "linear");
    g_assert_null(test_find_widget(window, GR_TYPE_CASE_CARD, NULL));
    test_window_run(window);
    return window;
}

static void test_typing_a_case(void)
{
    GrWindow *window = trained_window();
    GrRunner *runner = gr_window_runner(window);
    const GrRecord *result = gr_runner_report(runner)->result;
    GtkWidget *card = NULL;
    GtkEditable *x = NULL;

    wait_until((card = test_find_widget(window, GR_TYPE_CASE_CARD, NULL)));
    adw_expander_row_set_expanded(test_find_widget(card, ADW_TYPE_EXPANDER_ROW, NULL), TRUE);
    wait_until((x = test_find_widget(card, GTK_TYPE_ENTRY, "x <b>")));
    g_assert_null(test_find_widget(card, GTK_TYPE_LABEL, "case-answer"));

    gtk_editable_set_text(x, "12");
    wait_until(test_shows_text(card, "not given"));
    gtk_drop_down_set_selected(test_find_widget(card, GTK_TYPE_DROP_DOWN, "kind"), 1);
    wait_until(test_shows_text(card, "predicted to be 12") &&
               test_shows_text(card, "most like it") && !test_shows_text(card, "not given"));

    gtk_editable_set_text(x, "twelve");
    wait_until(test_shows_text(card, "“x <b>” needs a number"));
    g_assert_false(test_shows_text(card, "predicted to be"));

    gtk_editable_set_text(x, "400");
    test_window_set(window, "level", "0.8");
    wait_until(test_shows_text(card, "80% band") && test_shows_text(card, "may not hold"));
    g_assert_true(gr_runner_report(runner)->result == result);
    g_assert_false(test_shows_text(window, "have changed"));

    /* The case outlasts a run that has fewer inputs. */
    test_window_set(window, "ignore", "kind");
    test_window_run(window);
    wait_until((x = test_find_widget(card, GTK_TYPE_ENTRY, "x <b>")) &&
               !test_find_widget(card, GTK_TYPE_DROP_DOWN, "kind"));
    g_assert_cmpstr(gtk_editable_get_text(x), ==, "400");
    test_window_close(window);
}

int main(int argc, char **argv)
{
    test_window_init(&argc, &argv);
    g_test_add_func("/predict/typing-a-case", test_typing_a_case);
    return g_test_run();
}
