#include "granule/series/calibration.h"

#include "base/parallel.h"
#include "numeric/sort.h"

#include <math.h>

#define LEVELS_IN_ONE 200
#define MOST_WINDOWS 1000
#define MOST_READINGS 10000
#define LEAST_WINDOWS_FOR_CHANCES 9
#define GOLDEN_SHARE 0.6180339887498949

guint gr_level_index(double level)
{
    return CLAMP(ceil(level * LEVELS_IN_ONE - 1e-9), 1, GR_N_LEVELS) - 1;
}

static GrTriangle raised(GrTriangle forecast, const GrCalibration *calibration)
{
    for (GrVertex vertex = 0; vertex < GR_N_VERTICES; vertex++)
        forecast.vertices[vertex] = MAX(forecast.vertices[vertex], calibration->floor);
    return forecast;
}

static double beyond(GrTriangle forecast, GrSide side, double value)
{
    return side == GR_SIDE_BELOW ? forecast.low - value : value - forecast.high;
}

/* Forecasts, and the readings that then came. */
typedef struct {
    GrTriangle forecasts[MOST_WINDOWS];
    GrReals readings[MOST_WINDOWS];
    guint n;
    gsize n_readings;
} Past;

/* Every reading, or an even sample that favours no rank within its window. */
static gsize sample_excesses(const Past *past, GrSide side, double *excesses)
{
    const gsize n = MIN(past->n_readings, MOST_READINGS);
    const double stride = (double)past->n_readings / n;

    for (gsize i = 0, window = 0, before = 0; i < n; i++) {
        const double offset = i * GOLDEN_SHARE - floor(i * GOLDEN_SHARE);
        const gsize position = MIN((gsize)((i + offset) * stride), past->n_readings - 1);

        for (; position >= before + past->readings[window].n; window++)
            before += past->readings[window].n;
        excesses[i] =
            beyond(past->forecasts[window], side, past->readings[window].at[position - before]);
    }
    gr_sort(excesses, n);
    return n;
}

/* The conformal rank. As the readings of a window miss together, there must also be windows enough
 * for the level. */
static void find_margins(const Past *past, GrSide side, double *margins)
{
    g_autofree double *excesses = g_new(double, MOST_READINGS);
    const gsize n = sample_excesses(past, side, excesses);

    for (gsize i = 0; i < GR_N_LEVELS; i++) {
        const gsize rank = ceil((n + 1.0) * (LEVELS_IN_ONE + i + 1) / (2 * LEVELS_IN_ONE));
        const gboolean enough = rank <= n && past->n * (LEVELS_IN_ONE - i - 1) >= i + 1;
        margins[i] = enough ? excesses[rank - 1] : NAN;
    }
}

static void find_extremes(const Past *past, GrSide side, double *percentiles)
{
    double extremes[MOST_WINDOWS];

    for (guint i = 0; i < past->n; i++)
        extremes[i] =
            beyond(past->forecasts[i], side,
                   past->readings[i].at[side == GR_SIDE_BELOW ? 0 : past->readings[i].n - 1]);
    gr_sort(extremes, past->n);
    for (guint i = 0; i < GR_N_PERCENTILES; i++)
        percentiles[i] = past->n >= LEAST_WINDOWS_FOR_CHANCES
                             ? extremes[(2 * i + 1) * past->n / (2 * GR_N_PERCENTILES)]
                             : NAN;
}

static void calibrate_step(const GrBacktest *backtest, GrForecaster forecaster, guint index,
                           guint step, GrCalibration *calibration)
{
    g_autofree Past *past = g_new0(Past, 1);
    const GrWindows *windows = backtest->windows;
    const GrPeriod *known = &windows->at[backtest->origins[index] - 1];

    calibration->floor =
        known->first + known->count <= windows->readings->first_negative ? 0 : -INFINITY;
    for (guint i = index; i-- > 0 && past->n < MOST_WINDOWS;) {
        if (!gr_backtest_can_check(backtest, i, step, backtest->origins[index]))
            continue;
        past->forecasts[past->n] =
            raised(gr_backtest_path(backtest, forecaster, i)[step], calibration);
        past->readings[past->n] = gr_windows_sorted(windows, backtest->origins[i] + step);
        past->n_readings += past->readings[past->n++].n;
    }
    for (GrSide side = 0; side < GR_N_SIDES; side++) {
        find_margins(past, side, calibration->margins[side]);
        find_extremes(past, side, calibration->extremes[side]);
    }
}

/* Later is never surer: a smaller margin is luck. */
static void keep_widening(const GrCalibration *before, GrCalibration *calibration)
{
    for (GrSide side = 0; side < GR_N_SIDES; side++)
        for (guint i = 0; i < GR_N_LEVELS; i++)
            if (before->margins[side][i] > calibration->margins[side][i] ||
                isnan(before->margins[side][i]))
                calibration->margins[side][i] = before->margins[side][i];
}

