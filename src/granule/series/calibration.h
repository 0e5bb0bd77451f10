/* From a forecast triangle to a range that holds a share of the readings: each foot is moved until
 * half of the allowed misses lay beyond it, among the readings of earlier forecasts. */
#pragma once

#include "granule/justifiable.h"
#include "granule/series/backtest.h"

/* Levels are rounded up to the next half percent, so that any of them is a look-up. */
#define GR_MOST_LEVEL 0.99
#define GR_N_LEVELS 198
#define GR_N_PERCENTILES 99

/* The scored period is calibrated anew so many times, each from all that came before. */
#define GR_N_CALIBRATIONS 8

typedef enum {
    GR_SIDE_BELOW,
    GR_SIDE_ABOVE,
    GR_N_SIDES
} GrSide;

/* For one step ahead. All doubles, so that arrays of them are reals; NAN where too little is known.
 */
typedef struct {
    double floor; /* 0 while no reading was negative: feet below it say nothing, and start there */
    double margins[GR_N_SIDES][GR_N_LEVELS];       /* outward from the foot */
    double extremes[GR_N_SIDES][GR_N_PERCENTILES]; /* how far past it a window's farthest went */
} GrCalibration;

typedef struct {
    double by_level[GR_N_LEVELS];
} GrCoverage;

/* For a level above 0. */
guint gr_level_index(double level);

/* The first n_steps, from the forecasts that could be checked before the index-th origin. A margin
 * is never less than that of the step before. */
gboolean gr_calibrate(const GrBacktest *backtest, GrForecaster forecaster, guint index,
                      guint n_steps, GrCalibration *steps, const GrJob *job, GError **error);

/* Always holds the middle; both bounds are NAN when the level cannot be calibrated. */
GrInterval gr_calibrated_range(const GrCalibration *calibration, GrTriangle forecast, guint level);

/* The chance that some reading of the window lies beyond the limit, or NAN. */
double gr_crossing_chance(const GrCalibration *calibration, GrTriangle forecast, GrSide side,
                          double limit);

/* Which calibration serves the index-th of the scored windows. */
static inline guint gr_calibration_serving(guint index, guint n_scored)
{
    return (guint64)index * GR_N_CALIBRATIONS / n_scored;
}

/* The share of the scored period's readings that the ranges held, for the first n_steps. Unless it
 * is NULL, `used` gets the GR_N_CALIBRATIONS of the first step. */
gboolean gr_calibration_score(const GrBacktest *backtest, GrForecaster forecaster, guint n_steps,
                              GrCoverage *steps, GrCalibration *used, const GrJob *job,
                              GError **error);
