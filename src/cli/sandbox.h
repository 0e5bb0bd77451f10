/* In a Flatpak, a folder that was not granted looks empty, and what is written there is lost. */
#pragma once

#include <glib.h>

/* Refuses a path in such a folder, and says how to grant it. NULL passes, as does any path outside
 * a Flatpak. */
gboolean gr_sandbox_check(const char *path, GError **error);
