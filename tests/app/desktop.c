/* The window's manners on the desktop: its size, keys, menus and notifications. */
#include "app/help/help.h"
#include "app/preferences.h"
#include "config.h"
#include "support/window.h"

static GtkApplication *application(void)
{
    return GTK_APPLICATION(g_application_get_default());
}

static GrWindow *window_with_data(void)
{
    GrWindow *window = test_window_new();

    test_window_open(window, test_example_path("wine.csv"));
    wait_until(gtk_window_is_active(GTK_WINDOW(window)));
    return window;
}

static void press(const char *keys)
{
    g_autofree char *command = g_strconcat("xdotool key ", keys, NULL);
    g_assert_true(g_spawn_command_line_sync(command, NULL, NULL, NULL, NULL));
}

static gboolean shows_page(GrWindow *window, const char *page)
{
    g_autoptr(GVariant) state = g_action_group_get_action_state(G_ACTION_GROUP(window), "page");
    return g_str_equal(g_variant_get_string(state, NULL), page);
}

static void test_state_is_remembered(void)
{
    GtkWindow *window = GTK_WINDOW(test_window_new());
    int width = 0, height = 0;

    gtk_window_set_default_size(window, 900, 620);
    wait_until(gtk_widget_get_width(GTK_WIDGET(window)) <= 900);
    gtk_window_maximize(window);
    wait_until(gtk_window_is_maximized(window) && gtk_widget_get_width(GTK_WIDGET(window)) > 900);
    gtk_window_close(window);

    window = GTK_WINDOW(test_window_new());
    wait_until(gtk_window_is_maximized(window));
    gtk_window_get_default_size(window, &width, &height);
    g_assert_cmpint(width, ==, 900);
    g_assert_cmpint(height, ==, 620);
    test_window_close(GR_WINDOW(window));
    g_settings_reset(gr_preferences(), "window-size");
    g_settings_reset(gr_preferences(), "window-maximized");
}

static void test_keys(void)
{
    GrWindow *window = window_with_data();
    AdwFlap *flap = NULL;

    press("ctrl+Page_Up");
    wait_until(shows_page(window, "intervals"));
    press("ctrl+Page_Down");
    wait_until(shows_page(window, "data"));
    press("alt+8");
    wait_until(shows_page(window, "intervals"));
    press("ctrl+Return");
    wait_until(gr_runner_report(gr_window_runner(window)));

    wait_until((flap = test_find_widget(window, ADW_TYPE_FLAP, NULL)));
    press("F9");
    wait_until(!adw_flap_get_reveal_flap(flap));
    press("ctrl+e");
    wait_until(test_shows_text(window, "Export All"));
    press("Escape");
    wait_until(!test_shows_text(window, "Export All"));
    test_window_close(window);
}

static GtkWindow *find_help(void)
{
    g_autoptr(GList) windows = gtk_window_list_toplevels();

    for (const GList *link = windows; link; link = link->next)
        if (GR_IS_HELP(link->data))
            return link->data;
    return NULL;
}

static void test_help_follows_the_page(void)
{
    GrWindow *window = window_with_data();

    test_window_show_page(window, "intervals");
    g_assert_true(test_shows_text(window, "Class Intervals · 178 rows"));
    press("F1");
    wait_until(find_help() && gtk_widget_get_mapped(GTK_WIDGET(find_help())));

    AdwWindowTitle *title = test_find_widget(find_help(), ADW_TYPE_WINDOW_TITLE, NULL);
    g_autofree char *topic = g_ascii_strdown(adw_window_title_get_subtitle(title), -1);
    g_assert_cmpstr(topic, ==, "class intervals");
    gtk_window_destroy(find_help());
    test_window_close(window);
}

