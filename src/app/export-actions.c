#include "app/export-actions.h"

#include "app/chooser.h"
#include "document/export/export-all.h"

#include <glib/gi18n.h>

static void export_in_thread(GTask *task, gpointer folder, gpointer document, GCancellable *unused)
{
    GError *error = NULL;

    if (gr_export_all(document, folder, NULL, &error))
        g_task_return_boolean(task, TRUE);
    else
        g_task_return_error(task, error);
}

static void on_exported(GObject *folder, GAsyncResult *result, gpointer data)
{
    g_autoptr(GtkWidget) window = data;
    g_autoptr(GError) error = NULL;

    if (g_task_propagate_boolean(G_TASK(result), &error))
        gtk_widget_activate_action(window, "win.show-toast", "s", _("Exported"));
    else
        gtk_widget_activate_action(window, "win.show-error", "s", error->message);
}

static void save_all(GtkWidget *window, GFile *folder)
{
    g_autoptr(GTask) task = g_task_new(folder, NULL, on_exported, g_object_ref(window));
    const GrDocument *document = gr_session_document(gr_window_session(GR_WINDOW(window)));

    g_task_set_task_data(task, gr_document_ref(document), (GDestroyNotify)gr_document_unref);
    g_task_run_in_thread(task, export_in_thread);
}

static void export_all_action(GSimpleAction *action, GVariant *unused, gpointer window)
{
    gr_choose_folder(window, _("Export All"), save_all);
}

void gr_export_actions_add(GrWindow *window, GtkMenuButton *button)
{
    static const GActionEntry actions[] = {
        {"export-all", export_all_action},
    };
    g_autoptr(GMenu) menu = g_menu_new();

    g_menu_append(menu, _("Export _All…"), "win.export-all");
    gtk_menu_button_set_menu_model(button, G_MENU_MODEL(menu));
    g_action_map_add_action_entries(G_ACTION_MAP(window), actions, G_N_ELEMENTS(actions), window);
}
