/* For tests of analyses: from a file or text to a report, as both programs go. */
#pragma once

#include "analysis/analysis.h"
#include "support/support.h"

GrTable *test_table_from_text(const char *text);

/* A bundled example, or a real data set (NULL, and the test is skipped, without those). */
GrTable *test_table_from_example(const char *name);
GrTable *test_table_from_data(const char *name);

/* Computes and presents. Settings may be NULL. Without `error`, a failure fails the test. */
GrReport *test_analyse(const char *analysis, const GrTable *table, const GrRecord *settings,
                       GError **error);

GrTable *test_report_table(const GrReport *report, const char *id);

/* All sentences, joined. */
char *test_report_text(const GrReport *report);

double test_cell(const GrTable *table, const char *key, guint row);
const char *test_cell_text(const GrTable *table, const char *key, guint row);