gboolean gr_calibrate(const GrBacktest *backtest, GrForecaster forecaster, guint index,
                      guint n_steps, GrCalibration *steps, const GrJob *job, GError **error)
{
    for (guint step = 0; step < n_steps; step++) {
        if (!gr_job_check(job, error))
            return FALSE;
        calibrate_step(backtest, forecaster, index, step, &steps[step]);
        if (step > 0)
            keep_widening(&steps[step - 1], &steps[step]);
    }
    return TRUE;
}

GrInterval gr_calibrated_range(const GrCalibration *calibration, GrTriangle forecast, guint level)
{
    forecast = raised(forecast, calibration);

    const double lower = forecast.low - calibration->margins[GR_SIDE_BELOW][level];
    const double upper = forecast.high + calibration->margins[GR_SIDE_ABOVE][level];

    if (isnan(lower) || isnan(upper))
        return (GrInterval){NAN, NAN};
    return (GrInterval){MIN(lower, forecast.mid), MAX(upper, forecast.mid)};
}

double gr_crossing_chance(const GrCalibration *calibration, GrTriangle forecast, GrSide side,
                          double limit)
{
    const GrReals extremes = {calibration->extremes[side], GR_N_PERCENTILES};

    if (isnan(extremes.at[0]) || isnan(limit))
        return NAN;

    /* The past never makes a thing certain. */
    const gsize n_within =
        gr_sorted_count_up_to(extremes, beyond(raised(forecast, calibration), side, limit));
    return (GR_N_PERCENTILES - n_within + 0.5) / (GR_N_PERCENTILES + 1);
}

typedef struct {
    double held[GR_N_LEVELS], all[GR_N_LEVELS];
} Tally;

typedef struct {
    const GrBacktest *backtest;
    GrForecaster forecaster;
    guint n_steps;
    const GrJob *job;
    Tally *tallies; /* n_steps for each calibration */
    GrCalibration *used;
} Scoring;

static void tally_window(Tally *tally, const GrCalibration *calibration, GrTriangle forecast,
                         GrReals readings)
{
    /* A bound that was calibrated to a reading may miss it by rounding. */
    const double slack = 1e-12 * (fabs(forecast.low) + fabs(forecast.high));

    for (guint level = 0; level < GR_N_LEVELS; level++) {
        const GrInterval range = gr_calibrated_range(calibration, forecast, level);
        if (isnan(range.lower))
            break;
        tally->all[level] += readings.n;
        tally->held[level] += gr_sorted_count_up_to(readings, range.upper + slack) -
                              gr_sorted_count_below(readings, range.lower - slack);
    }
}

static gboolean score_block(gsize block, gpointer work, GError **error)
{
    const Scoring *scoring = work;
    const GrBacktest *backtest = scoring->backtest;
    const guint n_scored = backtest->n_origins - backtest->n_trial;
    const guint first = backtest->n_trial + ceil((double)block * n_scored / GR_N_CALIBRATIONS);
    const guint end = backtest->n_trial + ceil((block + 1.0) * n_scored / GR_N_CALIBRATIONS);
    g_autofree GrCalibration *steps = g_new(GrCalibration, scoring->n_steps);

    if (!gr_calibrate(backtest, scoring->forecaster, first, scoring->n_steps, steps, scoring->job,
                      error))
        return FALSE;
    if (scoring->used)
        scoring->used[block] = steps[0];
    for (guint i = first; i < end; i++) {
        if (!gr_job_check(scoring->job, error))
            return FALSE;
        for (guint step = 0; step < scoring->n_steps; step++)
            if (gr_backtest_can_check(backtest, i, step, backtest->windows->n))
                tally_window(&scoring->tallies[block * scoring->n_steps + step], &steps[step],
                             gr_backtest_path(backtest, scoring->forecaster, i)[step],
                             gr_windows_sorted(backtest->windows, backtest->origins[i] + step));
    }
    return TRUE;
}

gboolean gr_calibration_score(const GrBacktest *backtest, GrForecaster forecaster, guint n_steps,
                              GrCoverage *steps, GrCalibration *used, const GrJob *job,
                              GError **error)
{
    g_autofree Tally *tallies = g_new0(Tally, (gsize)GR_N_CALIBRATIONS * n_steps);

    if (!gr_parallel_for(job, GR_N_CALIBRATIONS, score_block,
                         &(Scoring){backtest, forecaster, n_steps, job, tallies, used}, error))
        return FALSE;
    for (guint step = 0; step < n_steps; step++) {
        for (guint level = 0; level < GR_N_LEVELS; level++) {
            double held = 0;
            double all = 0;

            for (gsize block = 0; block < GR_N_CALIBRATIONS; block++) {
                held += tallies[block * n_steps + step].held[level];
                all += tallies[block * n_steps + step].all[level];
            }
            steps[step].by_level[level] = all > 0 ? held / all : NAN;
        }
    }
    return TRUE;
}
