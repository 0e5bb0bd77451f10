/* Which trials run in which folds, and on how many rows. */

#include "analysis/analysis.h"
#include "analysis/predict/comparison.h"
#include "base/error.h"
#include "table/prepare/thin.h"

#include <glib/gi18n.h>
#include <math.h>

#define LEAST_ROWS 3
#define FEWER_FOLDS 5

/* Unless the user chooses the folds, a run keeps within these. Efforts are seconds on one core. */
#define LARGE_TABLE_EFFORT 160
#define MOST_FOLDS_EFFORT 80
#define MOST_FINAL_EFFORT 50
#define MOST_COMPARED_ROWS 250000
#define LEAST_SAMPLED_ROWS 2000
#define SHRINKING 0.8

#define SWEEP_FACTOR 4

static gboolean chose_folds(const GrComparison *comparison)
{
    return gr_record_get(comparison->settings, "folds").type != GR_VALUE_NONE;
}

static GrTrial *add_trial(GrComparison *comparison, GrTrialKind kind, const GrModel *model,
                          gboolean chosen)
{
    const GrTrial trial = {kind, model, chosen, .settings = gr_record_ref(comparison->settings)};

    g_array_append_val(comparison->trials, trial);
    return gr_comparison_trial(comparison, comparison->trials->len - 1);
}

static gboolean add_models(GrComparison *comparison, GError **error)
{
    const GrModel *baseline = gr_model_find("mean");
    const gboolean unscored = chose_folds(comparison) && comparison->options.folds == 0;
    gboolean has_baseline = FALSE;

    for (guint i = 0; gr_models[i]; i++) {
        if (comparison->options.models & (1U << i)) {
            add_trial(comparison, GR_TRIAL_PLAIN, gr_models[i], TRUE);
            has_baseline |= gr_models[i] == baseline;
        }
    }
    if (unscored && comparison->trials->len > 1)
        return gr_fail(error, GR_ERROR_SETTING,
                       _("With no folds there is no way to tell which model is best. Choose one "
                         "model, or at least 2 folds."));
    if (comparison->options.folds == 1)
        return gr_fail(error, GR_ERROR_SETTING,
                       _("One fold leaves no rows to train on. Choose at least 2 folds, or 0 to "
                         "train one model without scoring it."));

    /* Bands come from held-out rows, so they need folds even where scores are not wanted. */
    comparison->n_folds = !chose_folds(comparison)              ? GR_USUAL_FOLDS
                          : !unscored                           ? comparison->options.folds
                          : gr_comparison_has_bands(comparison) ? FEWER_FOLDS
                                                                : 0;
    if (!has_baseline && (comparison->n_folds > 0 || gr_comparison_has_test(comparison)))
        add_trial(comparison, GR_TRIAL_PLAIN, baseline, FALSE);
    comparison->n_plain = comparison->trials->len;
    return TRUE;
}

static double fit_effort(const GrComparison *comparison, const GrTrial *trial, gsize n_rows)
{
    const GrDataset shape = {.n_features = comparison->n_features};
    const GrEfforts efforts = gr_model_efforts(trial->model, trial->settings, &shape, n_rows);
    return fmax(efforts.fit + efforts.tuning, 1e-4);
}

static double folds_effort(const GrComparison *comparison, gsize n_rows)
{
    const guint n_folds = comparison->n_folds;
    const gboolean by_time = comparison->problem->split.kind == GR_SPLIT_TIME;
    double effort = 0;

    for (guint fold = 0; fold < n_folds; fold++) {
        const gsize n_train =
            by_time ? n_rows * (fold + 1) / (n_folds + 1) : n_rows - n_rows / n_folds;
        for (guint i = 0; i < comparison->n_plain; i++)
            effort += fit_effort(comparison, gr_comparison_trial(comparison, i), n_train);
    }
    return effort;
}

/* A round number, as the result will quote it. */
static gsize fewer_rows(gsize n)
{
    return MAX((gsize)((double)n * SHRINKING / 100) * 100, LEAST_SAMPLED_ROWS);
}

