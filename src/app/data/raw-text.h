/* The first lines of a document's file, numbered, and marked by what became of each. */
#pragma once

#include "document/document.h"

#include <gtk/gtk.h>

/* Gives the number of lines shown. */
guint gr_raw_text_show(GtkTextView *view, const GrDocument *document);
