#include "analysis/forecast/view.h"
#include "analysis/sheet.h"
#include "base/language.h"

#include <glib/gi18n.h>

#define MOST_HEADINGS 24

// clang-format off
#define PERIOD_HEADINGS GR_TIME_HEADING("start", N_("From")), GR_TIME_HEADING("end", N_("To"))
#define TRIANGLE_HEADINGS GR_ESTIMATE_HEADING("low", N_("Low")), \
    GR_ESTIMATE_HEADING("mid", N_("Middle")), GR_ESTIMATE_HEADING("high", N_("High"))
#define RANGE_HEADINGS GR_ESTIMATE_HEADING("lower", N_("Range from")), \
    GR_ESTIMATE_HEADING("upper", N_("Range to"))
#define ERROR_HEADINGS GR_ESTIMATE_HEADING("mae", N_("MAE")), \
    GR_ESTIMATE_HEADING("rmse", N_("RMSE")), GR_PERCENT_HEADING("mape", N_("MAPE"))
#define RELATIVE_HEADING GR_ESTIMATE_HEADING("relative_mae", N_("MAE against last window"))
#define COVERAGE_HEADING GR_PERCENT_HEADING("coverage", N_("Readings in range"))
// clang-format on

/* Makes the time headings suit the timeline. */
static GrSheet *sheet_with_times(const GrForecastView *view, GrHeading *headings)
{
    for (GrHeading *heading = headings; heading->key; heading++) {
        if (heading->type == GR_COLUMN_TIME && view->readings.kind == GR_TIMELINE_CLOCK)
            heading->format = GR_FORMAT_CLOCK;
        else if (heading->type == GR_COLUMN_TIME && view->readings.kind != GR_TIMELINE_DATES)
            heading->type = GR_COLUMN_NUMBER;
    }
    return gr_sheet_new(headings);
}

static void put_triangle(GrSheet *sheet, GrTriangle triangle)
{
    for (GrVertex vertex = 0; vertex < GR_N_VERTICES; vertex++)
        gr_sheet_number(sheet, triangle.vertices[vertex]);
}

static void put_outlook(GrSheet *sheet, const GrOutlook *outlook)
{
    gr_sheet_number(sheet, outlook->start);
    gr_sheet_number(sheet, outlook->end);
    put_triangle(sheet, outlook->triangle);
    gr_sheet_number(sheet, outlook->range.lower);
    gr_sheet_number(sheet, outlook->range.upper);
}

static void put_errors(GrSheet *sheet, GrErrors errors, double last_mae)
{
    gr_sheet_number(sheet, errors.mae);
    gr_sheet_number(sheet, errors.rmse);
    gr_sheet_number(sheet, errors.mape);
    gr_sheet_number(sheet, errors.mae / last_mae);
}

static GrTable *build_forecast(const GrReport *report, GError **error)
{
    static const GrHeading chances[] = {
        GR_PERCENT_HEADING("chance_below", N_("Chance below limit")),
        GR_PERCENT_HEADING("chance_above", N_("Chance above limit"))};
    GrHeading headings[MOST_HEADINGS] = {GR_EXACT_HEADING("step", N_("Step")), PERIOD_HEADINGS,
                                         TRIANGLE_HEADINGS, RANGE_HEADINGS};
    GrHeading *next = headings;
    GrForecastView view;

    if (!gr_forecast_view_init(&view, report, error))
        return NULL;
    while (next->key)
        next++;
    for (GrSide side = 0; side < GR_N_SIDES; side++)
        if (!isnan(view.settings.limits[side]))
            *next++ = chances[side];

    GrSheet *sheet = sheet_with_times(&view, headings);
    for (guint step = 0; step < view.horizon; step++) {
        const GrOutlook outlook = gr_view_coming(&view, step);

        gr_sheet_number(sheet, step + 1);
        put_outlook(sheet, &outlook);
        for (GrSide side = 0; side < GR_N_SIDES; side++)
            if (!isnan(view.settings.limits[side]))
                gr_sheet_number(sheet, outlook.chances[side]);
    }
    return gr_sheet_finish(sheet);
}

