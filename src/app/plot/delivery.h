/* Sends a figure, a table or all results to a file or the clipboard, in the background. Success is
 * told through the widget's "win.show-toast", and a slow delivery can be cancelled. */
#pragma once

#include "document/document.h"
#include "document/export/table-text.h"

#include <gtk/gtk.h>

/* One of: a figure with its settings; its numbers; a report's table; a whole document. */
typedef struct {
    const GrFigure *figure;
    const GrRecord *settings;
    gboolean numbers;
    const GrReport *report;
    const GrReportTable *table;
    GrTableFormat format; /* of numbers or a table; HTML is copied with plain text beside it */
    const GrDocument *document;
} GrParcel;

/* Each keeps its own references to what is in the parcel. */
void gr_deliver_to_file(GtkWidget *widget, GrParcel parcel, GFile *file);
void gr_deliver_to_clipboard(GtkWidget *widget, GrParcel parcel);

/* Asks where. The page's id begins the name that is suggested. */
void gr_deliver_to_chosen_file(GtkWidget *widget, GrParcel parcel, const char *page);
