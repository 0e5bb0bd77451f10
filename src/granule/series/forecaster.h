/* One interface for every way of forecasting granules. */
#pragma once

#include "granule/series/windows.h"
#include "model/model.h"

/* No fit looks further back than so many observed windows. */
#define GR_MOST_LEARNT_WINDOWS 1500

/* Forecasts by a model that was fitted once, on the windows before the first origin. An origin is
 * the first window forecast: only those before it are known. */
typedef struct {
    GrIndices origins; /* one or more, rising, from 2 */
    guint n_steps;
    GrTriangle *paths; /* to be filled: n_steps for each origin */
} GrRound;

/* Rounds that share one tuning, made on the windows before the first round. */
typedef struct {
    const GrWindows *windows;
    guint season; /* 0 for none */
    const GrRecord *settings;
    GrSeed seed;
    const GrJob *job;
    guint n_rounds;
    GrRound rounds[4];
} GrStage;

/* Fills every path. `details` may be set to a record of what was chosen. */
typedef gboolean (*GrForecastFunc)(const GrStage *stage, GrRecord **details, GError **error);

gboolean gr_forecast_gc_svm(const GrStage *stage, GrRecord **details, GError **error);
gboolean gr_forecast_last(const GrStage *stage, GrRecord **details, GError **error);
gboolean gr_forecast_seasonal(const GrStage *stage, GrRecord **details, GError **error);
gboolean gr_forecast_arima(const GrStage *stage, GrRecord **details, GError **error);
gboolean gr_forecast_svr(const GrStage *stage, GrRecord **details, GError **error);
gboolean gr_forecast_ann(const GrStage *stage, GrRecord **details, GError **error);

extern const GrParamGroup gr_gc_svm_params, gr_arima_params, gr_reading_lags_params;

/* The details of gc-svm. */
typedef struct {
    guint lags; /* 0 when its input is the window's number */
    double c, gamma;
    GrRecords searches; /* one packed GrSearch, or none when nothing was tuned */
} GrGcSvmDetails;

/* The details of arima are `vertices`: a record of these for each, from its last fit. */
typedef struct {
    guint d;
    GrReals ar, ma;
    double mean, aic, statistic, critical;
} GrArimaDetails;

extern const GrField gr_gc_svm_fields[], gr_arima_fields[];
