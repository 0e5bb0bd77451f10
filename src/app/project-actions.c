#include "app/project-actions.h"

#include "app/chooser.h"
#include "app/preferences.h"
#include "app/recent.h"
#include "document/command-line.h"
#include "document/project/project.h"

#include <glib/gi18n.h>

/* Set on a window that is to close once the save under way has succeeded. */
#define CLOSE_WHEN_SAVED "close-when-saved"

static void save_to(GtkWidget *window, GFile *file)
{
    g_object_set_data(G_OBJECT(window), CLOSE_WHEN_SAVED, NULL);
    gr_keeper_save(gr_window_keeper(GR_WINDOW(window)), file);
}

static void save_and_close(GtkWidget *window, GFile *file)
{
    save_to(window, file);
    g_object_set_data(G_OBJECT(window), CLOSE_WHEN_SAVED, window);
}

static void ask_where(GrWindow *window, GrChosenFunc save)
{
    g_autofree char *title = gr_keeper_title(gr_window_keeper(window));
    char *dot = strrchr(title, '.');

    if (dot && dot > title)
        *dot = '\0';
    g_autofree char *name = g_strconcat(title, GR_PROJECT_EXTENSION, NULL);
    gr_choose_file_to_save(GTK_WIDGET(window), _("Save the Project"), name, save);
}

static void save_or_ask(GrWindow *window, GrChosenFunc save)
{
    GFile *file = gr_keeper_file(gr_window_keeper(window));

    if (file)
        save(GTK_WIDGET(window), file);
    else
        ask_where(window, save);
}

static void save_action(GSimpleAction *action, GVariant *unused, gpointer window)
{
    save_or_ask(window, save_to);
}

static void save_as_action(GSimpleAction *action, GVariant *unused, gpointer window)
{
    ask_where(window, save_to);
}

static void save_to_action(GSimpleAction *action, GVariant *path, gpointer window)
{
    g_autoptr(GFile) file = g_file_new_for_commandline_arg(g_variant_get_string(path, NULL));
    save_to(window, file);
}

static void on_saved(GrWindow *window, GrKeeper *keeper)
{
    gr_recent_add(gr_keeper_file(keeper));
    if (g_object_steal_data(G_OBJECT(window), CLOSE_WHEN_SAVED) &&
        !gr_keeper_has_unsaved_work(keeper))
        gtk_window_destroy(GTK_WINDOW(window));
}

static void on_close_response(GrWindow *window, const char *response)
{
    if (g_str_equal(response, "save"))
        save_or_ask(window, save_and_close);
    else if (g_str_equal(response, "discard"))
        gtk_window_destroy(GTK_WINDOW(window));
}

static gboolean on_close_request(GrWindow *window)
{
    GrKeeper *keeper = gr_window_keeper(window);
    g_autofree char *title = gr_keeper_title(keeper);

    gr_preferences_remember_window(GTK_WINDOW(window));
    if (!gr_keeper_has_unsaved_work(keeper))
        return GDK_EVENT_PROPAGATE;

    AdwMessageDialog *dialog =
        ADW_MESSAGE_DIALOG(adw_message_dialog_new(GTK_WINDOW(window), _("Save Changes?"), NULL));
    adw_message_dialog_format_body(
        dialog, _("The work on “%s” has changes that will be lost unless you save them."), title);
    adw_message_dialog_add_responses(dialog, "cancel", _("_Cancel"), "discard", _("_Discard"),
                                     "save", _("_Save"), NULL);
    adw_message_dialog_set_response_appearance(dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
    adw_message_dialog_set_response_appearance(dialog, "save", ADW_RESPONSE_SUGGESTED);
    adw_message_dialog_set_default_response(dialog, "save");
    adw_message_dialog_set_close_response(dialog, "cancel");
    g_signal_connect_object(dialog, "response", G_CALLBACK(on_close_response), window,
                            G_CONNECT_SWAPPED);
    gtk_window_present(GTK_WINDOW(dialog));
    return GDK_EVENT_STOP;
}

static void undo_action(GSimpleAction *action, GVariant *unused, gpointer window)
{
    gr_session_go(gr_window_session(window), GR_UNDO);
}

static void redo_action(GSimpleAction *action, GVariant *unused, gpointer window)
{
    gr_session_go(gr_window_session(window), GR_REDO);
}

static void replace_data(GtkWidget *window, GFile *file)
{
    gr_session_replace_data(gr_window_session(GR_WINDOW(window)), file);
}

static void replace_data_action(GSimpleAction *action, GVariant *unused, gpointer window)
{
    gr_choose_data_file(window, _("Replace the Data"), replace_data);
}

static void replace_data_with_action(GSimpleAction *action, GVariant *path, gpointer window)
{
    g_autoptr(GFile) file = g_file_new_for_commandline_arg(g_variant_get_string(path, NULL));
    replace_data(window, file);
}

static void copy_command_action(GSimpleAction *action, GVariant *unused, gpointer window)
{
    g_autofree char *line = gr_document_command_line(gr_session_document(gr_window_session(window)),
                                                     gr_runner_analysis(gr_window_runner(window)));

    gdk_clipboard_set_text(gtk_widget_get_clipboard(window), line);
    gtk_widget_activate_action(window, "win.show-toast", "s", _("The command line was copied"));
}

static const GActionEntry actions[] = {
    {"save", save_action},
    {"save-as", save_as_action},
    {"save-to", save_to_action, "s"},
    {"undo", undo_action},
    {"redo", redo_action},
    {"replace-data", replace_data_action},
    {"replace-data-with", replace_data_with_action, "s"},
    {"copy-command", copy_command_action},
};

static void set_enabled(GrWindow *window, const char *name, gboolean enabled)
{
    g_simple_action_set_enabled(
        G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(window), name)), enabled);
}

static void enable_actions(GrWindow *window)
{
    GrSession *session = gr_window_session(window);

    for (gsize i = 0; i < G_N_ELEMENTS(actions); i++)
        set_enabled(window, actions[i].name, gr_session_document(session) != NULL);
    set_enabled(window, "undo", gr_session_can_go(session, GR_UNDO));
    set_enabled(window, "redo", gr_session_can_go(session, GR_REDO));
    set_enabled(window, "copy-command", gr_window_runner(window) != NULL);
}

void gr_project_actions_add(GrWindow *window)
{
    g_action_map_add_action_entries(G_ACTION_MAP(window), actions, G_N_ELEMENTS(actions), window);
    g_signal_connect(window, "close-request", G_CALLBACK(on_close_request), NULL);
    g_signal_connect(window, "action-state-changed::page", G_CALLBACK(enable_actions), NULL);
    g_signal_connect_swapped(gr_window_session(window), "changed", G_CALLBACK(enable_actions),
                             window);
    g_signal_connect_swapped(gr_window_keeper(window), "saved", G_CALLBACK(on_saved), window);
    enable_actions(window);
}
