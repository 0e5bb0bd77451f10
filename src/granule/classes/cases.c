#include "granule/classes/cases.h"

#include "numeric/sort.h"
#include "table/prepare/relations.h"

/* A class keeps at least this share of an even allotment of the sample, if it has the rows. */
#define LEAST_ALLOTMENT 0.2

#define LEAST_DISTINCT_ROWS 30
#define MOST_MEAN_COPIES 4

GrLineup *gr_cases_lineup(const GrCases *cases, GrFormula formula, GrIndices rows)
{
    if (formula.kind == GR_FORMULA_PLAIN)
        return gr_lineup_new(cases->features[formula.first], rows);

    g_autofree double *values = g_new(double, cases->n_rows);
    for (gsize i = 0; i < rows.n; i++)
        values[rows.at[i]] = gr_formula_value(formula, cases->features, rows.at[i]);
    return gr_lineup_new((GrMeasure){values}, rows);
}

// NOLINTNEXTLINE(readability-non-const-parameter): the atomic addition writes to them
void gr_fingerprints_add(guint64 *fingerprints, const GrLineup *lineup, guint feature)
{
    for (guint i = 0, rank = 0; i < lineup->n_sorted; i++) {
        __atomic_fetch_add(&fingerprints[lineup->order[i]], gr_seed_derive(feature, "", rank),
                           __ATOMIC_RELAXED);
        rank += lineup->sorted[i] < lineup->sorted[i + 1];
    }
}

/* The same for rows that agree in everything, and exact in a double. */
static double row_key(const GrCases *cases, const guint64 *fingerprints, guint row)
{
    return gr_seed_derive(fingerprints[row], "", cases->classes[row]) >> 11;
}

static GArray *draw_rows(const GrCases *cases, const guint64 *fingerprints, guint most, GrSeed seed)
{
    const GrIndices rows = cases->rows;
    g_autoptr(gsl_rng) random = gr_random_new(gr_seed_derive(seed, "sample", 0));
    g_autofree double *keys = g_new(double, rows.n);
    GArray *drawn = g_array_new(FALSE, FALSE, sizeof(guint));
    double left[GR_NO_CLASS] = {0}, wanted[GR_NO_CLASS] = {0};

    for (gsize i = 0; i < rows.n; i++) {
        keys[i] = row_key(cases, fingerprints, rows.at[i]);
        left[cases->classes[rows.at[i]]]++;
    }
    for (guint class = 0; class < cases->n_classes; class ++)
        wanted[class] = round(most * MAX(left[class] / rows.n, LEAST_ALLOTMENT / cases->n_classes));

    g_autofree guint *order = gr_sort_order((GrReals){keys, rows.n});
    for (gsize i = 0; i < rows.n; i++) {
        const guint row = rows.at[order[i]], class = cases->classes[row];
        if (gsl_rng_uniform(random) * left[class]-- < wanted[class]) {
            g_array_append_val(drawn, row);
            wanted[class]--;
        }
    }
    return drawn;
}

/* Equal rows count as copies of one case, unless the features have so few values that different
 * cases must agree: holding those out together would hide whole values from training. */
static guint *units_of_copies(const GrCases *cases, const guint64 *fingerprints, GrIndices rows)
{
    guint *units = g_new0(guint, rows.n);
    guint n_units = 1;

    for (gsize i = 1; i < rows.n; i++) {
        n_units += row_key(cases, fingerprints, rows.at[i]) !=
                   row_key(cases, fingerprints, rows.at[i - 1]);
        units[i] = n_units - 1;
    }
    if (n_units < LEAST_DISTINCT_ROWS || (gsize)n_units * MOST_MEAN_COPIES < rows.n)
        for (gsize i = 0; i < rows.n; i++)
            units[i] = i;
    return units;
}

GrCases *gr_cases_sample(const GrCases *cases, const guint64 *fingerprints, const double *units,
                         guint most, GrSeed seed)
{
    g_autoptr(GArray) drawn = draw_rows(cases, fingerprints, most, seed);
    const guint n_own = drawn->len;
    g_array_append_vals(drawn, cases->test_rows.at, cases->test_rows.n);

    const GrIndices all = {(guint *)drawn->data, drawn->len}, own = {all.at, n_own};
    GrCases *sample = g_memdup2(cases, sizeof *cases);
    guint *rows = g_new(guint, all.n);

    sample->n_rows = all.n;
    sample->rows = (GrIndices){rows, n_own};
    sample->test_rows = (GrIndices){rows + n_own, all.n - n_own};
    sample->classes = g_new(guint8, all.n);
    for (gsize i = 0; i < all.n; i++) {
        rows[i] = i;
        sample->classes[i] = cases->classes[all.at[i]];
    }
    sample->features = g_memdup2(cases->features, cases->n_features * sizeof(GrMeasure));
    for (guint i = 0; i < cases->n_features; i++)
        sample->features[i].values = gr_gather(cases->features[i].values, all);

    g_autofree double *own_units = units ? gr_gather(units, own) : NULL;
    sample->split.units = units ? gr_units_by_value((GrReals){own_units, n_own})
                                : units_of_copies(cases, fingerprints, own);
    return sample;
}

void gr_cases_free_sample(GrCases *sample)
{
    for (guint i = 0; i < sample->n_features; i++)
        g_free((double *)sample->features[i].values);
    g_free(sample->features);
    g_free(sample->classes);
    g_free((guint *)sample->rows.at);
    g_free((guint *)sample->split.units);
    g_free(sample);
}
