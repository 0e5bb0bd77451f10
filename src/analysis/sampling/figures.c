/* Each score against the share of rows: a panel for each model, and a line for each sampler. */

#include "analysis/sampling/summary.h"

#include <glib/gi18n.h>
#include <gsl/gsl_statistics_double.h>

typedef struct {
    GrStudyMeasure measure;
    const char *id, *title, *axis, *description;
    gboolean has_knees;
} Curves;

static const Curves all_curves[] = {
    {GR_MEASURE_RMSE, "rmse", N_("Error against sample size"), N_("RMSE"),
     N_("The typical error (root mean square) on held-out rows, in the target’s units: lower is "
        "better. Shading is one standard deviation over the repeats. The knee is the least share "
        "that is nearly as good as the best."),
     TRUE},
    {GR_MEASURE_Q, "q", N_("Q, as published"), N_("Q"),
     N_("Coverage times specificity: how well one interval of a model’s predictions describes all "
        "values of the target. Higher "
        "is better."),
     TRUE},
    {GR_MEASURE_COVERAGE, "coverage", N_("Coverage"), N_("Coverage"),
     N_("The share of the target’s values inside that interval.")},
    {GR_MEASURE_SPECIFICITY, "specificity", N_("Specificity"), N_("Specificity"),
     N_("How narrow that interval is: 1 for a point, 0 for the target’s whole range. It is not the "
        "true-negative rate.")},
    {GR_MEASURE_BAND_Q, "band-q", N_("Q, row by row"), N_("Q of the row bands"),
     N_("Coverage times specificity when each prediction has its own band. Unlike the published Q, "
        "this rewards predictions that fit their own rows.")},
};

static void add_line(GrPanel *panel, const GrStudySummary *summary, GrStudyCell cell,
                     GrStudyMeasure measure, GStrv cell_names)
{
    const GrChoice *sampler = summary->samplers[cell.sampler];
    const GrReals ratios = summary->study.ratios;
    const gsize first = gr_summary_index(summary, cell);
    double means[GR_MOST_STEPS];
    double lows[GR_MOST_STEPS];
    double highs[GR_MOST_STEPS];

    for (gsize step = 0; step < ratios.n; step++) {
        const double spread = summary->spreads[first + step].of[measure];
        means[step] = summary->means[first + step].of[measure];
        lows[step] = means[step] - spread < 0 ? 0 : means[step] - spread;
        highs[step] = means[step] + spread;
    }
    gr_panel_add(panel, &(GrLayer){GR_LAYER_LINE, sampler->id, _(sampler->label),
                                   .look = (GrLook)(sampler - gr_sampler_choices),
                                   .markers = ratios.n <= 25, .n = ratios.n, .x = ratios.at,
                                   .y = means, .low = lows, .high = highs, .pick_key = "cell",
                                   .picks = (const char **)cell_names + first});
}

static void add_knees(GrPanel *panel, const GrStudySummary *summary, guint model,
                      GrStudyMeasure measure)
{
    double ratios[GR_N_SAMPLERS];
    double means[GR_N_SAMPLERS];

    /* The layer is there from the start, so that the legend holds still. */
    for (guint sampler = 0; sampler < summary->study.samplers.n; sampler++) {
        const GrStudyCell knee = {sampler, model,
                                  gr_summary_knee(summary, sampler, model, measure).step};
        ratios[sampler] = summary->study.ratios.at[knee.step];
        means[sampler] = summary->complete ? gr_summary_mean(summary, knee, measure) : NAN;
    }
    gr_panel_add(panel, &(GrLayer){GR_LAYER_RINGS, "knee", _("Knee"), GR_LOOK_INK,
                                   .n = summary->study.samplers.n, .x = ratios, .y = means});
}

/* A baseline far above every curve would only flatten them. */
static gboolean is_within_reach(const GrStudySummary *summary, double baseline)
{
    for (gsize cell = 0; cell < summary->study.trials.n / summary->study.n_repeats; cell++)
        if (summary->means[cell].of[GR_MEASURE_RMSE] > 0.85 * baseline)
            return TRUE;
    return FALSE;
}

static void add_figure(GrReport *report, const GrStudySummary *summary, const Curves *curves,
                       GStrv cell_names)
{
    const GrStudy *study = &summary->study;
    const double baseline = gsl_stats_mean(study->baselines.at, 1, study->baselines.n);
    GrFigure *figure = gr_report_add_figure(
        report, &(GrFigure){curves->id, _(curves->title), _(curves->description),
                            .hint = _("Click a point for its details."), .share_x = TRUE,
                            .share_y = TRUE, .aspect = study->models.n > 2 ? 1 : 0});

    for (guint model = 0; model < study->models.n; model++) {
        GrPanel *panel = gr_figure_add_panel(
            figure,
            &(GrPanel){_(summary->models[model]->choice.label),
                       .x = {_("Share of the training rows"), GR_SCALE_PERCENT, .from_zero = TRUE},
                       .y = {_(curves->axis)}});
        for (guint sampler = 0; sampler < study->samplers.n; sampler++)
            add_line(panel, summary, (GrStudyCell){sampler, model, 0}, curves->measure, cell_names);
        if (curves->has_knees)
            add_knees(panel, summary, model, curves->measure);
        if (curves->measure == GR_MEASURE_RMSE && is_within_reach(summary, baseline))
            gr_panel_add(panel, &(GrLayer){GR_LAYER_RULE_Y, "baseline", _("Guessing the mean"),
                                           GR_LOOK_MUTED, .n = 1, .y = &baseline});
    }
}

void gr_study_add_curves(GrReport *report, const GrStudySummary *summary)
{
    const GrStudy *study = &summary->study;
    g_auto(GStrv) cell_names = g_new0(char *, study->trials.n / study->n_repeats + 1);

    for (GrStudyCell cell = {0}; cell.sampler < study->samplers.n; cell.sampler++)
        for (cell.model = 0; cell.model < study->models.n; cell.model++)
            for (cell.step = 0; cell.step < study->ratios.n; cell.step++)
                cell_names[gr_summary_index(summary, cell)] = gr_summary_cell_name(summary, cell);
    for (gsize i = 0; i < G_N_ELEMENTS(all_curves); i++)
        add_figure(report, summary, &all_curves[i], cell_names);
}
