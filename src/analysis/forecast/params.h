/* The Forecast page's own settings. */
#pragma once

#include "granule/series/calibration.h"

typedef struct {
    GrReadingChoices readings;
    const char *window;
    guint horizon, models, season;
    GrTriangleRule rule;
    GrFill fill;
    gboolean compare;

    double level;
    double limits[GR_N_SIDES];   /* to watch for */
    double possible[GR_N_SIDES]; /* that no reading can pass */
    guint shown_window;          /* from 1 */
} GrForecastSettings;

extern const GrParamGroup gr_forecast_params;
