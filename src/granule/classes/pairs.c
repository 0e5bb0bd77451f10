#include "granule/classes/pairs.h"

#include "base/parallel.h"
#include "granule/classes/chance.h"
#include "granule/classes/criteria.h"
#include "granule/classes/exam.h"
#include "numeric/sort.h"

#include <gsl/gsl_cdf.h>

#define MOST_FOUND 10 /* for each contrast */

/* Of its better parent's errors, the share that a pair must spare: many rows make any lead sure. */
#define LEAST_SPARED 0.05

typedef struct {
    double stability; /* its greatest in any contrast; 0 for a feature that cannot be paired */
    guint n_zeros;
    gboolean changes_sign;
    guint8 *credits; /* by contrast and row */
    double *accuracies;
} Parent;

typedef struct {
    const GrCases *sample;
    GrIndices rows;
    GrExam *exam;
    GrJob *job;
    Parent *parents; /* by feature */
    GArray *tried;
    GrFeaturePair *pairs; /* by formula and contrast */
} Search;

static double stability_of(const Search *search, GrLineup *lineup, guint positive)
{
    gr_lineup_count(lineup, search->sample->classes, positive);
    const GrRanges ranges = gr_dominance_intervals(lineup);
    return gr_ranges_stability(&ranges);
}

static gboolean study_parent(gsize feature, gpointer work, GError **error)
{
    const Search *search = work;
    const GrCases *sample = search->sample;
    const GrFormula formula = {GR_FORMULA_PLAIN, feature, feature};
    Parent *parent = &search->parents[feature];

    if (!gr_measure_can_pair(sample->features[feature]))
        return TRUE;

    g_autoptr(GrLineup) lineup = gr_cases_lineup(sample, formula, search->rows);
    const GrReals sorted = {lineup->sorted, lineup->n_sorted};
    const gsize n_negative = gr_sorted_count_below(sorted, 0);

    parent->n_zeros = gr_sorted_count_up_to(sorted, 0) - n_negative;
    parent->changes_sign = n_negative > 0 && n_negative + parent->n_zeros < sorted.n;
    parent->credits = g_new0(guint8, sample->positives.n * sample->n_rows);
    parent->accuracies = g_new(double, sample->positives.n);
    for (gsize contrast = 0; contrast < sample->positives.n; contrast++) {
        const guint positive = sample->positives.at[contrast];
        guint8 *credits = parent->credits + contrast * sample->n_rows;
        parent->stability = fmax(parent->stability, stability_of(search, lineup, positive));
        gr_exam_run(search->exam, formula, lineup, positive, credits);
        parent->accuracies[contrast] = gr_exam_accuracy(search->exam, positive, credits);
    }
    return TRUE;
}

static void add_formula(Search *search, GrFormulaKind kind, guint first, guint second)
{
    g_array_append_vals(search->tried, &(GrFormula){kind, first, second}, 1);
}

/* b/a orders the rows as a/b does, reversed, unless the ratio changes sign. Otherwise the better
 * divisor is the one with fewer zeros. */
static void add_pair(Search *search, guint a, guint b)
{
    const Parent *first = &search->parents[a], *second = &search->parents[b];
    const gboolean both_ways = first->changes_sign || second->changes_sign;

    add_formula(search, GR_FORMULA_PRODUCT, a, b);
    if (both_ways || second->n_zeros <= first->n_zeros)
        add_formula(search, GR_FORMULA_RATIO, a, b);
    if (both_ways || second->n_zeros > first->n_zeros)
        add_formula(search, GR_FORMULA_RATIO, b, a);
    add_formula(search, GR_FORMULA_DIFFERENCE, a, b);
}

static void list_formulas(Search *search, guint most_parents)
{
    const guint n_features = search->sample->n_features;
    g_autofree double *keys = g_new(double, n_features);

    for (guint i = 0; i < n_features; i++)
        keys[i] = -search->parents[i].stability;

    g_autofree guint *best = gr_sort_order((GrReals){keys, n_features});
    for (guint i = 1; i < MIN(n_features, most_parents) && keys[best[i]] < 0; i++)
        for (guint j = 0; j < i; j++)
            add_pair(search, MIN(best[i], best[j]), MAX(best[i], best[j]));
}

/* Formulas of two parents are often much the same rule. A difference presumes a shared unit, and
 * a divisor that changes sign makes a pole, so these must be better by a standard error. */
static double merit(const Search *search, GrFormula formula, double stability)
{
    const gboolean awkward =
        formula.kind == GR_FORMULA_DIFFERENCE ||
        (formula.kind == GR_FORMULA_RATIO && search->parents[formula.second].changes_sign);
    return stability - (awkward ? sqrt(stability * (1 - stability) / search->rows.n) : 0);
}

