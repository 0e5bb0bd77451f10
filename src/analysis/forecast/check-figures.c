/* Figures that look into the scores, and into one window. */
#include "analysis/forecast/view.h"

#include <glib/gi18n.h>

#define N_SIZE_CLASSES 5
#define MOST_DRAWN_READINGS 500

static void add_agreement(GrReport *report, const GrForecastView *view)
{
    const GrIndices scored = view->result.scored;
    g_autofree double *truths = g_new(double, scored.n);
    g_autofree double *forecasts = g_new(double, scored.n);
    g_auto(GStrv) picks = g_new0(char *, scored.n + 1);
    GrFigure *figure = gr_report_add_figure(
        report,
        &(GrFigure){"agreement", _("Forecast against true granules"),
                    _("A point is a tested window; on the line its forecast was exact."),
                    .hint = _("Click a point to see that window’s readings in the next figure."),
                    .aspect = 0.9, .legend = GR_LEGEND_NONE});

    for (guint i = 0; i < scored.n; i++)
        picks[i] = g_strdup_printf("%u", scored.at[i] + 1);
    for (GrVertex vertex = 0; vertex < GR_N_VERTICES; vertex++) {
        GrExtent extent = GR_NO_EXTENT;

        for (guint i = 0; i < scored.n; i++) {
            truths[i] = gr_view_cut_granule(view, scored.at[i]).vertices[vertex];
            forecasts[i] = gr_view_past(view, i).triangle.vertices[vertex];
            gr_extent_add(&extent, truths[i]);
            gr_extent_add(&extent, forecasts[i]);
        }

        const double diagonal[] = {extent.min, extent.max};
        GrPanel *panel = gr_figure_add_panel(
            figure, &(GrPanel){_(gr_vertex_choices[vertex].label), {_("True")}, {_("Forecast")}});
        gr_panel_add(panel, &(GrLayer){GR_LAYER_LINE, "exact", _("Exact"), GR_LOOK_MUTED, .n = 2,
                                       .x = diagonal, .y = diagonal});
        gr_panel_add(panel, &(GrLayer){GR_LAYER_POINTS, "windows", _("Tested windows"), .look = 0,
                                       .n = scored.n, .x = truths, .y = forecasts,
                                       .pick_key = "shown-window", .picks = (const char **)picks});
    }
}

static void add_triangle(GrReport *report, const GrForecastView *view)
{
    const GrForecastResult *result = &view->result;
    const guint chosen = view->settings.shown_window;
    const guint window = (chosen > 0 ? MIN(chosen, view->n_windows) : view->n_windows) - 1;
    const GrTriangle whole = gr_view_granule(view, window);
    const GrTriangle cut = gr_view_cut_granule(view, window);
    const gsize count = result->counts.at[window];
    const gsize n = MIN(count, MOST_DRAWN_READINGS);
    double values[MOST_DRAWN_READINGS];
    double grades[MOST_DRAWN_READINGS];

    for (gsize i = 0; i < n; i++) {
        values[i] = view->readings.values.at[result->firsts.at[window] + i * count / n];
        grades[i] = gr_triangle_grade(whole, values[i]);
    }

    const double x[] = {cut.low, cut.low, cut.mid, cut.high, cut.high};
    const double y[] = {0, gr_triangle_grade(whole, cut.low), 1, gr_triangle_grade(whole, cut.high),
                        0};
    const double base[G_N_ELEMENTS(x)] = {0};
    g_autofree char *title = gr_view_title(view);
    g_autofree char *period =
        gr_view_period_text(view, result->starts.at[window], result->ends.at[window]);
    GrFigure *figure = gr_report_add_figure(
        report, &(GrFigure){"triangle", _("One window as a granule"),
                            _("The triangle says how typical each value is of the window: 1 at its "
                              "middle, and 0 at its low and its high."),
                            .aspect = 0.36});
    GrPanel *panel = gr_figure_add_panel(figure, &(GrPanel){period, {title}, {_("Membership")}});

    gr_panel_add(panel, &(GrLayer){GR_LAYER_LINE, "granule", _("Granule"), .look = 0,
                                   .n = G_N_ELEMENTS(x), .x = x, .y = y, .low = base, .high = y});
    gr_panel_add(panel, &(GrLayer){GR_LAYER_POINTS, "readings", _("Readings"), GR_LOOK_INK, .n = n,
                                   .x = values, .y = grades});
}

