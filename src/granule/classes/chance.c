#include "granule/classes/chance.h"

#include "base/parallel.h"
#include "granule/classes/criteria.h"
#include "numeric/sort.h"

#include <gsl/gsl_statistics_double.h>

/* Scores that differ by less are equal but for rounding. */
#define TOLERANCE 1e-9

typedef struct {
    const GrCases *sample;
    const GrFormula *formulas;
    guint n_formulas;
    guint n_draws; /* the true classes, and then each shuffle */
    GrSeed seed;
    GrJob *job;

    /* A unit of one class trades it with other such units; a mixed one is shuffled within. */
    guint *order;         /* the rows, unit by unit */
    GArray *pure, *mixed; /* of GrIndices into `order` */

    guint8 *draws;    /* classes by draw and row */
    double *scores;   /* of the true classes, by formula and contrast */
    double *greatest; /* by draw */
    GMutex lock;
    GrChance *chances;
} Test;

static void find_units(Test *test)
{
    const GrCases *sample = test->sample;
    const gsize n = sample->rows.n;
    g_autofree double *units = g_new(double, n);

    for (gsize row = 0; row < n; row++)
        units[row] = sample->split.units[row];
    test->order = gr_sort_order((GrReals){units, n});
    test->pure = g_array_new(FALSE, FALSE, sizeof(GrIndices));
    test->mixed = g_array_new(FALSE, FALSE, sizeof(GrIndices));

    for (gsize begin = 0, end = 0; begin < n; begin = end) {
        const guint first = test->order[begin];
        gboolean pure = TRUE;
        for (; end < n && units[test->order[end]] == units[first]; end++)
            pure &= sample->classes[test->order[end]] == sample->classes[first];

        const GrIndices unit = {test->order + begin, end - begin};
        g_array_append_val(pure ? test->pure : test->mixed, unit);
    }
}

/* Rows close in time are alike, so the classes keep their runs and move round in time together. */
static void rotate(const Test *test, GrSeed seed, guint8 *drawn)
{
    const gsize n = test->sample->rows.n;
    const gsize shift = seed % n;

    for (gsize i = 0; i < n; i++)
        drawn[test->order[i]] = test->sample->classes[test->order[(i + shift) % n]];
}

static gboolean shuffle(gsize draw, gpointer work, GError **error)
{
    const Test *test = work;
    const guint8 *classes = test->sample->classes;
    guint8 *drawn = test->draws + draw * test->sample->rows.n;
    const GrSeed seed = gr_seed_derive(test->seed, "shuffle", draw);

    if (draw == 0) {
        memcpy(drawn, classes, test->sample->rows.n);
        return TRUE;
    }

    if (test->sample->split.kind == GR_SPLIT_TIME) {
        rotate(test, seed, drawn);
        return TRUE;
    }

    const GrIndices *pure = (GrIndices *)test->pure->data;
    g_autofree guint *partners = gr_random_permutation(seed, test->pure->len);
    for (guint unit = 0; unit < test->pure->len; unit++)
        for (gsize i = 0; i < pure[unit].n; i++)
            drawn[pure[unit].at[i]] = classes[pure[partners[unit]].at[0]];

    for (guint unit = 0; unit < test->mixed->len; unit++) {
        const GrIndices rows = g_array_index(test->mixed, GrIndices, unit);
        g_autofree guint *from = gr_random_permutation(gr_seed_derive(seed, "", unit), rows.n);
        for (gsize i = 0; i < rows.n; i++)
            drawn[rows.at[i]] = classes[rows.at[from[i]]];
    }
    return TRUE;
}

/* The true classes are standardised together with the shuffles, so that under chance they are
 * one draw like any other and the test is exact. */
static void record_draws(Test *test, gsize index, double *stabilities)
{
    const guint n_shuffles = test->n_draws - 1;
    const double mean = gsl_stats_mean(stabilities, 1, test->n_draws);
    const double spread = MAX(gsl_stats_sd_m(stabilities, 1, test->n_draws, mean), 1e-6);

    test->scores[index] = (stabilities[0] - mean) / spread;
    g_mutex_lock(&test->lock);
    for (guint draw = 0; draw < test->n_draws; draw++)
        test->greatest[draw] = MAX(test->greatest[draw], (stabilities[draw] - mean) / spread);
    g_mutex_unlock(&test->lock);

    test->chances[index].mean = gsl_stats_mean(stabilities + 1, 1, n_shuffles);
}

static gboolean test_formula(gsize index, gpointer work, GError **error)
{
    Test *test = work;
    const GrCases *sample = test->sample;
    g_autoptr(GrLineup) lineup = gr_cases_lineup(sample, test->formulas[index], sample->rows);
    g_autofree double *stabilities = g_new0(double, test->n_draws);

    for (gsize contrast = 0; contrast < sample->positives.n; contrast++) {
        for (gsize draw = 0; draw < test->n_draws; draw++) {
            if (!gr_job_check(test->job, error))
                return FALSE;
            gr_lineup_count(lineup, test->draws + draw * sample->rows.n,
                            sample->positives.at[contrast]);
            const GrRanges ranges = gr_dominance_intervals(lineup);
            stabilities[draw] = fmax(gr_ranges_stability(&ranges), 0.5);
        }
        record_draws(test, index * sample->positives.n + contrast, stabilities);
    }
    gr_job_advance(test->job, 0, 1.0 / test->n_formulas);
    return TRUE;
}

GrChance *gr_chance_test(const GrCases *sample, const GrFormula *formulas, guint n_formulas,
                         guint n_shuffles, GrSeed seed, GrJob *job, GError **error)
{
    const gsize n = n_formulas * sample->positives.n;
    const guint n_draws = n_shuffles + 1;
    g_autofree GrChance *chances = g_new0(GrChance, n);
    g_autofree guint8 *draws = g_new(guint8, n_draws * sample->rows.n);
    g_autofree double *scores = g_new0(double, n);
    g_autofree double *greatest = g_new(double, n_draws);
    Test test = {
        sample,         formulas,         n_formulas,           n_draws,           seed, job,
        .draws = draws, .scores = scores, .greatest = greatest, .chances = chances};

    for (guint draw = 0; draw < n_draws; draw++)
        greatest[draw] = -INFINITY;
    find_units(&test);
    g_mutex_init(&test.lock);
    const gboolean done = gr_parallel_for(job, n_draws, shuffle, &test, error) &&
                          gr_parallel_for(job, n_formulas, test_formula, &test, error);
    g_mutex_clear(&test.lock);
    g_array_unref(test.pure);
    g_array_unref(test.mixed);
    g_free(test.order);
    if (!done)
        return NULL;

    gr_sort(greatest, n_draws);
    for (gsize i = 0; i < n; i++) {
        const gsize below =
            gr_sorted_count_below((GrReals){greatest, n_draws}, scores[i] - TOLERANCE);
        chances[i].p_value = (double)(n_draws - below) / n_draws;
    }
    return g_steal_pointer(&chances);
}
