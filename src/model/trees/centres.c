#include "model/trees/centres.h"

#include "base/parallel.h"
#include "numeric/kmeans.h"
#include "numeric/neighbours.h"

#include <math.h>

#define MOST_ROUNDS 12
#define MOST_DRAWN_CENTRES 32
/* Rounds of a given size draw about so many centres between them. */
#define CENTRES_IN_ALL_ROUNDS 256

static double squared_distance(const double *a, const double *b, guint dimensions)
{
    double sum = 0;

    for (guint axis = 0; axis < dimensions; axis++)
        sum += (a[axis] - b[axis]) * (a[axis] - b[axis]);
    return sum;
}

double gr_centres_loss(GrPoints points, const guint *clusters, guint k)
{
    const gsize dimensions = points.dimensions;
    g_autofree double *means = g_new0(double, (k + 1) * dimensions);
    g_autofree guint *counts = g_new0(guint, k);
    double *overall = means + k * dimensions;
    double within = 0;
    double between = 0;

    for (gsize i = 0; i < points.n; i++)
        counts[clusters[i]]++;
    for (gsize i = 0; i < points.n; i++) {
        const double share = 1.0 / counts[clusters[i]];
        for (gsize axis = 0; axis < dimensions; axis++) {
            means[clusters[i] * dimensions + axis] += gr_point(points, i)[axis] * share;
            overall[axis] += gr_point(points, i)[axis] * (1.0 / points.n);
        }
    }
    for (gsize i = 0; i < points.n; i++)
        within +=
            squared_distance(gr_point(points, i), means + clusters[i] * dimensions, dimensions);
    for (gsize j = 0; j < k; j++)
        between += counts[j] * squared_distance(means + j * dimensions, overall, dimensions);

    if (k < 2 || k >= points.n || between == 0)
        return INFINITY;
    return within / (double)(points.n - k) / (between / (k - 1));
}

typedef struct {
    guint k;
    double *centres;
    double loss;
} Round;

typedef struct {
    GrPoints points;
    GrSeed seed;
    const GrJob *job;
    guint n_rounds;
    Round rounds[MOST_ROUNDS];
} Contest;

static gboolean play_round(gsize index, gpointer work, GError **error)
{
    Contest *contest = work;
    const GrPoints points = contest->points;
    Round *round = &contest->rounds[index];

    round->centres = gr_kmeans_seed(points, round->k, gr_seed_derive(contest->seed, "round", index),
                                    contest->job, error);
    if (!round->centres || contest->n_rounds == 1)
        return round->centres != NULL;

    g_autofree guint *clusters = gr_neighbours_nearest(
        (GrPoints){round->centres, round->k, points.dimensions}, points, contest->job, error);
    if (clusters)
        round->loss = gr_centres_loss(points, clusters, round->k);
    return clusters != NULL;
}

/* From 2 to √n, each round within its own stretch of that range. The stretches widen, since one
 * centre more matters most where there are few. */
static void draw_sizes(Contest *contest)
{
    g_autoptr(gsl_rng) random = gr_random_new(contest->seed);
    const double most = CLAMP(sqrt(contest->points.n), 2, MOST_DRAWN_CENTRES);

    for (guint i = 0; i < contest->n_rounds; i++) {
        const double place = (i + gsl_rng_uniform(random)) / contest->n_rounds;
        const guint drawn = 2 * pow((most + 1) / 2, place);
        contest->rounds[i].k = MIN(MAX(drawn, MIN(2 + i, most)), contest->points.n);
    }
}

double *gr_centres_choose(GrPoints points, guint *k, GrSeed seed, const GrJob *job, GError **error)
{
    Contest contest = {points, seed, job, MOST_ROUNDS};
    Round *best = contest.rounds;
    double *centres = NULL;

    if (*k == 0)
        draw_sizes(&contest);
    else
        contest.n_rounds = CLAMP(CENTRES_IN_ALL_ROUNDS / *k, 1, MOST_ROUNDS);
    for (guint i = 0; *k > 0 && i < contest.n_rounds; i++)
        contest.rounds[i].k = *k;

    if (gr_parallel_for(job, contest.n_rounds, play_round, &contest, error)) {
        for (guint i = 1; i < contest.n_rounds; i++)
            if (contest.rounds[i].loss < best->loss)
                best = &contest.rounds[i];
        *k = best->k;
        centres = g_steal_pointer(&best->centres);
    }
    for (guint i = 0; i < contest.n_rounds; i++)
        g_free(contest.rounds[i].centres);
    return centres;
}
