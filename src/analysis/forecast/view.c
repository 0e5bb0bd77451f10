#include "analysis/forecast/view.h"

#include "base/error.h"

#include <glib/gi18n.h>

const GrChoice gr_vertex_choices[] = {
    {"low", N_("Low")}, {"mid", N_("Middle")}, {"high", N_("High")}, {0}};

static gboolean windows_are_sound(GrForecastView *view)
{
    const GrForecastResult *result = &view->result;
    const gsize n = result->starts.n;
    gboolean sound = n > 0 && result->ends.n == n && result->granules.n == n * GR_N_VERTICES &&
                     result->firsts.n == n && result->counts.n == n && result->filled.n == n &&
                     result->scored.n > 0;

    for (gsize i = 0; sound && i < n; i++) {
        sound = (gsize)result->firsts.at[i] + result->counts.at[i] <= view->readings.times.n &&
                result->firsts.at[i] < view->readings.times.n;
        view->n_filled += result->filled.at[i] != 0;
    }
    for (gsize i = 0; sound && i < result->scored.n; i++)
        sound = result->scored.at[i] < n;
    view->n_windows = n;
    return sound;
}

static gboolean steps_are_sound(GrForecastView *view)
{
    const GrForecastResult *result = &view->result;
    const gsize horizon = view->horizon = result->coming_starts.n;
    const gsize n = view->n_tested = result->maes.n;

    return n > 0 && n <= horizon && result->coming_ends.n == horizon &&
           result->coming.n == horizon * GR_N_VERTICES && result->last_maes.n == n &&
           result->shown.n == n && result->calibrations.n == n * GR_REALS_IN(GrCalibration) &&
           result->coverages.n == n * GR_REALS_IN(GrCoverage) &&
           result->past_calibrations.n == GR_N_CALIBRATIONS * GR_REALS_IN(GrCalibration);
}

static gboolean unpack_tracks(GrForecastView *view, GError **error)
{
    const GrRecords records = view->result.tracks;

    if (!gr_record_require(records.n <= GR_N_FORECASTERS, error))
        return FALSE;
    for (; view->n_tracks < records.n; view->n_tracks++) {
        GrTrack *track = &view->tracks[view->n_tracks];

        if (!gr_record_unpack(records.at[view->n_tracks], gr_track_fields, track, error) ||
            !gr_record_require(track->forecaster < GR_N_FORECASTERS &&
                                   track->forecasts.n == view->result.scored.n * GR_N_VERTICES &&
                                   track->errors.n == (GR_N_VERTICES + 1) * GR_REALS_IN(GrErrors) &&
                                   track->coverage.n == GR_REALS_IN(GrCoverage),
                               error))
            return FALSE;
    }

    const GrTrack *last = gr_view_track(view, GR_FORECASTER_LAST);
    if (!gr_record_require(last, error))
        return FALSE;
    view->last_mae = gr_track_errors(last, GR_N_VERTICES).mae;
    return TRUE;
}

gboolean gr_forecast_view_init(GrForecastView *view, const GrReport *report, GError **error)
{
    *view = (GrForecastView){0};
    gr_settings_read(report->settings, &gr_forecast_params, &view->settings);
    if (view->settings.possible[GR_SIDE_BELOW] >= view->settings.possible[GR_SIDE_ABOVE])
        return gr_fail(error, GR_ERROR_SETTING,
                       _("The lowest possible reading must be below the highest."));
    return gr_record_unpack(report->result, gr_forecast_result_fields, &view->result, error) &&
           gr_readings_unpack(view->result.readings, &view->readings, error) &&
           gr_record_require(gr_window_size_parse(view->result.window, &view->size, NULL) &&
                                 windows_are_sound(view) && steps_are_sound(view),
                             error) &&
           unpack_tracks(view, error);
}

/* Zero is the floor only while none of the first n_known readings is below it. */
static double cut(const GrForecastView *view, double value, gsize n_known)
{
    const double highest = view->settings.possible[GR_SIDE_ABOVE];
    double lowest = view->settings.possible[GR_SIDE_BELOW];

    if (isnan(lowest) && n_known <= view->readings.first_negative && !(highest <= 0))
        lowest = 0;
    return value < lowest ? lowest : value > highest ? highest : value;
}

