#include "app/application.h"

#include "app/window.h"
#include "config.h"

#include <glib/gi18n.h>

struct _GrApplication {
    AdwApplication parent_instance;
};

G_DEFINE_FINAL_TYPE(GrApplication, gr_application, ADW_TYPE_APPLICATION)

GApplication *gr_application_new(GApplicationFlags flags)
{
    g_set_application_name("Granary");
    return g_object_new(GR_TYPE_APPLICATION, "application-id", GR_APPLICATION_ID, "flags",
                        flags | G_APPLICATION_HANDLES_OPEN, NULL);
}

static void on_about(GSimpleAction *action, GVariant *unused, gpointer application)
{
    adw_show_about_window(gtk_application_get_active_window(application), "application-name",
                          "Granary", "application-icon", "granary", "version", GR_VERSION,
                          "comments",
                          _("Data analysis whose answers are honest ranges and plain sentences."),
                          "license-type", GTK_LICENSE_GPL_3_0, NULL);
}

static void on_new_window(GSimpleAction *action, GVariant *unused, gpointer application)
{
    g_application_activate(application);
}

static void on_quit(GSimpleAction *action, GVariant *unused, gpointer application)
{
    g_autoptr(GList) windows = g_list_copy(gtk_application_get_windows(application));

    for (const GList *link = windows; link; link = link->next)
        gtk_window_close(link->data);
}

/* libadwaita loads style.css itself; each part of the window keeps its own sheet in its folder. */
static void load_style_sheets(const char *folder)
{
    g_auto(GStrv) names = g_resources_enumerate_children(folder, 0, NULL);

    for (char **name = names; *name; name++) {
        g_autofree char *path = g_strconcat(folder, *name, NULL);
        if (g_str_has_suffix(path, "/")) {
            load_style_sheets(path);
        } else if (g_str_has_suffix(path, ".css") &&
                   !g_str_equal(path, GR_RESOURCE_PATH "/style.css")) {
            g_autoptr(GtkCssProvider) provider = gtk_css_provider_new();
            gtk_css_provider_load_from_resource(provider, path);
            gtk_style_context_add_provider_for_display(gdk_display_get_default(),
                                                       GTK_STYLE_PROVIDER(provider),
                                                       GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
        }
    }
}

static void gr_application_startup(GApplication *application)
{
    static const GActionEntry actions[] = {
        {"about", on_about},
        {"new-window", on_new_window},
        {"quit", on_quit},
    };
    static const struct {
        const char *action, *keys;
    } shortcuts[] = {
        {"win.save", "<Control>s"},        {"win.save-as", "<Control><Shift>s"},
        {"app.new-window", "<Control>n"},  {"app.quit", "<Control>q"},
        {"win.open", "<Control>o"},        {"win.run", "<Control>Return"},
        {"win.cancel", "<Control>period"}, {"window.close", "<Control>w"},
    };

    G_APPLICATION_CLASS(gr_application_parent_class)->startup(application);
    load_style_sheets(GR_RESOURCE_PATH "/");
    gtk_window_set_default_icon_name("granary");
    g_action_map_add_action_entries(G_ACTION_MAP(application), actions, G_N_ELEMENTS(actions),
                                    application);
    for (gsize i = 0; i < G_N_ELEMENTS(shortcuts); i++)
        gtk_application_set_accels_for_action(GTK_APPLICATION(application), shortcuts[i].action,
                                              (const char *[]){shortcuts[i].keys, NULL});
}

static void gr_application_activate(GApplication *application)
{
    gtk_window_present(GTK_WINDOW(gr_window_new(GTK_APPLICATION(application))));
}

static void gr_application_open(GApplication *application, GFile **files, int n_files,
                                const char *hint)
{
    g_autoptr(GArray) left_behind = gr_recovery_list();

    /* The welcome page offers it back. */
    if (left_behind->len > 0 && !gtk_application_get_windows(GTK_APPLICATION(application)))
        g_application_activate(application);
    for (int i = 0; i < n_files; i++) {
        GrWindow *window = gr_window_new(GTK_APPLICATION(application));
        gtk_window_present(GTK_WINDOW(window));
        gr_window_open(window, files[i]);
    }
}

static void gr_application_class_init(GrApplicationClass *class)
{
    G_APPLICATION_CLASS(class)->startup = gr_application_startup;
    G_APPLICATION_CLASS(class)->activate = gr_application_activate;
    G_APPLICATION_CLASS(class)->open = gr_application_open;
}

static void gr_application_init(GrApplication *self)
{
}
