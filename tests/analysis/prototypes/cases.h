/* What the tests of both pages use. Options are written "key=value key=value", or "paper". */
#pragma once

#include "numeric/points.h"
#include "support/analysis.h"

GrTable *table_of_points(GrPoints rows);

GrRecord *parse_options(const char *analysis, const char *options);
GrReport *analyse(const char *analysis, const GrTable *table, const char *options);

void assert_says(const GrReport *report, const char *part);
void assert_refuses(const char *analysis, const char *csv, const char *options, const char *part);

/* Cuts each array of the result short in turn, at any depth, and expects an error, not a crash. */
void assert_notices_damage(const char *analysis, const GrReport *report);
