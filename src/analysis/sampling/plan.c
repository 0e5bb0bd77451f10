#include "analysis/sampling/plan.h"

#include "base/error.h"
#include "base/parallel.h"
#include "numeric/sort.h"
#include "table/prepare/thin.h"

#include <glib/gi18n.h>
#include <math.h>

#define HELD_OUT_SHARE 0.1
#define LEAST_ROWS 40 /* so that each half of the held-out rows has two */
#define USUAL_REPEATS 5
#define MOST_SCORED_ROWS 10000 /* pins a coverage to half a point */
#define VALUES_FOR_SCORING 8000000
#define LAST_TUNED_RATIO 0.7
#define MOST_STRATA_BY_VALUE 20

/* Estimated seconds on one core. It is not divided by the cores at hand, or the result would
 * depend on the machine. */
#define BUDGET 160
#define LEAST_BUDGETED_ROWS 2000

typedef struct {
    GrPlan *plan;
    GrStudySettings chosen;
    GrCentre centre;
    guint seed;
    const GrColumn *strata;
} Planning;

static guint step_near(const GrPlan *plan, double ratio)
{
    guint step = 0;

    while (step + 1 < plan->n_steps &&
           fabs(plan->ratios[step + 1] - ratio) < fabs(plan->ratios[step] - ratio))
        step++;
    return step;
}

static void list_cells(GrPlan *plan, const GrStudySettings *chosen)
{
    for (GrSampler sampler = 0; sampler < GR_N_SAMPLERS; sampler++)
        if (chosen->samplers & 1U << sampler)
            plan->samplers[plan->n_samplers++] = sampler;
    for (guint i = 0; gr_models[i]; i++)
        if (chosen->models & 1U << i)
            plan->models[plan->n_models++] = gr_models[i];

    plan->n_steps = (guint)ceil(100 / chosen->step - 0.05);
    for (guint step = 0; step < plan->n_steps; step++)
        plan->ratios[step] = step + 1 < plan->n_steps ? (step + 1) * chosen->step / 100 : 1;

    const double tuned[] = {plan->ratios[0], sqrt(plan->ratios[0] * LAST_TUNED_RATIO),
                            LAST_TUNED_RATIO};
    for (guint i = 0; i < GR_MOST_TUNED_STEPS; i++) {
        const guint step = step_near(plan, tuned[i]);
        if (i == 0 || step > plan->tuned_steps[plan->n_tuned_steps - 1])
            plan->tuned_steps[plan->n_tuned_steps++] = step;
    }
}

static void size_steps(const GrPlan *plan, gsize n_rows, guint *sizes)
{
    for (guint step = 0; step < plan->n_steps; step++)
        sizes[step] = (guint)fmax(1, round(plan->ratios[step] * (double)n_rows));
}

GrEfforts gr_plan_efforts(const GrPlan *plan, guint model, gsize n_rows)
{
    return gr_model_efforts(plan->models[model], plan->settings, &plan->outline, n_rows);
}

double gr_plan_effort(const GrPlan *plan, const guint *sizes)
{
    double effort = 0;

    for (guint model = 0; model < plan->n_models; model++) {
        for (guint step = 0; step < plan->n_steps; step++)
            effort += gr_plan_fits_at(plan, step) * gr_plan_efforts(plan, model, sizes[step]).fit;
        for (guint i = 0; i < plan->n_tuned_steps; i++)
            effort += gr_plan_efforts(plan, model, sizes[plan->tuned_steps[i]]).tuning;
    }
    return effort;
}

static double effort_on(const GrPlan *plan, gsize n_rows)
{
    guint sizes[GR_MOST_STEPS] = {0};

    size_steps(plan, n_rows, sizes);
    return gr_plan_effort(plan, sizes);
}

static gsize rows_within(const GrPlan *plan, gsize n_values)
{
    return MAX(n_values / plan->outline.n_features, LEAST_BUDGETED_ROWS);
}

