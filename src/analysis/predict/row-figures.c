/* The figures about one model's held-out predictions and their bands. */

#include "analysis/predict/view.h"

#include <glib/gi18n.h>

/* As many rows as can be told apart: as a line through time, or one by one. */
#define MOST_IN_TIME 150
#define MOST_UNORDERED 60
#define CURVE_POINTS 50

static char *band_label(GrBandRule rule)
{
    return rule.form == GR_BAND_BY_LEVEL
               ? g_strdup_printf(_("%s%% band"), gr_text_number(100 * rule.level, 6).text)
               : g_strdup_printf(_("Band at α = %s"), gr_text_number(rule.alpha, 3).text);
}

static GrFigure *add_figure(GrReport *report, const GrPredictView *view, GrFigure description)
{
    g_autofree char *title = g_strdup_printf(description.title, gr_trial_label(&view->shown));

    description.title = title;
    return gr_report_add_figure(report, &description);
}

static void add_in_order(GrReport *report, const GrPredictView *view)
{
    const gboolean in_time = view->facts.split == GR_SPLIT_TIME;
    const gsize n = MIN(view->result.truth.n, in_time ? MOST_IN_TIME : MOST_UNORDERED);
    const gsize first = view->result.truth.n - n;
    g_autofree GrReach *reaches = gr_trial_reaches(&view->shown, view->options.band);
    g_autofree char *label = band_label(view->options.band);
    const gboolean in_file_order = !in_time || *view->facts.test_file;
    double places[MOST_IN_TIME];
    double lower[MOST_IN_TIME];
    double upper[MOST_IN_TIME];
    gboolean banded = FALSE;

    for (gsize i = 0; i < n; i++) {
        places[i] = in_file_order && view->result.n_compared == view->facts.n_rows
                        ? view->result.numbers.at[first + i]
                        : (double)(first + i + 1);
        gr_view_bounds(view, reaches, first + i, &lower[i], &upper[i]);
        banded |= !isnan(lower[i]);
    }

    GrFigure *figure = add_figure(report, view,
                                  (GrFigure){"in-order", _("True values and the predictions of %s"),
                                             _("The last of the held-out rows, in order. Neither "
                                               "the model nor its band had seen them."),
                                             .hint = _("The table of held-out rows has them all."),
                                             .aspect = 0.42});
    GrPanel *panel = gr_figure_add_panel(
        figure,
        &(GrPanel){.x = {!in_file_order ? _("Held-out row, in order of time")
                         : view->result.n_compared == view->facts.n_rows ? _("Row")
                                                                         : _("Held-out row"),
                         GR_SCALE_WHOLE},
                   .y = {view->facts.target}});
    if (banded)
        gr_panel_add(panel, &(GrLayer){GR_LAYER_BAND, "band", label, .n = n, .x = places,
                                       .low = lower, .high = upper});
    gr_panel_add(panel, &(GrLayer){GR_LAYER_LINE, "predicted", _("Predicted"), .n = n, .x = places,
                                   .y = view->shown.predictions.at + first});
    gr_panel_add(panel,
                 &(GrLayer){in_time ? GR_LAYER_LINE : GR_LAYER_POINTS, "true", _("True"),
                            GR_LOOK_INK, .n = n, .x = places, .y = view->result.truth.at + first});
}

