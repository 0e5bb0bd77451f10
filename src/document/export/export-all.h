/* Writing results to files. */
#pragma once

#include "document/document.h"

/* Replaces the file in one step, so that a failure leaves the old one. */
gboolean gr_export_write(GFile *file, GBytes *bytes, GError **error);

/* Every figure and table of every analysis that has a result, into a folder that it makes. */
gboolean gr_export_all(const GrDocument *document, GFile *folder, GrJob *job, GError **error);
