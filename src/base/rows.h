/* Lists of rows, by number. Each function gives a new array. */
#pragma once

#include "base/random.h"
#include "base/span.h"

/* first, first + 1, … */
guint *gr_rows_from(guint first, gsize n);

guint *gr_rows_join(GrIndices first, GrIndices second);

/* The numbers that these rows have in a list by row. */
guint *gr_rows_gather(const guint *by_row, GrIndices rows);

/* n ≤ rows.n of the rows, drawn at random and kept in their order. */
guint *gr_rows_sample(GrIndices rows, gsize n, GrSeed seed);
