/* A small, smooth random forest for other code to use, as bands do to learn the size of errors. */
#pragma once

#include "base/job.h"
#include "base/random.h"
#include "numeric/points.h"

/* Learns one or more finite targets from as many rows of finite inputs, never looking at the
 * `excluded` dimensions. Each row's entry in `out_of_bag` comes from the trees that did not see it
 * (the mean target, should all have). NULL when cancelled. */
GrRecord *gr_small_forest_fit(GrPoints inputs, const double *targets, GrIndices excluded,
                              GrSeed seed, double *out_of_bag, const GrJob *job, GError **error);

/* The inputs have the dimensions that the forest was given, the excluded ones too. */
gboolean gr_small_forest_predict(const GrRecord *forest, GrPoints inputs, double *predictions,
                                 const GrJob *job, GError **error);
