#include "granule/series/backtest.h"

#include "base/parallel.h"
#include "granule/series/choice.h"
#include "granule/series/suggest.h"

#include <glib/gi18n.h>
#include <math.h>

#define SCORED_SHARE 0.2
#define TRIAL_SHARE 0.3
#define MOST_PERIOD_WINDOWS 1000
#define FITS_A_PERIOD 2

/* Tuned before the trial period, and again before the scored one. */
enum {
    STAGE_SCORED,
    STAGE_TRIAL,
    N_STAGES
};

const GrChoice gr_forecaster_choices[] = {
    {"gc-svm", N_("GC-SVM"),
     N_("Support vector regression of the granules’ low, middle and high.")},
    {"last", N_("Last window"), N_("Repeats the last window: the forecast to beat.")},
    {"seasonal", N_("Last season"), N_("Repeats the window of one season earlier.")},
    {"arima", N_("ARIMA"), N_("The classical statistical model of a series and its past errors.")},
    {"svr", N_("SVR"), N_("Support vector regression of the readings themselves.")},
    {"ann", N_("Neural network"), N_("A small neural network of the readings themselves.")},
    {0},
};

static const struct {
    GrForecastFunc forecast;
    double effort;
} forecasters[GR_FORECASTER_AVERAGE] = {
    {gr_forecast_gc_svm, 3}, {gr_forecast_last, 0}, {gr_forecast_seasonal, 0},
    {gr_forecast_arima, 1},  {gr_forecast_svr, 3},  {gr_forecast_ann, 2},
};

const GrChoice *gr_forecaster_choice(GrForecaster forecaster)
{
    static const GrChoice average = {"average", N_("Average")};
    return forecaster == GR_FORECASTER_AVERAGE ? &average : &gr_forecaster_choices[forecaster];
}

static gboolean is_run(const GrBacktestPlan *plan, GrForecaster forecaster)
{
    return forecaster == GR_FORECASTER_LAST || (plan->models & 1U << forecaster);
}

void gr_backtest_announce(const GrBacktestPlan *plan, guint n_runs, GrJob *job)
{
    guint n_steps = 0;
    double effort = 0;

    for (GrForecaster forecaster = 0; forecaster < GR_FORECASTER_AVERAGE; forecaster++) {
        n_steps += is_run(plan, forecaster);
        effort += is_run(plan, forecaster) * forecasters[forecaster].effort;
    }
    gr_job_plan(job, n_runs * N_STAGES * n_steps, n_runs * N_STAGES * effort);
}

gsize gr_backtest_count_triangles(const GrBacktest *backtest)
{
    return (gsize)backtest->n_origins * backtest->n_steps + backtest->horizon;
}

static void place_origins(GrBacktest *backtest)
{
    const GrWindows *windows = backtest->windows;
    const guint n_scored =
        MIN(ceil(SCORED_SHARE * windows->n_observed - 1e-9), MOST_PERIOD_WINDOWS);

    backtest->n_trial = MIN(round(TRIAL_SHARE * windows->n_observed), MOST_PERIOD_WINDOWS);
    backtest->n_origins = backtest->n_trial + n_scored;
    backtest->origins = g_new(guint, backtest->n_origins + 1);
    backtest->origins[backtest->n_origins] = windows->n;
    for (guint i = backtest->n_origins; i-- > 0;)
        backtest->origins[i] = gr_windows_reach_back(windows, backtest->origins[i + 1], 1);
}

typedef struct {
    GrBacktest *backtest;
    const GrBacktestPlan *plan;
    GrJob *job;
    guint seasons[N_STAGES];
} Run;

static void add_round(GrStage *stage, const GrBacktest *backtest, GrForecaster forecaster,
                      guint first, guint end)
{
    stage->rounds[stage->n_rounds++] = (GrRound){
        {backtest->origins + first, end - first},
        first == backtest->n_origins ? backtest->horizon : backtest->n_steps,
        backtest->paths[forecaster] + (gsize)first * backtest->n_steps,
    };
}

