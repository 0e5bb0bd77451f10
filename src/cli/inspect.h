/* `inspect`: how a file's columns were read. The window has its Data page for this. */
#pragma once

#include "cli/printout.h"

/* Only its name and help: it computes nothing. */
extern const GrAnalysis gr_inspect_command;

gboolean gr_inspect(const GrDocument *document, GrPrintout *printout, GError **error);