static GrTable *build_scores(const GrReport *report, GError **error)
{
    static const GrHeading headings[] = {
        GR_TEXT_HEADING("model", N_("Model")),
        ERROR_HEADINGS,
        RELATIVE_HEADING,
        COVERAGE_HEADING,
        GR_ESTIMATE_HEADING("trial_mae", N_("MAE before the test")),
        {0}};
    GrForecastView view;

    if (!gr_forecast_view_init(&view, report, error))
        return NULL;

    GrSheet *sheet = gr_sheet_new(headings);
    for (const GrTrack *track = view.tracks; track < view.tracks + view.n_tracks; track++) {
        gr_sheet_choice(sheet, gr_forecaster_choice(track->forecaster));
        put_errors(sheet, gr_track_errors(track, GR_N_VERTICES), view.last_mae);
        gr_sheet_number(sheet, gr_view_coverage(&view, track->coverage, 0));
        gr_sheet_number(sheet, track->trial_mae);
    }
    return gr_sheet_finish(sheet);
}

static GrTable *build_vertex_scores(const GrReport *report, GError **error)
{
    static const GrHeading headings[] = {GR_TEXT_HEADING("model", N_("Model")),
                                         GR_TEXT_HEADING("part", N_("Part")),
                                         ERROR_HEADINGS,
                                         RELATIVE_HEADING,
                                         {0}};
    GrForecastView view;

    if (!gr_forecast_view_init(&view, report, error))
        return NULL;

    const GrTrack *last = gr_view_track(&view, GR_FORECASTER_LAST);
    GrSheet *sheet = gr_sheet_new(headings);
    for (const GrTrack *track = view.tracks; track < view.tracks + view.n_tracks; track++) {
        for (GrVertex vertex = 0; vertex < GR_N_VERTICES; vertex++) {
            gr_sheet_choice(sheet, gr_forecaster_choice(track->forecaster));
            gr_sheet_choice(sheet, &gr_vertex_choices[vertex]);
            put_errors(sheet, gr_track_errors(track, vertex), gr_track_errors(last, vertex).mae);
        }
    }
    return gr_sheet_finish(sheet);
}

static GrTable *build_steps(const GrReport *report, GError **error)
{
    static const GrHeading headings[] = {GR_EXACT_HEADING("step", N_("Step")),
                                         GR_TEXT_HEADING("models", N_("Model")),
                                         GR_ESTIMATE_HEADING("mae", N_("MAE")),
                                         RELATIVE_HEADING,
                                         COVERAGE_HEADING,
                                         {0}};
    GrForecastView view;

    if (!gr_forecast_view_init(&view, report, error))
        return NULL;

    GrSheet *sheet = gr_sheet_new(headings);
    for (guint step = 0; step < view.n_tested; step++) {
        g_autofree char *models = gr_view_model_text(&view, step);
        g_autofree char *english = GR_UNTRANSLATED(gr_view_model_text(&view, step));

        gr_sheet_number(sheet, step + 1);
        gr_sheet_named(sheet, english, models);
        gr_sheet_number(sheet, view.result.maes.at[step]);
        gr_sheet_number(sheet, view.result.maes.at[step] / view.result.last_maes.at[step]);
        gr_sheet_number(sheet, gr_view_coverage(&view, view.result.coverages, step));
    }
    return gr_sheet_finish(sheet);
}

