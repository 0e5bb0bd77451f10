/* What a forecast leaves for its report. Triangles, calibrations and coverages are kept as reals.
 */
#pragma once

#include "analysis/forecast/params.h"

/* One forecaster in the scored period, one step ahead. */
typedef struct {
    GrForecaster forecaster;
    GrReals forecasts; /* a GrTriangle for each scored window */
    GrReals errors;    /* a GrErrors for each vertex, and then for all three */
    GrReals coverage;  /* a GrCoverage */
    double trial_mae;
    GrRecord *details;
} GrTrack;

/* The leader's score with another window. */
typedef struct {
    const char *window; /* as it is typed */
    guint n_windows;
    GrForecaster leader;
    double relative_mae;
} GrRival;

typedef struct {
    GrRecord *readings;

    const char *window; /* as it is typed */
    GrTriangleRule rule;
    GrReals starts, ends, granules; /* by window */
    GrIndices firsts, counts, filled;
    guint n_oldest, n_newest, season;

    GrIndices scored; /* windows */
    guint n_trial;
    GrRecords tracks; /* the leader's first */

    /* What is shown. */
    GrReals coming_starts, coming_ends, coming; /* by step */
    GrReals calibrations, coverages;            /* by step, as far as steps were tested */
    GrReals maes, last_maes;                    /* likewise */
    GrIndices shown;           /* likewise: a bit for each model that is averaged */
    GrReals past_calibrations; /* those that served the scored period */

    GrRecords rivals;
} GrForecastResult;

extern const GrField gr_track_fields[], gr_rival_fields[], gr_forecast_result_fields[];

GrRecord *gr_forecast_compute(const GrTable *table, const GrRecord *settings, GrJob *job,
                              GError **error);

/* For a struct made only of doubles. */
#define GR_REALS_IN(Type) (sizeof(Type) / sizeof(double))
#define GR_AS_REALS(items, n) ((GrReals){(const double *)(items), (n)*GR_REALS_IN(*(items))})