static void cut_folds(GrComparison *comparison)
{
    const GrProblem *problem = comparison->problem;
    gsize n = problem->rows.n;

    if (!chose_folds(comparison) &&
        (n > MOST_COMPARED_ROWS || folds_effort(comparison, n) > LARGE_TABLE_EFFORT)) {
        comparison->n_folds = FEWER_FOLDS;
        n = MIN(n, MOST_COMPARED_ROWS);

        /* Tuning costs much the same on any number of rows, so giving up rows cannot save it. */
        const double most = MOST_FOLDS_EFFORT + folds_effort(comparison, LEAST_SAMPLED_ROWS);
        while (n > LEAST_SAMPLED_ROWS && folds_effort(comparison, n) > most)
            n = fewer_rows(n);
    }
    if (comparison->n_folds > 0) {
        g_autofree guint *rows =
            gr_rows_sample(problem->rows, n, gr_seed_derive(comparison->seed, "compared rows", 0));
        comparison->cut = gr_split_folds(&problem->split, (GrIndices){rows, n}, comparison->n_folds,
                                         gr_seed_derive(comparison->seed, "folds", 0));
        comparison->n_folds = comparison->cut->n;
    }

    comparison->n_compared = n;
    comparison->folds = g_new(GrFold, comparison->n_folds + 1);
    for (guint fold = 0; fold < comparison->n_folds; fold++)
        comparison->folds[fold] = comparison->cut->at[fold];
    comparison->folds[comparison->n_folds] = (GrFold){problem->rows, problem->test_rows};
}

/* The parameter that fixes a model's number of centres, or NULL. */
static const GrParam *centres_param(const GrModel *model)
{
    g_autofree char *key = g_strconcat(model->choice.id, "-centres", NULL);
    return gr_settings_find_param((const GrParamGroup *const[]){model->params, NULL}, key);
}

/* From 2 centres up to nearly as many as the rows that the models learn from. */
static void add_sweep(GrComparison *comparison, const GrModel *model)
{
    const guint smallest_fold = gr_comparison_has_test(comparison) ? comparison->n_folds : 0;
    const GrParam *centres = centres_param(model);
    const gsize most = MIN(comparison->folds[smallest_fold].train.n, (gsize)centres->range.max);

    for (guint n_centres = 2; n_centres <= MAX(most, 2); n_centres *= SWEEP_FACTOR) {
        GrTrial *trial = add_trial(comparison, GR_TRIAL_SWEPT, model, FALSE);
        trial->n_centres = n_centres;
        gr_record_put(&trial->settings, centres->key, GR_INTEGER((int)n_centres));
    }
}

static void add_experiments(GrComparison *comparison)
{
    gboolean swept = FALSE;

    if (comparison->n_folds == 0 && !gr_comparison_has_test(comparison))
        return;
    for (guint i = 0; i < comparison->n_plain; i++) {
        const GrModel *model = gr_comparison_trial(comparison, i)->model;
        if (comparison->options.noise)
            add_trial(comparison, GR_TRIAL_NOISY, model, FALSE);
        if (comparison->options.sweep && centres_param(model)) {
            add_sweep(comparison, model);
            swept = TRUE;
        }
    }
    if (comparison->options.sweep && !swept)
        add_sweep(comparison, gr_model_find("bfgrt"));
}

double gr_comparison_band_effort(const GrComparison *comparison)
{
    const double n_forests = comparison->problem->split.kind == GR_SPLIT_RANDOM ? 1 : 3;
    const double n_rows = MIN(comparison->n_compared, GR_MOST_BAND_ROWS);
    return 1e-3 + n_forests * n_rows * (8e-6 + 8e-7 * MIN(comparison->n_features, 40));
}

gsize gr_comparison_affordable_rows(const GrComparison *comparison, guint fold,
                                    const GrModel *model, const GrRecord *tuned)
{
    const double most = fold == comparison->n_folds
                            ? MOST_FINAL_EFFORT
                            : (double)MOST_FOLDS_EFFORT / comparison->n_folds;
    gsize n = comparison->folds[fold].train.n;

    while (!chose_folds(comparison) && n > LEAST_SAMPLED_ROWS &&
           model->effort(tuned, n, comparison->n_features) > most)
        n = fewer_rows(n);
    return n;
}

static void plan_trial(const GrComparison *comparison, GrTrial *trial)
{
    const guint n_rows = comparison->problem->target->n_rows;
    const gboolean plain = trial->kind == GR_TRIAL_PLAIN;
    const gboolean banded = plain && gr_comparison_has_bands(comparison);

    trial->fits = g_new0(GrFit, comparison->n_folds + 1);
    trial->predictions = g_new0(double, n_rows);
    trial->scales = banded ? g_new0(double, n_rows) : NULL;
    for (guint fold = 0; fold <= comparison->n_folds; fold++) {
        const gboolean scored = gr_comparison_scores(comparison, fold);
        if (scored || (plain && fold < comparison->n_folds)) {
            trial->fits[fold].effort = fit_effort(
                comparison, trial,
                gr_comparison_affordable_rows(comparison, fold, trial->model, trial->settings));
            gr_job_plan(comparison->job, 1, trial->fits[fold].effort);
        }
        if (scored && banded)
            gr_job_plan(comparison->job, 1, gr_comparison_band_effort(comparison));
    }
}