static GrTable *build_backtest(const GrReport *report, GError **error)
{
    GrHeading headings[] = {GR_EXACT_HEADING("window", N_("Window")),
                            PERIOD_HEADINGS,
                            TRIANGLE_HEADINGS,
                            RANGE_HEADINGS,
                            GR_ESTIMATE_HEADING("true_low", N_("True low")),
                            GR_ESTIMATE_HEADING("true_mid", N_("True middle")),
                            GR_ESTIMATE_HEADING("true_high", N_("True high")),
                            {0}};
    GrForecastView view;

    if (!gr_forecast_view_init(&view, report, error))
        return NULL;

    GrSheet *sheet = sheet_with_times(&view, headings);
    for (guint i = 0; i < view.result.scored.n; i++) {
        const GrOutlook outlook = gr_view_past(&view, i);

        gr_sheet_number(sheet, view.result.scored.at[i] + 1);
        put_outlook(sheet, &outlook);
        put_triangle(sheet, gr_view_granule(&view, view.result.scored.at[i]));
    }
    return gr_sheet_finish(sheet);
}

static GrTable *build_granules(const GrReport *report, GError **error)
{
    GrHeading headings[] = {GR_EXACT_HEADING("window", N_("Window")),
                            PERIOD_HEADINGS,
                            TRIANGLE_HEADINGS,
                            GR_EXACT_HEADING("readings", N_("Readings")),
                            GR_FLAG_HEADING("filled", N_("Filled in")),
                            {0}};
    GrForecastView view;

    if (!gr_forecast_view_init(&view, report, error))
        return NULL;

    GrSheet *sheet = sheet_with_times(&view, headings);
    for (guint i = 0; i < view.n_windows; i++) {
        gr_sheet_number(sheet, i + 1);
        gr_sheet_number(sheet, view.result.starts.at[i]);
        gr_sheet_number(sheet, view.result.ends.at[i]);
        put_triangle(sheet, gr_view_granule(&view, i));
        gr_sheet_number(sheet, view.result.counts.at[i]);
        gr_sheet_number(sheet, view.result.filled.at[i]);
    }
    return gr_sheet_finish(sheet);
}

static GrTable *build_rivals(const GrReport *report, GError **error)
{
    static const GrHeading headings[] = {GR_TEXT_HEADING("window", N_("Window")),
                                         GR_EXACT_HEADING("windows", N_("Windows")),
                                         GR_TEXT_HEADING("model", N_("Model")),
                                         RELATIVE_HEADING,
                                         {0}};
    GrForecastView view;

    if (!gr_forecast_view_init(&view, report, error))
        return NULL;

    GrSheet *sheet = gr_sheet_new(headings);
    for (guint i = 0; i < view.result.rivals.n; i++) {
        GrWindowSize size;
        GrRival rival;

        if (!gr_view_rival(&view, i, &rival, &size, error)) {
            gr_table_unref(gr_sheet_finish(sheet));
            return NULL;
        }
        gr_sheet_text(sheet, rival.window);
        gr_sheet_number(sheet, rival.n_windows);
        gr_sheet_choice(sheet, gr_forecaster_choice(rival.leader));
        gr_sheet_number(sheet, rival.relative_mae);
    }
    return gr_sheet_finish(sheet);
}

void gr_forecast_add_tables(GrReport *report, const GrForecastView *view)
{
    gr_report_add_table(report, &(GrReportTable){"forecast", _("Forecast"), TRUE, build_forecast});
    gr_report_add_table(
        report, &(GrReportTable){"scores", _("Scores, one window ahead"), TRUE, build_scores});
    if (view->result.rivals.n > 0)
        gr_report_add_table(report,
                            &(GrReportTable){"windows", _("Windows compared"), TRUE, build_rivals});
    gr_report_add_table(
        report, &(GrReportTable){"steps", _("Scores by windows ahead"), FALSE, build_steps});
    gr_report_add_table(report, &(GrReportTable){"parts", _("Scores of low, middle and high"),
                                                 FALSE, build_vertex_scores});
    gr_report_add_table(
        report, &(GrReportTable){"fits", _("Fitted models"), FALSE, gr_forecast_build_fits});
    gr_report_add_table(report,
                        &(GrReportTable){"backtest", _("Past forecasts"), FALSE, build_backtest});
    gr_report_add_table(report, &(GrReportTable){"granules", _("Granules"), FALSE, build_granules});
}
