/* Features, classes and intervals in words. Wherever a column is given, it names the values, and
 * is NULL for a latent feature. */
#pragma once

#include "granule/classes/cases.h"
#include "table/column.h"

/* Such as "height / width". `columns` are the inputs. */
char *gr_formula_name(GrFormula formula, const GPtrArray *columns);

/* A class by its name, or as "Churn = 1" where the names say nothing alone. */
char *gr_class_label(const char *column, GrTexts classes, guint class);

/* "106 to 251.2", or a category's levels. Ends are rounded outward, but never as far as the
 * boundary, so that the label is true of exactly the rows inside. */
char *gr_interval_label(const GrColumn *column, const GrRanges *ranges, gsize i);

/* "worst perimeter of 106 or more". Only of a category may `until` be a later interval than i. */
char *gr_interval_phrase(const char *feature, const GrColumn *column, const GrRanges *ranges,
                         gsize i, gsize until);
