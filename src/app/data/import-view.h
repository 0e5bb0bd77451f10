/* The file's text together with what was read from it, and every choice that changes the reading.
 *
 * Signals:
 *   done   the user has finished here */
#pragma once

#include "app/work/session.h"

#include <adwaita.h>

#define GR_TYPE_IMPORT_VIEW (gr_import_view_get_type())
G_DECLARE_FINAL_TYPE(GrImportView, gr_import_view, GR, IMPORT_VIEW, GtkBox)

/* The session has a document. */
GtkWidget *gr_import_view_new(GrSession *session);
