/* Trains the models of a planned study. */

#include "analysis/sampling/plan.h"
#include "base/error.h"
#include "base/parallel.h"

#include <glib/gi18n.h>
#include <math.h>

/* Of the features of all fits at work together, which models copy a few times over. */
#define MOST_VALUES_AT_WORK 24000000
#define MOST_PERMITS 1024

typedef struct {
    const GrPlan *plan;
    GrJob *job;
    GMutex lock; /* guards both arrays, which snapshots read */
    GPtrArray *trials, *searches;
    GAsyncQueue *permits; /* a subset holds one, so that memory does not grow with the cores */
} Run;

/* One model's trials in one repeat that share a tuning. */
typedef struct {
    Run *run;
    guint repeat, model, first_step, end_step;
    GrTuning tuning;
} Block;

/* Some training rows, encoded with what they alone teach. */
typedef struct {
    GAsyncQueue *permits;
    guint *rows;
    GrEncoded encoded;
    GrTraining training;
} Subset;

static void subset_clear(Subset *subset)
{
    g_free(subset->rows);
    gr_encoded_clear(&subset->encoded);
    if (subset->permits)
        g_async_queue_push(subset->permits, subset->permits);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Subset, subset_clear)

static gboolean draw_subset(const Block *block, GrSampler sampler, guint step,
                            const GrRecord *settings, Subset *subset, GError **error)
{
    const GrPlan *plan = block->run->plan;
    const GrRepeat *repeat = &plan->repeats[block->repeat];
    const GrSeed seed =
        gr_seed_derive(repeat->seed, plan->models[block->model]->choice.id, repeat->sizes[step]);

    subset->permits = g_async_queue_pop(block->run->permits);
    subset->rows = gr_ladder_subset(repeat->ladders[sampler], step);
    subset->training = (GrTraining){
        .data = &subset->encoded.data,
        .rows = {subset->rows, repeat->sizes[step]},
        .settings = settings,
        .seed = gr_seed_derive(seed, gr_sampler_choices[sampler].id, 0),
        .job = block->run->job,
    };
    return gr_problem_encode(plan->problem, subset->training.rows, &subset->encoded,
                             block->run->job, error);
}

static gboolean check_predictions(const GrModel *model, GrReals predictions, GError **error)
{
    for (gsize i = 0; i < predictions.n; i++)
        if (!isfinite(predictions.at[i]))
            return gr_fail(error, GR_ERROR_DATA,
                           _("%s cannot work with numbers this large. Rescale the columns, or "
                             "leave the model out."),
                           _(model->choice.label));
    return TRUE;
}

static GrRecord *try_subset(const Block *block, GrSampler sampler, guint step, GError **error)
{
    const GrPlan *plan = block->run->plan;
    const GrModel *model = plan->models[block->model];
    const GrRepeat *repeat = &plan->repeats[block->repeat];
    g_autofree double *predictions = g_new(double, repeat->scored.n);
    g_auto(Subset) subset = {0};
    GrStudyTrial trial = {.predictions = {predictions, repeat->scored.n}};

    if (!draw_subset(block, sampler, step, block->tuning.settings, &subset, error))
        return NULL;

    const gint64 started = g_get_monotonic_time();
    g_autoptr(GrRecord) trained = model->fit(&subset.training, error);
    if (!trained || !model->predict(trained, &subset.encoded.data, repeat->scored, predictions,
                                    block->run->job, error))
        return NULL;
    trial.seconds = (double)(g_get_monotonic_time() - started) / G_USEC_PER_SEC;
    trial.note = gr_record_get(trained, "note").text;

    gr_problem_restore_units(plan->problem->log_shift, predictions, repeat->scored.n);
    return check_predictions(model, trial.predictions, error)
               ? gr_trial_pack(trial, &repeat->yardstick, block->repeat == 0)
               : NULL;
}

static void store(Run *run, GPtrArray *records, gsize index, const GrRecord *record)
{
    g_mutex_lock(&run->lock);
    records->pdata[index] = gr_record_ref(record);
    g_mutex_unlock(&run->lock);
}

static gboolean run_trial(gsize index, gpointer work, GError **error)
{
    const Block *block = work;
    Run *run = block->run;
    const GrPlan *plan = run->plan;
    const guint step = block->first_step + index / plan->n_samplers;
    const guint first = index % plan->n_samplers;
    const gboolean whole_pool = step + 1 == plan->n_steps;

    if (first >= gr_plan_fits_at(plan, step))
        return TRUE;

    g_autoptr(GrRecord) trial =
        try_subset(block, whole_pool ? GR_SAMPLER_UNIFORM : plan->samplers[first], step, error);
    if (!trial)
        return FALSE;

    const guint n_served = whole_pool ? plan->n_samplers : 1;
    for (gsize sampler = first; sampler < first + n_served; sampler++) {
        const gsize cell = (sampler * plan->n_models + block->model) * plan->n_steps + step;
        store(run, run->trials, cell * plan->n_repeats + block->repeat, trial);
    }
    gr_job_advance(
        run->job, n_served,
        gr_plan_efforts(plan, block->model, plan->repeats[block->repeat].sizes[step]).fit);
    return TRUE;
}

