#include "model/trees/booster.h"

#include "model/trees/loops.h"

#include <math.h>

/* Trees go on for so many, and for this share more, after the best so far. */
#define PATIENCE 40
#define PATIENCE_SHARE 0.25
/* A gain below this share of the first squared error is none. */
#define NEGLIGIBLE 1e-9
/* These bound the time and memory of a tree's histograms. */
#define MOST_LEAVES_TIMES_FEATURES 24000
#define FEWEST_LEAVES 4

struct GrBooster {
    const GrEnsemble *ensemble;
    GrBoosting boosting;
    gsize n_fitted;
    const GrJob *job;
    gsl_rng *random;
    GrGrower *grower;
    float *residuals, *values; /* by row */
    guint *rows, *columns;     /* those of the current tree */
    GArray *nodes;             /* of GrNode; the first is a tree of its own, for the mean */
    GArray *ends;              /* of guint: where each tree's nodes end */
};

static GrNodes tree_at(const GrBooster *booster, guint index)
{
    const guint begin = index > 0 ? g_array_index(booster->ends, guint, index - 1) : 0;
    return (GrNodes){&g_array_index(booster->nodes, GrNode, begin),
                     g_array_index(booster->ends, guint, index) - begin};
}

/* Gives the sum of the held-out rows' squared residuals. */
static double add_tree(GrBooster *booster, GrNodes tree)
{
    const GrBinned *binned = &booster->ensemble->binned;
    const GrTreeKernels *kernels = gr_tree_kernels();
    const gsize n = booster->n_fitted;

    g_array_append_vals(booster->nodes, tree.at, tree.n);
    g_array_append_val(booster->ends, booster->nodes->len);
    gr_nodes_predict(tree, binned, 0, binned->n_rows, booster->values);
    kernels->deduct(booster->residuals, booster->values, binned->n_rows);
    return kernels->sum_squares(booster->residuals + n, binned->n_rows - n);
}

static double expected_features(const GrBoosting *boosting, guint n_attributes)
{
    return n_attributes * (boosting->chances[GR_VIEW_SIGNED] + boosting->chances[GR_VIEW_CARDINAL]);
}

/* A wide table gets smaller trees, and only then fewer features in each: the few that matter must
 * be on offer to be found. */
static GrBoosting fit_to_width(GrBoosting boosting, guint n_attributes)
{
    const double leaves = MOST_LEAVES_TIMES_FEATURES / expected_features(&boosting, n_attributes);

    boosting.shape.most_leaves = MIN(boosting.shape.most_leaves, MAX(leaves, FEWEST_LEAVES));
    for (guint view = 0; view < GR_N_VIEWS; view++)
        boosting.chances[view] *= MIN(1, leaves / FEWEST_LEAVES);
    return boosting;
}

GrBooster *gr_booster_new(const GrEnsemble *ensemble, gsize n_fitted, const GrBoosting *boosting,
                          GrSeed seed, const GrJob *job)
{
    const GrBinned *binned = &ensemble->binned;
    const GrBoosting fitted = fit_to_width(*boosting, ensemble->n_attributes);
    GrBooster *booster = g_new(GrBooster, 1);
    double sum = 0;

    *booster = (GrBooster){
        ensemble,
        fitted,
        n_fitted,
        job,
        .random = gr_random_new(seed),
        .grower = gr_grower_new(binned, binned->n_rows, fitted.shape, job),
        .residuals = g_memdup2(ensemble->targets, binned->n_rows * sizeof(float)),
        .values = g_new(float, binned->n_rows),
        .rows = g_new(guint, binned->n_rows),
        .columns = g_new(guint, binned->n_columns),
        .nodes = g_array_new(FALSE, FALSE, sizeof(GrNode)),
        .ends = g_array_new(FALSE, FALSE, sizeof(guint)),
    };
    for (gsize row = 0; row < n_fitted; row++)
        sum += ensemble->targets[row];
    add_tree(booster, (GrNodes){&(GrNode){.value = (float)(sum / (double)n_fitted)}, 1});
    return booster;
}

