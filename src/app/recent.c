#include "app/recent.h"

#include "document/project/project.h"

#include <gtk/gtk.h>

void gr_recent_add(GFile *project)
{
    g_autofree char *uri = g_file_get_uri(project);

    gtk_recent_manager_add_full(gtk_recent_manager_get_default(), uri,
                                &(GtkRecentData){.mime_type = GR_PROJECT_MIME_TYPE,
                                                 .app_name = "granary",
                                                 .app_exec = "granary %u"});
}

static int newer_first(gconstpointer a, gconstpointer b)
{
    return g_date_time_compare(gtk_recent_info_get_modified((GtkRecentInfo *)b),
                               gtk_recent_info_get_modified((GtkRecentInfo *)a));
}

GPtrArray *gr_recent_projects(guint most)
{
    GList *items =
        g_list_sort(gtk_recent_manager_get_items(gtk_recent_manager_get_default()), newer_first);
    GPtrArray *files = g_ptr_array_new_with_free_func(g_object_unref);

    for (const GList *link = items; link && files->len < most; link = link->next)
        if (g_str_equal(gtk_recent_info_get_mime_type(link->data), GR_PROJECT_MIME_TYPE) &&
            gtk_recent_info_exists(link->data))
            g_ptr_array_add(files, g_file_new_for_uri(gtk_recent_info_get_uri(link->data)));
    g_list_free_full(items, (GDestroyNotify)gtk_recent_info_unref);
    return files;
}

char *gr_recent_place(GFile *project)
{
    g_autoptr(GFile) portal = g_file_new_build_filename(g_get_user_runtime_dir(), "doc", NULL);
    g_autoptr(GFile) folder = g_file_get_parent(project);

    return g_file_has_prefix(project, portal) ? NULL : g_file_get_parse_name(folder);
}
