/* Turns a comparison, finished or not, into its result. */

#include "analysis/predict/comparison.h"
#include "analysis/predict/importance.h"
#include "analysis/predict/predictor.h"
#include "analysis/predict/result.h"
#include "numeric/sort.h"

#include <math.h>

#define MOST_DRAWN 4000
#define WORST_DRAWN 40

/* Some of the rows that one fold held out. */
typedef struct {
    guint fold;
    GrIndices rows;
} Part;

static GArray *parts_of_folds(const GrComparison *comparison)
{
    GArray *parts = g_array_new(FALSE, FALSE, sizeof(Part));

    for (guint fold = 0; fold < comparison->n_folds; fold++)
        g_array_append_vals(parts, &(Part){fold, comparison->folds[fold].test}, 1);
    return parts;
}

static GArray *parts_of_test_file(const GrComparison *comparison)
{
    const GrIndices rows = comparison->problem->test_rows;
    const gsize n_parts = MIN(rows.n, GR_USUAL_FOLDS);
    GArray *parts = g_array_new(FALSE, FALSE, sizeof(Part));

    for (gsize i = 0; i < n_parts; i++) {
        const gsize first = rows.n * i / n_parts;
        const Part part = {comparison->n_folds,
                           {rows.at + first, rows.n * (i + 1) / n_parts - first}};
        g_array_append_val(parts, part);
    }
    return parts;
}

static gboolean is_done(const GrTrial *trial, guint fold)
{
    return g_atomic_int_get(&trial->fits[fold].done);
}

/* Gives the pooled scores, and fills `by_part` unless it is NULL. */
static GrScores score_trial(const GrComparison *comparison, const GrTrial *trial,
                            const GArray *parts, double *by_part)
{
    const double *truth = comparison->problem->target->values;
    g_autoptr(GArray) pooled = g_array_new(FALSE, FALSE, sizeof(guint));

    for (guint i = 0; i < parts->len; i++) {
        const Part *part = &g_array_index(parts, Part, i);
        const GrIndices rows = is_done(trial, part->fold) ? part->rows : (GrIndices){0};
        const GrScores scores =
            gr_scores_of(truth, trial->predictions, by_part ? rows : (GrIndices){0});

        g_array_append_vals(pooled, rows.at, rows.n);
        for (GrScoreKind kind = 0; by_part && kind < GR_N_SCORES; kind++)
            by_part[kind * parts->len + i] = scores.at[kind];
    }
    return gr_scores_of(truth, trial->predictions,
                        (GrIndices){(const guint *)pooled->data, pooled->len});
}

guint gr_comparison_find_best(const GrComparison *comparison)
{
    g_autoptr(GArray) parts = parts_of_folds(comparison);
    double least = INFINITY;
    guint best = 0;

    for (guint i = 0; i < comparison->n_plain; i++) {
        const GrTrial *trial = gr_comparison_trial(comparison, i);
        const double rmse =
            trial->chosen ? score_trial(comparison, trial, parts, NULL).at[GR_SCORE_RMSE] : NAN;
        if (rmse < least) {
            least = rmse;
            best = i;
        }
    }
    return best;
}

/* An even spread of the rows, and the worst, which are what a reader looks for. */
static GArray *choose_drawn(GrReals truth, const double *predictions)
{
    const gsize n = truth.n;
    const gsize step = n / (MOST_DRAWN + 1) + 1;
    g_autofree double *sizes = g_new(double, n);
    GArray *drawn = g_array_new(FALSE, FALSE, sizeof(guint));

    for (gsize i = 0; i < n; i++)
        sizes[i] = -fabs(truth.at[i] - predictions[i]);

    g_autofree guint *worst_first = gr_sort_order((GrReals){sizes, n});
    for (guint i = 0; i < n; i += step)
        g_array_append_val(drawn, i);
    for (gsize i = 0; i < MIN(n, WORST_DRAWN); i++)
        if (worst_first[i] % step != 0)
            g_array_append_val(drawn, worst_first[i]);
    return drawn;
}

typedef struct {
    const GrComparison *comparison;
    const GArray *parts;
    GrIndices rows; /* the scored ones, in order; none in a snapshot */
    GrReals truth;
} Packing;