void gr_booster_free(GrBooster *booster)
{
    gsl_rng_free(booster->random);
    gr_grower_free(booster->grower);
    g_free(booster->residuals);
    g_free(booster->values);
    g_free(booster->rows);
    g_free(booster->columns);
    g_array_unref(booster->nodes);
    g_array_unref(booster->ends);
    g_free(booster);
}

/* By a hash of each row's number, which is several times quicker than a generator's next value. */
static GrIndices draw_rows(GrBooster *booster)
{
    const guint32 limit = (guint32)(booster->boosting.row_share * G_MAXUINT32);
    const guint32 salt = gsl_rng_get(booster->random);
    const guint n_fitted = booster->n_fitted;
    guint *rows = booster->rows;
    gsize n = 0;

#pragma GCC unroll 4
    for (guint row = 0; row < n_fitted; row++) {
        const guint32 hash = (row + salt) * 0x9e3779b1;
        rows[n] = row;
        n += (hash ^ hash >> 15) * 0x85ebca6b <= limit;
    }
    return (GrIndices){rows, MAX(n, 1)};
}

static double grow_one(GrBooster *booster)
{
    const GrIndices rows = draw_rows(booster);
    const guint n_columns = gr_ensemble_draw_columns(booster->ensemble, booster->boosting.chances,
                                                     booster->random, booster->columns);

    return add_tree(booster,
                    gr_grower_grow(booster->grower, booster->residuals, rows,
                                   (GrIndices){booster->columns, n_columns}, booster->random));
}

gboolean gr_booster_grow_while_better(GrBooster *booster, guint least, guint most, GError **error)
{
    const gsize n_rows = booster->ensemble->binned.n_rows;
    g_autofree float *kept = g_memdup2(booster->residuals, n_rows * sizeof(float));
    double best =
        gr_tree_kernels()->sum_squares(kept + booster->n_fitted, n_rows - booster->n_fitted);
    const double negligible = NEGLIGIBLE * best;
    guint n_kept = 0;

    for (guint n = 1; n <= most && n <= n_kept * (1 + PATIENCE_SHARE) + PATIENCE; n++) {
        const double squares = grow_one(booster);

        if (!gr_job_check(booster->job, error))
            return FALSE;
        if (n <= least || squares < best - negligible) {
            best = squares;
            n_kept = n;
            memcpy(kept, booster->residuals, n_rows * sizeof(float));
        }
    }
    memcpy(booster->residuals, kept, n_rows * sizeof(float));
    g_array_set_size(booster->ends, n_kept + 1);
    g_array_set_size(booster->nodes, g_array_index(booster->ends, guint, n_kept));
    return TRUE;
}

gboolean gr_booster_grow_on_all(GrBooster *booster, guint n_trees, GError **error)
{
    booster->n_fitted = booster->ensemble->binned.n_rows;
    for (guint i = 0; i < n_trees && gr_job_check(booster->job, NULL); i++)
        grow_one(booster);
    return gr_job_check(booster->job, error);
}

guint gr_booster_count_trees(const GrBooster *booster)
{
    return booster->ends->len - 1;
}

const float *gr_booster_residuals(const GrBooster *booster)
{
    return booster->residuals;
}

void gr_booster_add_to(const GrBooster *booster, GrEnsemble *ensemble, double weight)
{
    for (guint i = 0; i < booster->ends->len; i++)
        gr_ensemble_add(ensemble, tree_at(booster, i), weight);
}

double gr_boosting_effort(const GrBoosting *boosting, gsize n_rows, guint n_attributes,
                          guint n_bins)
{
    const double n = (double)n_rows;
    const GrBoosting fitted = fit_to_width(*boosting, n_attributes);
    const double leaves = CLAMP(n / fitted.shape.least_split, 1, fitted.shape.most_leaves);
    const double columns = MIN(n_attributes, MOST_LEAVES_TIMES_FEATURES / leaves);
    /* Many histograms no longer fit in the processor's cache. */
    const double per_bin = 4e-10 * (1 + leaves * columns * n_bins / 3e6);

    return 1e-6 + leaves * columns * (2e-8 + per_bin * MIN(n, n_bins)) +
           n * boosting->row_share * (1 + log2(leaves)) * (8e-10 + 1.2e-10 * columns);
}
