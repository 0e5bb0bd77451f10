/* Forecasting by rolling origin. The newest fifth of the observed windows is the scored period. The
 * trial period before it chooses the forecast to show first, and starts the ranges' calibration. */
#pragma once

#include "granule/series/forecaster.h"

#define GR_MOST_TESTED_STEPS 400

typedef enum {
    GR_FORECASTER_GC_SVM,
    GR_FORECASTER_LAST,
    GR_FORECASTER_SEASONAL,
    GR_FORECASTER_ARIMA,
    GR_FORECASTER_SVR,
    GR_FORECASTER_ANN,
    GR_FORECASTER_AVERAGE, /* of the best few in the trial period */
    GR_N_FORECASTERS,
    GR_FORECASTER_SHOWN = GR_N_FORECASTERS, /* at each step ahead, whichever did best there */
} GrForecaster;

/* Those before the average, as a parameter's choices. */
extern const GrChoice gr_forecaster_choices[];
const GrChoice *gr_forecaster_choice(GrForecaster forecaster);

typedef struct {
    guint models;  /* a bit for each; `last` is run in any case, as the yardstick */
    guint horizon; /* one or more */
    guint season;  /* 0 finds it, and 1 is none */
    const GrRecord *settings;
    GrSeed seed;
} GrBacktestPlan;

typedef struct {
    const GrWindows *windows;
    guint *origins; /* the observed windows of both periods */
    guint n_origins, n_trial;
    guint n_steps, horizon; /* forecast from each origin, and from the end */
    guint season;           /* 0 for none */

    GrTriangle *paths[GR_FORECASTER_SHOWN + 1]; /* NULL for one that was not run */
    GrRecord *details[GR_N_FORECASTERS];
    GrForecaster leader;               /* one step ahead */
    guint shown[GR_MOST_TESTED_STEPS]; /* by step, a bit for each model that is averaged there */
} GrBacktest;

/* For granulated windows, GR_LEAST_WINDOWS or more of them observed. */
GrBacktest *gr_backtest_run(const GrWindows *windows, const GrBacktestPlan *plan, GrJob *job,
                            GError **error);
void gr_backtest_free(GrBacktest *backtest);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GrBacktest, gr_backtest_free)

/* Announces the steps of so many runs to the job. */
void gr_backtest_announce(const GrBacktestPlan *plan, guint n_runs, GrJob *job);

/* In each of the paths. */
gsize gr_backtest_count_triangles(const GrBacktest *backtest);

/* From the index-th origin, or with n_origins from the end of the series. */
static inline const GrTriangle *gr_backtest_path(const GrBacktest *backtest,
                                                 GrForecaster forecaster, guint index)
{
    return backtest->paths[forecaster] + (gsize)index * backtest->n_steps;
}

/* Whether the window so many steps (from 0) after an origin was observed, and is before `end`. */
gboolean gr_backtest_can_check(const GrBacktest *backtest, guint index, guint step, guint end);

typedef struct {
    double mae, rmse;
    double mape; /* a share; NAN when a true value is zero */
} GrErrors;

/* Over the origins first … end − 1, as far as they could be checked before the next: of one vertex,
 * or of all three for GR_N_VERTICES. */
GrErrors gr_backtest_errors(const GrBacktest *backtest, GrForecaster forecaster, guint step,
                            GrVertex vertex, guint first, guint end);
