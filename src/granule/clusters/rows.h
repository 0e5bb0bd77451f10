/* Other sets of rows made from a table's: samples of it, and the table with its structure
 * destroyed. Coordinates are given row by row. */
#pragma once

#include "base/job.h"
#include "base/random.h"
#include "numeric/points.h"

/* So many of the numbers 0 … n − 1, drawn without replacement, in rising order. */
guint *gr_rows_choose(gsize n, gsize wanted, GrSeed seed);

/* The rows that gr_rows_choose gives. */
double *gr_rows_draw(GrPoints rows, gsize wanted, GrSeed seed);

/* Each column in an order of its own: the same values, but nothing ties one column to another. */
double *gr_rows_shuffle_columns(GrPoints rows, GrSeed seed, const GrJob *job, GError **error);

/* The number of distinct rows, counted no further than `most`. */
guint gr_rows_count_distinct(GrPoints rows, guint most);

/* How many rows, up to `most`, hold about so many values; never fewer than `least`. */
static inline gsize gr_rows_within(GrPoints rows, gsize n_values, gsize least, gsize most)
{
    return MIN(rows.n, CLAMP(n_values / rows.dimensions, least, most));
}