/* Gives up repeats first, and then rows, of whatever the user left open. */
static void fit_budget(GrPlan *plan, GrStudySettings *chosen)
{
    gsize n_rows =
        MIN(plan->problem->rows.n,
            chosen->most_rows ? chosen->most_rows : rows_within(plan, GR_MOST_HELD_VALUES));

    plan->n_repeats = chosen->repeats
                          ? chosen->repeats
                          : (guint)fmin(fmax(BUDGET / effort_on(plan, n_rows), 1), USUAL_REPEATS);
    plan->fewer_repeats = !chosen->repeats && plan->n_repeats < USUAL_REPEATS;

    while (!chosen->most_rows && n_rows > LEAST_BUDGETED_ROWS && effort_on(plan, n_rows) > BUDGET)
        n_rows = (gsize)((double)n_rows * 0.8 / 100) * 100;
    chosen->most_rows = n_rows;
}

static GrIndices at_most(GrIndices rows, gsize most, GrSeed seed)
{
    return (GrIndices){gr_rows_sample(rows, MIN(rows.n, most), seed), MIN(rows.n, most)};
}

static void make_yardstick(const Planning *planning, GrRepeat *repeat, GrIndices held_out)
{
    const GrProblem *problem = planning->plan->problem;
    const GrReals all = planning->plan->all_sorted;
    const GrIndices scored =
        at_most(held_out, MOST_SCORED_ROWS, gr_seed_derive(repeat->seed, "scored", 0));
    g_autoptr(GrFolds) halves =
        gr_split_hold_out(&problem->split, scored, 0.5, gr_seed_derive(repeat->seed, "halves", 0));

    repeat->scored = (GrIndices){gr_rows_join(halves->at[0].train, halves->at[0].test), scored.n};
    g_free((guint *)scored.at);

    g_autofree double *known = gr_gather(problem->target->values, repeat->pool);
    double *sorted = gr_gather(problem->target->values, repeat->scored);
    gr_sort(sorted, scored.n);
    repeat->yardstick = (GrYardstick){
        .all_sorted = all,
        .targets = {gr_gather(problem->target->values, repeat->scored), scored.n},
        .sorted = {sorted, scored.n},
        .n_first_half = halves->at[0].train.n,
        .match_distance = planning->chosen.match_tolerance / 100 * (all.at[all.n - 1] - all.at[0]),
        .guess = gr_column_summarise(known, repeat->pool.n).mean,
        .centre = planning->centre,
    };
}

static double baseline_error(const GrYardstick *yardstick)
{
    const GrReals targets = yardstick->targets;
    g_autofree double *residuals = g_new(double, targets.n);

    for (gsize i = 0; i < targets.n; i++)
        residuals[i] = targets.at[i] - yardstick->guess;
    return gr_root_mean_square((GrReals){residuals, targets.n});
}

static void make_ladders(const Planning *planning, GrRepeat *repeat)
{
    const GrPlan *plan = planning->plan;
    const GrColumn *by = planning->strata;
    g_autofree guint *origins = gr_rows_gather(plan->problem->origins, repeat->pool);
    g_autofree guint *strata = by ? gr_strata_new(by->values, (GrIndices){origins, repeat->pool.n},
                                                  MAX(by->n_levels + 1, MOST_STRATA_BY_VALUE))
                                  : gr_strata_new(plan->problem->target->values, repeat->pool, 0);

    size_steps(plan, repeat->pool.n, repeat->sizes);
    for (GrSampler sampler = 0; sampler < GR_N_SAMPLERS; sampler++)
        if (sampler == GR_SAMPLER_UNIFORM || planning->chosen.samplers & 1U << sampler)
            repeat->ladders[sampler] = gr_ladder_new(
                sampler, repeat->pool, strata, (GrIndices){repeat->sizes, plan->n_steps},
                gr_seed_derive(repeat->seed, gr_sampler_choices[sampler].id, 0));
}

