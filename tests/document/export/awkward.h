/* A document on which every analysis can run, whose names are long and full of trouble. */
#pragma once

#include "document/document.h"

GrDocument *test_awkward_document(void);

/* The document with a quick result of the analysis, or NULL and the reason. */
GrDocument *test_document_run(const GrDocument *document, const GrAnalysis *analysis,
                              GError **error);
