/* One step of fuzzy c-means over a stretch of rows: their memberships from the prototypes, and in
 * the same pass their part of the sums that give the next prototypes. */
#pragma once

#include "numeric/tiles.h"

/* The kernel gives no less than this, as smaller numbers would underflow, which is slow. */
#define GR_LEAST_MEMBERSHIP 1e-100

typedef struct {
    const GrTiles *tiles;
    guint n_clusters;
    double fuzzifier;
    const double *prototypes; /* row by row */
    double *memberships;      /* tile by tile, then cluster by cluster; replaced by the new ones */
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
