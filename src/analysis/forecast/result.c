#include "analysis/forecast/result.h"

#include "analysis/analysis.h"
#include "base/error.h"
#include "granule/series/suggest.h"

#include <glib/gi18n.h>

const GrField gr_track_fields[] = {
    GR_FIELD(GrTrack, forecaster),
    GR_FIELD(GrTrack, forecasts),
    GR_FIELD(GrTrack, errors),
    GR_FIELD(GrTrack, coverage),
    GR_FIELD(GrTrack, trial_mae),
    GR_FIELD(GrTrack, details),
    {0},
};

const GrField gr_rival_fields[] = {GR_FIELD(GrRival, window),
                                   GR_FIELD(GrRival, n_windows),
                                   GR_FIELD(GrRival, leader),
                                   GR_FIELD(GrRival, relative_mae),
                                   {0}};

#define FIELD(member) GR_FIELD(GrForecastResult, member)
const GrField gr_forecast_result_fields[] = {
    FIELD(readings),

    FIELD(window),
    FIELD(rule),
    FIELD(starts),
    FIELD(ends),
    FIELD(granules),
    FIELD(firsts),
    FIELD(counts),
    FIELD(filled),
    FIELD(n_oldest),
    FIELD(n_newest),
    FIELD(season),
    FIELD(scored),
    FIELD(n_trial),
    FIELD(tracks),
    FIELD(shown),
    FIELD(coming_starts),
    FIELD(coming_ends),
    FIELD(coming),
    FIELD(calibrations),
    FIELD(coverages),
    FIELD(maes),
    FIELD(last_maes),
    FIELD(past_calibrations),
    FIELD(rivals),
    {0},
};

static gboolean fail_too_few(const GrWindows *windows, GError **error)
{
    const GrReadings *readings = windows->readings;

    if (readings->times.n < GR_LEAST_WINDOWS)
        return gr_fail(error, GR_ERROR_DATA,
                       _("“%s” is too short to forecast: it has %s readings, and at least %d are "
                         "needed even with a window of one reading."),
                       readings->name, gr_text_count(readings->times.n).text, GR_LEAST_WINDOWS);

    g_autofree char *asked = gr_window_size_text(windows->size);
    g_autofree char *better = gr_window_size_code(gr_suggest_window(readings));
    return gr_fail(error, GR_ERROR_DATA,
                   _("The series is too short for windows of %s: a forecast needs at least %d of "
                     "them, and it fills %u. A window of “%s” would do."),
                   asked, GR_LEAST_WINDOWS, windows->n_observed, better);
}

static GrWindows *granulate(const GrReadings *readings, GrWindowSize size,
                            const GrForecastSettings *chosen, GError **error)
{
    g_autoptr(GrWindows) windows = gr_windows_cut(readings, size, error);

    if (!windows || !(windows->n_observed >= GR_LEAST_WINDOWS || fail_too_few(windows, error)))
        return NULL;
    gr_windows_granulate(windows, chosen->rule, chosen->fill);
    return g_steal_pointer(&windows);
}

static GrErrors scored_errors(const GrBacktest *backtest, GrForecaster forecaster, guint step,
                              GrVertex vertex)
{
    return gr_backtest_errors(backtest, forecaster, step, vertex, backtest->n_trial,
                              backtest->n_origins);
}

static GrRecord *pack_rival(const GrBacktest *backtest)
{
    g_autofree char *window = gr_window_size_code(backtest->windows->size);
    const double mae = scored_errors(backtest, backtest->leader, 0, GR_N_VERTICES).mae;
    const double last_mae = scored_errors(backtest, GR_FORECASTER_LAST, 0, GR_N_VERTICES).mae;

    return gr_record_pack(gr_rival_fields, &(GrRival){window, backtest->windows->n_observed,
                                                      backtest->leader, mae / last_mae});
}

