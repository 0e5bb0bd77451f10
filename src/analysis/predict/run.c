/* Runs a planned comparison in two passes over the folds. The first fits every trial. The second
 * needs all of its residuals and its winner: the final fit, the bands, and what the inputs do. */

#include "analysis/predict/comparison.h"
#include "analysis/predict/experiments.h"
#include "analysis/predict/importance.h"
#include "analysis/predict/predictor.h"
#include "analysis/predict/scores.h"
#include "base/parallel.h"
#include "granule/bands/held.h"
#include "numeric/sort.h"

#include <math.h>

/* Of the features of all folds at work together: 360 MB, which models copy a few times over. */
#define MOST_CELLS 45000000

/* A fold at work. Its rows are encoded once for all trials. */
typedef struct {
    GrComparison *comparison;
    guint index;
    GrFold rows;
    GrEncoded encoded;
    GrNoisyData noisy;
    guint *order; /* of the trials */
} Round;

static void round_clear(Round *round)
{
    gr_encoded_clear(&round->encoded);
    gr_noisy_data_clear(&round->noisy);
    g_free(round->order);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Round, round_clear)

static gboolean round_init(Round *round, GrComparison *comparison, guint index, GError **error)
{
    *round = (Round){comparison, index, comparison->folds[index]};
    return gr_problem_encode(comparison->problem, round->rows.train, &round->encoded,
                             comparison->job, error);
}

static GrSeed seed_for(const Round *round, const char *purpose)
{
    const gboolean final = round->index == round->comparison->n_folds;
    /* The final model is the same however many folds came before it. */
    return gr_seed_derive(round->comparison->seed, purpose, final ? 0 : round->index + 1);
}

/* Importance is measured in as many of the newest folds as hold enough rows between them. */
static gboolean shuffles_inputs(const GrComparison *comparison, guint fold)
{
    gsize n_later = 0;

    for (guint later = fold + 1; later < comparison->n_folds; later++)
        n_later += comparison->folds[later].test.n;
    return fold < comparison->n_folds &&
           n_later < gr_importance_rows(comparison->problem->inputs->n_columns);
}

static void scatter(const double *values, GrIndices rows, double *by_row)
{
    for (gsize i = 0; i < rows.n; i++)
        by_row[rows.at[i]] = values[i];
}

static gboolean fit_trial(gsize place, gpointer work, GError **error)
{
    const Round *round = work;
    const GrComparison *comparison = round->comparison;
    const GrTrial *trial = gr_comparison_trial(comparison, round->order[place]);
    GrFit *fit = &trial->fits[round->index];

    if (fit->effort == 0)
        return TRUE;

    const gint64 started = g_get_monotonic_time();
    GrTraining training = {trial->kind == GR_TRIAL_NOISY ? &round->noisy.data
                                                         : &round->encoded.data,
                           round->rows.train, trial->settings,
                           seed_for(round, trial->model->choice.id), comparison->job};
    g_auto(GrTuning) tuning = {0};
    if (!gr_model_tune(trial->model, &training, &tuning, error))
        return FALSE;

    fit->n_rows =
        gr_comparison_affordable_rows(comparison, round->index, trial->model, tuning.settings);
    g_autofree guint *rows = gr_rows_sample(training.rows, fit->n_rows, seed_for(round, "rows"));
    training.rows = (GrIndices){rows, fit->n_rows};
    training.settings = tuning.settings;

    g_autoptr(GrRecord) trained = trial->model->fit(&training, error);
    g_autofree double *predictions = g_new(double, round->rows.test.n);
    const GrTrained ready = {trial->model, trained, comparison->problem->log_shift};
    if (!trained || !gr_trained_predict(&ready, &round->encoded.data, round->rows.test, predictions,
                                        comparison->job, error))
        return FALSE;

    scatter(predictions, round->rows.test, trial->predictions);
    fit->seconds = (double)(g_get_monotonic_time() - started) / G_USEC_PER_SEC;
    fit->note = g_strdup(gr_record_get(trained, "note").text);
    if (trial->chosen &&
        (round->index == comparison->n_folds || shuffles_inputs(comparison, round->index))) {
        fit->settings = gr_record_ref(tuning.settings);
        fit->trained = g_steal_pointer(&trained);
    }
    g_atomic_int_set(&fit->done, TRUE);
    gr_job_advance(comparison->job, 1, fit->effort);
    return TRUE;
}

