/* The chosen cell in detail, from the first repeat. */

#include "analysis/granule/curves.h"
#include "analysis/sampling/summary.h"
#include "analysis/search-figure.h"
#include "numeric/sort.h"

#include <glib/gi18n.h>

typedef struct {
    const GrStudySummary *summary;
    const char *name;
    GrStudyTrial trial;
    GrReals sorted; /* the predictions */
    GrGranule granule;
} Detail;

static GrInterval residual_interval(const Detail *detail)
{
    const GrReals targets = detail->summary->study.first_targets;
    g_autofree double *residuals = g_new(double, targets.n);
    GrGranule unpacked;

    for (gsize i = 0; i < targets.n; i++)
        residuals[i] = targets.at[i] - detail->trial.predictions.at[i];
    gr_sort(residuals, targets.n);

    g_autoptr(GrRecord) granule =
        gr_granule_fit((GrReals){residuals, targets.n}, detail->summary->granule.centre);
    gr_granule_unpack(granule, &unpacked, NULL);
    return gr_granule_interval(&unpacked, detail->summary->granule.alpha);
}

static void add_predictions(GrReport *report, const Detail *detail)
{
    const GrStudySummary *summary = detail->summary;
    const GrTrialScores *scores = &summary->means[gr_summary_index(summary, summary->chosen)];
    const GrInterval interval = gr_granule_interval(&detail->granule, summary->granule.alpha);
    const GrInterval band = residual_interval(detail);
    const double ends[] = {detail->sorted.at[0], detail->sorted.at[detail->sorted.n - 1]};
    const double lows[] = {ends[0] + band.lower, ends[1] + band.lower};
    const double highs[] = {ends[0] + band.upper, ends[1] + band.upper};
    g_autofree char *title = g_strdup_printf(_("True against predicted: %s"), detail->name);
    g_autofree char *description = g_strdup_printf(
        _("The held-out rows of the first repeat. Over all repeats, the interval holds %s of the "
          "true values (Gpre), the row bands hold %s, and %s of the predictions are right within "
          "the tolerance (Npre)."),
        gr_text_percent(scores->of[GR_MEASURE_GPRE]).text,
        gr_text_percent(scores->of[GR_MEASURE_BAND_COVERAGE]).text,
        gr_text_percent(scores->of[GR_MEASURE_NPRE]).text);

    GrFigure *figure = gr_report_add_figure(
        report, &(GrFigure){"cell-predictions", title, description, .aspect = 0.6});
    GrPanel *panel = gr_figure_add_panel(
        figure, &(GrPanel){.x = {_("Predicted")}, .y = {summary->facts.target}});
    gr_panel_add(panel, &(GrLayer){GR_LAYER_SPAN_Y, "interval", _("Interval"), .look = 1, .n = 1,
                                   .low = &interval.lower, .high = &interval.upper});
    gr_panel_add(panel, &(GrLayer){GR_LAYER_BAND, "bands", _("Row bands"), .look = 0, .n = 2,
                                   .x = ends, .low = lows, .high = highs});
    gr_panel_add(panel, &(GrLayer){GR_LAYER_LINE, "exact", _("Exact prediction"), GR_LOOK_MUTED,
                                   .n = 2, .x = ends, .y = ends});
    gr_panel_add(panel, &(GrLayer){GR_LAYER_POINTS, "rows", _("Held-out rows"), .look = 0,
                                   .n = detail->sorted.n, .x = detail->trial.predictions.at,
                                   .y = summary->study.first_targets.at, .owner = report->result});
}

static void add_bounds(GrReport *report, const Detail *detail)
{
    g_autofree char *title = g_strdup_printf(_("How the interval is chosen: %s"), detail->name);
    GrFigure *figure = gr_report_add_figure(
        report, &(GrFigure){"cell-bounds", title,
                            _("Moving a bound outward covers more predictions (cov) but is less "
                              "specific (sp). The bound sits where their product V is highest."),
                            .share_y = TRUE});

    gr_figure_add_bound_curves(figure, &detail->granule, detail->sorted,
                               detail->summary->granule.alpha);
}

/* For each model that was tuned, the search that the chosen size relies on. */
static gboolean add_searches(GrReport *report, const GrStudySummary *summary, GError **error)
{
    const GrStudy *study = &summary->study;
    gsize tier = 0;

    while (tier + 1 < study->tuned_steps.n &&
           study->tuned_steps.at[tier + 1] <= summary->chosen.step)
        tier++;
    if (!gr_record_require(study->tuned_steps.at[tier] < study->ratios.n, error))
        return FALSE;

    for (gsize model = 0; model < study->models.n; model++) {
        const GrChoice *choice = &summary->models[model]->choice;
        const GrRecord *search = study->searches.at[model * study->tuned_steps.n + tier];
        g_autofree char *id = g_strconcat("search-", choice->id, NULL);
        g_autofree char *title =
            g_strdup_printf(_("Tuning %s on %s of the rows"), _(choice->label),
                            gr_text_percent(study->ratios.at[study->tuned_steps.at[tier]]).text);
        if (gr_record_size(search) > 0 &&
            !gr_report_add_search(report, id, title, summary->models[model], search, error))
            return FALSE;
    }
    return TRUE;
}

gboolean gr_study_add_cell_figures(GrReport *report, const GrStudySummary *summary, GError **error)
{
    const GrStudy *study = &summary->study;
    const GrStudyCell cell = summary->chosen;
    const GrRecord *trial = study->trials.at[gr_summary_index(summary, cell) * study->n_repeats];
    /* Translators: a model, a sampler and a share of the rows */
    g_autofree char *name =
        g_strdup_printf(_("%s, %s, %s"), _(summary->models[cell.model]->choice.label),
                        _(summary->samplers[cell.sampler]->label),
                        gr_text_percent(study->ratios.at[cell.step]).text);
    Detail detail = {summary, name};

    if (!summary->complete)
        return TRUE;
    if (!gr_record_unpack(trial, gr_trial_fields, &detail.trial, error) ||
        !gr_record_require(study->first_targets.n > 0 &&
                               detail.trial.predictions.n == study->first_targets.n,
                           error) ||
        !gr_granule_unpack(detail.trial.granule, &detail.granule, error))
        return FALSE;

    g_autofree double *sorted =
        g_memdup2(detail.trial.predictions.at, study->first_targets.n * sizeof(double));
    gr_sort(sorted, study->first_targets.n);
    detail.sorted = (GrReals){sorted, study->first_targets.n};

    add_predictions(report, &detail);
    add_bounds(report, &detail);
    return add_searches(report, summary, error);
}
