/* The window in which a figure is sized, edited or composed, checked, and then saved or copied.
 * Every change goes straight into the session's document.
 *
 * Actions (view.), on the figure or its numbers, whichever is in view:
 *   save, save-to (s: path), copy, reset-edits */
#pragma once

#include "app/work/session.h"

#include <adwaita.h>

#define GR_TYPE_EXPORT_VIEW (gr_export_view_get_type())
G_DECLARE_FINAL_TYPE(GrExportView, gr_export_view, GR, EXPORT_VIEW, AdwWindow)

/* The page is an analysis's id, or that of GR_COMPOSED. */
GrExportView *gr_export_view_present(GtkWindow *parent, GrSession *session, const char *page_id,
                                     const char *figure_id);

void gr_export_view_show_numbers(GrExportView *self);