static GPtrArray *compare(const GrBacktest *own, const GArray *sizes,
                          const GrForecastSettings *chosen, GrBacktestPlan plan, GrJob *job,
                          GError **error)
{
    g_autoptr(GPtrArray) rivals = gr_records_new(0);

    plan.horizon = 1;
    plan.season = 0;
    for (guint i = 0; sizes && i < sizes->len; i++) {
        const GrWindowSize size = g_array_index(sizes, GrWindowSize, i);
        if (size.count == own->windows->size.count && size.unit == own->windows->size.unit) {
            g_ptr_array_add(rivals, pack_rival(own));
            continue;
        }

        g_autoptr(GrWindows) windows = granulate(own->windows->readings, size, chosen, error);
        g_autoptr(GrBacktest) backtest =
            windows ? gr_backtest_run(windows, &plan, job, error) : NULL;
        if (!backtest)
            return NULL;
        g_ptr_array_add(rivals, pack_rival(backtest));
    }
    return g_steal_pointer(&rivals);
}

static GrRecord *pack_track(const GrBacktest *backtest, GrForecaster forecaster, const GrJob *job,
                            GError **error)
{
    const guint n_scored = backtest->n_origins - backtest->n_trial;
    g_autofree GrTriangle *forecasts = g_new(GrTriangle, n_scored);
    g_autoptr(GrRecord) no_details = gr_record_new();
    GrErrors errors[GR_N_VERTICES + 1];
    GrCoverage coverage;

    if (!gr_calibration_score(backtest, forecaster, 1, &coverage, NULL, job, error))
        return NULL;
    for (guint i = 0; i < n_scored; i++)
        forecasts[i] = *gr_backtest_path(backtest, forecaster, backtest->n_trial + i);
    for (GrVertex vertex = 0; vertex <= GR_N_VERTICES; vertex++)
        errors[vertex] = scored_errors(backtest, forecaster, 0, vertex);

    const GrTrack track = {
        forecaster,
        GR_AS_REALS(forecasts, n_scored),
        GR_AS_REALS(errors, GR_N_VERTICES + 1),
        GR_AS_REALS(&coverage, 1),
        gr_backtest_errors(backtest, forecaster, 0, GR_N_VERTICES, 0, backtest->n_trial).mae,
        backtest->details[forecaster] ? backtest->details[forecaster] : no_details,
    };
    return gr_record_pack(gr_track_fields, &track);
}

static GPtrArray *pack_tracks(const GrBacktest *backtest, const GrJob *job, GError **error)
{
    g_autoptr(GPtrArray) tracks = gr_records_new(0);

    for (GrForecaster forecaster = 0; forecaster < GR_N_FORECASTERS; forecaster++) {
        if (!backtest->paths[forecaster])
            continue;

        GrRecord *track = pack_track(backtest, forecaster, job, error);
        if (!track)
            return NULL;
        g_ptr_array_insert(tracks, forecaster == backtest->leader ? 0 : -1, track);
    }
    return g_steal_pointer(&tracks);
}

/* An array that lives as long as `owned` does. */
static gpointer own(GPtrArray *owned, gsize n, gsize size)
{
    g_ptr_array_add(owned, g_malloc0_n(n, size));
    return owned->pdata[owned->len - 1];
}

static void describe_windows(GrForecastResult *result, const GrWindows *windows, GPtrArray *owned)
{

    const gsize n = windows->n;
    double *starts = own(owned, n, sizeof(double));
    double *ends = own(owned, n, sizeof(double));
    guint *firsts = own(owned, n, sizeof(guint));
    guint *counts = own(owned, n, sizeof(guint));
    guint *filled = own(owned, n, sizeof(guint));

    for (gsize i = 0; i < n; i++) {
        starts[i] = windows->at[i].start;
        ends[i] = windows->at[i].end;
        firsts[i] = windows->at[i].first;
        counts[i] = windows->at[i].count;
        filled[i] = windows->at[i].filled;
    }

    result->rule = windows->rule;
    result->starts = (GrReals){starts, n};
    result->ends = (GrReals){ends, n};
    result->granules = GR_AS_REALS(windows->granules, n);
    result->firsts = (GrIndices){firsts, n};
    result->counts = (GrIndices){counts, n};
    result->filled = (GrIndices){filled, n};
    result->n_oldest = windows->n_oldest;
    result->n_newest = windows->n_newest;
}

static void describe_coming(GrForecastResult *result, const GrBacktest *backtest, GPtrArray *owned)
{
    const gsize n = backtest->horizon;
    double *starts = own(owned, n, sizeof(double));
    double *ends = own(owned, n, sizeof(double));

    for (guint step = 0; step < n; step++) {
        const GrPeriod period = gr_windows_coming(backtest->windows, step + 1);
        starts[step] = period.start;
        ends[step] = period.end;
    }
    result->coming_starts = (GrReals){starts, n};
    result->coming_ends = (GrReals){ends, n};
    result->coming =
        GR_AS_REALS(gr_backtest_path(backtest, GR_FORECASTER_SHOWN, backtest->n_origins), n);
}

