#include "app/open-actions.h"

#include "app/chooser.h"

#include <glib/gi18n.h>

static gboolean on_drop(GrWindow *window, const GValue *value)
{
    g_autoptr(GSList) files = gdk_file_list_get_files(g_value_get_boxed(value));

    if (files)
        gr_window_open(window, files->data);
    return files != NULL;
}

static void on_file_chosen(GtkWidget *window, GFile *file)
{
    gr_window_open(GR_WINDOW(window), file);
}

static void open_action(GSimpleAction *action, GVariant *unused, gpointer window)
{
    gr_choose_data_file(window, _("Open"), on_file_chosen);
}

static void open_path_action(GSimpleAction *action, GVariant *path, gpointer window)
{
    g_autoptr(GFile) file = g_file_new_for_commandline_arg(g_variant_get_string(path, NULL));
    gr_window_open(window, file);
}

static void open_example_action(GSimpleAction *action, GVariant *id, gpointer window)
{
    const GrExample *example = gr_example_find(g_variant_get_string(id, NULL));

    if (example)
        gr_window_open_example(window, example);
}

static void list_examples(GMenu *menu)
{
    for (const GrExample *example = gr_examples; example->file; example++) {
        g_autofree char *action = g_strconcat("win.open-example::", example->analysis, NULL);
        g_menu_append(menu, _(example->title), action);
    }
}

static void on_pasted(GObject *clipboard, GAsyncResult *result, gpointer data)
{
    g_autoptr(GrWindow) window = data;
    char *text = gdk_clipboard_read_text_finish(GDK_CLIPBOARD(clipboard), result, NULL);
    g_autoptr(GBytes) bytes = text ? g_bytes_new_take(text, strlen(text)) : NULL;

    if (!gr_window_session(window))
        return;
    if (bytes) {
        g_autoptr(GrRecord) source =
            gr_record_pack(gr_source_fields, &(GrSource){_("Pasted table"), bytes});
        g_autoptr(GrRecord) recipe = gr_record_with(NULL, "encoding", GR_TEXT("UTF-8"));
        gr_session_open_source(gr_window_session(gr_window_to_open_in(window)), source, recipe);
    } else {
        gtk_widget_activate_action(
            GTK_WIDGET(window), "win.show-error", "s",
            _("There is no text to paste. Copy a table in a spreadsheet first."));
    }
}

static void paste_action(GSimpleAction *action, GVariant *unused, gpointer window)
{
    gdk_clipboard_read_text_async(gtk_widget_get_clipboard(window), NULL, on_pasted,
                                  g_object_ref(window));
}

static void recover_action(GSimpleAction *action, GVariant *id, gpointer window)
{
    GrRecovery *recovery = gr_recovery_adopt(g_variant_get_string(id, NULL));

    if (recovery)
        gr_keeper_recover(gr_window_keeper(gr_window_to_open_in(window)), recovery);
    else
        gtk_widget_activate_action(window, "win.show-toast", "s", _("That work is already open"));
}

void gr_open_actions_add(GrWindow *window, GMenu *examples)
{
    static const GActionEntry actions[] = {
        {"open", open_action},
        {"open-path", open_path_action, "s"},
        {"open-example", open_example_action, "s"},
        {"paste", paste_action},
        {"recover", recover_action, "s"},
    };
    GtkDropTarget *drop = gtk_drop_target_new(GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);

    g_action_map_add_action_entries(G_ACTION_MAP(window), actions, G_N_ELEMENTS(actions), window);
    list_examples(examples);
    g_signal_connect_swapped(drop, "drop", G_CALLBACK(on_drop), window);
    gtk_widget_add_controller(GTK_WIDGET(window), GTK_EVENT_CONTROLLER(drop));
}
