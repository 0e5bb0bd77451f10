/* The one tree learner: splits by least squares on binned features, and gives each leaf its mean.
 */
#pragma once

#include "model/trees/nodes.h"

typedef struct {
    /* With a limit, the leaf that gains most is split next, and histograms are kept so that only
     * the smaller child needs tallying. With 0, every leaf is split that can be. */
    guint most_leaves;

    guint least_leaf;  /* rows; at least 1 */
    guint least_split; /* rows; at least twice that */
    float damping;     /* rows of target 0 that are imagined in every leaf */
    float rate;        /* multiplies the leaves' values */
    guint n_cuts;      /* with a limit on leaves: how many random cuts a column offers; 0 is all */
    guint n_tried;     /* without: how many random columns each split compares */
} GrTreeShape;

typedef struct GrGrower GrGrower;

/* For trees of at most so many rows. */
GrGrower *gr_grower_new(const GrBinned *binned, gsize most_rows, GrTreeShape shape,
                        const GrJob *job);
void gr_grower_free(GrGrower *grower);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GrGrower, gr_grower_free)

/* `targets` go by row of the bins. There are one or more rows, which may repeat (best side by
 * side). The tree lasts until the next call. Once the job is cancelled it is cut short, for the
 * caller to discard. */
GrNodes gr_grower_grow(GrGrower *grower, const float *targets, GrIndices rows, GrIndices columns,
                       gsl_rng *random);
