#include "app/application.h"

#include "app/shortcuts.h"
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
    g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource(GR_RESOURCE_PATH "/about.ui");
    GtkWindow *about = GTK_WINDOW(gtk_builder_get_object(builder, "about"));
    g_autofree char *versions =
        g_strdup_printf("Granary %s\nGTK %u.%u.%u\nlibadwaita %u.%u.%u\nGLib %u.%u.%u", GR_VERSION,
                        gtk_get_major_version(), gtk_get_minor_version(), gtk_get_micro_version(),
                        adw_get_major_version(), adw_get_minor_version(), adw_get_micro_version(),
                        glib_major_version, glib_minor_version, glib_micro_version);

    g_object_set(about, "application-icon", GR_APPLICATION_ID, "version", GR_VERSION, "debug-info",
                 versions, "transient-for", gtk_application_get_active_window(application), NULL);
    gtk_window_present(about);
}

static void on_shortcuts(GSimpleAction *action, GVariant *unused, gpointer application)
{
    gr_shortcuts_show(gtk_application_get_active_window(application));
}

static void on_show_page(GSimpleAction *action, GVariant *place, gpointer application)
{
    guint id = 0;
    const char *page = NULL;

    g_variant_get(place, "(u&s)", &id, &page);
    GtkWindow *window = gtk_application_get_window_by_id(application, id);
    if (!GR_IS_WINDOW(window))
        return;
    gtk_widget_activate_action(GTK_WIDGET(window), "win.page", "s", page);
    gtk_window_present(window);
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

/* A pending event can keep a closed dialog alive for longer than its parent, to which GTK 4.8 would
 * then follow a dangling pointer. */
static gboolean detach_dialog(GSignalInvocationHint *hint, guint n_values, const GValue *values,
                              gpointer unused)
{
    gpointer widget = g_value_get_object(values);

    if (GTK_IS_WINDOW(widget))
        gtk_window_set_transient_for(widget, NULL);
    return TRUE;
}

static void gr_application_startup(GApplication *application)
{
    static const GActionEntry actions[] = {
        {"about", on_about},         {"new-window", on_new_window},       {"quit", on_quit},
        {"shortcuts", on_shortcuts}, {"show-page", on_show_page, "(us)"},
    };

    G_APPLICATION_CLASS(gr_application_parent_class)->startup(application);
    g_autoptr(GTypeClass) widget_class = g_type_class_ref(GTK_TYPE_WIDGET); /* for its signals */
    g_signal_add_emission_hook(g_signal_lookup("unrealize", G_TYPE_FROM_CLASS(widget_class)), 0,
                               detach_dialog, NULL, NULL);
    load_style_sheets(GR_RESOURCE_PATH "/");
    /* A headline that gets the focus would show as selected. */
    g_object_set(gtk_settings_get_default(), "gtk-label-select-on-focus", FALSE, NULL);
    gtk_window_set_default_icon_name(GR_APPLICATION_ID);
    g_action_map_add_action_entries(G_ACTION_MAP(application), actions, G_N_ELEMENTS(actions),
                                    application);
    gr_shortcuts_install(GTK_APPLICATION(application));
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

static int gr_application_handle_local_options(GApplication *application, GVariantDict *options)
{
    if (!g_variant_dict_contains(options, "version"))
        return -1; /* go on */
    g_print("granary " GR_VERSION "\n");
    return EXIT_SUCCESS;
}

static void gr_application_class_init(GrApplicationClass *class)
{
    G_APPLICATION_CLASS(class)->handle_local_options = gr_application_handle_local_options;
    G_APPLICATION_CLASS(class)->startup = gr_application_startup;
    G_APPLICATION_CLASS(class)->activate = gr_application_activate;
    G_APPLICATION_CLASS(class)->open = gr_application_open;
}

static void gr_application_init(GrApplication *self)
{
    g_application_set_option_context_parameter_string(G_APPLICATION(self), _("[FILE…]"));
    g_application_add_main_option(G_APPLICATION(self), "version", 0, G_OPTION_FLAG_NONE,
                                  G_OPTION_ARG_NONE, _("Print the version"), NULL);
}
