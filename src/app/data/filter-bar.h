/* The row filter: a form that adds a condition, and a button for each that removes it. */
#pragma once

#include "app/work/session.h"

#include <gtk/gtk.h>

#define GR_TYPE_FILTER_BAR (gr_filter_bar_get_type())
G_DECLARE_FINAL_TYPE(GrFilterBar, gr_filter_bar, GR, FILTER_BAR, GtkBox)

/* The session has a table, and must outlive the bar. */
void gr_filter_bar_show(GrFilterBar *self, GrSession *session);

/* The column that the form starts with. */
void gr_filter_bar_suggest(GrFilterBar *self, guint column);
