/* The series, its granules and its forecasts along the time axis. */
#include "analysis/forecast/view.h"

#include <glib/gi18n.h>

#define LEAST_RECENT_WINDOWS 24
#define RECENT_WINDOWS_A_STEP 3
#define MOST_RECENT_WINDOWS 400
#define MOST_DOTS 400
#define MOST_BARS 24
#define MOST_PAST_WINDOWS 60

/* Beyond this, granules are too narrow to see, and only the readings are drawn. */
#define MOST_DRAWN_WINDOWS 50000

enum {
    LOOK_GRANULES,
    LOOK_FORECAST
};

/* Each window as a level stretch from its start to its end. */
typedef struct {
    gsize n;
    double *x, *low, *mid, *high, *lower, *upper;
} Ribbon;

static Ribbon ribbon_new(gsize n_windows)
{
    const gsize room = 3 * n_windows;
    double *at = g_new(double, 6 * room);

    return (Ribbon){0, at, at + room, at + 2 * room, at + 3 * room, at + 4 * room, at + 5 * room};
}

static void ribbon_clear(Ribbon *ribbon)
{
    g_free(ribbon->x);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Ribbon, ribbon_clear)

static void ribbon_point(Ribbon *ribbon, double x, GrTriangle triangle, GrInterval range)
{
    const gsize i = ribbon->n++;

    ribbon->x[i] = x;
    ribbon->low[i] = triangle.low;
    ribbon->mid[i] = triangle.mid;
    ribbon->high[i] = triangle.high;
    ribbon->lower[i] = range.lower;
    ribbon->upper[i] = range.upper;
}

static void ribbon_add(Ribbon *ribbon, GrOutlook outlook)
{
    ribbon_point(ribbon, outlook.start, outlook.triangle, outlook.range);
    if (outlook.end > outlook.start)
        ribbon_point(ribbon, outlook.end, outlook.triangle, outlook.range);
}

static void ribbon_break(Ribbon *ribbon, double x)
{
    ribbon_point(ribbon, x, (GrTriangle){{NAN, NAN, NAN}}, (GrInterval){NAN, NAN});
}

static GrPanel *add_time_panel(GrReport *report, const GrForecastView *view, const GrFigure *figure)
{
    const GrReadings *readings = &view->readings;
    const gboolean in_seconds = gr_timeline_in_seconds(readings->kind);
    g_autofree char *title = gr_view_title(view);
    const GrAxis time = {readings->time_columns.n == 0 ? _("Reading")
                         : in_seconds                  ? _("Time")
                                                       : readings->time_columns.at[0],
                         in_seconds ? GR_SCALE_TIME : GR_SCALE_LINEAR};

    return gr_figure_add_panel(gr_report_add_figure(report, figure),
                               &(GrPanel){.x = time, .y = {title}});
}

/* Few readings are dots. Many are lines, one for each stretch between holes. */
static void add_readings(GrPanel *panel, const GrForecastView *view, guint first_window)
{
    const GrForecastResult *result = &view->result;
    const GrReadings *readings = &view->readings;
    const gsize first = first_window > 0 ? result->firsts.at[first_window] : 0;
    GrLayer layer = {readings->times.n - first <= MOST_DOTS ? GR_LAYER_POINTS : GR_LAYER_LINE,
                     "readings",
                     _("Readings"),
                     GR_LOOK_MUTED,
                     .solid = TRUE,
                     .n = readings->times.n - first,
                     .x = readings->times.at + first,
                     .y = readings->values.at + first,
                     .owner = result->readings};
    g_autofree double *times = NULL;
    g_autofree double *values = NULL;

    if (layer.kind == GR_LAYER_LINE && view->n_filled > 0) {
        times = g_new(double, layer.n + view->n_filled);
        values = g_new(double, layer.n + view->n_filled);
        layer = (GrLayer){layer.kind,    layer.id,   layer.label, layer.look,
                          .solid = TRUE, .x = times, .y = values};
        for (gsize i = first, window = first_window; i < readings->times.n; i++) {
            gboolean broken = FALSE;

            for (; window < view->n_windows && result->firsts.at[window] <= i; window++)
                broken |= result->filled.at[window];
            if (broken) {
                times[layer.n] = readings->times.at[i];
                values[layer.n++] = NAN;
            }
            times[layer.n] = readings->times.at[i];
            values[layer.n++] = readings->values.at[i];
        }
    }
    gr_panel_add(panel, &layer);
}

static void add_granules(GrPanel *panel, const GrForecastView *view, guint first)
{
    const GrForecastResult *result = &view->result;

    if (view->n_windows - first > MOST_DRAWN_WINDOWS)
        return;

    g_auto(Ribbon) ribbon = ribbon_new(view->n_windows - first);
    for (guint i = first; i < view->n_windows; i++) {
        if (!result->filled.at[i])
            ribbon_add(&ribbon, (GrOutlook){result->starts.at[i], result->ends.at[i],
                                            gr_view_cut_granule(view, i)});
        else if (i == first || !result->filled.at[i - 1])
            ribbon_break(&ribbon, result->starts.at[i]);
    }
    gr_panel_add(panel, &(GrLayer){GR_LAYER_LINE, "granules", _("Granules"), LOOK_GRANULES,
                                   .solid = TRUE, .n = ribbon.n, .x = ribbon.x, .y = ribbon.mid,
                                   .low = ribbon.low, .high = ribbon.high});
}

