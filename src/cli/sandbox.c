#include "cli/sandbox.h"

#include "base/error.h"

#include <gio/gunixmounts.h>
#include <glib/gi18n.h>
#include <stdlib.h>

/* The mount that holds the path, or would once the path is made. */
static GUnixMountEntry *mount_of(const char *path)
{
    g_autofree char *real = realpath(path, NULL);
    g_autofree char *parent = g_path_get_dirname(real ? real : path);
    GUnixMountEntry *mount = real ? g_unix_mount_at(real, NULL) : NULL;

    return mount || g_str_equal(parent, path) ? mount : mount_of(parent);
}

/* The sandbox has a root of its own, and its /tmp lies in Flatpak's run-time folder. */
static gboolean is_private(GUnixMountEntry *mount)
{
    const char *origin = g_unix_mount_get_root_path(mount);
    return g_str_equal(g_unix_mount_get_mount_path(mount), "/") ||
           (origin && strstr(origin, "/.flatpak/"));
}

gboolean gr_sandbox_check(const char *path, GError **error)
{
    if (!path || !g_file_test("/.flatpak-info", G_FILE_TEST_EXISTS))
        return TRUE;

    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autofree char *name = g_filename_display_name(path);
    g_autoptr(GUnixMountEntry) mount = mount_of(absolute);

    return (mount && !is_private(mount)) ||
           gr_fail(error, GR_ERROR_FILE,
                   _("“%s” is outside the folders that the Flatpak may use. Grant its folder with "
                     "“flatpak run --filesystem=FOLDER”."),
                   name);
}
