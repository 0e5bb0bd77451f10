/* What the application remembers between starts. The keys are in the schema under data/. */
#pragma once

#include <gtk/gtk.h>

GSettings *gr_preferences(void);

/* A new window takes the size of the one that was closed last. */
void gr_preferences_remember_window(GtkWindow *window);
void gr_preferences_restore_window(GtkWindow *window);
