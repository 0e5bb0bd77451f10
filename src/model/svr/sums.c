#include "model/svr/solve.h"

#include "base/parallel.h"
#include "numeric/vector.h"

/* The bytes of points that stay in the nearest cache while a chunk's queries pass over them. */
#define SLICE_BYTES 16384
#define SLICE_MULTIPLE ((gsize)4 * GR_TILE)

/* Coordinates compared in about a millisecond. */
#define WORK_A_CHUNK 8e6

typedef struct {
    GrTiles tiles;
    const double *weights;
    double gamma;
    GrPoints queries;
    double *sums;
} Summing;

static void sum_chunk(gsize begin, gsize end, gpointer work)
{
    const Summing *summing = work;
    const GrVectorKernels *kernels = gr_vector_kernels();
    const GrTiles *tiles = &summing->tiles;
    const gsize step =
        gr_round_up(SLICE_BYTES / sizeof(double) / (tiles->dimensions + 2) + 1, SLICE_MULTIPLE);
    double *values = gr_vectors_new(double, step);

    for (gsize first = 0; first < tiles->n; first += step) {
        const GrTiles slice = {tiles->at + first * tiles->dimensions, MIN(step, tiles->n - first),
                               tiles->dimensions};
        for (gsize query = begin; query < end; query++) {
            kernels->gaussians(&slice, gr_point(summing->queries, query), summing->gamma, values);
            summing->sums[query] +=
                kernels->dot(values, summing->weights + first, gr_round_up(slice.n, GR_TILE));
        }
    }
    g_aligned_free(values);
}

gboolean gr_svr_add_kernels(GrPoints points, const double *weights, double gamma, GrPoints queries,
                            double *sums, const GrJob *job, GError **error)
{
    g_autofree guint *used = g_new(guint, points.n);
    g_autofree double *used_weights = g_new0(double, gr_round_up(points.n, GR_TILE));
    gsize n = 0;

    for (gsize i = 0; i < points.n; i++) {
        if (weights[i] != 0) {
            used[n] = i;
            used_weights[n++] = weights[i];
        }
    }

    g_auto(GrTiles) tiles = gr_tiles_new(gr_points_slice(points, 0, n), used);
    Summing summing = {tiles, used_weights, gamma, queries, NULL};
    const gsize chunk = WORK_A_CHUNK / ((n + 1.0) * (points.dimensions + 8)) + 32;

    summing.sums = sums;
    return gr_parallel_chunks(job, queries.n, chunk, sum_chunk, &summing, error);
}
