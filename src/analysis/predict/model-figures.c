/* The figures about whole models: side by side, their inputs, and the paper's experiments. */

#include "analysis/predict/view.h"

#include <glib/gi18n.h>

/* `models` has a bit for each, so there are no more. */
#define MOST_MODELS 32
#define MOST_INPUTS_DRAWN 15

/* Tall enough for so many bars, lying down. */
static double aspect_for_bars(gsize n)
{
    return 0.1 + 0.04 * MAX(n, 3);
}

typedef struct {
    double places[MOST_MODELS], rmse[MOST_MODELS], low[MOST_MODELS], high[MOST_MODELS];
    const char *ids[MOST_MODELS], *labels[MOST_MODELS];
    gsize n;
} Bars;

static Bars bars_of(GrRecords trials)
{
    Bars bars = {.n = MIN(trials.n, MOST_MODELS)};

    for (gsize i = 0; i < bars.n; i++) {
        const GrTrialResult trial = gr_trial_at(trials, i);
        const double spread = gr_spread(gr_trial_parts(&trial, GR_SCORE_RMSE));
        bars.places[i] = (double)i;
        bars.rmse[i] = trial.pooled.at[GR_SCORE_RMSE];
        bars.low[i] = isnan(spread) ? NAN : fmax(bars.rmse[i] - spread, 0);
        bars.high[i] = bars.rmse[i] + spread;
        bars.ids[i] = trial.model;
        bars.labels[i] = gr_trial_label(&trial);
    }
    return bars;
}

static void add_bars(GrPanel *panel, const Bars *bars, const char *id, const char *label,
                     GrLook look)
{
    gr_panel_add(panel, &(GrLayer){GR_LAYER_ROWS, id, label, look, .n = bars->n, .x = bars->rmse,
                                   .y = bars->places, .low = bars->low, .high = bars->high,
                                   .pick_key = "show", .picks = bars->ids});
}

static char *rmse_title(const GrPredictView *view)
{
    return g_strdup_printf(_("RMSE of %s"), view->facts.target);
}

void gr_predict_add_comparison(GrReport *report, const GrPredictView *view)
{
    const Bars clean = bars_of(view->result.models);
    const Bars noisy = bars_of(view->result.noisy);
    g_autofree char *title = rmse_title(view);
    g_autofree char *with_noise = g_strdup_printf(
        _("Noise in %s%% of cells"), gr_text_number(view->options.noise_percent, 3).text);
    GrFigure *figure = gr_report_add_figure(
        report,
        &(GrFigure){"models", _("The models side by side"),
                    *view->facts.test_file && view->result.finished
                        ? _("The typical error of each model in the test file; shorter is better. "
                            "Whiskers are the standard deviation over stretches of the file.")
                        : _("The typical error of each model on rows that it did not see; shorter "
                            "is better. Whiskers are the standard deviation over the folds."),
                    .hint = _("Click a bar to see that model’s predictions below."),
                    .aspect = aspect_for_bars(clean.n + noisy.n / 2)});
    GrPanel *panel = gr_figure_add_panel(
        figure, &(GrPanel){.x = {title, .from_zero = TRUE},
                           .y = {NULL, GR_SCALE_CATEGORY, {clean.labels, clean.n}}});

    add_bars(panel, &clean, "rmse", noisy.n > 0 ? _("The data as they are") : NULL, 0);
    if (noisy.n > 0)
        add_bars(panel, &noisy, "noisy", with_noise, 1);
}

void gr_predict_add_importance(GrReport *report, const GrPredictView *view)
{
    const gsize n = MIN(view->result.importance.n, MOST_INPUTS_DRAWN);
    g_autofree guint *order = gr_view_rank_inputs(view);
    const char *names[MOST_INPUTS_DRAWN];
    double places[MOST_INPUTS_DRAWN];
    double rises[MOST_INPUTS_DRAWN];

    if (n == 0)
        return;
    for (gsize i = 0; i < n; i++) {
        names[i] = view->facts.inputs.at[order[i]];
        places[i] = (double)i;
        rises[i] = view->result.importance.at[order[i]];
    }

    g_autofree char *title =
        g_strdup_printf(n < view->result.importance.n ? _("The inputs that %s relies on most")
                                                      : _("How much %s relies on each input"),
                        gr_trial_label(&view->best));
    GrFigure *figure = gr_report_add_figure(
        report, &(GrFigure){"importance", title,
                            _("How much the error grows when one input’s values are shuffled "
                              "between rows. It shows what the model uses, not what causes the "
                              "target; inputs that resemble each other share their credit."),
                            .aspect = aspect_for_bars(n)});
    GrPanel *panel = gr_figure_add_panel(
        figure, &(GrPanel){.x = {_("Rise in RMSE when shuffled"), .from_zero = TRUE},
                           .y = {NULL, GR_SCALE_CATEGORY, {names, n}}});
    gr_panel_add(panel, &(GrLayer){GR_LAYER_ROWS, "importance", .n = n, .x = rises, .y = places});
}

/* The trials of one model from `first` on. Gives where the next model's start. */
static gsize add_sweep_line(GrPanel *panel, GrRecords sweep, gsize first)
{
    const GrTrialResult head = gr_trial_at(sweep, first);
    g_autofree double *centres = g_new(double, sweep.n);
    gsize n = 0;

    for (; first + n < sweep.n && g_str_equal(gr_trial_at(sweep, first + n).model, head.model); n++)
        centres[n] = gr_trial_at(sweep, first + n).n_centres;

    const Bars bars = bars_of((GrRecords){sweep.at + first, n});
    gr_panel_add(panel, &(GrLayer){GR_LAYER_LINE, head.model, gr_trial_label(&head),
                                   gr_trial_look(&head), .markers = TRUE, .n = bars.n, .x = centres,
                                   .y = bars.rmse, .low = bars.low, .high = bars.high});
    return first + n;
}

static void add_sweep(GrReport *report, const GrPredictView *view)
{
    g_autofree char *title = rmse_title(view);
    GrFigure *figure = gr_report_add_figure(
        report, &(GrFigure){"centres", _("Error against the number of centres"),
                            _("The fuzzy granular trees with their number of centres fixed. The "
                              "tint is the standard deviation over the folds."),
                            .aspect = 0.45});
    GrPanel *panel =
        gr_figure_add_panel(figure, &(GrPanel){.x = {_("Centres"), GR_SCALE_LOG}, .y = {title}});

    for (gsize first = 0; first < view->result.sweep.n;)
        first = add_sweep_line(panel, view->result.sweep, first);
}

static void add_granulation(GrReport *report, GrReals seconds)
{
    const char *const names[] = {_("One thread"), _("All threads")};
    GrFigure *figure =
        gr_report_add_figure(report, &(GrFigure){"granulation", _("Time to granulate the rows"),
                                                 _("The best of several timings on this computer."),
                                                 .aspect = aspect_for_bars(2)});
    GrPanel *panel =
        gr_figure_add_panel(figure, &(GrPanel){.x = {_("Time (ms)"), .from_zero = TRUE},
                                               .y = {NULL, GR_SCALE_CATEGORY, {names, 2}}});

    gr_panel_add(panel,
                 &(GrLayer){GR_LAYER_ROWS, "time", .n = 2,
                            .x = (const double[]){1000 * seconds.at[0], 1000 * seconds.at[1]},
                            .y = (const double[]){0, 1}});
}

void gr_predict_add_experiments(GrReport *report, const GrPredictView *view)
{
    if (view->result.sweep.n > 0)
        add_sweep(report, view);
    if (view->result.granulation.n > 0)
        add_granulation(report, view->result.granulation);
}