static void test_keys_have_actions(void)
{
    GrWindow *window = test_window_new();
    g_auto(GStrv) actions = gtk_application_list_action_descriptions(application());

    for (char **action = actions; *action; action++) {
        g_autofree char *name = NULL;
        g_autoptr(GVariant) target = NULL;
        g_auto(GStrv) keys = gtk_application_get_accels_for_action(application(), *action);
        g_auto(GStrv) rivals = gtk_application_get_actions_for_accel(application(), keys[0]);
        gpointer group = g_str_has_prefix(*action, "app.") ? (gpointer)application() : window;

        g_assert_cmpuint(g_strv_length(rivals), ==, 1);
        g_assert_true(g_action_parse_detailed_name(*action, &name, &target, NULL));
        if (!g_str_equal(name, "window.close"))
            g_assert_true(g_action_group_has_action(group, strchr(name, '.') + 1));
    }
    g_assert_cmpuint(g_strv_length(actions), >, 20);
    test_window_close(window);
}

static void assert_opens(const char *action, const char *text)
{
    g_action_group_activate_action(G_ACTION_GROUP(application()), action, NULL);

    GtkWindow *dialog = test_find_dialog();
    wait_until(test_shows_text(dialog, text));
    gtk_window_destroy(dialog);
}

static void test_windows_open(void)
{
    GrWindow *window = test_window_new();

    assert_opens("shortcuts", "Run the analysis");
    assert_opens("about", GR_VERSION);
    g_assert_true(gtk_icon_theme_has_icon(gtk_icon_theme_get_for_display(gdk_display_get_default()),
                                          GR_APPLICATION_ID));
    test_window_close(window);
}

static void test_dialog_outlives_its_window(void)
{
    GrWindow *window = test_window_new();

    gtk_widget_activate_action(GTK_WIDGET(window), "win.show-error", "s", "Something failed.");
    g_autoptr(GtkWindow) dialog = g_object_ref(test_find_dialog());
    test_window_close(window);
    g_assert_null(gtk_window_get_transient_for(dialog));
}

static void collect_mnemonics(GMenuModel *menu, GString *letters)
{
    for (int i = 0; i < g_menu_model_get_n_items(menu); i++) {
        g_autoptr(GMenuModel) section = g_menu_model_get_item_link(menu, i, G_MENU_LINK_SECTION);
        g_autofree char *label = NULL;

        if (section) {
            collect_mnemonics(section, letters);
        } else if (g_menu_model_get_item_attribute(menu, i, "label", "s", &label)) {
            assert_contains(label, "_");
            const char letter = g_ascii_tolower(label[strcspn(label, "_") + 1]);
            g_assert_null(strchr(letters->str, letter));
            g_string_append_c(letters, letter);
        }
    }
}

static void test_mnemonics(void)
{
    GrWindow *window = test_window_new();
    GtkMenuButton *button = test_find_widget(window, GTK_TYPE_MENU_BUTTON, "main-menu");
    g_autoptr(GString) letters = g_string_new(NULL);

    collect_mnemonics(gtk_menu_button_get_menu_model(button), letters);
    g_assert_cmpuint(letters->len, >=, 10);
    test_window_close(window);
}

/* A stand-in for the shell's notification service. It keeps the one that is out. */
static GVariant *notification;

static void on_call(GDBusConnection *bus, const char *sender, const char *path,
                    const char *interface, const char *method, GVariant *arguments,
                    GDBusMethodInvocation *invocation, gpointer unused)
{
    g_clear_pointer(&notification, g_variant_unref);
    if (g_str_equal(method, "AddNotification"))
        notification = g_variant_get_child_value(arguments, 2);
    g_dbus_method_invocation_return_value(invocation, NULL);
}

static void on_name(GDBusConnection *bus, const char *name, gpointer owned)
{
    *(gboolean *)owned = TRUE;
}