static gboolean tune(Block *block, GError **error)
{
    const GrPlan *plan = block->run->plan;
    const GrModel *model = plan->models[block->model];
    g_auto(Subset) subset = {0};

    if (!draw_subset(block, GR_SAMPLER_UNIFORM, block->first_step, plan->settings, &subset,
                     error) ||
        !gr_model_tune(model, &subset.training, &block->tuning, error))
        return FALSE;
    gr_job_advance(block->run->job, 0,
                   gr_plan_efforts(plan, block->model, subset.training.rows.n).tuning);
    return TRUE;
}

/* Blocks go repeat by repeat and from small subsets to large, so that the curves appear at once
 * and then firm up. */
static gboolean run_block(gsize index, gpointer work, GError **error)
{
    Run *run = work;
    const GrPlan *plan = run->plan;
    const guint tier = index / plan->n_models % plan->n_tuned_steps;
    Block block = {
        .run = run,
        .repeat = index / plan->n_models / plan->n_tuned_steps,
        .model = index % plan->n_models,
        .first_step = plan->tuned_steps[tier],
        .end_step = tier + 1 < plan->n_tuned_steps ? plan->tuned_steps[tier + 1] : plan->n_steps,
    };
    const gsize n_trials = (gsize)(block.end_step - block.first_step) * plan->n_samplers;
    gboolean done = tune(&block, error);

    if (done && block.repeat == 0)
        store(run, run->searches, block.model * plan->n_tuned_steps + tier, block.tuning.search);
    done = done && gr_parallel_for(run->job, n_trials, run_trial, &block, error);
    gr_tuning_clear(&block.tuning);
    return done;
}

static GrRecord *pack_study(gpointer work)
{
    Run *run = work;
    const GrPlan *plan = run->plan;
    const char *samplers[GR_N_SAMPLERS];
    const char *models[GR_MOST_MODELS];
    double rows[GR_MOST_STEPS] = {0};
    g_autofree double *baselines = g_new(double, plan->n_repeats);
    double n_available = 0;
    double n_held_out = 0;
    double n_scored = 0;

    for (guint i = 0; i < plan->n_samplers; i++)
        samplers[i] = gr_sampler_choices[plan->samplers[i]].id;
    for (guint i = 0; i < plan->n_models; i++)
        models[i] = plan->models[i]->choice.id;
    for (guint i = 0; i < plan->n_repeats; i++) {
        const GrRepeat *repeat = &plan->repeats[i];
        baselines[i] = repeat->baseline;
        n_available += repeat->n_available;
        n_held_out += repeat->n_held_out;
        n_scored += repeat->scored.n;
        for (guint step = 0; step < plan->n_steps; step++)
            rows[step] += repeat->sizes[step];
    }
    for (guint step = 0; step < plan->n_steps; step++)
        rows[step] = round(rows[step] / plan->n_repeats);

    const GrStudy study = {
        .facts = plan->problem->facts,
        .samplers = {samplers, plan->n_samplers},
        .models = {models, plan->n_models},
        .ratios = {plan->ratios, plan->n_steps},
        .rows = {rows, plan->n_steps},
        .n_repeats = plan->n_repeats,
        .fewer_repeats = plan->fewer_repeats,
        .n_available = (guint)round(n_available / plan->n_repeats),
        .n_held_out = (guint)round(n_held_out / plan->n_repeats),
        .n_scored = (guint)round(n_scored / plan->n_repeats),
        .least = plan->all_sorted.at[0],
        .greatest = plan->all_sorted.at[plan->all_sorted.n - 1],
        .baselines = {baselines, plan->n_repeats},
        .first_targets = plan->repeats[0].yardstick.targets,
        .trials = gr_records_of(run->trials),
        .tuned_steps = {plan->tuned_steps, plan->n_tuned_steps},
        .searches = gr_records_of(run->searches),
    };
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&run->lock);
    return gr_record_pack(gr_study_fields, &study);
}

static GAsyncQueue *issue_permits(const GrPlan *plan)
{
    const gsize n_values = (gsize)plan->problem->target->n_rows * plan->outline.n_features;
    GAsyncQueue *permits = g_async_queue_new();

    for (gsize i = 0; i < CLAMP(MOST_VALUES_AT_WORK / n_values, 2, MOST_PERMITS); i++)
        g_async_queue_push(permits, permits);
    return permits;
}

GrRecord *gr_study_run(const GrTable *table, const GrRecord *settings, GrJob *job, GError **error)
{
    g_autoptr(GrPlan) plan = gr_plan_new(table, settings, job, error);

    if (!plan)
        return NULL;

    const guint n_cells = plan->n_samplers * plan->n_models * plan->n_steps;
    g_autoptr(GPtrArray) trials = gr_records_new(n_cells * plan->n_repeats);
    g_autoptr(GPtrArray) searches = gr_records_new(plan->n_models * plan->n_tuned_steps);
    g_autoptr(GAsyncQueue) permits = issue_permits(plan);
    Run run = {plan, job, .trials = trials, .searches = searches, .permits = permits};

    g_mutex_init(&run.lock);
    for (guint i = 0; i < plan->n_repeats; i++)
        gr_job_plan(job, n_cells, gr_plan_effort(plan, plan->repeats[i].sizes));

    gr_job_offer_snapshots(job, pack_study, &run);
    const gboolean done =
        gr_parallel_for(job, (gsize)searches->len * plan->n_repeats, run_block, &run, error);
    gr_job_offer_snapshots(job, NULL, NULL);

    GrRecord *result = done ? pack_study(&run) : NULL;
    g_mutex_clear(&run.lock);
    return result;
}
