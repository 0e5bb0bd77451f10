#include "granule/clusters/cmeans.h"

#include "base/parallel.h"
#include "granule/clusters/step.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>

/* A chunk holds about so many of rows × clusters × dimensions: well under a millisecond. */
#define CHUNK_EFFORT 1000000
#define LEAST_CHUNK_TILES 32

#define NEARLY_SETTLED 1.5 /* times the tolerance */

/* Prototypes coincide within a tenth of the rows' usual distance from theirs. That distance grows
 * with the number of dimensions while a real difference need not, so half a standard deviation
 * always sets two apart. Both are squared here. */
#define COINCIDING_SHARE 0.01
#define ALWAYS_APART 0.25

typedef struct {
    GrCmeansStep step;
    gsize chunk_tiles, n_chunks;
    GrCmeansSums *chunks; /* after a pass, the first holds the total */
    gsize n_sums;

    /* Storing memberships doubles the time of a large step. While those of the first chunk still
     * move, the fit has not settled whatever the others do, so only that chunk is watched. */
    gsize n_watched;
} Run;

static Run run_new(const GrTiles *rows, const GrClusters *clusters)
{
    const gsize c = clusters->n_clusters;
    const gsize n_sums = c * (rows->dimensions + 1);
    const gsize chunk_tiles = gr_round_up(CHUNK_EFFORT / GR_TILE / n_sums + 1, LEAST_CHUNK_TILES);
    const gsize n_chunks = (gr_tiles_count(rows) + chunk_tiles - 1) / chunk_tiles;
    const gsize n_memberships = gr_tiles_count(rows) * GR_TILE * c;
    GrCmeansSums *chunks = g_new0(GrCmeansSums, n_chunks);

    for (gsize i = 0; i < n_chunks; i++)
        chunks[i].sums = g_new0(double, n_sums);
    return (Run){
        {rows, c, clusters->fuzzifier, clusters->prototypes, gr_vectors_new(double, n_memberships)},
        chunk_tiles,
        n_chunks,
        chunks,
        n_sums,
        .n_watched = 1};
}

static void run_clear(Run *run)
{
    for (gsize i = 0; i < run->n_chunks; i++)
        g_free(run->chunks[i].sums);
    g_free(run->chunks);
    g_aligned_free(run->step.memberships);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Run, run_clear)

static void pass_chunk(gsize begin, gsize end, gpointer work)
{
    const Run *run = work;
    const gsize chunk = begin / run->chunk_tiles;
    GrCmeansStep step = run->step;

    if (chunk >= run->n_watched)
        step.memberships = NULL;
    gr_cmeans_kernels()->step(&step, begin, end, &run->chunks[chunk]);
}

static gboolean pass(Run *run, const GrJob *job, GError **error)
{
    GrCmeansSums *total = run->chunks;

    if (!gr_parallel_chunks(job, gr_tiles_count(run->step.tiles), run->chunk_tiles, pass_chunk, run,
                            error))
        return FALSE;
    for (const GrCmeansSums *chunk = total + 1; chunk < total + run->n_chunks; chunk++) {
        total->objective += chunk->objective;
        total->scatter += chunk->scatter;
        total->change = MAX(total->change, chunk->change);
        for (gsize i = 0; i < run->n_sums; i++)
            total->sums[i] += chunk->sums[i];
    }
    return TRUE;
}

static void move_prototypes(GrClusters *clusters, const double *sums)
{
    const gsize n = clusters->dimensions;

    for (gsize i = 0; i < clusters->n_clusters; i++, sums += n + 1)
        for (gsize axis = 0; sums[n] > 0 && axis < n; axis++)
            clusters->prototypes[i * n + axis] = sums[axis] / sums[n];
}

gboolean gr_cmeans_refine(const GrTiles *rows, GrClusters *clusters, double tolerance,
                          guint most_iterations, const GrJob *job, GError **error)
{
    g_auto(Run) run = run_new(rows, clusters);
    const GrCmeansSums *total = run.chunks;

    if (!pass(&run, job, error))
        return FALSE;
    clusters->converged = FALSE;
    while (clusters->iterations < most_iterations && !clusters->converged) {
        move_prototypes(clusters, total->sums);
        clusters->iterations++;
        if (!pass(&run, job, error))
            return FALSE;
        clusters->converged = total->change <= tolerance && run.n_watched == run.n_chunks;
        if (total->change <= NEARLY_SETTLED * tolerance)
            run.n_watched = run.n_chunks;
    }
    clusters->objective = total->objective;
    clusters->scatter = total->scatter / rows->n;
    return TRUE;
}

typedef struct {
    GrPoints rows;
    const GrClusters *clusters;
    double *memberships;
} Export;

static void export_chunk(gsize begin, gsize end, gpointer work)
{
    const Export *export = work;
    const gsize c = export->clusters->n_clusters;
    g_auto(GrTiles) tiles = gr_tiles_new(gr_points_slice(export->rows, begin, end), NULL);
    g_auto(Run) run = run_new(&tiles, export->clusters);

    gr_cmeans_kernels()->step(&run.step, 0, gr_tiles_count(&tiles), run.chunks);
    for (gsize row = 0; row < tiles.n; row++) {
        for (gsize i = 0; i < c; i++) {
            const double u =
                run.step.memberships[(row / GR_TILE * c + i) * GR_TILE + row % GR_TILE];
            export->memberships[(begin + row) * c + i] = u > DBL_EPSILON / 4 ? u : 0;
        }
    }
}

double *gr_cmeans_memberships(GrPoints rows, const GrClusters *clusters, const GrJob *job,
                              GError **error)
{
    g_autofree double *memberships = g_new(double, rows.n * clusters->n_clusters);

    if (!gr_parallel_chunks(job, rows.n, (gsize)LEAST_CHUNK_TILES * GR_TILE, export_chunk,
                            &(Export){rows, clusters, memberships}, error))
        return NULL;
    return g_steal_pointer(&memberships);
}

guint gr_strongest_cluster(const double *memberships, guint n_clusters)
{
    return gsl_stats_max_index(memberships, 1, n_clusters);
}

double gr_squared_distance(const double *a, const double *b, guint dimensions)
{
    double sum = 0;
    for (guint axis = 0; axis < dimensions; axis++)
        sum += (a[axis] - b[axis]) * (a[axis] - b[axis]);
    return sum;
}

gboolean gr_clusters_coincide(const GrClusters *clusters)
{
    const GrPoints prototypes = gr_clusters_points(clusters);
    const double limit = CLAMP(COINCIDING_SHARE * clusters->scatter, 1e-24, ALWAYS_APART);

    for (gsize i = 0; i < prototypes.n; i++)
        for (gsize j = 0; j < i; j++)
            if (gr_squared_distance(gr_point(prototypes, i), gr_point(prototypes, j),
                                    prototypes.dimensions) < limit)
                return TRUE;
    return FALSE;
}

void gr_clusters_clear(GrClusters *clusters)
{
    g_clear_pointer(&clusters->prototypes, g_free);
}