static gboolean fit_trials(Round *round, GError **error)
{
    const GrComparison *comparison = round->comparison;
    const guint n = comparison->trials->len;
    g_autofree double *longest_first = g_new(double, n);

    for (guint i = 0; i < n; i++)
        longest_first[i] = -gr_comparison_trial(comparison, i)->fits[round->index].effort;
    round->order = gr_sort_order((GrReals){longest_first, n});
    if (comparison->options.noise && gr_comparison_scores(comparison, round->index))
        round->noisy =
            gr_noisy_data_new(&round->encoded, round->rows.train,
                              comparison->options.noise_percent / 100, seed_for(round, "noise"));
    return gr_parallel_for(comparison->job, n, fit_trial, round, error);
}

/* In both passes the last folds come first, as they are the longest. */
static gboolean fit_fold(gsize place, gpointer work, GError **error)
{
    GrComparison *comparison = work;
    g_auto(Round) round = {0};

    return round_init(&round, comparison, comparison->n_folds - 1 - place, error) &&
           fit_trials(&round, error);
}

/* The held-out rows that a fold's band may learn from: the other folds', or by time the earlier. */
static GArray *band_rows(const Round *round)
{
    const GrComparison *comparison = round->comparison;
    const gboolean by_time = comparison->problem->split.kind == GR_SPLIT_TIME;
    GArray *rows = g_array_new(FALSE, FALSE, sizeof(guint));

    for (guint fold = 0; fold < (by_time ? round->index : comparison->n_folds); fold++)
        if (fold != round->index)
            g_array_append_vals(rows, comparison->folds[fold].test.at,
                                comparison->folds[fold].test.n);
    return rows;
}

static double *residuals_of(const Round *round, const GrTrial *trial, GrIndices rows)
{
    double *residuals = gr_gather(round->comparison->problem->target->values, rows);
    for (gsize i = 0; i < rows.n; i++)
        residuals[i] = gr_residual(residuals[i], trial->predictions[rows.at[i]]);
    return residuals;
}

static GrRecord *fit_band(const Round *round, const GrTrial *trial, GrIndices offered,
                          GError **error)
{
    const gsize n = MIN(offered.n, GR_MOST_BAND_ROWS);
    g_autofree guint *sample = gr_rows_sample(offered, n, seed_for(round, "band rows"));
    const GrIndices rows = {sample, n};
    g_autofree double *predictions = gr_gather(trial->predictions, rows);
    g_autofree double *residuals = residuals_of(round, trial, rows);

    return gr_band_fit(&(GrPredicted){&round->encoded.data, rows, predictions}, residuals,
                       seed_for(round, "band"), round->comparison->job, error);
}

static gboolean score_band(const Round *round, const GrTrial *trial, const GrRecord *band,
                           GError **error)
{
    const GrIndices rows = round->rows.test;
    g_autofree double *predictions = gr_gather(trial->predictions, rows);
    g_autofree double *residuals = residuals_of(round, trial, rows);
    g_autofree double *scales = g_new(double, rows.n);

    if (!gr_band_scales(band, &(GrPredicted){&round->encoded.data, rows, predictions}, scales,
                        round->comparison->job, error))
        return FALSE;
    scatter(scales, rows, trial->scales);
    trial->fits[round->index].calibration = gr_record_ref(gr_band_calibration(band));
    trial->fits[round->index].ledger = gr_ledger_new((GrReals){residuals, rows.n}, scales);
    return TRUE;
}