static GrRecord *pack_with_rows(const Packing *packing, const GrTrial *trial, GrTrialResult result)
{
    const GrComparison *comparison = packing->comparison;
    const GrIndices rows = packing->rows;
    g_autofree double *predictions = g_new(double, rows.n);
    g_autofree double *scales = g_new(double, rows.n);
    g_autoptr(GPtrArray) calibrations = gr_records_new(0);
    g_autoptr(GPtrArray) ledgers = gr_records_new(0);

    for (gsize i = 0; i < rows.n; i++) {
        predictions[i] = trial->predictions[rows.at[i]];
        scales[i] = trial->scales ? trial->scales[rows.at[i]] : 0;
    }
    for (guint fold = 0; trial->scales && fold <= comparison->n_folds; fold++) {
        if (gr_comparison_scores(comparison, fold)) {
            g_ptr_array_add(calibrations, gr_record_ref(trial->fits[fold].calibration));
            g_ptr_array_add(ledgers, gr_record_ref(trial->fits[fold].ledger));
        }
    }

    g_autoptr(GArray) drawn = choose_drawn(packing->truth, predictions);
    result.predictions = (GrReals){predictions, rows.n};
    result.scales = (GrReals){scales, trial->scales ? rows.n : 0};
    result.drawn = (GrIndices){(const guint *)drawn->data, drawn->len};
    result.calibrations = gr_records_of(calibrations);
    result.ledgers = gr_records_of(ledgers);
    return gr_record_pack(gr_trial_result_fields, &result);
}

static GrRecord *pack_trial(const Packing *packing, const GrTrial *trial)
{
    const GrComparison *comparison = packing->comparison;
    const gsize n_scores = (gsize)GR_N_SCORES * packing->parts->len;
    g_autofree double *by_part = g_new(double, n_scores);
    const GrScores pooled = score_trial(comparison, trial, packing->parts, by_part);
    GrTrialResult result = {
        trial->model->choice.id, trial->n_centres, {pooled.at, GR_N_SCORES}, {by_part, n_scores}};

    for (guint fold = 0; fold <= comparison->n_folds; fold++) {
        if (!is_done(trial, fold))
            continue;
        if (gr_comparison_scores(comparison, fold) || comparison->n_folds == 0)
            result.seconds += trial->fits[fold].seconds;
        if (gr_comparison_scores(comparison, fold) &&
            trial->fits[fold].n_rows < comparison->folds[fold].train.n)
            result.cut_to =
                MIN(result.cut_to > 0 ? result.cut_to : G_MAXUINT, trial->fits[fold].n_rows);
        if (trial->fits[fold].note)
            result.note = trial->fits[fold].note;
    }
    return trial->kind == GR_TRIAL_PLAIN && packing->rows.n > 0
               ? pack_with_rows(packing, trial, result)
               : gr_record_pack(gr_trial_result_fields, &result);
}

static GPtrArray *pack_trials(const Packing *packing, GrTrialKind kind)
{
    GPtrArray *packed = gr_records_new(0);

    for (guint i = 0; i < packing->comparison->trials->len; i++) {
        const GrTrial *trial = gr_comparison_trial(packing->comparison, i);
        if (trial->kind == kind)
            g_ptr_array_add(packed, pack_trial(packing, trial));
    }
    return packed;
}

static double overlap_of_folds(const GrComparison *comparison)
{
    double n_test = 0;
    double n_train = 0;

    for (guint fold = 0; fold < comparison->n_folds; fold++) {
        n_test += (double)comparison->folds[fold].test.n;
        n_train += (double)comparison->folds[fold].train.n;
    }
    return n_train > 0 ? n_test / n_train : 0;
}

static GrRecord *pack_result(const Packing *packing, GrPredictResult result)
{
    const GrComparison *comparison = packing->comparison;
    g_autoptr(GPtrArray) models = pack_trials(packing, GR_TRIAL_PLAIN);
    g_autoptr(GPtrArray) noisy = pack_trials(packing, GR_TRIAL_NOISY);
    g_autoptr(GPtrArray) sweep = pack_trials(packing, GR_TRIAL_SWEPT);

    result.facts = comparison->problem->facts;
    result.n_folds = comparison->n_folds;
    result.n_parts = packing->parts->len;
    result.n_compared = comparison->n_compared;
    result.models = gr_records_of(models);
    result.noisy = gr_records_of(noisy);
    result.sweep = gr_records_of(sweep);
    return gr_record_pack(gr_predict_result_fields, &result);
}

