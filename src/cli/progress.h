/* Computing, with its progress on standard error if that is a terminal. */
#pragma once

#include "document/document.h"

/* The document with a new result of the analysis. */
GrDocument *gr_compute_with_progress(const GrDocument *document, const GrAnalysis *analysis,
                                     GError **error);
