#include "model/trees/bagging.h"

#include "base/parallel.h"
#include "model/trees/grower.h"

#include <math.h>

#define ROWS_PER_CHUNK 4096
/* Of scaled targets. It keeps the weight of a faultless tree finite. */
#define LEAST_RMSE 1e-9

typedef struct {
    GrNode *nodes;
    gsize n_nodes;
    guint8 *seen; /* a bit for each row */
    double weight;
} Member;

typedef struct {
    const GrEnsemble *ensemble;
    const GrBagging *bagging;
    GrSeed seed;
    const GrJob *job;
    Member *members;
    double mean;
    double *out_of_bag;
} Forest;

static gboolean has_seen(const Member *member, gsize row)
{
    return member->seen[row / 8] >> row % 8 & 1;
}

/* In ascending order, in which the bins are quickest to read. */
static guint *draw_bootstrap(gsize n_rows, gsize n, gsl_rng *random, guint8 *seen)
{
    g_autofree guint *counts = g_new0(guint, n_rows);
    guint *rows = g_new(guint, n);

    for (gsize i = 0; i < n; i++)
        counts[(gsize)(gsl_rng_uniform(random) * (double)n_rows)]++;
    for (gsize row = 0, i = 0; row < n_rows; row++) {
        seen[row / 8] |= (counts[row] > 0) << row % 8;
        for (guint copy = 0; copy < counts[row]; copy++)
            rows[i++] = row;
    }
    return rows;
}

/* 1 / out-of-bag RMSE. A tree that saw every row counts as no better than a constant, whose scaled
 * RMSE is 1. Of very many rows, evenly spaced chunks are enough. */
static double weigh(const Forest *forest, const Member *member)
{
    const GrBinned *binned = &forest->ensemble->binned;
    const gsize step = ROWS_PER_CHUNK * (binned->n_rows / forest->bagging->most_rows + 1);
    float values[ROWS_PER_CHUNK];
    double squares = 0;
    gsize n = 0;

    for (gsize begin = 0; begin < binned->n_rows; begin += step) {
        const gsize end = MIN(begin + ROWS_PER_CHUNK, binned->n_rows);

        gr_nodes_predict((GrNodes){member->nodes, member->n_nodes}, binned, begin, end, values);
        for (gsize row = begin; row < end; row++) {
            const double miss = (double)values[row - begin] - forest->ensemble->targets[row];
            squares += !has_seen(member, row) * miss * miss;
            n += !has_seen(member, row);
        }
    }
    return n > 0 ? 1 / fmax(sqrt(squares / (double)n), LEAST_RMSE) : 1;
}

static guint count_tried(const GrBagging *bagging, guint n_columns)
{
    return (guint)ceil(bagging->tried_share * n_columns);
}

static gboolean grow_member(gsize index, gpointer work, GError **error)
{
    const Forest *forest = work;
    const GrBagging *bagging = forest->bagging;
    const GrBinned *binned = &forest->ensemble->binned;
    const gsize n = MIN(binned->n_rows, bagging->most_rows);
    g_autoptr(gsl_rng) random = gr_random_new(gr_seed_derive(forest->seed, "tree", index));
    g_autofree guint *columns = g_new(guint, binned->n_columns);
    const guint n_columns =
        gr_ensemble_draw_columns(forest->ensemble, (const double[]){1, 1}, random, columns);
    const GrTreeShape shape = {.least_leaf = bagging->least_leaf,
                               .least_split = bagging->least_split,
                               .rate = 1,
                               .n_tried = count_tried(bagging, n_columns)};
    g_autoptr(GrGrower) grower = gr_grower_new(binned, n, shape, forest->job);
    Member *member = &forest->members[index];

    member->seen = g_new0(guint8, binned->n_rows / 8 + 1);
    g_autofree guint *rows = draw_bootstrap(binned->n_rows, n, random, member->seen);
    const GrNodes tree = gr_grower_grow(grower, forest->ensemble->targets, (GrIndices){rows, n},
                                        (GrIndices){columns, n_columns}, random);

    member->nodes = g_memdup2(tree.at, tree.n * sizeof(GrNode));
    member->n_nodes = tree.n;
    member->weight = bagging->weighted ? weigh(forest, member) : 1;
    return gr_job_check(forest->job, error);
}

static void estimate_rows(gsize begin, gsize end, gpointer work)
{
    const Forest *forest = work;
    g_autofree double *sums = g_new0(double, end - begin);
    g_autofree double *weights = g_new0(double, end - begin);
    float values[ROWS_PER_CHUNK];

    for (guint tree = 0; tree < forest->bagging->n_trees; tree++) {
        const Member *member = &forest->members[tree];

        gr_nodes_predict((GrNodes){member->nodes, member->n_nodes}, &forest->ensemble->binned,
                         begin, end, values);
        for (gsize i = 0; i < end - begin; i++) {
            const double weight = !has_seen(member, begin + i) * member->weight;
            sums[i] += weight * values[i];
            weights[i] += weight;
        }
    }
    for (gsize i = 0; i < end - begin; i++)
        forest->out_of_bag[begin + i] = gr_ensemble_unscale(
            forest->ensemble, weights[i] > 0 ? sums[i] / weights[i] : forest->mean);
}

gboolean gr_bagging_run(GrEnsemble *ensemble, const GrBagging *bagging, GrSeed seed,
                        double *out_of_bag, const GrJob *job, GError **error)
{
    const gsize n_rows = ensemble->binned.n_rows;
    g_autofree Member *members = g_new0(Member, bagging->n_trees);
    Forest forest = {ensemble, bagging, seed, job, members};
    double total = 0;

    forest.out_of_bag = out_of_bag;
    for (gsize row = 0; row < n_rows; row++)
        forest.mean += ensemble->targets[row] / (double)n_rows;

    const gboolean done = gr_parallel_for(job, bagging->n_trees, grow_member, &forest, error) &&
                          (!out_of_bag || gr_parallel_chunks(job, n_rows, ROWS_PER_CHUNK,
                                                             estimate_rows, &forest, error));

    for (guint i = 0; i < bagging->n_trees; i++)
        total += members[i].weight;
    for (guint i = 0; i < bagging->n_trees; i++) {
        if (done)
            gr_ensemble_add(ensemble, (GrNodes){members[i].nodes, members[i].n_nodes},
                            members[i].weight / total);
        g_free(members[i].nodes);
        g_free(members[i].seen);
    }
    return done;
}

double gr_bagging_effort(const GrBagging *bagging, gsize n_rows, guint n_columns)
{
    const double n = MIN(n_rows, bagging->most_rows);
    const double per_row = log2(n + 2) * (1e-8 + 2.7e-9 * count_tried(bagging, n_columns));
    /* A sample's rows lie the further apart in memory, the more there are to draw from. */
    return 1e-4 + bagging->n_trees * n * per_row * sqrt((double)n_rows / MAX(n, 1));
}