static void judge(const Search *search, GrFeaturePair *pair, GrLineup *lineup, guint8 *credits)
{
    const guint positive = search->sample->positives.at[pair->contrast];
    const gsize offset = (gsize)pair->contrast * search->sample->n_rows;
    const Parent *first = &search->parents[pair->formula.first];
    const Parent *second = &search->parents[pair->formula.second];

    gr_exam_run(search->exam, pair->formula, lineup, positive, credits);
    pair->accuracy = gr_exam_accuracy(search->exam, positive, credits);
    pair->parent_accuracy =
        fmax(first->accuracies[pair->contrast], second->accuracies[pair->contrast]);
    if (!(pair->accuracy > pair->parent_accuracy + LEAST_SPARED * (1 - pair->parent_accuracy)))
        return;

    const guint8 *rivals[] = {first->credits + offset, second->credits + offset, NULL};
    double lead = INFINITY;
    for (gsize i = 0; i < G_N_ELEMENTS(rivals); i++)
        lead = fmin(lead, gr_exam_lead(search->exam, positive, credits, rivals[i]));
    pair->p_value = gsl_cdf_ugaussian_Q(lead);
    pair->merit = merit(search, pair->formula, stability_of(search, lineup, positive));
}

static gboolean try_formula(gsize index, gpointer work, GError **error)
{
    const Search *search = work;
    const GrFormula formula = g_array_index(search->tried, GrFormula, index);
    const gsize n_contrasts = search->sample->positives.n;
    g_autoptr(GrLineup) lineup = gr_cases_lineup(search->sample, formula, search->rows);
    g_autofree guint8 *credits = g_new(guint8, search->sample->n_rows);

    for (gsize contrast = 0; contrast < n_contrasts; contrast++) {
        GrFeaturePair *pair = &search->pairs[index * n_contrasts + contrast];
        *pair = (GrFeaturePair){formula, index, contrast, .p_value = 1};
        judge(search, pair, lineup, credits);
    }
    gr_job_advance(search->job, 0, 1.0 / search->tried->len);
    return TRUE;
}

/* The greatest p-value that Benjamini and Hochberg's procedure accepts, or −1. */
static double discovery_limit(const GrFeaturePair *pairs, gsize n)
{
    g_autofree double *sorted = g_new(double, n);

    for (gsize i = 0; i < n; i++)
        sorted[i] = pairs[i].p_value;
    gr_sort(sorted, n);
    for (gsize i = n; i > 0; i--)
        if (sorted[i - 1] <= GR_CHANCE_LEVEL * i / n)
            return sorted[i - 1];
    return -1;
}

static gboolean has_room(const GArray *found, const GrFeaturePair *pair)
{
    const GrFormula own = pair->formula;
    guint n = 0;

    for (guint i = 0; i < found->len; i++) {
        const GrFeaturePair *other = &g_array_index(found, GrFeaturePair, i);
        if (other->contrast != pair->contrast)
            continue;
        if (MIN(other->formula.first, other->formula.second) == MIN(own.first, own.second) &&
            MAX(other->formula.first, other->formula.second) == MAX(own.first, own.second))
            return FALSE;
        n++;
    }
    return n < MOST_FOUND;
}

static void keep_discoveries(const GrFeaturePair *pairs, gsize n, GArray *found)
{
    const double limit = discovery_limit(pairs, n);
    g_autofree double *keys = g_new(double, n);

    for (gsize i = 0; i < n; i++)
        keys[i] = pairs[i].p_value <= limit ? -pairs[i].merit : 0;

    g_autofree guint *best = gr_sort_order((GrReals){keys, n});
    for (gsize i = 0; i < n && keys[best[i]] < 0; i++)
        if (has_room(found, &pairs[best[i]]))
            g_array_append_val(found, pairs[best[i]]);
}

static gboolean run_search(Search *search, guint most_parents, GError **error)
{
    if (!gr_parallel_for(search->job, search->sample->n_features, study_parent, search, error))
        return FALSE;
    list_formulas(search, most_parents);
    search->pairs = g_new(GrFeaturePair, search->tried->len * search->sample->positives.n);
    return gr_parallel_for(search->job, search->tried->len, try_formula, search, error);
}

GrPairs *gr_pairs_search(const GrCases *sample, GrIndices rows, guint most_parents, GrSeed seed,
                         GrJob *job, GError **error)
{
    g_autoptr(GrPairs) pairs = g_new0(GrPairs, 1);
    Search search = {sample, rows, .job = job};

    pairs->tried = search.tried = g_array_new(FALSE, FALSE, sizeof(GrFormula));
    pairs->found = g_array_new(FALSE, FALSE, sizeof(GrFeaturePair));
    if (most_parents < 2 || rows.n < 2)
        return g_steal_pointer(&pairs);

    search.parents = g_new0(Parent, sample->n_features);
    search.exam = gr_exam_new(sample, rows, (GrIndices){0}, seed);
    const gboolean done = run_search(&search, most_parents, error);
    if (done)
        keep_discoveries(search.pairs, search.tried->len * sample->positives.n, pairs->found);

    gr_exam_free(search.exam);
    for (guint i = 0; i < sample->n_features; i++) {
        g_free(search.parents[i].credits);
        g_free(search.parents[i].accuracies);
    }
    g_free(search.parents);
    g_free(search.pairs);
    return done ? g_steal_pointer(&pairs) : NULL;
}

void gr_pairs_free(GrPairs *pairs)
{
    g_array_unref(pairs->tried);
    g_array_unref(pairs->found);
    g_free(pairs);
}