static GrTriangle cut_triangle(const GrForecastView *view, GrTriangle triangle, gsize n_known)
{
    for (GrVertex vertex = 0; vertex < GR_N_VERTICES; vertex++)
        triangle.vertices[vertex] = cut(view, triangle.vertices[vertex], n_known);
    return triangle;
}

static GrOutlook look_out(const GrForecastView *view, double start, double end, GrTriangle forecast,
                          const GrCalibration *calibration, gsize n_known)
{
    GrOutlook outlook = {start, end, cut_triangle(view, forecast, n_known), {NAN, NAN}, {NAN, NAN}};

    if (calibration && view->settings.level > 0) {
        const GrInterval range =
            gr_calibrated_range(calibration, forecast, gr_level_index(view->settings.level));
        outlook.range =
            (GrInterval){cut(view, range.lower, n_known), cut(view, range.upper, n_known)};
    }
    for (GrSide side = 0; calibration && side < GR_N_SIDES; side++) {
        const double limit = view->settings.limits[side];
        const gboolean impossible = side == GR_SIDE_BELOW ? limit <= cut(view, -INFINITY, n_known)
                                                          : limit >= cut(view, INFINITY, n_known);
        outlook.chances[side] =
            impossible ? 0 : gr_crossing_chance(calibration, forecast, side, limit);
    }
    return outlook;
}

GrOutlook gr_view_coming(const GrForecastView *view, guint step)
{
    const GrForecastResult *result = &view->result;

    return look_out(view, result->coming_starts.at[step], result->coming_ends.at[step],
                    ((const GrTriangle *)result->coming.at)[step],
                    step < view->n_tested ? (const GrCalibration *)result->calibrations.at + step
                                          : NULL,
                    view->readings.times.n);
}

GrOutlook gr_view_past(const GrForecastView *view, guint index)
{
    const GrForecastResult *result = &view->result;
    const guint window = result->scored.at[index];

    return look_out(view, result->starts.at[window], result->ends.at[window],
                    ((const GrTriangle *)view->tracks[0].forecasts.at)[index],
                    (const GrCalibration *)result->past_calibrations.at +
                        gr_calibration_serving(index, result->scored.n),
                    result->firsts.at[window]);
}

GrTriangle gr_view_granule(const GrForecastView *view, guint window)
{
    return ((const GrTriangle *)view->result.granules.at)[window];
}

GrTriangle gr_view_cut_granule(const GrForecastView *view, guint window)
{
    return cut_triangle(view, gr_view_granule(view, window), view->readings.times.n);
}

const GrTrack *gr_view_track(const GrForecastView *view, GrForecaster forecaster)
{
    for (guint i = 0; i < view->n_tracks; i++)
        if (view->tracks[i].forecaster == forecaster)
            return &view->tracks[i];
    return NULL;
}

GrErrors gr_track_errors(const GrTrack *track, GrVertex vertex)
{
    return ((const GrErrors *)track->errors.at)[vertex];
}

double gr_view_coverage(const GrForecastView *view, GrReals coverages, guint index)
{
    const double level = view->settings.level;
    return level > 0 ? ((const GrCoverage *)coverages.at)[index].by_level[gr_level_index(level)]
                     : NAN;
}

gboolean gr_view_rival(const GrForecastView *view, guint index, GrRival *rival, GrWindowSize *size,
                       GError **error)
{
    return gr_record_unpack(view->result.rivals.at[index], gr_rival_fields, rival, error) &&
           gr_record_require(rival->leader < GR_N_FORECASTERS &&
                                 gr_window_size_parse(rival->window, size, NULL),
                             error);
}

char *gr_view_model_text(const GrForecastView *view, guint step)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();

    for (GrForecaster model = 0; model < GR_FORECASTER_AVERAGE; model++)
        if (view->result.shown.at[step] & 1U << model)
            g_ptr_array_add(names, _(gr_forecaster_choice(model)->label));
    return gr_text_join(gr_texts_of(names), " + ");
}

char *gr_view_title(const GrForecastView *view)
{
    return gr_column_title(
        &(GrColumn){.name = (char *)view->readings.name,
                    .unit = *view->readings.unit ? (char *)view->readings.unit : NULL});
}
