/* Warnings about the table, and notes on how it was read: the first few, and all on request. */
#pragma once

#include "table/import.h"

#include <gtk/gtk.h>

#define GR_TYPE_NOTES_VIEW (gr_notes_view_get_type())
G_DECLARE_FINAL_TYPE(GrNotesView, gr_notes_view, GR, NOTES_VIEW, GtkBox)

/* The warnings may be NULL. */
void gr_notes_view_show(GrNotesView *self, const GrImport *import, const GPtrArray *warnings);
