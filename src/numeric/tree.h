/* A k-d tree laid out for vector kernels. Level 0 is the points, in the tree's order. Member i of
 * each higher level is the box around tile i of the level below, and the top level is one tile. */
#pragma once

#include "base/job.h"
#include "numeric/tiles.h"

typedef struct {
    GrTiles lows, highs; /* on level 0 only `lows` */
    guint *firsts;       /* by member, the lowest number of a point inside */
} GrTreeLevel;

typedef struct {
    guint n_levels;
    GrTreeLevel levels[8]; /* 16⁸ points */
} GrTree;

/* Of one or more points. Left unsorted it is still right, and quick to build but slow to search. */
GrTree *gr_tree_new(GrPoints points, gboolean sorted, const GrJob *job, GError **error);
void gr_tree_free(GrTree *tree);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GrTree, gr_tree_free)
