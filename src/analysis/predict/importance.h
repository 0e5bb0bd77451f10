/* How much a model relies on each input: the rise in its RMSE on held-out rows when that input's
 * values are shuffled with those of other rows. */
#pragma once

#include "analysis/predict/predictor.h"

#define GR_MOST_SHUFFLED_INPUTS 200

/* The held-out rows that are enough, and can be afforded; 0 past the most inputs. */
gsize gr_importance_rows(guint n_inputs);

/* What one fold shows, from at most so many of its rows. */
GrRecord *gr_importance_measure(const GrProblem *problem, const GrEncoded *encoded,
                                const GrTrained *trained, GrIndices held_out, GrSeed seed,
                                const GrJob *job, GError **error);

/* Of doubles by input, from the folds' records. NULL among them are passed over. */
GArray *gr_importance_pool(GrRecords folds);
