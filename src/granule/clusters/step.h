/* One step of fuzzy c-means over a stretch of rows: their memberships from the prototypes, and in
 * the same pass their part of the sums that give the next prototypes. */
#pragma once

#include "numeric/tiles.h"

typedef struct {
    const GrTiles *tiles;
    guint n_clusters;
    double fuzzifier;
    const double *prototypes; /* row by row */

    /* Tile by tile, then cluster by cluster; replaced by the new ones. With NULL, no change is
     * measured. */
    double *memberships;
} GrCmeansStep;

typedef struct {
    double objective;
    double scatter; /* the sum of squared distances to the nearest prototype */
    double change;  /* the most that a membership moved */
    double *sums;   /* by cluster: of uᵐ·x for each coordinate, and last of uᵐ */
} GrCmeansSums;

typedef struct {
    /* Over the tiles begin … end − 1. */
    void (*step)(const GrCmeansStep *step, gsize begin, gsize end, GrCmeansSums *sums);
} GrCmeansKernels;

GR_DECLARE_KERNELS(GrCmeansKernels, gr_cmeans_kernels)
