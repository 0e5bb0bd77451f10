/* Working on a random part of a problem that is too large to work on whole. */
#pragma once

#include "table/prepare/problem.h"

/* Keeps at most so many of the table's usable rows, and all of the test file's. Rows are numbered
 * anew, and the facts still tell of the whole table. */
gboolean gr_problem_thin(GrProblem *problem, gsize most_rows, GrSeed seed, const GrJob *job,
                         GError **error);
