/* Numbers that stand for a missing value, such as −999. */
#pragma once

#include "table/column.h"

typedef struct {
    double value; /* NAN for none */
    guint count;
    gboolean sure; /* else only a suspect */
} GrCode;

/* Looks at a column's least value or, with `greatest`, at that. */
GrCode gr_code_find(const double *values, guint n, GrColumnSummary summary, gboolean greatest);

/* Turns a value into gaps, and counts them. */
guint gr_code_erase(double *values, guint n, double code);
