/* The list of pages, with a spinner beside each that is running. Rows activate win.page. */
#pragma once

#include "app/work/session.h"

#include <gtk/gtk.h>

GtkWidget *gr_sidebar_new(GrSession *session);
void gr_sidebar_select(GtkWidget *sidebar, const char *page);
