/* All of a document's results, as files in one folder. */
#pragma once

#include "document/document.h"
#include "document/export/save.h"

/* Writes every figure with its numbers, every table, methods.txt, checks.txt and report.pdf, into a
 * folder that it makes if need be. */
gboolean gr_export_all(const GrDocument *document, GFile *folder, GrJob *job, GError **error);