GrRecord *gr_comparison_snapshot(gpointer comparison)
{
    g_autoptr(GArray) parts = parts_of_folds(comparison);

    return pack_result(&(Packing){comparison, parts},
                       (GrPredictResult){.best = gr_comparison_find_best(comparison),
                                         .overlap = overlap_of_folds(comparison)});
}

/* By row of the problem: 1 + the place among the scored folds of the one that held it out, or 0. */
static guint *mark_scored_rows(const GrComparison *comparison)
{
    guint *marks = g_new0(guint, comparison->problem->target->n_rows);

    for (guint fold = 0, place = 0; fold <= comparison->n_folds; fold++) {
        if (!gr_comparison_scores(comparison, fold))
            continue;
        place++;
        for (gsize i = 0; i < comparison->folds[fold].test.n; i++)
            marks[comparison->folds[fold].test.at[i]] = place;
    }
    return marks;
}

static GArray *order_scored_rows(const GrProblem *problem, const guint *marks)
{
    const guint n_rows = problem->target->n_rows;
    g_autofree double *moments = g_new0(double, n_rows);
    GArray *rows = g_array_new(FALSE, FALSE, sizeof(guint));

    for (guint row = 0; problem->split.kind == GR_SPLIT_TIME && row < n_rows; row++)
        moments[row] = problem->split.units[row];

    g_autofree guint *order = gr_sort_order((GrReals){moments, n_rows});
    for (guint i = 0; i < n_rows; i++)
        if (marks[order[i]] > 0)
            g_array_append_val(rows, order[i]);
    return rows;
}

static GrRecord *pack_predictor(const GrComparison *comparison)
{
    const GrTrial *best = gr_comparison_trial(comparison, comparison->best);
    const GrFit *fit = &best->fits[comparison->n_folds];

    return gr_predictor_pack(&(GrPredictorParts){
        .trained = {best->model, fit->trained, comparison->problem->log_shift},
        .asked = comparison->settings,
        .tuned = fit->settings,
        .encoder = comparison->encoder,
        .band = comparison->band,
        .table = comparison->table,
        .problem = comparison->problem,
        .rows = comparison->folds[comparison->n_folds].train,
    });
}

GrRecord *gr_comparison_pack(const GrComparison *comparison)
{
    const gboolean has_test = gr_comparison_has_test(comparison);
    g_autoptr(GArray) parts =
        has_test ? parts_of_test_file(comparison) : parts_of_folds(comparison);
    g_autofree guint *marks = mark_scored_rows(comparison);
    g_autoptr(GArray) ordered = order_scored_rows(comparison->problem, marks);
    const GrIndices rows = {(const guint *)ordered->data, ordered->len};
    g_autofree guint *numbers = g_new(guint, rows.n);
    g_autofree guint *folds = g_new(guint, rows.n);
    g_autofree double *truth = g_new(double, rows.n);
    guint n_zeros = 0;

    for (gsize i = 0; i < rows.n; i++) {
        numbers[i] = comparison->problem->origins[rows.at[i]] + 1 -
                     (has_test ? comparison->table->n_rows : 0);
        folds[i] = marks[rows.at[i]] - 1;
        truth[i] = comparison->problem->target->values[rows.at[i]];
        n_zeros += truth[i] == 0;
    }

    const GrColumnSummary summary = gr_column_summarise(truth, rows.n);
    g_autoptr(GArray) importance = gr_importance_pool(gr_records_of(comparison->shuffled));
    g_autoptr(GrRecord) predictor = pack_predictor(comparison);
    return pack_result(
        &(Packing){comparison, parts, rows, {truth, rows.n}},
        (GrPredictResult){
            .finished = TRUE,
            .n_trained =
                gr_comparison_trial(comparison, comparison->best)->fits[comparison->n_folds].n_rows,
            .overlap = has_test ? 0 : overlap_of_folds(comparison),
            .best = comparison->best,
            .numbers = {numbers, rows.n},
            .folds = {folds, rows.n},
            .truth = {truth, rows.n},
            .least = summary.min,
            .most = summary.max,
            .n_zeros = n_zeros,
            .importance = {(const double *)importance->data, importance->len},
            .granulation = {comparison->granulation, comparison->options.timing ? 2 : 0},
            .predictor = predictor,
        });
}
