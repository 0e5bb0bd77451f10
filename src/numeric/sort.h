/* Sorting reals in linear time, and searching them. No value may be NaN. */
#pragma once

#include "base/span.h"

void gr_sort(double *values, gsize n);

/* The positions of the values from least to greatest; equal values keep their order. */
guint *gr_sort_order(GrReals values);

/* How many sorted values are below the limit, or at most the limit. */
gsize gr_sorted_count_below(GrReals sorted, double limit);
gsize gr_sorted_count_up_to(GrReals sorted, double limit);