static gboolean band_trial(gsize index, gpointer work, GError **error)
{
    const Round *round = work;
    GrComparison *comparison = round->comparison;
    const GrTrial *trial = gr_comparison_trial(comparison, index);
    const gboolean scored = gr_comparison_scores(comparison, round->index);
    const gboolean for_new_cases = round->index == comparison->n_folds && index == comparison->best;
    g_autoptr(GArray) rows = band_rows(round);

    if ((scored || for_new_cases) && rows->len > 0) {
        g_autoptr(GrRecord) band =
            fit_band(round, trial, (GrIndices){(const guint *)rows->data, rows->len}, error);
        if (!band || (scored && !score_band(round, trial, band, error)))
            return FALSE;
        if (for_new_cases)
            comparison->band = g_steal_pointer(&band);
    }
    if (scored)
        gr_job_advance(comparison->job, 1, gr_comparison_band_effort(comparison));
    return TRUE;
}

static gboolean shuffle_inputs(const Round *round, GError **error)
{
    const GrComparison *comparison = round->comparison;
    const GrTrial *best = gr_comparison_trial(comparison, comparison->best);
    const GrTrained trained = {best->model, best->fits[round->index].trained,
                               comparison->problem->log_shift};
    GrRecord *shuffled =
        gr_importance_measure(comparison->problem, &round->encoded, &trained, round->rows.test,
                              seed_for(round, "importance"), comparison->job, error);

    comparison->shuffled->pdata[round->index] = shuffled;
    return shuffled != NULL;
}

static gboolean finish_fold(gsize place, gpointer work, GError **error)
{
    GrComparison *comparison = work;
    const guint index = comparison->n_folds - place;
    const gboolean final = place == 0;
    const gboolean banded =
        gr_comparison_has_bands(comparison) && (final || gr_comparison_scores(comparison, index));
    const gboolean shuffled = shuffles_inputs(comparison, index);
    g_auto(Round) round = {0};

    if (!final && !banded && !shuffled)
        return TRUE;
    if (!round_init(&round, comparison, index, error))
        return FALSE;
    if (final)
        comparison->encoder = gr_record_ref(round.encoded.encoder);
    return (!final || fit_trials(&round, error)) && (!shuffled || shuffle_inputs(&round, error)) &&
           (!banded ||
            gr_parallel_for(comparison->job, comparison->n_plain, band_trial, &round, error));
}

/* Last of all, when nothing else competes for the cores. */
static gboolean time_granulation(GrComparison *comparison, GError **error)
{
    g_auto(Round) round = {0};

    return round_init(&round, comparison, comparison->n_folds, error) &&
           gr_time_granulation(&(GrTraining){&round.encoded.data, round.rows.train,
                                             comparison->settings, seed_for(&round, "granulation"),
                                             comparison->job},
                               comparison->granulation, error);
}

/* Folds share so many lanes that their encoded rows fit in memory, whatever the number of cores. */
typedef struct {
    GrComparison *comparison;
    GrCellFunc work_on_fold;
    gsize n_folds, n_lanes;
} Pass;

static gboolean run_lane(gsize lane, gpointer work, GError **error)
{
    const Pass *pass = work;

    for (gsize place = lane; place < pass->n_folds; place += pass->n_lanes)
        if (!pass->work_on_fold(place, pass->comparison, error))
            return FALSE;
    return TRUE;
}

static gboolean run_pass(GrComparison *comparison, gsize n_folds, GrCellFunc work_on_fold,
                         GError **error)
{
    const gsize n_cells = (gsize)comparison->problem->target->n_rows * comparison->n_features;
    Pass pass = {comparison, work_on_fold, n_folds, MIN(n_folds, MAX(MOST_CELLS / n_cells, 1))};

    return gr_parallel_for(comparison->job, pass.n_lanes, run_lane, &pass, error);
}

gboolean gr_comparison_run(GrComparison *comparison, GError **error)
{
    if (!run_pass(comparison, comparison->n_folds, fit_fold, error))
        return FALSE;

    comparison->best = gr_comparison_find_best(comparison);
    gr_comparison_plan_final(comparison);
    return run_pass(comparison, comparison->n_folds + 1, finish_fold, error) &&
           (!comparison->options.timing || time_granulation(comparison, error));
}
