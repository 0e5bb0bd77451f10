#include "granule/clusters/fit.h"

#include "base/parallel.h"
#include "granule/clusters/rows.h"
#include "numeric/kmeans.h"

#include <math.h>

/* Starts are compared on a sample of a large table, and before their last slow steps. */
#define MOST_TRIAL_ROWS 20000
#define TRIAL_TOLERANCE 2e-3
#define MOST_TRIAL_ITERATIONS 100

/* For each of these 1 / (m − 1) is a whole number, which spares the kernel its logarithms. */
static const double fuzzifiers[] = {2, 1.5, 1.25, 1.1, 1.05, 1.02};

typedef struct {
    GrPoints rows;
    GrTiles tiles;
    guint n_clusters;
    GrFitSettings settings;
    GrSeed seed;
    const GrJob *job;
    GrClusters *starts;
} Trial;

static double *from_random_memberships(const Trial *trial, GrSeed seed, GError **error)
{
    const gsize c = trial->n_clusters;
    const gsize n = trial->rows.dimensions;
    g_autoptr(gsl_rng) random = gr_random_new(seed);
    g_autofree double *sums = g_new0(double, c *n);
    double drawn[GR_MOST_CLUSTERS];
    double totals[GR_MOST_CLUSTERS] = {0};

    for (gsize row = 0; row < trial->rows.n; row++) {
        double total = 0;
        if (row % 256 == 0 && !gr_job_check(trial->job, error))
            return NULL;
        for (gsize i = 0; i < c; i++)
            total += drawn[i] = gsl_rng_uniform_pos(random);
        for (gsize i = 0; i < c; i++) {
            const double weight = pow(drawn[i] / total, trial->settings.fuzzifier);
            totals[i] += weight;
            for (gsize axis = 0; axis < n; axis++)
                sums[i * n + axis] += weight * gr_point(trial->rows, row)[axis];
        }
    }
    for (gsize i = 0; i < c; i++)
        for (gsize axis = 0; axis < n; axis++)
            sums[i * n + axis] /= totals[i];
    return g_steal_pointer(&sums);
}

static gboolean try_start(gsize index, gpointer work, GError **error)
{
    const Trial *trial = work;
    const GrFitSettings *settings = &trial->settings;
    const GrSeed seed = gr_seed_derive(trial->seed, "start", index);
    GrClusters *start = &trial->starts[index];

    *start = (GrClusters){trial->n_clusters, trial->rows.dimensions, settings->fuzzifier};
    if (settings->start == GR_START_DISTANT)
        start->prototypes = gr_kmeans_seed(trial->rows, trial->n_clusters, seed, trial->job, error);
    else
        start->prototypes = from_random_memberships(trial, seed, error);
    if (!start->prototypes)
        return FALSE;

    /* Random memberships put all prototypes near the mean, where steps are short at first. */
    const double tolerance = settings->start == GR_START_RANDOM
                                 ? settings->tolerance
                                 : MAX(settings->tolerance, TRIAL_TOLERANCE);
    return settings->n_starts == 1 ||
           gr_cmeans_refine(&trial->tiles, start, tolerance,
                            MIN(settings->most_iterations - 1, MOST_TRIAL_ITERATIONS), trial->job,
                            error);
}

static gboolean keep_best_start(Trial *trial, GrClusters *best, GError **error)
{
    const guint n = trial->settings.n_starts;
    g_autofree GrClusters *starts = g_new0(GrClusters, n);
    guint least = 0;

    trial->starts = starts;
    const gboolean done = gr_parallel_for(trial->job, n, try_start, trial, error);
    for (guint i = 1; i < n; i++)
        if (starts[i].objective < starts[least].objective)
            least = i;
    gr_clusters_clear(best);
    *best = starts[least];
    for (guint i = 0; i < n; i++)
        if (i != least)
            gr_clusters_clear(&starts[i]);
    return done && gr_cmeans_refine(&trial->tiles, best, trial->settings.tolerance,
                                    trial->settings.most_iterations, trial->job, error);
}

