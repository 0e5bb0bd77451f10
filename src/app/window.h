/* A window shows one session: the welcome page, or the Data page and a page for each analysis.
 *
 * Actions (win.):
 *   page (s)          "data" or an analysis's id
 *   step-page (i), toggle-sidebar, export-menu
 *   run, cancel, help on the page in view
 *   show-error (s), show-toast (s)
 * and those of open-actions.h, export-actions.h and project-actions.h. */
#pragma once

#include "app/examples.h"
#include "app/work/keeper.h"

#include <adwaita.h>

#define GR_TYPE_WINDOW (gr_window_get_type())
G_DECLARE_FINAL_TYPE(GrWindow, gr_window, GR, WINDOW, AdwApplicationWindow)

GrWindow *gr_window_new(GtkApplication *application);

/* This one, or a new one if this holds work that would be lost. The next two open in that. */
GrWindow *gr_window_to_open_in(GrWindow *self);
void gr_window_open(GrWindow *self, GFile *file);
void gr_window_open_example(GrWindow *self, const GrExample *example);

GrSession *gr_window_session(GrWindow *self);
GrKeeper *gr_window_keeper(GrWindow *self);

/* Of the page in view; NULL on the Data and welcome pages. */
GrRunner *gr_window_runner(GrWindow *self);
