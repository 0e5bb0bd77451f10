/* Documents for tests. Functions that take a `GrDocument *` consume it. */
#pragma once

#include "document/document.h"
#include "support/analysis.h"

/* A date, a class and four numbers, which every analysis can work on. */
char *test_table_text(guint n_rows);

GrDocument *test_document_new(const char *text);

/* With one setting, as typed. */
GrDocument *test_document_set(GrDocument *document, const char *analysis, const char *key,
                              const char *text);
GrDocument *test_document_run(GrDocument *document, const char *analysis);
