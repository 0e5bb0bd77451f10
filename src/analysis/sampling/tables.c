/* The study's tables: its knees, its cells and their training times. */

#include "analysis/sampling/summary.h"
#include "analysis/sheet.h"

#include <glib/gi18n.h>

static void add_curve_names(GrSheet *sheet, const GrStudySummary *summary, GrStudyCell cell)
{
    gr_sheet_choice(sheet, summary->samplers[cell.sampler]);
    gr_sheet_choice(sheet, &summary->models[cell.model]->choice);
}

static void add_knee(GrSheet *sheet, const GrStudySummary *summary, GrStudyCell cell,
                     GrStudyMeasure measure)
{
    const GrKnee knee = gr_summary_knee(summary, cell.sampler, cell.model, measure);
    const double *ratios = summary->study.ratios.at;

    cell.step = knee.step;
    gr_sheet_number(sheet, summary->complete ? ratios[knee.step] : NAN);
    gr_sheet_number(sheet, summary->complete ? ratios[knee.least] : NAN);
    gr_sheet_number(sheet, summary->complete ? ratios[knee.most] : NAN);
    gr_sheet_number(sheet, summary->complete ? gr_summary_mean(summary, cell, measure) : NAN);
}

static GrTable *build_knees(const GrReport *report, GError **error)
{
    static const GrHeading headings[] = {
        GR_TEXT_HEADING("sampler", N_("Sampler")),
        GR_TEXT_HEADING("model", N_("Model")),
        GR_PERCENT_HEADING("rmse_ratio", N_("RMSE knee")),
        GR_PERCENT_HEADING("rmse_ratio_min", N_("Earliest")),
        GR_PERCENT_HEADING("rmse_ratio_max", N_("Latest")),
        GR_ESTIMATE_HEADING("rmse", N_("RMSE there")),
        GR_PERCENT_HEADING("q_ratio", N_("Q knee")),
        GR_PERCENT_HEADING("q_ratio_min", N_("Earliest")),
        GR_PERCENT_HEADING("q_ratio_max", N_("Latest")),
        GR_ESTIMATE_HEADING("q", N_("Q there")),
        {0},
    };
    g_autoptr(GrStudySummary) summary = gr_summary_new(report, error);

    if (!summary)
        return NULL;

    GrSheet *sheet = gr_sheet_new(headings);
    for (GrStudyCell cell = {0}; cell.sampler < summary->study.samplers.n; cell.sampler++) {
        for (cell.model = 0; cell.model < summary->study.models.n; cell.model++) {
            add_curve_names(sheet, summary, cell);
            add_knee(sheet, summary, cell, GR_MEASURE_RMSE);
            add_knee(sheet, summary, cell, GR_MEASURE_Q);
        }
    }
    return gr_sheet_finish(sheet);
}

static void add_cell(GrSheet *sheet, const GrStudySummary *summary, GrStudyCell cell)
{
    const GrTrialScores *spreads = &summary->spreads[gr_summary_index(summary, cell)];

    add_curve_names(sheet, summary, cell);
    gr_sheet_number(sheet, summary->study.ratios.at[cell.step]);
    gr_sheet_number(sheet, summary->study.rows.at[cell.step]);
    for (GrStudyMeasure measure = 0; measure <= GR_MEASURE_SECONDS; measure++)
        gr_sheet_number(sheet, gr_summary_mean(summary, cell, measure));
    gr_sheet_number(sheet, spreads->of[GR_MEASURE_Q]);
    gr_sheet_number(sheet, spreads->of[GR_MEASURE_RMSE]);
}

static GrTable *build_cells(const GrReport *report, GError **error)
{
    static const GrHeading headings[] = {
        GR_TEXT_HEADING("sampler", N_("Sampler")),
        GR_TEXT_HEADING("model", N_("Model")),
        GR_PERCENT_HEADING("ratio", N_("Share")),
        GR_EXACT_HEADING("rows", N_("Rows")),
        /* In the order of GrStudyMeasure. */
        GR_ESTIMATE_HEADING("coverage", N_("Coverage")),
        GR_ESTIMATE_HEADING("specificity", N_("Specificity")),
        GR_ESTIMATE_HEADING("q", N_("Q")),
        GR_ESTIMATE_HEADING("band_coverage", N_("Band coverage")),
        GR_ESTIMATE_HEADING("band_specificity", N_("Band specificity")),
        GR_ESTIMATE_HEADING("band_q", N_("Band Q")),
        GR_ESTIMATE_HEADING("rmse", N_("RMSE")),
        GR_PERCENT_HEADING("gpre", N_("Gpre")),
        GR_PERCENT_HEADING("npre", N_("Npre")),
        GR_ESTIMATE_HEADING("seconds", N_("Seconds")),
        GR_ESTIMATE_HEADING("q_sd", N_("SD of Q")),
        GR_ESTIMATE_HEADING("rmse_sd", N_("SD of RMSE")),
        {0},
    };
    g_autoptr(GrStudySummary) summary = gr_summary_new(report, error);

    if (!summary)
        return NULL;

    GrSheet *sheet = gr_sheet_new(headings);
    for (GrStudyCell cell = {0}; cell.sampler < summary->study.samplers.n; cell.sampler++)
        for (cell.model = 0; cell.model < summary->study.models.n; cell.model++)
            for (cell.step = 0; cell.step < summary->study.ratios.n; cell.step++)
                add_cell(sheet, summary, cell);
    return gr_sheet_finish(sheet);
}

/* As the paper lays it out: a row for each ratio, and a column for each sampler and model. */
static GrTable *build_times(const GrReport *report, GError **error)
{
    g_autoptr(GrStudySummary) summary = gr_summary_new(report, error);
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    GrHeading headings[GR_N_SAMPLERS * GR_MOST_MODELS + 2] = {
        GR_PERCENT_HEADING("ratio", N_("Share"))};
    GrHeading *next = headings + 1;

    if (!summary)
        return NULL;

    const GrStudy *study = &summary->study;
    for (gsize i = 0; i < study->samplers.n * study->models.n; i++) {
        const GrChoice *sampler = summary->samplers[i / study->models.n];
        const GrChoice *model = &summary->models[i % study->models.n]->choice;
        char *key = g_strdup_printf("%s_%s_seconds", sampler->id, model->id);
        /* Translators: a sampler and a model */
        char *label = g_strdup_printf(_("%s %s"), _(sampler->label), _(model->label));
        g_ptr_array_add(texts, key);
        g_ptr_array_add(texts, label);
        *next++ = (GrHeading)GR_ESTIMATE_HEADING(key, label);
    }

    GrSheet *sheet = gr_sheet_new(headings);
    for (GrStudyCell cell = {0}; cell.step < study->ratios.n; cell.step++) {
        gr_sheet_number(sheet, study->ratios.at[cell.step]);
        for (cell.sampler = 0; cell.sampler < study->samplers.n; cell.sampler++)
            for (cell.model = 0; cell.model < study->models.n; cell.model++)
                gr_sheet_number(sheet, gr_summary_mean(summary, cell, GR_MEASURE_SECONDS));
    }
    return gr_sheet_finish(sheet);
}

void gr_study_add_tables(GrReport *report)
{
    gr_report_add_table(
        report, &(GrReportTable){"knees", _("Shares that are enough (knees)"), TRUE, build_knees});
    gr_report_add_table(report, &(GrReportTable){"cells", _("Scores by sampler, model and share"),
                                                 FALSE, build_cells});
    gr_report_add_table(
        report, &(GrReportTable){"times", _("Seconds to train and predict"), FALSE, build_times});
}