static void set_final_effort_aside(GrComparison *comparison)
{
    double sum = 0;
    guint n_chosen = 0;

    for (guint i = 0; i < comparison->n_plain; i++) {
        const GrTrial *trial = gr_comparison_trial(comparison, i);
        if (trial->chosen) {
            sum += fit_effort(comparison, trial, comparison->problem->rows.n);
            n_chosen++;
        }
    }
    comparison->final_effort = fmin(sum / n_chosen, MOST_FINAL_EFFORT);
    gr_job_plan(comparison->job, 1, comparison->final_effort);
}

void gr_comparison_plan_final(GrComparison *comparison)
{
    GrTrial *best = gr_comparison_trial(comparison, comparison->best);

    if (!gr_comparison_has_test(comparison))
        best->fits[comparison->n_folds].effort = comparison->final_effort;
}

static gboolean hold_rows(GrComparison *comparison, GError **error)
{
    GrProblem *problem = comparison->problem;

    comparison->n_features = gr_encoder_width(problem->inputs);
    return (chose_folds(comparison) ||
            gr_problem_thin(
                problem, MAX(GR_MOST_HELD_VALUES / comparison->n_features, LEAST_SAMPLED_ROWS),
                gr_seed_derive(comparison->seed, "held rows", 0), comparison->job, error)) &&
           gr_problem_share_features(problem, comparison->job, error);
}

gboolean gr_comparison_plan(GrComparison *comparison, const GrTable *table,
                            const GrRecord *settings, GrJob *job, GError **error)
{
    guint seed = 0;

    gr_settings_read(settings, &gr_seed_params, &seed);
    *comparison = (GrComparison){
        .table = table,
        .settings = settings,
        .options = gr_predict_options(settings),
        .problem = gr_problem_new(table, settings, LEAST_ROWS, job, error),
        .job = job,
        .seed = seed,
        .trials = g_array_new(FALSE, FALSE, sizeof(GrTrial)),
    };
    if (!comparison->problem || !add_models(comparison, error) || !hold_rows(comparison, error))
        return FALSE;

    /* A new case stands alone, so no model looks back at earlier rows unless it is told to. */
    if (gr_record_get(settings, "lstm-window").type == GR_VALUE_NONE)
        g_clear_pointer(&comparison->problem->previous, g_free);

    cut_folds(comparison);
    if (!gr_comparison_has_test(comparison))
        set_final_effort_aside(comparison);
    add_experiments(comparison);
    for (guint i = 0; i < comparison->trials->len; i++)
        plan_trial(comparison, gr_comparison_trial(comparison, i));
    comparison->shuffled = gr_records_new(comparison->n_folds + 1);
    return TRUE;
}

static void fit_clear(GrFit *fit)
{
    g_free(fit->note);
    g_clear_pointer(&fit->settings, gr_record_unref);
    g_clear_pointer(&fit->trained, gr_record_unref);
    g_clear_pointer(&fit->calibration, gr_record_unref);
    g_clear_pointer(&fit->ledger, gr_record_unref);
}

void gr_comparison_clear(GrComparison *comparison)
{
    for (guint i = 0; i < comparison->trials->len; i++) {
        GrTrial *trial = gr_comparison_trial(comparison, i);
        for (guint fold = 0; trial->fits && fold <= comparison->n_folds; fold++)
            fit_clear(&trial->fits[fold]);
        gr_record_unref(trial->settings);
        g_free(trial->fits);
        g_free(trial->predictions);
        g_free(trial->scales);
    }
    g_array_unref(comparison->trials);
    g_clear_pointer(&comparison->problem, gr_problem_free);
    g_clear_pointer(&comparison->cut, gr_folds_free);
    g_clear_pointer(&comparison->band, gr_record_unref);
    g_clear_pointer(&comparison->encoder, gr_record_unref);
    g_clear_pointer(&comparison->shuffled, g_ptr_array_unref);
    g_free(comparison->folds);
}