static gboolean refine_on_all(const Trial *trial, GrPoints rows, GrClusters *clusters,
                              GError **error)
{
    g_auto(GrTiles) tiles = gr_tiles_new(rows, NULL);

    clusters->iterations = 0;
    return gr_cmeans_refine(&tiles, clusters, trial->settings.tolerance,
                            trial->settings.most_iterations, trial->job, error);
}

static gboolean part_prototypes(Trial *trial, GrPoints rows, GrClusters *clusters, GError **error)
{
    const gboolean fixed = !isnan(trial->settings.fuzzifier);

    for (guint i = 0;; i++) {
        const gboolean last = fixed || i + 1 == G_N_ELEMENTS(fuzzifiers);

        if (!fixed)
            trial->settings.fuzzifier = fuzzifiers[i];
        if (!keep_best_start(trial, clusters, error))
            return FALSE;
        if (trial->rows.n < rows.n && (last || !gr_clusters_coincide(clusters)) &&
            !refine_on_all(trial, rows, clusters, error))
            return FALSE;
        if (last || !gr_clusters_coincide(clusters))
            return TRUE;
    }
}

gboolean gr_clusters_fit(GrPoints rows, guint n_clusters, const GrFitSettings *settings,
                         GrSeed seed, GrClusters *clusters, const GrJob *job, GError **error)
{
    Trial trial = {rows, .n_clusters = n_clusters, .settings = *settings, .seed = seed, .job = job};
    g_autofree double *sample = NULL;

    if (rows.n > MOST_TRIAL_ROWS && (settings->n_starts > 1 || isnan(settings->fuzzifier))) {
        sample = gr_rows_draw(rows, MOST_TRIAL_ROWS, gr_seed_derive(seed, "trial", 0));
        const GrPoints drawn = {sample, MOST_TRIAL_ROWS, rows.dimensions};
        if (gr_rows_count_distinct(drawn, n_clusters) == n_clusters)
            trial.rows = drawn;
    }
    trial.tiles = gr_tiles_new(trial.rows, NULL);
    const gboolean done = part_prototypes(&trial, rows, clusters, error);
    gr_tiles_clear(&trial.tiles);
    return done;
}

typedef struct {
    guint size;
    const double *prototype;
} Ranked;

static int compare_ranked(gconstpointer first, gconstpointer second, gpointer dimensions)
{
    const Ranked *a = first;
    const Ranked *b = second;

    if (a->size != b->size)
        return a->size > b->size ? -1 : 1;
    /* A smaller difference may only be that the last steps were not taken. */
    for (guint axis = 0; axis < GPOINTER_TO_UINT(dimensions); axis++)
        if (fabs(a->prototype[axis] - b->prototype[axis]) > 1e-4)
            return a->prototype[axis] < b->prototype[axis] ? -1 : 1;
    return 0;
}

guint *gr_clusters_order_by_size(GrClusters *clusters, double *memberships, gsize n_rows)
{
    const GrPoints prototypes = gr_clusters_points(clusters);
    const gsize c = prototypes.n;
    Ranked ranked[GR_MOST_CLUSTERS] = {0};
    guint order[GR_MOST_CLUSTERS];
    double shares[GR_MOST_CLUSTERS];

    for (gsize i = 0; i < c; i++)
        ranked[i].prototype = gr_point(prototypes, i);
    for (gsize row = 0; row < n_rows; row++)
        ranked[gr_strongest_cluster(memberships + row * c, c)].size++;
    g_qsort_with_data(ranked, c, sizeof(Ranked), compare_ranked,
                      GUINT_TO_POINTER(prototypes.dimensions));

    guint *sizes = g_new(guint, c);
    for (gsize i = 0; i < c; i++) {
        sizes[i] = ranked[i].size;
        order[i] = (ranked[i].prototype - prototypes.at) / prototypes.dimensions;
    }
    for (double *row = memberships; row < memberships + n_rows * c; row += c) {
        memcpy(shares, row, c * sizeof(double));
        for (gsize i = 0; i < c; i++)
            row[i] = shares[order[i]];
    }
    g_autofree double *unordered = clusters->prototypes;
    clusters->prototypes = gr_points_gather(prototypes, (GrIndices){order, c});
    return sizes;
}
