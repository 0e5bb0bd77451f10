/* General vector kernels: gr_vector_kernels()->multiply(…). */
#pragma once

#include "numeric/tiles.h"

/* result = left · right, for matrices so small that calling BLAS would cost more than the work.
 * `right` and `result` are stored row by row; the strides of `left` let it be a transpose. */
typedef struct {
    gsize rows, inner;
    gsize columns; /* a multiple of GR_MOST_LANES */
    const float *left;
    gsize left_row_stride, left_inner_stride;
    const float *right;
    float *result;
} GrProduct;

typedef struct {
    gsize n; /* a multiple of GR_MOST_LANES */
    float *weights, *means, *squares;
    const float *gradient;
    float rate;     /* with both of Adam's corrections for bias */
    float retained; /* the share of each weight that decay leaves */
} GrAdamStep;

#define GR_ADAM_MEAN_MEMORY 0.9F
#define GR_ADAM_SQUARE_MEMORY 0.999F

#define GR_SCREEN_WIDTH 32

typedef struct {
    void (*multiply)(const GrProduct *product);
    void (*adam)(const GrAdamStep *step);

    /* to = kept · to + share · from, for a multiple of GR_MOST_LANES values. */
    void (*blend)(float *to, float kept, const float *from, float share, gsize n);

    /* exp(−γ·distance²) from a point to each tiled point. `values` has room for whole tiles. */
    void (*gaussians)(const GrTiles *tiles, const double *point, double gamma, double *values);

    /* Of a multiple of GR_MOST_LANES values. */
    double (*dot)(const double *a, const double *b, gsize n);

    void (*narrow)(float *to, const double *from, gsize n);

    /* sums += factor · values */
    void (*accumulate)(double *sums, const float *values, double factor, gsize n);

    /* A bit for each of GR_SCREEN_WIDTH queries whose dot product with some member of the tile is
     * at most its limit. Both are laid out coordinate by coordinate. */
    guint32 (*screen)(const float *tile, const float *queries, guint dimensions,
                      const float *limits);
} GrVectorKernels;

GR_DECLARE_KERNELS(GrVectorKernels, gr_vector_kernels)