static void add_scatters(GrReport *report, const GrPredictView *view)
{
    const GrIndices drawn = view->shown.drawn;
    g_autofree double *truth = g_new(double, drawn.n);
    g_autofree double *predicted = g_new(double, drawn.n);
    g_autofree double *residuals = g_new(double, drawn.n);
    g_autofree char *true_title = g_strdup_printf(_("True %s"), view->facts.target);
    g_autofree char *predicted_title = g_strdup_printf(_("Predicted %s"), view->facts.target);
    const double ends[] = {view->result.least, view->result.most};
    const gboolean thinned = drawn.n < view->result.truth.n;

    for (gsize i = 0; i < drawn.n; i++) {
        truth[i] = view->result.truth.at[drawn.at[i]];
        predicted[i] = view->shown.predictions.at[drawn.at[i]];
        residuals[i] = gr_residual(truth[i], predicted[i]);
    }

    GrPanel *panel = gr_figure_add_panel(
        add_figure(
            report, view,
            (GrFigure){"against-true", _("Predicted against true, for %s"),
                       thinned ? _("A perfect model would put every point on the line. The points "
                                   "are a few thousand of the held-out rows, the worst among them.")
                               : _("A perfect model would put every point on the line. Each is a "
                                   "held-out row."),
                       .aspect = 0.55}),
        &(GrPanel){.x = {true_title}, .y = {_("Predicted")}});
    gr_panel_add(panel,
                 &(GrLayer){GR_LAYER_POINTS, "rows", .n = drawn.n, .x = truth, .y = predicted});
    gr_panel_add(panel, &(GrLayer){GR_LAYER_LINE, "perfect", .look = GR_LOOK_INK, .n = 2, .x = ends,
                                   .y = ends});

    panel = gr_figure_add_panel(
        add_figure(report, view,
                   (GrFigure){"residuals", _("Residuals of %s"),
                              _("The errors in the same rows. A bend means that the model misses a "
                                "pattern; a funnel, that some predictions are surer than others."),
                              .aspect = 0.42}),
        &(GrPanel){.x = {predicted_title}, .y = {_("True − predicted")}});
    gr_panel_add(panel,
                 &(GrLayer){GR_LAYER_POINTS, "rows", .n = drawn.n, .x = predicted, .y = residuals});
    gr_panel_add(panel, &(GrLayer){GR_LAYER_RULE_Y, "zero", .look = GR_LOOK_INK, .n = 1,
                                   .y = (const double[]){0}});
}

/* What the band held at each value of the parameter that sets it. */
static void add_coverage(GrReport *report, const GrPredictView *view)
{
    GrBandRule rule = view->options.band;
    const gboolean by_level = rule.form == GR_BAND_BY_LEVEL;
    double *varied = by_level ? &rule.level : &rule.alpha;
    const double chosen = *varied;
    const double achieved = gr_trial_held(&view->shown, rule).coverage;
    g_autofree char *label = band_label(rule);
    double asked[CURVE_POINTS];
    double held[CURVE_POINTS];
    GrNumberText texts[CURVE_POINTS];
    const char *picks[CURVE_POINTS];

    for (guint i = 0; i < CURVE_POINTS; i++) {
        asked[i] = *varied = by_level ? fmin((i + 1.0) / CURVE_POINTS, 0.99) : i / 5.0;
        held[i] = gr_trial_held(&view->shown, rule).coverage;
        texts[i] = gr_text_exact(asked[i]);
        picks[i] = texts[i].text;
    }
    if (isnan(held[0]))
        return;

    GrPanel *panel = gr_figure_add_panel(
        add_figure(
            report, view,
            (GrFigure){"coverage", _("What the bands of %s really held"),
                       by_level
                           ? _("Honest bands follow the diagonal; below it they are too narrow.")
                           : _("The share of held-out values inside the bands at each α."),
                       .hint = by_level ? _("Click the curve to choose its level.")
                                        : _("Click the curve to choose its α."),
                       .aspect = 0.5}),
        &(GrPanel){.x = by_level ? (GrAxis){_("Level asked for"), GR_SCALE_PERCENT, .max = 1}
                                 : (GrAxis){_("α")},
                   .y = {_("Coverage achieved"), GR_SCALE_PERCENT, .max = 1}});
    if (by_level)
        gr_panel_add(panel, &(GrLayer){GR_LAYER_LINE, "ideal", _("As asked"), GR_LOOK_MUTED, .n = 2,
                                       .x = (const double[]){0, 1}, .y = (const double[]){0, 1}});
    gr_panel_add(panel,
                 &(GrLayer){GR_LAYER_LINE, "held", _("Held"), .n = CURVE_POINTS, .x = asked,
                            .y = held, .pick_key = by_level ? "level" : "alpha", .picks = picks});
    gr_panel_add(panel, &(GrLayer){GR_LAYER_RINGS, "now", label, GR_LOOK_INK, .n = 1, .x = &chosen,
                                   .y = &achieved});
}

void gr_predict_add_row_figures(GrReport *report, const GrPredictView *view)
{
    if (view->result.truth.n == 0)
        return;
    add_in_order(report, view);
    add_scatters(report, view);
    if (view->options.band.level > 0)
        add_coverage(report, view);
}
