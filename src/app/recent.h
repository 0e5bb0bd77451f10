/* Recent projects, in the desktop's own list, so that its privacy settings hold. */
#pragma once

#include <gio/gio.h>

void gr_recent_add(GFile *project);

/* Those that still exist, newest first, as an array of GFile. */
GPtrArray *gr_recent_projects(guint most);

/* The folder to show beside a project, or NULL where a sandbox hides it. */
char *gr_recent_place(GFile *project);
