/* A window shows one session: the welcome page, or the Data page and a page for each analysis.
 *
 * Actions (win.):
 *   open, open-path (s), open-example (s: an analysis), paste, recover (s: a copy's id)
 *   page (s)          "data" or an analysis's id
 *   step-page (i), toggle-sidebar, export-menu
 *   run, cancel, help on the page in view
 *   show-error (s), show-toast (s)
 * and those of export-actions.h and project-actions.h. */
#pragma once

#include "app/keeper.h"

#include <adwaita.h>

#define GR_TYPE_WINDOW (gr_window_get_type())
G_DECLARE_FINAL_TYPE(GrWindow, gr_window, GR, WINDOW, AdwApplicationWindow)

GrWindow *gr_window_new(GtkApplication *application);

/* In a new window, if this one holds work that would be lost. */
void gr_window_open(GrWindow *self, GFile *file);

GrSession *gr_window_session(GrWindow *self);
GrKeeper *gr_window_keeper(GrWindow *self);

/* Of the page in view; NULL on the Data and welcome pages. */
GrRunner *gr_window_runner(GrWindow *self);