/* The tint is the calibrated range where there is one, and otherwise the triangle. */
static void add_forecasts(GrPanel *panel, const GrForecastView *view, const Ribbon *ribbon)
{
    g_autofree char *label =
        g_strdup_printf(_("%s range"), gr_text_percent(view->settings.level).text);
    gboolean calibrated = FALSE;

    for (gsize i = 0; i < ribbon->n; i++)
        calibrated |= !isnan(ribbon->lower[i]);
    gr_panel_add(panel, &(GrLayer){GR_LAYER_LINE, "forecast", _("Forecast"), LOOK_FORECAST,
                                   .solid = TRUE, .markers = ribbon->n == 1, .n = ribbon->n,
                                   .x = ribbon->x, .y = ribbon->mid});
    gr_panel_add(panel, &(GrLayer){GR_LAYER_BAND, "range", calibrated ? label : _("Low to high"),
                                   LOOK_FORECAST, .n = ribbon->n, .x = ribbon->x,
                                   .low = calibrated ? ribbon->lower : ribbon->low,
                                   .high = calibrated ? ribbon->upper : ribbon->high});
}

static void add_coming(GrPanel *panel, const GrForecastView *view)
{
    g_auto(Ribbon) ribbon = ribbon_new(view->horizon);

    for (guint step = 0; step < view->horizon; step++)
        ribbon_add(&ribbon, gr_view_coming(view, step));
    add_forecasts(panel, view, &ribbon);
}

/* Each coming triangle as a bar from its low to its high. */
static void add_triangles(GrPanel *panel, const GrForecastView *view)
{
    g_auto(Ribbon) bars = ribbon_new(view->horizon);

    for (guint step = 0; step < view->horizon; step++) {
        const GrOutlook outlook = gr_view_coming(view, step);
        ribbon_point(&bars, outlook.start / 2 + outlook.end / 2, outlook.triangle, outlook.range);
    }
    gr_panel_add(panel, &(GrLayer){GR_LAYER_POINTS, "triangles", _("Forecast granules"),
                                   LOOK_FORECAST, .n = bars.n, .x = bars.x, .y = bars.mid,
                                   .low = bars.low, .high = bars.high});
}

static void add_limits(GrPanel *panel, const GrForecastView *view)
{
    for (GrSide side = 0; side < GR_N_SIDES; side++)
        if (!isnan(view->settings.limits[side]))
            gr_panel_add(panel, &(GrLayer){GR_LAYER_RULE_Y, "limits", _("Limit"), GR_LOOK_INK,
                                           .n = 1, .y = &view->settings.limits[side]});
}

/* Far enough back to show two seasons, but not across a hole longer than all that. */
static guint first_recent(const GrForecastView *view)
{
    const guint wanted =
        MAX(RECENT_WINDOWS_A_STEP * view->horizon, 2 * MIN(view->result.season, 60));
    guint first = view->n_windows -
                  MIN(CLAMP(wanted, LEAST_RECENT_WINDOWS, MOST_RECENT_WINDOWS), view->n_windows);

    while (first + 1 < view->n_windows && view->result.filled.at[first])
        first++;
    return first;
}

static void add_outlook_figure(GrReport *report, const GrForecastView *view)
{
    const guint first = first_recent(view);
    GrPanel *panel = add_time_panel(
        report, view,
        &(GrFigure){
            "forecast", _("The coming windows"),
            _("Each recent window is summed up as a granule: a middle, with a tint from its "
              "low to its high. The forecast carries them on, inside the range that should "
              "hold the chosen share of the readings."),
            .aspect = 0.42});

    add_readings(panel, view, first);
    add_granules(panel, view, first);
    add_coming(panel, view);
    if (view->horizon <= MOST_BARS)
        add_triangles(panel, view);
    add_limits(panel, view);
}

static void add_backtest_figure(GrReport *report, const GrForecastView *view)
{
    const GrIndices scored = view->result.scored;
    const guint first = scored.n - MIN(scored.n, MOST_PAST_WINDOWS);
    g_auto(Ribbon) ribbon = ribbon_new(scored.n);
    GrPanel *panel = add_time_panel(
        report, view,
        &(GrFigure){
            "backtest", _("How past forecasts did"),
            _("The newest of the tested windows, each forecast from earlier ones alone. The "
              "readings are what then happened."),
            .aspect = 0.36});

    for (guint i = first; i < scored.n; i++) {
        if (i > first && scored.at[i] != scored.at[i - 1] + 1)
            ribbon_break(&ribbon, view->result.starts.at[scored.at[i]]);
        ribbon_add(&ribbon, gr_view_past(view, i));
    }
    add_readings(panel, view, scored.at[first]);
    add_forecasts(panel, view, &ribbon);
    add_limits(panel, view);
}

static void add_series_figure(GrReport *report, const GrForecastView *view)
{
    GrPanel *panel = add_time_panel(
        report, view,
        &(GrFigure){"series", _("The whole series"),
                    _("All readings with their granules, and the forecast at the end. Windows with "
                      "too few readings are left blank."),
                    .aspect = 0.36});

    add_readings(panel, view, 0);
    add_granules(panel, view, 0);
    add_coming(panel, view);
    add_limits(panel, view);
}

void gr_forecast_add_series_figures(GrReport *report, const GrForecastView *view)
{
    add_outlook_figure(report, view);
    add_backtest_figure(report, view);
    add_series_figure(report, view);
}
