/* Seeded rows with a known structure, row by row. */
#pragma once

#include "base/random.h"
#include "numeric/points.h"

/* Uniform on 0 … 1. */
double *test_noise(gsize n, guint dimensions, GrSeed seed);

/* So many rows around each centre in turn, with normal noise of this deviation. */
double *test_groups(GrPoints centres, gsize rows_each, double noise, GrSeed seed);
