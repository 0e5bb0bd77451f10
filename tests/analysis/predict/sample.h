/* What the tests of the Prediction page share. */
#pragma once

#include "support/analysis.h"

/* Rows of a, b, kind and y, where y = 3a + (10 for the kind "high") + noise and b has no say. */
char *sample_text(guint n_rows, guint seed);
GrTable *sample_table(guint n_rows);

#define sample_settings(...)                                                                       \
    test_settings(gr_analysis_groups(gr_analysis_find("predict")), __VA_ARGS__, NULL)

void sample_set_file(GrRecord **settings, const char *key, const char *text);

/* The same result at other live settings. */
GrReport *sample_present(const GrReport *report, const GrRecord *settings);

/* A cell in a model's first row of one of the report's tables. */
double sample_score(const GrReport *report, const char *table, const char *model, const char *key);

void sample_assert_says(const GrReport *report, const char *part);
