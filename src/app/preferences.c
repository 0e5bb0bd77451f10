#include "app/preferences.h"

#include "base/process.h"
#include "config.h"
#include "schema-folders.h"

static GSettings *settings_new(void)
{
    g_autofree char *installed = gr_process_installed_path(GR_SCHEMA_INSTALLED);
    const char *folder = g_file_test(installed, G_FILE_TEST_IS_DIR) ? installed : GR_SCHEMA_BUILT;
    g_autoptr(GError) error = NULL;
    g_autoptr(GSettingsSchemaSource) source =
        g_settings_schema_source_new_from_directory(folder, NULL, FALSE, &error);

    if (!source)
        g_error("The installation lacks %s: %s", installed, error->message);

    g_autoptr(GSettingsSchema) schema =
        g_settings_schema_source_lookup(source, GR_APPLICATION_ID, FALSE);
    return g_settings_new_full(schema, NULL, NULL);
}

GSettings *gr_preferences(void)
{
    static GSettings *settings;

    if (!settings)
        settings = settings_new();
    return settings;
}

void gr_preferences_remember_window(GtkWindow *window)
{
    int width = 0, height = 0;

    /* While the window is maximised, this is the size that it would return to. */
    gtk_window_get_default_size(window, &width, &height);
    g_settings_set(gr_preferences(), "window-size", "(ii)", width, height);
    g_settings_set_boolean(gr_preferences(), "window-maximized", gtk_window_is_maximized(window));
}

void gr_preferences_restore_window(GtkWindow *window)
{
    int width = 0, height = 0;

    g_settings_get(gr_preferences(), "window-size", "(ii)", &width, &height);
    gtk_window_set_default_size(window, width, height);
    if (g_settings_get_boolean(gr_preferences(), "window-maximized"))
        gtk_window_maximize(window);
}