static gboolean describe_steps(GrForecastResult *result, const GrBacktest *backtest,
                               GPtrArray *owned, const GrJob *job, GError **error)
{
    const gsize n = backtest->n_steps;
    GrCalibration *calibrations = own(owned, n, sizeof(GrCalibration));
    GrCalibration *used = own(owned, GR_N_CALIBRATIONS, sizeof(GrCalibration));
    GrCoverage *coverages = own(owned, n, sizeof(GrCoverage));
    double *maes = own(owned, n, sizeof(double));
    double *last_maes = own(owned, n, sizeof(double));

    for (guint step = 0; step < n; step++) {
        maes[step] = scored_errors(backtest, GR_FORECASTER_SHOWN, step, GR_N_VERTICES).mae;
        last_maes[step] = scored_errors(backtest, GR_FORECASTER_LAST, step, GR_N_VERTICES).mae;
    }
    result->calibrations = GR_AS_REALS(calibrations, n);
    result->past_calibrations = GR_AS_REALS(used, GR_N_CALIBRATIONS);
    result->coverages = GR_AS_REALS(coverages, n);
    result->maes = (GrReals){maes, n};
    result->last_maes = (GrReals){last_maes, n};
    return gr_calibrate(backtest, GR_FORECASTER_SHOWN, backtest->n_origins, n, calibrations, job,
                        error) &&
           gr_calibration_score(backtest, GR_FORECASTER_SHOWN, n, coverages, used, job, error);
}

static GrRecord *pack(GrRecord *readings, const GrBacktest *backtest, const GPtrArray *rivals,
                      const GrJob *job, GError **error)
{
    g_autoptr(GPtrArray) owned = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) tracks = pack_tracks(backtest, job, error);
    g_autofree char *window = gr_window_size_code(backtest->windows->size);

    if (!tracks)
        return NULL;

    GrForecastResult result = {
        .readings = readings,
        .window = window,
        .season = backtest->season,
        .scored = {backtest->origins + backtest->n_trial, backtest->n_origins - backtest->n_trial},
        .n_trial = backtest->n_trial,
        .tracks = gr_records_of(tracks),
        .shown = {backtest->shown, backtest->n_steps},
        .rivals = gr_records_of(rivals),
    };
    describe_windows(&result, backtest->windows, owned);
    describe_coming(&result, backtest, owned);
    return describe_steps(&result, backtest, owned, job, error)
               ? gr_record_pack(gr_forecast_result_fields, &result)
               : NULL;
}

GrRecord *gr_forecast_compute(const GrTable *table, const GrRecord *settings, GrJob *job,
                              GError **error)
{
    GrForecastSettings chosen;
    GrReadings readings;
    GrWindowSize size;
    guint seed;

    gr_settings_read(settings, &gr_forecast_params, &chosen);
    gr_settings_read(settings, &gr_seed_params, &seed);
    if (chosen.window && !gr_window_size_parse(chosen.window, &size, error))
        return NULL;

    g_autoptr(GrRecord) series = gr_readings_from_table(table, &chosen.readings, error);
    if (!series || !gr_readings_unpack(series, &readings, error) || !gr_job_check(job, error))
        return NULL;
    if (!chosen.window)
        size = gr_suggest_window(&readings);

    g_autoptr(GrWindows) windows = granulate(&readings, size, &chosen, error);
    if (!windows || !gr_job_check(job, error))
        return NULL;

    const GrBacktestPlan plan = {chosen.models, chosen.horizon, chosen.season, settings, seed};
    g_autoptr(GArray) sizes = chosen.compare ? gr_suggest_rivals(&readings, size) : NULL;
    gr_backtest_announce(&plan, sizes ? sizes->len : 1, job);

    g_autoptr(GrBacktest) backtest = gr_backtest_run(windows, &plan, job, error);
    g_autoptr(GPtrArray) rivals =
        backtest ? compare(backtest, sizes, &chosen, plan, job, error) : NULL;
    return rivals ? pack(series, backtest, rivals, job, error) : NULL;
}
