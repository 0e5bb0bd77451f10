/* Random forests: trees grown side by side on bootstrap samples, and averaged. */
#pragma once

#include "model/trees/ensemble.h"

typedef struct {
    guint n_trees;
    gsize most_rows; /* in one tree's sample */
    guint least_leaf, least_split;
    double tried_share; /* of the columns, at each split */
    gboolean weighted;  /* by 1 / RMSE on the rows that a tree did not see */
} GrBagging;

/* Adds the trees. Unless NULL, `out_of_bag` gets each row's prediction, in the target's units, by
 * the trees that did not see it, or the mean target if all did. */
gboolean gr_bagging_run(GrEnsemble *ensemble, const GrBagging *bagging, GrSeed seed,
                        double *out_of_bag, const GrJob *job, GError **error);

/* Rough seconds on one core. */
double gr_bagging_effort(const GrBagging *bagging, gsize n_rows, guint n_columns);
