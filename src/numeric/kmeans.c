#include "numeric/kmeans.h"

#include "numeric/neighbours.h"
#include "numeric/tiles.h"

#include <math.h>

/* Each point's squared distance from the nearest centre. */
typedef struct {
    double *at;
    double total;
} Gaps;

static void add_centre(const GrTiles *tiles, const double *centre, const Gaps *before, Gaps *after)
{
    const GrDistanceKernels *kernels = gr_distance_kernels();
    double totals[GR_TILE] = {0};

    for (gsize first = 0; first < tiles->n; first += GR_TILE) {
        double distances[GR_TILE];

        kernels->to_points(gr_tile(tiles, first / GR_TILE), centre, tiles->dimensions, 0,
                           distances);
        for (gsize i = 0; i < GR_TILE; i++)
            distances[i] = MIN(distances[i], before->at[first + i]);
        for (gsize i = 0; i < GR_TILE; i++)
            totals[i] += distances[i];
        memcpy(after->at + first, distances, sizeof distances);
    }
    after->total = 0;
    for (gsize i = 0; i < GR_TILE; i++)
        after->total += totals[i];
}

static gsize draw_by_gap(const Gaps *gaps, gsize n, gsl_rng *random)
{
    double left = gsl_rng_uniform(random) * gaps->total;
    gsize drawn = 0;

    for (; drawn + 1 < n && left >= gaps->at[drawn]; drawn++)
        left -= gaps->at[drawn];
    return drawn;
}

static void swap_gaps(Gaps *a, Gaps *b)
{
    const Gaps was_a = *a;
    *a = *b;
    *b = was_a;
}

double *gr_kmeans_seed(GrPoints points, guint k, GrSeed seed, const GrJob *job, GError **error)
{
    g_autoptr(gsl_rng) random = gr_random_new(seed);
    g_auto(GrTiles) tiles = gr_tiles_new(points, NULL);
    const gsize padded = gr_round_up(points.n, GR_TILE);
    const guint n_trials = 2 + (guint)log(k);
    g_autofree guint *chosen = g_new(guint, k);
    g_autofree double *space = g_new0(double, 3 * padded);
    Gaps gaps = {space, 0};
    Gaps tried = {space + padded, 0};
    Gaps best = {space + 2 * padded, 0};

    /* The gaps of the last tile's filling stay 0. */
    for (gsize i = 0; i < points.n; i++)
        gaps.at[i] = INFINITY;
    chosen[0] = gsl_rng_uniform_int(random, points.n);
    add_centre(&tiles, gr_point(points, chosen[0]), &gaps, &gaps);

    for (guint centre = 1; centre < k; centre++) {
        for (guint trial = 0; trial < n_trials; trial++) {
            if (!gr_job_check(job, error))
                return NULL;
            const gsize drawn = draw_by_gap(&gaps, points.n, random);
            add_centre(&tiles, gr_point(points, drawn), &gaps, &tried);
            if (trial == 0 || tried.total < best.total) {
                chosen[centre] = drawn;
                swap_gaps(&tried, &best);
            }
        }
        swap_gaps(&gaps, &best);
    }
    return gr_points_gather(points, (GrIndices){chosen, k});
}

/* A centre without points stays where it is. */
static void move_centres(GrPoints points, const guint *labels, guint k, double *centres)
{
    const gsize dimensions = points.dimensions;
    g_autofree double *sums = g_new0(double, k *dimensions);
    g_autofree gsize *counts = g_new0(gsize, k);

    for (gsize i = 0; i < points.n; i++) {
        counts[labels[i]]++;
        for (gsize axis = 0; axis < dimensions; axis++)
            sums[labels[i] * dimensions + axis] += gr_point(points, i)[axis];
    }
    for (gsize centre = 0; centre < k; centre++)
        for (gsize axis = 0; counts[centre] > 0 && axis < dimensions; axis++)
            centres[centre * dimensions + axis] = sums[centre * dimensions + axis] / counts[centre];
}

double *gr_kmeans(GrPoints points, guint k, guint most_steps, GrSeed seed, const GrJob *job,
                  GError **error)
{
    g_autofree double *centres = gr_kmeans_seed(points, k, seed, job, error);
    g_autofree guint *labels = NULL;

    for (guint step = 0; centres && step < most_steps; step++) {
        g_autofree guint *before = labels;

        labels =
            gr_neighbours_nearest((GrPoints){centres, k, points.dimensions}, points, job, error);
        if (!labels)
            return NULL;
        if (before && memcmp(before, labels, points.n * sizeof(guint)) == 0)
            break;
        move_centres(points, labels, k, centres);
    }
    return g_steal_pointer(&centres);
}
