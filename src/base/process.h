/* What each of our programs does once, at its start, and where its files are. */
#pragma once

#include <glib.h>

/* Sets the locale and translations, and makes GSL and OpenBLAS safe for our threads. */
void gr_process_init(void);

/* The folder of the running program. */
char *gr_process_folder(void);

/* A path relative to the prefix that the program runs from, so that an installation can move. */
char *gr_process_installed_path(const char *relative);
