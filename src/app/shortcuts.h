/* The keyboard shortcuts. One table both binds the keys and fills the window that lists them. */
#pragma once

#include <gtk/gtk.h>

/* Those that work wherever the focus is. */
void gr_shortcuts_install(GtkApplication *application);

/* Those that a text field with the focus has first. */
void gr_shortcuts_bind(GtkWidgetClass *window_class);

void gr_shortcuts_show(GtkWindow *parent);
