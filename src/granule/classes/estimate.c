#include "granule/classes/estimate.h"

#include "base/parallel.h"
#include "granule/classes/criteria.h"
#include "numeric/sort.h"

#define MOST_CANDIDATES 40
#define LEAST_GAIN 0.001

/* Kolmogorov and Smirnov's 1% point. A cut that leans less would only break the sum's ties. */
#define LEAST_SCALED_LEAN 1.63

typedef struct {
    GrFormulaKind kind;
    guint first, second;
    double weight;
    GrRecord *sides;
} StoredTerm;

static const GrField term_fields[] = {GR_FIELD(StoredTerm, kind),   GR_FIELD(StoredTerm, first),
                                      GR_FIELD(StoredTerm, second), GR_FIELD(StoredTerm, weight),
                                      GR_FIELD(StoredTerm, sides),  {0}};

typedef struct {
    GrRecords terms;
    double threshold;
} Stored;

static const GrField fields[] = {GR_FIELD(Stored, terms), GR_FIELD(Stored, threshold), {0}};

static gboolean unpack_term(const GrRecord *record, guint n_features, GrEstimateTerm *term,
                            GError **error)
{
    StoredTerm stored;

    if (!gr_record_unpack(record, term_fields, &stored, error) ||
        !gr_ranges_unpack(stored.sides, &term->sides, error))
        return FALSE;
    term->formula = (GrFormula){stored.kind, stored.first, stored.second};
    term->weight = stored.weight;
    return gr_record_require(
        gr_formula_is_sound(term->formula, n_features) && term->sides.lower.n == 2, error);
}

GrEstimate *gr_estimates_unpack(GrRecords records, guint n_features, GError **error)
{
    g_autofree GrEstimate *estimates = g_new0(GrEstimate, records.n + 1);

    for (gsize i = 0; i < records.n; i++) {
        GrEstimate *estimate = &estimates[i];
        Stored stored;
        if (!gr_record_unpack(records.at[i], fields, &stored, error) ||
            !gr_record_require(stored.terms.n <= GR_MOST_TERMS, error))
            return NULL;

        *estimate = (GrEstimate){stored.terms.n, .threshold = stored.threshold};
        for (guint j = 0; j < estimate->n_terms; j++) {
            GrEstimateTerm *term = &estimate->terms[j];
            if (!unpack_term(stored.terms.at[j], n_features, term, error))
                return NULL;
            estimate->reach += term->weight * fabs(gr_ranges_lean(&term->sides, 0));
        }
    }
    return g_steal_pointer(&estimates);
}

double gr_estimate_score(const GrEstimate *estimate, const GrMeasure *features, guint row)
{
    gboolean known = FALSE;
    double sum = 0;

    for (guint i = 0; i < estimate->n_terms; i++) {
        const GrEstimateTerm *term = &estimate->terms[i];
        const double vote =
            gr_ranges_vote(&term->sides, gr_formula_value(term->formula, features, row));
        known |= vote != 0;
        sum += term->weight * vote;
    }
    return known ? (sum - estimate->threshold) / estimate->reach : NAN;
}

int gr_estimates_classify(const GrEstimate *estimates, guint n, const GrMeasure *features,
                          guint row, double *score)
{
    int best = -1;

    *score = NAN;
    for (guint i = 0; i < n; i++) {
        const double own = gr_estimate_score(&estimates[i], features, row);
        if (!isnan(own) && !(own <= *score)) {
            *score = own;
            best = i;
        }
    }
    return n == 1 && *score <= 0 ? 1 : best;
}

typedef struct {
    GrFormula formula;
    GrRecord *term;         /* NULL without a cut */
    double strength;        /* the lean of its cut, scaled by what chance gives so many rows */
    double *votes;          /* by row; NULL unless it can still be added */
    double area, threshold; /* of the sum with it added */
} Candidate;

typedef struct {
    const GrCases *sample;
    GrIndices rows;
    guint positive;
    Candidate *candidates;
    guint n_candidates;
    double *sums; /* by row */
} Fit;

static gboolean cut_candidate(gsize index, gpointer work, GError **error)
{
    const Fit *fit = work;
    Candidate *candidate = &fit->candidates[index];
    const GrFormula formula = candidate->formula;
    g_autoptr(GrLineup) lineup = gr_cases_lineup(fit->sample, formula, fit->rows);
    double weight = NAN;

    gr_lineup_count(lineup, fit->sample->classes, fit->positive);
    const GrRanges sides = gr_compact_intervals(lineup, &weight);
    if (!(weight > 0))
        return TRUE;

    g_autoptr(GrRecord) packed = gr_ranges_pack(&sides);
    candidate->term = gr_record_pack(
        term_fields, &(StoredTerm){formula.kind, formula.first, formula.second, weight, packed});
    candidate->strength = fabs(gr_ranges_lean(&sides, 0)) *
                          sqrt(sides.n_inside * (1 - (double)sides.n_inside / sides.n_rows));
    return TRUE;
}

