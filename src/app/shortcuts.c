#include "app/shortcuts.h"

#include "analysis/analysis.h"
#include "config.h"

#include <adwaita.h>
#include <glib/gi18n.h>

/* A heading has no keys. Keys without an action are handled by their widget, and only listed. */
typedef struct {
    const char *title;
    const char *keys; /* as GtkShortcutLabel reads them */
    const char *action;
    gboolean yields_to_text;
} Shortcut;

static const Shortcut shortcuts[] = {
    {N_("Projects")},
    {N_("Open a table or project"), "<Control>o", "win.open"},
    {N_("Paste a table"), "<Control>v", "win.paste", .yields_to_text = TRUE},
    {N_("Save the project"), "<Control>s", "win.save"},
    {N_("Save it under another name"), "<Control><Shift>s", "win.save-as"},
    {N_("Undo"), "<Control>z", "win.undo", .yields_to_text = TRUE},
    {N_("Redo"), "<Control><Shift>z", "win.redo", .yields_to_text = TRUE},

    {N_("Analyses")},
    {N_("Run the analysis"), "<Control>Return", "win.run"},
    {N_("Cancel the run"), "<Control>period", "win.cancel"},
    {N_("Export a figure or table"), "<Control>e", "win.export-menu"},
    {N_("Export everything"), "<Control><Shift>e", "win.export-all"},
    {N_("Copy the command line"), "<Control><Shift>c", "win.copy-command"},

    {N_("Pages")},
    {N_("Go to the Data page"), "<Alt>1", "win.page::data"},
    {N_("Go to an analysis"), "<Alt>2...8"},
    {N_("Go to the next page"), "<Control>Page_Down", "win.step-page(1)"},
    {N_("Go to the previous page"), "<Control>Page_Up", "win.step-page(-1)"},
    {N_("Show or hide the list of pages"), "F9", "win.toggle-sidebar"},

    {N_("In a Figure")},
    {N_("Go from point to point"), "Left Right"},
    {N_("Go to the first or last point"), "Home End"},
    {N_("Go from series to series"), "Up Down"},
    {N_("Choose the point"), "Return"},
    {N_("Zoom in or out"), "plus minus"},
    {N_("Reset the zoom"), "0"},
    {N_("Move the view"), "<Shift>Left <Shift>Right"},
    {N_("Show or hide a series"), "1...9"},
    {N_("Hide the point’s series"), "h"},
    {N_("Show all series"), "a"},
    {N_("Put the values away"), "Escape"},

    {N_("In a Table")},
    {N_("Sort by the column"), "Return"},
    {N_("Copy the cell"), "<Control>c"},
    {N_("Go to the first or last row"), "<Control>Home <Control>End"},

    {N_("In the Editor of Terms")},
    {N_("Choose the next point"), "space"},
    {N_("Move the point"), "Left Right Up Down"},
    {N_("Add a point"), "Insert"},
    {N_("Remove the point"), "Delete"},

    {N_("General")},
    {N_("Show help for this page"), "F1", "win.help"},
    {N_("Open the main menu"), "F10"},
    {N_("Show the keyboard shortcuts"), "<Control>question", "app.shortcuts"},
    {N_("Open a new window"), "<Control>n", "app.new-window"},
    {N_("Close the window"), "<Control>w", "window.close"},
    {N_("Quit"), "<Control>q", "app.quit"},
    {0},
};

static void set_keys(GtkApplication *application, const char *action, const char *keys)
{
    gtk_application_set_accels_for_action(application, action, (const char *[]){keys, NULL});
}

void gr_shortcuts_install(GtkApplication *application)
{
    for (const Shortcut *shortcut = shortcuts; shortcut->title; shortcut++)
        if (shortcut->action && !shortcut->yields_to_text)
            set_keys(application, shortcut->action, shortcut->keys);

    for (guint i = 0; gr_analyses[i]; i++) {
        g_autofree char *action = g_strconcat("win.page::", gr_analyses[i]->id, NULL);
        g_autofree char *keys = g_strdup_printf("<Alt>%u", i + 2);
        set_keys(application, action, keys);
    }
}

void gr_shortcuts_bind(GtkWidgetClass *window_class)
{
    guint key = 0;
    GdkModifierType modifiers = 0;

    for (const Shortcut *shortcut = shortcuts; shortcut->title; shortcut++)
        if (shortcut->yields_to_text && gtk_accelerator_parse(shortcut->keys, &key, &modifiers))
            gtk_widget_class_add_binding_action(window_class, key, modifiers, shortcut->action,
                                                NULL);
}

static GtkWidget *row_new(const Shortcut *shortcut)
{
    GtkWidget *row =
        g_object_new(ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "title", _(shortcut->title), NULL);

    adw_action_row_add_suffix(ADW_ACTION_ROW(row),
                              g_object_new(GTK_TYPE_SHORTCUT_LABEL, "accelerator", shortcut->keys,
                                           "valign", GTK_ALIGN_CENTER, NULL));
    return row;
}

void gr_shortcuts_show(GtkWindow *parent)
{
    g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource(GR_RESOURCE_PATH "/shortcuts.ui");
    GtkWindow *window = GTK_WINDOW(gtk_builder_get_object(builder, "window"));
    AdwPreferencesPage *page = ADW_PREFERENCES_PAGE(gtk_builder_get_object(builder, "page"));
    AdwPreferencesGroup *group = NULL;

    for (const Shortcut *shortcut = shortcuts; shortcut->title; shortcut++) {
        if (shortcut->keys) {
            adw_preferences_group_add(group, row_new(shortcut));
        } else {
            group = g_object_new(ADW_TYPE_PREFERENCES_GROUP, "title", _(shortcut->title), NULL);
            adw_preferences_page_add(page, group);
        }
    }
    gtk_window_set_transient_for(window, parent);
    gtk_window_present(window);
}
