#include "table/prepare/sampler.h"

#include "numeric/sort.h"
#include "table/prepare/relations.h"

#include <glib/gi18n.h>
#include <math.h>

#define QUANTILE_BINS 10

const GrChoice gr_sampler_choices[] = {
    [GR_SAMPLER_UNIFORM] = {"uniform", N_("Uniform"), N_("Every row has the same chance.")},
    [GR_SAMPLER_STRATIFIED] = {"stratified", N_("Stratified"),
                               N_("Draws from low, middle and high values in proportion.")},
    [GR_SAMPLER_SYSTEMATIC] = {"systematic", N_("Systematic"),
                               N_("Takes rows at even steps through the file.")},
    [GR_N_SAMPLERS] = {0},
};

struct GrLadder {
    GrIndices rows;
    guint *sizes;
    guint *joins;  /* of a nested ladder: by position, the step at which the row comes in */
    double offset; /* of a systematic one */
};

/* How many rows each stratum has. Strata are numbered below n_rows. */
static guint *count_strata(const guint *strata, gsize n_rows)
{
    guint *counts = g_new0(guint, n_rows);
    for (gsize i = 0; i < n_rows; i++)
        counts[strata ? strata[i] : 0]++;
    return counts;
}

guint *gr_strata_new(const double *values, GrIndices rows, guint most_values)
{
    g_autofree double *chosen = gr_gather(values, rows);
    guint *strata = gr_units_by_value((GrReals){chosen, rows.n});
    g_autofree guint *counts = count_strata(strata, rows.n);
    if (rows.n <= MAX(most_values, QUANTILE_BINS) || counts[most_values] == 0)
        return strata;

    /* Equal values share the bin of the middle one, so a rare value at either end has its own. */
    g_autofree guint *bins = g_new(guint, rows.n);
    for (gsize value = 0, before = 0; value < rows.n; before += counts[value++])
        bins[value] = (before + counts[value] / 2) * QUANTILE_BINS / rows.n;
    for (gsize i = 0; i < rows.n; i++)
        strata[i] = bins[strata[i]];
    return strata;
}

/* Each step adds the rows that their strata are owed most. That is the method of largest
 * remainders, except where it would take a row back from a smaller subset. */
static guint *plan_joins(gsize n_rows, const guint *strata, GrIndices sizes, GrSeed seed)
{
    g_autofree guint *counts = count_strata(strata, n_rows);
    g_autofree guint *queued = g_new0(guint, n_rows);
    g_autofree guint *waiting = gr_random_permutation(seed, n_rows);
    g_autofree guint *turns = g_new(guint, n_rows); /* by position: its place in its stratum */
    g_autofree double *surplus = g_new(double, n_rows);
    guint *joins = g_new(guint, n_rows);

    for (gsize i = 0; i < n_rows; i++) {
        turns[waiting[i]] = queued[strata ? strata[waiting[i]] : 0]++;
        joins[i] = G_MAXUINT;
    }

    for (gsize step = 0, n_drawn = 0; step < sizes.n; n_drawn = sizes.at[step++]) {
        const double share = (double)sizes.at[step] / n_rows;
        for (gsize i = 0; i < n_rows; i++) {
            const guint row = waiting[i];
            surplus[i] = joins[row] < step ? INFINITY
                                           : turns[row] - share * counts[strata ? strata[row] : 0];
        }
        g_autofree guint *order = gr_sort_order((GrReals){surplus, n_rows});
        for (gsize i = 0; i < sizes.at[step] - n_drawn; i++)
            joins[waiting[order[i]]] = step;
    }
    return joins;
}

GrLadder *gr_ladder_new(GrSampler sampler, GrIndices rows, const guint *strata, GrIndices sizes,
                        GrSeed seed)
{
    GrLadder *ladder = g_new0(GrLadder, 1);

    ladder->rows = rows;
    ladder->sizes = g_memdup2(sizes.at, sizes.n * sizeof(guint));
    if (sampler == GR_SAMPLER_SYSTEMATIC) {
        g_autoptr(gsl_rng) random = gr_random_new(seed);
        ladder->offset = gsl_rng_uniform(random);
    } else {
        ladder->joins =
            plan_joins(rows.n, sampler == GR_SAMPLER_STRATIFIED ? strata : NULL, sizes, seed);
    }
    return ladder;
}

void gr_ladder_free(GrLadder *ladder)
{
    g_free(ladder->sizes);
    g_free(ladder->joins);
    g_free(ladder);
}

guint *gr_ladder_subset(const GrLadder *ladder, guint step)
{
    const GrIndices rows = ladder->rows;
    const gsize size = ladder->sizes[step];
    guint *subset = g_new(guint, size);

    if (ladder->joins) {
        for (gsize i = 0, n = 0; i < rows.n; i++)
            if (ladder->joins[i] <= step)
                subset[n++] = rows.at[i];
    } else {
        /* ⌊(i + u) · N / d⌋ in whole numbers, so that rounding cannot repeat a row. */
        const gsize start = (gsize)(ladder->offset * (double)rows.n);
        for (gsize i = 0; i < size; i++)
            subset[i] = rows.at[(i * rows.n + start) / size];
    }
    return subset;
}
