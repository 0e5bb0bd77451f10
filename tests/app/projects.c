#include "document/project/project.h"
#include "support/window.h"

static void activate(GrWindow *window, const char *action, const char *text)
{
    g_assert_true(gtk_widget_activate_action(GTK_WIDGET(window), action, text ? "s" : NULL, text));
}

static GrWindow *window_with_work(void)
{
    GrWindow *window = test_window_new();

    test_window_open(window, test_example_path("diabetes.csv"));
    test_window_show_page(window, "granule");
    g_assert_false(gr_keeper_has_unsaved_work(gr_window_keeper(window)));
    test_window_show_page(window, "sampling");
    test_window_set(window, "models", "knn");
    test_window_run(window);
    g_assert_true(gr_keeper_has_unsaved_work(gr_window_keeper(window)));
    return window;
}

static void save(GrWindow *window, const char *path)
{
    activate(window, "win.save-to", path);
    wait_until(!gr_keeper_has_unsaved_work(gr_window_keeper(window)) &&
               !gr_keeper_is_writing(gr_window_keeper(window)));
}

static void respond(const char *response)
{
    GtkWindow *dialog = test_find_dialog();

    g_object_ref(dialog);
    adw_message_dialog_response(ADW_MESSAGE_DIALOG(dialog), response);
    gtk_window_destroy(dialog);
    g_object_unref(dialog);
}

static void test_opens_on_its_result(void)
{
    g_autofree char *path = test_scratch_path("<work> & play.granary");
    GrWindow *window = window_with_work();
    g_autoptr(GrRecord) result = gr_record_ref(gr_runner_report(gr_window_runner(window))->result);

    save(window, path);
    test_window_close(window);

    window = test_window_new();
    wait_until(test_shows_text(window, "<work> & play.granary"));
    test_window_open(window, path);
    g_assert_null(gr_runner_job(gr_window_runner(window)));
    wait_until(test_shows_text(window, "KNN"));
    wait_until(gr_runner_is_idle(gr_window_runner(window)));
    g_assert_true(gr_record_equal(gr_runner_report(gr_window_runner(window))->result, result));
    g_assert_false(gr_keeper_has_unsaved_work(gr_window_keeper(window)));
    test_window_close(window);
}

static void test_closing_asks(void)
{
    g_autoptr(GFile) file =
        g_file_new_build_filename(test_scratch_folder(), "closing.granary", NULL);
    GrWindow *window = window_with_work();

    save(window, g_file_peek_path(file));
    test_window_set(window, "alpha", "7");
    gtk_window_close(GTK_WINDOW(window));
    respond("cancel");
    g_assert_true(gtk_widget_get_visible(GTK_WIDGET(window)));

    g_object_add_weak_pointer(G_OBJECT(window), (gpointer *)&window);
    gtk_window_close(GTK_WINDOW(window));
    respond("save");
    wait_until(!window);

    g_autoptr(GrDocument) saved = gr_project_load(file, NULL, NULL);
    g_autoptr(GrRecord) settings = gr_document_settings(saved, gr_analysis_find("sampling"));
    g_assert_cmpfloat(gr_record_get(settings, "alpha").real, ==, 7);
}

static void test_undo_and_replace(void)
{
    GrWindow *window = window_with_work();
    GrSession *session = gr_window_session(window);

    test_window_set(window, "target", "age");
    activate(window, "win.replace-data-with", test_example_path("waves.csv"));
    wait_until(test_shows_text(window, "“age” is gone") && test_shows_text(window, "have changed"));
    g_assert_cmpuint(gr_document_table(gr_session_document(session))->n_rows, ==, 3000);

    activate(window, "win.undo", NULL);
    activate(window, "win.undo", NULL);
    g_assert_cmpuint(gr_document_table(gr_session_document(session))->n_rows, ==, 442);
    g_assert_false(
        gr_document_is_stale(gr_session_document(session), gr_analysis_find("sampling")));
    activate(window, "win.redo", NULL);
    g_assert_true(gr_document_is_stale(gr_session_document(session), gr_analysis_find("sampling")));
    test_window_close(window);
}

static guint n_left_behind(void)
{
    g_autoptr(GArray) list = gr_recovery_list();
    return list->len;
}

static void test_crash(void)
{
    if (g_test_subprocess()) {
        GrWindow *window = window_with_work();
        for (guint i = 0; i < 2; i++) {
            test_window_set(window, "alpha", i == 0 ? "1" : "3");
            wait_until(gr_keeper_is_writing(gr_window_keeper(window)));
            wait_until(!gr_keeper_is_writing(gr_window_keeper(window)));
        }
        g_assert_cmpuint(n_left_behind(), ==, 0);
        raise(SIGKILL);
    }
    g_test_trap_subprocess(NULL, 0, G_TEST_SUBPROCESS_INHERIT_STDERR);

    g_autoptr(GArray) list = gr_recovery_list();
    g_assert_cmpuint(list->len, ==, 1);
    GrWindow *window = test_window_new();
    wait_until(test_shows_text(window, "Unsaved Work") && test_shows_text(window, "diabetes.csv"));

    activate(window, "win.recover", g_array_index(list, GrLeftBehind, 0).id);
    wait_until(test_shows_text(window, "at α = 3"));
    g_assert_true(gr_keeper_has_unsaved_work(gr_window_keeper(window)));
    g_assert_null(gr_keeper_file(gr_window_keeper(window)));
    test_window_close(window);
    g_assert_cmpuint(n_left_behind(), ==, 0);
}

int main(int argc, char **argv)
{
    test_window_init(&argc, &argv);
    g_test_add_func("/projects/opens-on-its-result", test_opens_on_its_result);
    g_test_add_func("/projects/closing-asks", test_closing_asks);
    g_test_add_func("/projects/undo-and-replace", test_undo_and_replace);
    g_test_add_func("/projects/crash", test_crash);
    return g_test_run();
}
