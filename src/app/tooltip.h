/* For a tooltip that is set at every change of the settings. */
#pragma once

#include <gtk/gtk.h>

/* GTK asks the display where the pointer is even when the text stays the same. */
static inline void gr_set_tooltip(GtkWidget *widget, const char *text)
{
    if (g_strcmp0(text, gtk_widget_get_tooltip_text(widget)) != 0)
        gtk_widget_set_tooltip_text(widget, text);
}
