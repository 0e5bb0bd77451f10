#include "granule/series/choice.h"

#include <math.h>

#define MOST_AVERAGED 3

/* Further ahead, the choice changes only on so many checked windows and for so large a gain. */
#define LEAST_WINDOWS_TO_CHANGE 20
#define LEAST_GAIN_TO_CHANGE 0.05

/* The steps first … end − 1 in the trial period. A mix is a bit for each model that it averages. */
typedef struct {
    const GrBacktest *backtest;
    guint first, end;
} Trial;

static GrTriangle mix_at(const GrBacktest *backtest, guint mix, gsize index)
{
    GrTriangle mean = {0};

    for (GrForecaster model = 0; model < GR_FORECASTER_AVERAGE; model++)
        for (GrVertex vertex = 0; (mix & 1U << model) && vertex < GR_N_VERTICES; vertex++)
            mean.vertices[vertex] +=
                backtest->paths[model][index].vertices[vertex] / __builtin_popcount(mix);
    return mean;
}

static gboolean is_checked(Trial trial, guint origin, guint step)
{
    return gr_backtest_can_check(trial.backtest, origin, step,
                                 trial.backtest->origins[trial.backtest->n_trial]);
}

static double total_error(Trial trial, guint mix)
{
    const GrBacktest *backtest = trial.backtest;
    double total = 0;

    for (guint i = 0; i < backtest->n_trial; i++) {
        for (guint step = trial.first; step < trial.end; step++) {
            if (!is_checked(trial, i, step))
                continue;

            const GrTriangle truth = backtest->windows->granules[backtest->origins[i] + step];
            const GrTriangle forecast = mix_at(backtest, mix, (gsize)i * backtest->n_steps + step);
            for (GrVertex vertex = 0; vertex < GR_N_VERTICES; vertex++)
                total += fabs(forecast.vertices[vertex] - truth.vertices[vertex]);
        }
    }
    return total;
}

/* The first of equals wins, and anything beats the empty mix. */
static guint better(Trial trial, guint mix, guint other)
{
    return other && (!mix || total_error(trial, other) < total_error(trial, mix)) ? other : mix;
}

static guint best_model(Trial trial, guint models)
{
    guint best = 0;

    for (GrForecaster model = 0; model < GR_FORECASTER_AVERAGE; model++)
        best = better(trial, best, models & 1U << model);
    return best;
}

/* Of the best two or of the best three; 0 for one model. */
static guint best_average(Trial trial, guint models)
{
    guint best = 0;

    for (guint mix = best_model(trial, models), n = 1; n < MOST_AVERAGED && mix != models; n++) {
        mix |= best_model(trial, models & ~mix);
        best = better(trial, best, mix);
    }
    return best;
}

static guint reconsider(Trial trial, guint models, guint mix)
{
    guint n_checked = 0;

    for (guint i = 0; i < trial.backtest->n_trial; i++)
        n_checked += is_checked(trial, i, trial.first);
    if (n_checked < LEAST_WINDOWS_TO_CHANGE)
        return mix;

    const guint best = better(trial, best_model(trial, models), best_average(trial, models));
    return total_error(trial, best) < (1 - LEAST_GAIN_TO_CHANGE) * total_error(trial, mix) ? best
                                                                                           : mix;
}

/* With the last of the mixes for all later steps. */
static GrTriangle *mix_paths(const GrBacktest *backtest, const guint *mixes, guint n_mixes)
{
    const gsize n = gr_backtest_count_triangles(backtest);
    const gsize last_path = n - backtest->horizon;
    GrTriangle *paths = g_new(GrTriangle, n);

    for (gsize i = 0; i < n; i++) {
        const gsize step = i < last_path ? i % backtest->n_steps : i - last_path;
        paths[i] = mix_at(backtest, mixes[MIN(step, n_mixes - 1)], i);
    }
    return paths;
}

void gr_backtest_choose(GrBacktest *backtest, guint models)
{
    /* Without a season, `seasonal` is only `last` again. */
    if (backtest->season == 0 && models != 1U << GR_FORECASTER_SEASONAL)
        models &= ~(1U << GR_FORECASTER_SEASONAL);

    const Trial first_step = {backtest, 0, 1};
    const guint average = best_average(first_step, models);
    guint mix = better(first_step, best_model(first_step, models), average);

    backtest->leader =
        mix == average ? GR_FORECASTER_AVERAGE : (GrForecaster)g_bit_nth_lsf(mix, -1);
    if (average)
        backtest->paths[GR_FORECASTER_AVERAGE] = mix_paths(backtest, &average, 1);

    /* What suits the next window may not suit the next year. The stretches double in length, so
     * that the forecast does not flit between models. */
    backtest->shown[0] = mix;
    for (guint step = 1; step < backtest->n_steps; step++) {
        if ((step & (step - 1)) == 0)
            mix =
                reconsider((Trial){backtest, step, MIN(2 * step, backtest->n_steps)}, models, mix);
        backtest->shown[step] = mix;
    }
    backtest->paths[GR_FORECASTER_SHOWN] = mix_paths(backtest, backtest->shown, backtest->n_steps);
}