static void serve_notifications(void)
{
    static const GDBusInterfaceVTable calls = {on_call};
    static gboolean owned;
    GDBusConnection *bus = g_application_get_dbus_connection(G_APPLICATION(application()));
    g_autoptr(GDBusNodeInfo) node = g_dbus_node_info_new_for_xml(
        "<node><interface name='org.gtk.Notifications'>"
        "<method name='AddNotification'><arg type='s'/><arg type='s'/><arg type='a{sv}'/></method>"
        "<method name='RemoveNotification'><arg type='s'/><arg type='s'/></method>"
        "</interface></node>",
        NULL);

    g_dbus_connection_register_object(bus, "/org/gtk/Notifications", node->interfaces[0], &calls,
                                      NULL, NULL, NULL);
    g_bus_own_name_on_connection(bus, "org.gtk.Notifications", 0, on_name, NULL, &owned, NULL);
    wait_until(owned);
}

static void assert_notified(const char *expected)
{
    const char *title = NULL;

    wait_until(notification);
    g_assert_true(g_variant_lookup(notification, "title", "&s", &title));
    g_assert_cmpstr(title, ==, expected);
}

static void click_notification(void)
{
    g_autoptr(GVariant) target =
        g_variant_lookup_value(notification, "default-action-target", NULL);
    const char *action = NULL;

    g_assert_true(g_variant_lookup(notification, "default-action", "&s", &action));
    g_action_group_activate_action(G_ACTION_GROUP(application()), action + strlen("app."), target);
}

static void run(GrWindow *window, const char *page)
{
    GrRunner *runner = gr_session_runner(gr_window_session(window), gr_analysis_find(page));

    gr_runner_run(runner);
    wait_until(gr_runner_is_idle(runner));
}

static void test_unseen_ends_are_announced(void)
{
    GrWindow *window = window_with_data();

    serve_notifications();
    g_settings_set_uint(gr_preferences(), "notify-after", G_MAXUINT);
    run(window, "prototypes");
    g_assert_false(test_shows_text(window, "has finished"));

    g_settings_set_uint(gr_preferences(), "notify-after", 0);
    test_window_show_page(window, "prototypes");
    run(window, "prototypes");
    g_assert_false(test_shows_text(window, "has finished"));
    run(window, "intervals");
    wait_until(test_shows_text(window, "“Class Intervals” has finished"));
    g_assert_null(notification);

    GrWindow *other = test_window_new();
    wait_until(!gtk_window_is_active(GTK_WINDOW(window)));
    run(window, "intervals");
    assert_notified("“Class Intervals” has finished");
    click_notification();
    g_assert_true(shows_page(window, "intervals"));

    test_window_close(window);
    wait_until(!notification);
    test_window_close(other);
}

static void test_failure_is_announced(void)
{
    GrWindow *window = test_window_new();
    g_autoptr(GrRecord) source = test_source("a,b\n1,2\n");

    g_settings_set_uint(gr_preferences(), "notify-after", 0);
    gr_session_open_source(gr_window_session(window), source, NULL);
    wait_until(gr_session_document(gr_window_session(window)) &&
               gtk_window_is_active(GTK_WINDOW(window)));
    run(window, "predict");
    wait_until(test_shows_text(window, "“Prediction” could not finish"));
    test_window_close(window);
}

int main(int argc, char **argv)
{
    g_setenv("GNOTIFICATION_BACKEND", "gtk", TRUE);
    test_window_init(&argc, &argv);
    g_test_add_func("/desktop/state-is-remembered", test_state_is_remembered);
    g_test_add_func("/desktop/keys", test_keys);
    g_test_add_func("/desktop/help-follows-the-page", test_help_follows_the_page);
    g_test_add_func("/desktop/keys-have-actions", test_keys_have_actions);
    g_test_add_func("/desktop/windows-open", test_windows_open);
    g_test_add_func("/desktop/dialog-outlives-its-window", test_dialog_outlives_its_window);
    g_test_add_func("/desktop/mnemonics", test_mnemonics);
    g_test_add_func("/desktop/unseen-ends-are-announced", test_unseen_ends_are_announced);
    g_test_add_func("/desktop/failure-is-announced", test_failure_is_announced);
    return g_test_run();
}