static void share_by_size(const GrForecastView *view, const GrTrack *track, double class_width,
                          double *shares)
{
    memset(shares, 0, N_SIZE_CLASSES * sizeof(double));
    for (gsize i = 0; i < track->forecasts.n; i++) {
        const GrTriangle truth = gr_view_granule(view, view->result.scored.at[i / GR_N_VERTICES]);
        const double size = fabs(track->forecasts.at[i] - truth.vertices[i % GR_N_VERTICES]);

        shares[(guint)fmin(size / class_width, N_SIZE_CLASSES - 1)] += 1.0 / track->forecasts.n;
    }
}

static void add_error_sizes(GrReport *report, const GrForecastView *view)
{
    const double mae = gr_track_errors(view->tracks, GR_N_VERTICES).mae;
    const double power = pow(10, floor(log10(mae / 2)));
    const double width = mae > 0 ? round(mae / 2 / power) * power : 1;
    const double bar = 0.8 / view->n_tracks;
    g_auto(GStrv) classes = g_new0(char *, N_SIZE_CLASSES + 1);
    g_autofree char *name = gr_view_title(view);
    g_autofree char *title = g_strdup_printf(_("Size of the error in %s"), name);

    for (guint i = 0; i < N_SIZE_CLASSES; i++) {
        const GrNumberText from = gr_text_number(i * width, 3);
        classes[i] =
            i + 1 < N_SIZE_CLASSES
                ? g_strdup_printf("%s–%s", from.text, gr_text_number((i + 1) * width, 3).text)
                : g_strdup_printf("≥ %s", from.text);
    }

    GrFigure *figure = gr_report_add_figure(
        report, &(GrFigure){"errors", _("Errors by size"),
                            _("How often each model was out by so much in the test. A robust model "
                              "has short bars on the right."),
                            .aspect = 0.4});
    GrPanel *panel = gr_figure_add_panel(
        figure,
        &(GrPanel){.x = {title, GR_SCALE_CATEGORY, {(const char **)classes, N_SIZE_CLASSES}},
                   .y = {_("Share of forecasts"), GR_SCALE_PERCENT, .from_zero = TRUE}});
    for (guint t = 0; t < view->n_tracks; t++) {
        const GrChoice *model = gr_forecaster_choice(view->tracks[t].forecaster);
        double x[N_SIZE_CLASSES];
        double shares[N_SIZE_CLASSES];

        for (guint i = 0; i < N_SIZE_CLASSES; i++)
            x[i] = i + (t - (view->n_tracks - 1) / 2.0) * bar;
        share_by_size(view, &view->tracks[t], width, shares);
        gr_panel_add(panel, &(GrLayer){GR_LAYER_BARS, model->id, _(model->label),
                                       view->tracks[t].forecaster, .width = bar,
                                       .n = N_SIZE_CLASSES, .x = x, .y = shares});
    }
}

static gboolean add_comparison(GrReport *report, const GrForecastView *view, GError **error)
{
    const gsize n = view->result.rivals.n;
    g_auto(GStrv) names = g_new0(char *, n + 1);
    g_autofree double *x = g_new(double, n);
    g_autofree double *y = g_new(double, n);

    for (guint i = 0; i < n; i++) {
        GrWindowSize size;
        GrRival rival;

        if (!gr_view_rival(view, i, &rival, &size, error))
            return FALSE;
        names[i] = gr_window_size_text(size);
        x[i] = i;
        y[i] = rival.relative_mae;
    }

    GrFigure *figure = gr_report_add_figure(
        report, &(GrFigure){"windows", _("Windows compared"),
                            _("The error with each window, as a multiple of that of repeating the "
                              "last one. Lower is better."),
                            .aspect = 0.36});
    GrPanel *panel = gr_figure_add_panel(
        figure, &(GrPanel){.x = {_("Window"), GR_SCALE_CATEGORY, {(const char **)names, n}},
                           .y = {_("Relative MAE"), .from_zero = TRUE}});
    gr_panel_add(panel, &(GrLayer){GR_LAYER_BARS, "best", _("Best model"), .look = 0, .width = 0.6,
                                   .n = n, .x = x, .y = y});
    gr_panel_add(panel, &(GrLayer){GR_LAYER_RULE_Y, "last", _("Last window"), GR_LOOK_INK, .n = 1,
                                   .y = (const double[]){1}});
    return TRUE;
}

gboolean gr_forecast_add_check_figures(GrReport *report, const GrForecastView *view, GError **error)
{
    if (view->result.rivals.n > 0 && !add_comparison(report, view, error))
        return FALSE;
    add_agreement(report, view);
    add_triangle(report, view);
    add_error_sizes(report, view);
    return TRUE;
}