static void admit_strongest(const Fit *fit)
{
    g_autofree double *keys = g_new(double, fit->n_candidates);

    for (guint i = 0; i < fit->n_candidates; i++)
        keys[i] = -fit->candidates[i].strength;

    g_autofree guint *best = gr_sort_order((GrReals){keys, fit->n_candidates});
    for (guint i = 0; i < MIN(fit->n_candidates, MOST_CANDIDATES); i++) {
        Candidate *candidate = &fit->candidates[best[i]];
        GrEstimateTerm term;
        if (candidate->strength <= (i == 0 ? 0 : LEAST_SCALED_LEAN) ||
            !unpack_term(candidate->term, fit->sample->n_features, &term, NULL))
            return;

        candidate->votes = g_new(double, fit->sample->n_rows);
        for (gsize j = 0; j < fit->rows.n; j++) {
            const guint row = fit->rows.at[j];
            const double value = gr_formula_value(term.formula, fit->sample->features, row);
            candidate->votes[row] = term.weight * gr_ranges_vote(&term.sides, value);
        }
    }
}

/* The area under the ROC curve, and the threshold with the best balanced accuracy. */
static gboolean try_candidate(gsize index, gpointer work, GError **error)
{
    const Fit *fit = work;
    Candidate *candidate = &fit->candidates[index];

    candidate->area = 0;
    if (!candidate->votes)
        return TRUE;

    g_autofree double *sums = g_new(double, fit->sample->n_rows);
    for (gsize i = 0; i < fit->rows.n; i++)
        sums[fit->rows.at[i]] = fit->sums[fit->rows.at[i]] + candidate->votes[fit->rows.at[i]];

    g_autoptr(GrLineup) lineup = gr_lineup_new((GrMeasure){sums}, fit->rows);
    gr_lineup_count(lineup, fit->sample->classes, fit->positive);
    if (lineup->n < 2)
        return TRUE;

    const guint *inside = lineup->inside, *rows = lineup->rows;
    double wins = 0;
    guint cut = 1;
    for (guint i = 0; i < lineup->n; i++) {
        wins += (inside[i + 1] - inside[i]) *
                (rows[i] - inside[i] + (double)(rows[i + 1] - inside[i + 1])) / 2;
        if (i > 0 && gr_lineup_lean(lineup, i) < gr_lineup_lean(lineup, cut))
            cut = i;
    }
    candidate->area = wins / inside[lineup->n] / (rows[lineup->n] - inside[lineup->n]);
    candidate->threshold = gr_midway(lineup->values[cut - 1], lineup->values[cut]);
    return TRUE;
}

static GrRecord *add_greedily(Fit *fit, const GrJob *job, GError **error)
{
    GrRecord *terms[GR_MOST_TERMS];
    Stored stored = {{terms, 0}};

    for (double area = 0; stored.terms.n < GR_MOST_TERMS;) {
        if (!gr_parallel_for(job, fit->n_candidates, try_candidate, fit, error))
            return NULL;

        Candidate *best = fit->candidates;
        for (guint i = 1; i < fit->n_candidates; i++)
            best = fit->candidates[i].area > best->area ? &fit->candidates[i] : best;
        if (best->area < area + LEAST_GAIN)
            break;

        for (gsize i = 0; i < fit->rows.n; i++)
            fit->sums[fit->rows.at[i]] += best->votes[fit->rows.at[i]];
        g_clear_pointer(&best->votes, g_free);
        terms[stored.terms.n++] = best->term;
        stored.threshold = best->threshold;
        area = best->area;
    }
    return gr_record_pack(fields, &stored);
}

static GrRecord *fit_contrast(const GrCases *sample, GrIndices rows, const GArray *pairs,
                              guint contrast, const GrJob *job, GError **error)
{
    g_autofree Candidate *candidates = g_new0(Candidate, sample->n_features + pairs->len);
    g_autofree double *sums = g_new0(double, sample->n_rows);
    Fit fit = {sample, rows, sample->positives.at[contrast], candidates, .sums = sums};
    GrRecord *estimate = NULL;

    for (guint i = 0; i < sample->n_features; i++)
        candidates[fit.n_candidates++].formula = (GrFormula){GR_FORMULA_PLAIN, i, i};
    for (guint i = 0; i < pairs->len; i++)
        if (g_array_index(pairs, GrFeaturePair, i).contrast == contrast)
            candidates[fit.n_candidates++].formula = g_array_index(pairs, GrFeaturePair, i).formula;

    if (gr_parallel_for(job, fit.n_candidates, cut_candidate, &fit, error)) {
        admit_strongest(&fit);
        estimate = add_greedily(&fit, job, error);
    }
    for (guint i = 0; i < fit.n_candidates; i++) {
        g_clear_pointer(&candidates[i].term, gr_record_unref);
        g_free(candidates[i].votes);
    }
    return estimate;
}

GPtrArray *gr_estimates_fit(const GrCases *sample, GrIndices rows, const GArray *pairs,
                            const GrJob *job, GError **error)
{
    g_autoptr(GPtrArray) estimates = gr_records_new(0);

    for (guint contrast = 0; contrast < sample->positives.n; contrast++) {
        GrRecord *estimate = fit_contrast(sample, rows, pairs, contrast, job, error);
        if (!estimate)
            return NULL;
        g_ptr_array_add(estimates, estimate);
    }
    return g_steal_pointer(&estimates);
}
