#include "support/window.h"

#include "app/application.h"
#include "app/preferences.h"
#include "base/process.h"

#define LONGEST_WAIT (60 * G_TIME_SPAN_SECOND)

static GApplication *application;

void test_window_init(int *argc, char ***argv)
{
    gtk_test_init(argc, argv, NULL);
    test_window_start();
}

void test_window_start(void)
{
    g_autoptr(GError) error = NULL;

    gr_process_init();
    application = gr_application_new(G_APPLICATION_NON_UNIQUE);
    g_application_register(application, NULL, &error);
    g_assert_no_error(error);
    /* GLib warns when there is no service to take a notification. */
    g_settings_set_uint(gr_preferences(), "notify-after", G_MAXUINT);
}

void test_iterate(gint64 since, const char *what)
{
    if (g_get_monotonic_time() - since > LONGEST_WAIT)
        g_error("Waited in vain at %s", what);
    if (!g_main_context_iteration(NULL, FALSE))
        g_usleep(1000);
}

GrWindow *test_window_new(void)
{
    GrWindow *window = gr_window_new(GTK_APPLICATION(application));

    gtk_window_present(GTK_WINDOW(window));
    wait_until(gtk_widget_get_width(GTK_WIDGET(window)) > 0);
    return window;
}

void test_window_close(GrWindow *window)
{
    GrSession *session = gr_window_session(window);

    g_object_add_weak_pointer(G_OBJECT(session), (gpointer *)&session);
    g_object_add_weak_pointer(G_OBJECT(window), (gpointer *)&window);
    gtk_window_destroy(GTK_WINDOW(window));
    wait_until(!window && !session);
}

void test_window_open(GrWindow *window, const char *path)
{
    gtk_widget_activate_action(GTK_WIDGET(window), "win.open-path", "s", path);
    wait_until(!gr_session_loading(gr_window_session(window)));
}

void test_window_show_page(GrWindow *window, const char *page)
{
    gtk_widget_activate_action(GTK_WIDGET(window), "win.page", "s", page);
    wait_until(!gr_window_runner(window) || gr_runner_is_idle(gr_window_runner(window)));
}

const GrReport *test_window_run(GrWindow *window)
{
    GrRunner *runner = gr_window_runner(window);

    gtk_widget_activate_action(GTK_WIDGET(window), "win.run", NULL);
    wait_until(gr_runner_is_idle(runner));
    return gr_runner_report(runner);
}

gpointer test_find_widget(gpointer parent, GType type, const char *name)
{
    for (GtkWidget *child = gtk_widget_get_first_child(parent); child;
         child = gtk_widget_get_next_sibling(child)) {
        if (!gtk_widget_get_mapped(child))
            continue;
        if (G_TYPE_CHECK_INSTANCE_TYPE(child, type) &&
            (!name || g_str_equal(gtk_widget_get_name(child), name)))
            return child;
        GtkWidget *found = test_find_widget(child, type, name);
        if (found)
            return found;
    }
    return NULL;
}

gboolean test_shows_text(gpointer parent, const char *part)
{
    if (!gtk_widget_get_mapped(parent))
        return FALSE;
    if (GTK_IS_LABEL(parent) && strstr(gtk_label_get_text(parent), part))
        return TRUE;
    for (GtkWidget *child = gtk_widget_get_first_child(parent); child;
         child = gtk_widget_get_next_sibling(child))
        if (test_shows_text(child, part))
            return TRUE;
    return FALSE;
}

void test_window_set(GrWindow *window, const char *key, const char *text)
{
    GrSession *session = gr_window_session(window);
    const GrAnalysis *analysis = gr_runner_analysis(gr_window_runner(window));
    g_autoptr(GrRecord) settings = gr_document_settings(gr_session_document(session), analysis);

    g_assert_true(gr_settings_parse(
        &settings, gr_settings_find_param(gr_analysis_groups(analysis), key), text, NULL));
    gr_session_commit(session,
                      gr_document_with_settings(gr_session_document(session), analysis, settings));
}

gpointer test_find_controller(gpointer widget, GType type)
{
    g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(widget);

    for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
        g_autoptr(GObject) controller = g_list_model_get_item(controllers, i);
        if (G_OBJECT_TYPE(controller) == type)
            return controller;
    }
    g_assert_not_reached();
}

gboolean test_press(gpointer widget, guint key, GdkModifierType modifiers)
{
    gboolean handled = FALSE;

    g_signal_emit_by_name(test_find_controller(widget, GTK_TYPE_EVENT_CONTROLLER_KEY),
                          "key-pressed", key, 0, modifiers, &handled);
    return handled;
}

static GtkWindow *open_dialog(void)
{
    g_autoptr(GList) windows = gtk_window_list_toplevels();

    for (const GList *link = windows; link; link = link->next)
        if (gtk_window_get_transient_for(link->data) && gtk_widget_get_mapped(link->data))
            return link->data;
    return NULL;
}

GtkWindow *test_find_dialog(void)
{
    wait_until(open_dialog());
    return open_dialog();
}