static gboolean run_stage(gsize index, gpointer work, GError **error)
{
    const Run *run = work;
    GrBacktest *backtest = run->backtest;
    const GrForecaster forecaster = index / N_STAGES;
    const gboolean scored = index % N_STAGES == STAGE_SCORED;
    const guint first = scored ? backtest->n_trial : 0;
    const guint n = scored ? backtest->n_origins - first : backtest->n_trial;
    GrStage stage = {backtest->windows, run->seasons[index % N_STAGES], run->plan->settings,
                     gr_seed_derive(run->plan->seed, "stage", index), run->job};
    g_autoptr(GrRecord) details = NULL;

    if (!backtest->paths[forecaster])
        return TRUE;
    for (guint fit = 0; fit < FITS_A_PERIOD; fit++)
        add_round(&stage, backtest, forecaster, first + n * fit / FITS_A_PERIOD,
                  first + n * (fit + 1) / FITS_A_PERIOD);
    if (scored)
        add_round(&stage, backtest, forecaster, backtest->n_origins, backtest->n_origins + 1);
    if (!forecasters[forecaster].forecast(&stage, &details, error))
        return FALSE;

    for (const GrRound *round = stage.rounds; round < stage.rounds + stage.n_rounds; round++)
        for (gsize i = 0; i < round->origins.n * round->n_steps; i++)
            round->paths[i] = gr_triangle_ordered(round->paths[i]);
    if (scored)
        backtest->details[forecaster] = g_steal_pointer(&details);
    gr_job_advance(run->job, 1, forecasters[forecaster].effort);
    return TRUE;
}

static guint find_season(const GrBacktest *backtest, guint chosen, guint first_origin)
{
    if (chosen > 0)
        return chosen > 1 ? chosen : 0;
    return gr_suggest_season(backtest->windows, backtest->origins[first_origin]);
}

GrBacktest *gr_backtest_run(const GrWindows *windows, const GrBacktestPlan *plan, GrJob *job,
                            GError **error)
{
    g_autoptr(GrBacktest) backtest = g_new0(GrBacktest, 1);
    Run run = {backtest, plan, job};

    g_assert(windows->n_observed >= GR_LEAST_WINDOWS && plan->models != 0);
    *backtest = (GrBacktest){windows, .n_steps = MIN(plan->horizon, GR_MOST_TESTED_STEPS),
                             .horizon = plan->horizon};
    place_origins(backtest);
    run.seasons[STAGE_TRIAL] = find_season(backtest, plan->season, 0);
    run.seasons[STAGE_SCORED] = find_season(backtest, plan->season, backtest->n_trial);
    backtest->season = run.seasons[STAGE_SCORED];
    for (GrForecaster forecaster = 0; forecaster < GR_FORECASTER_AVERAGE; forecaster++)
        if (is_run(plan, forecaster))
            backtest->paths[forecaster] = g_new(GrTriangle, gr_backtest_count_triangles(backtest));

    if (!gr_parallel_for(job, (gsize)GR_FORECASTER_AVERAGE * N_STAGES, run_stage, &run, error))
        return NULL;
    gr_backtest_choose(backtest, plan->models);
    return g_steal_pointer(&backtest);
}

void gr_backtest_free(GrBacktest *backtest)
{
    for (GrForecaster forecaster = 0; forecaster < GR_N_FORECASTERS; forecaster++) {
        g_free(backtest->paths[forecaster]);
        g_clear_pointer(&backtest->details[forecaster], gr_record_unref);
    }
    g_free(backtest->paths[GR_FORECASTER_SHOWN]);
    g_free(backtest->origins);
    g_free(backtest);
}

gboolean gr_backtest_can_check(const GrBacktest *backtest, guint index, guint step, guint end)
{
    const guint target = backtest->origins[index] + step;
    return target < end && !backtest->windows->at[target].filled;
}

GrErrors gr_backtest_errors(const GrBacktest *backtest, GrForecaster forecaster, guint step,
                            GrVertex vertex, guint first, guint end)
{
    GrErrors sums = {0};
    double n = 0;

    for (guint i = first; i < end; i++) {
        if (!gr_backtest_can_check(backtest, i, step, backtest->origins[end]))
            continue;

        const GrTriangle truth = backtest->windows->granules[backtest->origins[i] + step];
        const GrTriangle forecast = gr_backtest_path(backtest, forecaster, i)[step];
        for (GrVertex v = 0; v < GR_N_VERTICES; v++) {
            const double miss = fabs(forecast.vertices[v] - truth.vertices[v]);
            if (vertex != v && vertex != GR_N_VERTICES)
                continue;
            sums.mae += miss;
            sums.rmse += miss * miss;
            sums.mape += truth.vertices[v] != 0 ? miss / fabs(truth.vertices[v]) : NAN;
            n++;
        }
    }
    return (GrErrors){sums.mae / n, sqrt(sums.rmse / n), sums.mape / n};
}