static gboolean plan_repeat(gsize index, gpointer work, GError **error)
{
    const Planning *planning = work;
    const GrProblem *problem = planning->plan->problem;
    GrRepeat *repeat = &planning->plan->repeats[index];
    g_autoptr(GrFolds) folds = NULL;

    repeat->seed = gr_seed_derive(planning->seed, "repeat", index);
    if (problem->test_rows.n == 0)
        folds = gr_split_hold_out(&problem->split, problem->rows, HELD_OUT_SHARE, repeat->seed);

    const GrFold fold = folds ? folds->at[0] : (GrFold){problem->rows, problem->test_rows};
    if (fold.test.n < 2)
        return gr_fail(
            error, GR_ERROR_DATA,
            _("Only one row is left to test on. Add rows, or hold them out in another way."));

    repeat->n_available = fold.train.n + (planning->plan->all_sorted.n - problem->rows.n);
    repeat->n_held_out = fold.test.n;
    repeat->pool =
        at_most(fold.train, planning->chosen.most_rows, gr_seed_derive(repeat->seed, "pool", 0));
    make_yardstick(planning, repeat, fold.test);
    make_ladders(planning, repeat);
    repeat->baseline = baseline_error(&repeat->yardstick);
    return TRUE;
}

static void survey_problem(GrPlan *plan)
{
    const GrProblem *problem = plan->problem;
    double *sorted = gr_gather(problem->target->values, problem->rows);

    gr_sort(sorted, problem->rows.n);
    plan->all_sorted = (GrReals){sorted, problem->rows.n};
    plan->outline =
        (GrDataset){.n_features = gr_encoder_width(problem->inputs), .previous = problem->previous};
}

/* Every fit encodes all of the problem's rows, so it keeps only enough to draw the pools from and
 * to score on. */
static gboolean thin_problem(const Planning *planning, const GrJob *job, GError **error)
{
    GrPlan *plan = planning->plan;
    const gsize for_a_pool = (gsize)ceil(planning->chosen.most_rows / (1 - HELD_OUT_SHARE));
    const gsize for_all_pools =
        MIN(for_a_pool * plan->n_repeats, rows_within(plan, GR_MOST_HELD_VALUES));
    const gsize for_scoring =
        MIN((gsize)(MOST_SCORED_ROWS / HELD_OUT_SHARE), rows_within(plan, VALUES_FOR_SCORING));

    if (!gr_problem_thin(plan->problem, MAX(MAX(for_a_pool, for_all_pools), for_scoring),
                         gr_seed_derive(planning->seed, "held rows", 0), job, error))
        return FALSE;
    plan->outline.previous = plan->problem->previous;
    return gr_problem_share_features(plan->problem, job, error);
}

GrPlan *gr_plan_new(const GrTable *table, const GrRecord *settings, const GrJob *job,
                    GError **error)
{
    g_autoptr(GrPlan) plan = g_new0(GrPlan, 1);
    Planning planning = {plan, gr_study_settings(settings)};
    GrGranuleSettings granule;

    gr_settings_read(settings, &gr_granule_params, &granule);
    gr_settings_read(settings, &gr_seed_params, &planning.seed);
    planning.centre = granule.centre;
    plan->settings = settings;

    if ((planning.chosen.strata &&
         !(planning.strata = gr_table_find(table, planning.chosen.strata, error))) ||
        !(plan->problem = gr_problem_new(table, settings, LEAST_ROWS, job, error)))
        return NULL;

    survey_problem(plan);
    list_cells(plan, &planning.chosen);
    fit_budget(plan, &planning.chosen);
    plan->repeats = g_new0(GrRepeat, plan->n_repeats);
    return thin_problem(&planning, job, error) &&
                   gr_parallel_for(job, plan->n_repeats, plan_repeat, &planning, error)
               ? g_steal_pointer(&plan)
               : NULL;
}

void gr_plan_free(GrPlan *plan)
{
    for (guint i = 0; i < plan->n_repeats; i++) {
        GrRepeat *repeat = &plan->repeats[i];
        g_free((guint *)repeat->pool.at);
        g_free((guint *)repeat->scored.at);
        g_free((double *)repeat->yardstick.targets.at);
        g_free((double *)repeat->yardstick.sorted.at);
        for (GrSampler sampler = 0; sampler < GR_N_SAMPLERS; sampler++)
            g_clear_pointer(&repeat->ladders[sampler], gr_ladder_free);
    }
    g_free(plan->repeats);
    g_free((double *)plan->all_sorted.at);
    g_clear_pointer(&plan->problem, gr_problem_free);
    g_free(plan);
}
