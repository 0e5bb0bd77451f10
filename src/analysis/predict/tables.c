#include "analysis/predict/cases.h"
#include "analysis/predict/view.h"
#include "analysis/sheet.h"

#include <glib/gi18n.h>

#define MODEL_HEADING GR_TEXT_HEADING("model", N_("Model"))
#define SCORE_HEADINGS                                                                             \
    GR_ESTIMATE_HEADING("rmse", N_("RMSE")), GR_ESTIMATE_HEADING("mae", N_("MAE")),                \
        GR_PERCENT_HEADING("mape", N_("MAPE")), GR_ESTIMATE_HEADING("r2", N_("R²"))
#define HELD_HEADINGS                                                                              \
    GR_PERCENT_HEADING("coverage", N_("Coverage")), GR_ESTIMATE_HEADING("width", N_("Width")),     \
        GR_ESTIMATE_HEADING("interval_score", N_("Interval score"))

static GrTable *build(const GrReport *report, const GrHeading *headings,
                      void (*fill)(GrSheet *sheet, const GrPredictView *view), GError **error)
{
    GrPredictView view;

    if (!gr_predict_view_init(&view, report, error))
        return NULL;

    GrSheet *sheet = gr_sheet_new(headings);
    fill(sheet, &view);
    return gr_sheet_finish(sheet);
}

static GrTrialResult start_row(GrSheet *sheet, GrRecords trials, gsize index)
{
    const GrTrialResult trial = gr_trial_at(trials, index);

    gr_sheet_choice(sheet, &gr_trial_model(&trial)->choice);
    return trial;
}

static void add_pooled(GrSheet *sheet, const GrTrialResult *trial)
{
    for (GrScoreKind kind = 0; kind < GR_N_SCORES; kind++)
        gr_sheet_number(sheet, trial->pooled.at[kind]);
}

static void add_held(GrSheet *sheet, GrHeld held, double level)
{
    gr_sheet_number(sheet, held.coverage);
    gr_sheet_number(sheet, held.width);
    gr_sheet_number(sheet, gr_held_interval_score(held, level));
}

static void fill_scores(GrSheet *sheet, const GrPredictView *view)
{
    for (gsize i = 0; i < view->result.models.n; i++) {
        const GrTrialResult trial = start_row(sheet, view->result.models, i);
        add_pooled(sheet, &trial);
        add_held(sheet, gr_trial_held(&trial, view->options.band), view->options.band.level);
        gr_sheet_number(sheet, trial.seconds);
    }
}

static GrTable *build_scores(const GrReport *report, GError **error)
{
    static const GrHeading headings[] = {
        MODEL_HEADING, SCORE_HEADINGS, HELD_HEADINGS, GR_ESTIMATE_HEADING("seconds", N_("Seconds")),
        {0},
    };
    return build(report, headings, fill_scores, error);
}

static void fill_spreads(GrSheet *sheet, const GrPredictView *view)
{
    for (gsize i = 0; i < view->result.models.n; i++) {
        const GrTrialResult trial = start_row(sheet, view->result.models, i);
        for (GrScoreKind kind = 0; kind < GR_N_SCORES; kind++)
            gr_sheet_number(sheet, gr_spread(gr_trial_parts(&trial, kind)));
        gr_sheet_number(sheet, i == view->result.best);
        gr_sheet_number(sheet, gr_view_p_value(view, &trial));
    }
}

static GrTable *build_spreads(const GrReport *report, GError **error)
{
    static const GrHeading headings[] = {
        MODEL_HEADING,
        GR_ESTIMATE_HEADING("rmse_sd", N_("SD of RMSE")),
        GR_ESTIMATE_HEADING("mae_sd", N_("SD of MAE")),
        GR_PERCENT_HEADING("mape_sd", N_("SD of MAPE")),
        GR_ESTIMATE_HEADING("r2_sd", N_("SD of R²")),
        GR_FLAG_HEADING("best", N_("Best")),
        GR_ESTIMATE_HEADING("p_value", N_("p, against the best")),
        {0},
    };
    return build(report, headings, fill_spreads, error);
}

static void fill_folds(GrSheet *sheet, const GrPredictView *view)
{
    for (gsize i = 0; i < view->result.models.n; i++) {
        for (guint part = 0; part < view->result.n_parts; part++) {
            const GrTrialResult trial = start_row(sheet, view->result.models, i);
            gr_sheet_number(sheet, part + 1);
            for (GrScoreKind kind = 0; kind < GR_N_SCORES; kind++)
                gr_sheet_number(sheet, gr_trial_parts(&trial, kind).at[part]);
        }
    }
}

static GrTable *build_folds(const GrReport *report, GError **error)
{
    static const GrHeading headings[] = {
        MODEL_HEADING, GR_EXACT_HEADING("fold", N_("Fold")), SCORE_HEADINGS, {0}};
    return build(report, headings, fill_folds, error);
}

static void fill_bands(GrSheet *sheet, const GrPredictView *view)
{
    const GrChoice *forms =
        gr_settings_find_param((const GrParamGroup *const[]){&gr_predict_params, NULL}, "band")
            ->choices;
    GrBandRule rule = view->options.band;

    for (rule.form = 0; forms[rule.form].id; rule.form++) {
        for (gsize i = 0; i < view->result.models.n; i++) {
            const GrTrialResult trial = start_row(sheet, view->result.models, i);
            const GrHeld held = gr_trial_held(&trial, rule);
            gr_sheet_choice(sheet, &forms[rule.form]);
            gr_sheet_number(sheet, (double)held.n);
            add_held(sheet, held, rule.level);
            gr_sheet_number(sheet,
                            gr_held_specificity(held, view->result.least, view->result.most));
        }
    }
}

static GrTable *build_bands(const GrReport *report, GError **error)
{
    static const GrHeading headings[] = {
        MODEL_HEADING,
        GR_TEXT_HEADING("band", N_("Band")),
        GR_EXACT_HEADING("rows", N_("Rows")),
        HELD_HEADINGS,
        GR_ESTIMATE_HEADING("specificity", N_("Specificity")),
        {0},
    };
    return build(report, headings, fill_bands, error);
}

static void fill_importance(GrSheet *sheet, const GrPredictView *view)
{
    g_autofree guint *order = gr_view_rank_inputs(view);

    for (gsize i = 0; i < view->result.importance.n; i++) {
        gr_sheet_text(sheet, view->facts.inputs.at[order[i]]);
        gr_sheet_number(sheet, view->result.importance.at[order[i]]);
    }
}

static GrTable *build_importance(const GrReport *report, GError **error)
{
    static const GrHeading headings[] = {
        GR_TEXT_HEADING("input", N_("Input")),
        GR_ESTIMATE_HEADING("importance", N_("Rise in RMSE when shuffled")),
        {0},
    };
    return build(report, headings, fill_importance, error);
}

static void fill_noise(GrSheet *sheet, const GrPredictView *view)
{
    for (gsize i = 0; i < view->result.noisy.n; i++) {
        const GrTrialResult noisy = start_row(sheet, view->result.noisy, i);
        const double clean = gr_trial_at(view->result.models, i).pooled.at[GR_SCORE_RMSE];
        add_pooled(sheet, &noisy);
        gr_sheet_number(sheet, clean);
        gr_sheet_number(sheet, noisy.pooled.at[GR_SCORE_RMSE] / clean - 1);
    }
}

static GrTable *build_noise(const GrReport *report, GError **error)
{
    static const GrHeading headings[] = {
        MODEL_HEADING,
        SCORE_HEADINGS,
        GR_ESTIMATE_HEADING("clean_rmse", N_("RMSE without noise")),
        GR_PERCENT_HEADING("rise", N_("Rise")),
        {0},
    };
    return build(report, headings, fill_noise, error);
}

static void fill_sweep(GrSheet *sheet, const GrPredictView *view)
{
    for (gsize i = 0; i < view->result.sweep.n; i++) {
        const GrTrialResult trial = start_row(sheet, view->result.sweep, i);
        gr_sheet_number(sheet, trial.n_centres);
        add_pooled(sheet, &trial);
        gr_sheet_number(sheet, trial.seconds);
    }
}

static GrTable *build_sweep(const GrReport *report, GError **error)
{
    static const GrHeading headings[] = {
        MODEL_HEADING,
        GR_EXACT_HEADING("centres", N_("Centres")),
        SCORE_HEADINGS,
        GR_ESTIMATE_HEADING("seconds", N_("Seconds")),
        {0},
    };
    return build(report, headings, fill_sweep, error);
}

static void fill_granulation(GrSheet *sheet, const GrPredictView *view)
{
    static const GrChoice threads[] = {{"one", N_("One")}, {"all", N_("All")}};

    for (gsize i = 0; i < MIN(view->result.granulation.n, G_N_ELEMENTS(threads)); i++) {
        gr_sheet_choice(sheet, &threads[i]);
        gr_sheet_number(sheet, view->result.granulation.at[i]);
    }
}

static GrTable *build_granulation(const GrReport *report, GError **error)
{
    static const GrHeading headings[] = {GR_TEXT_HEADING("threads", N_("Threads")),
                                         GR_ESTIMATE_HEADING("seconds", N_("Seconds")),
                                         {0}};
    return build(report, headings, fill_granulation, error);
}

static void fill_held_out(GrSheet *sheet, const GrPredictView *view)
{
    g_autofree GrReach *reaches = gr_trial_reaches(&view->shown, view->options.band);
    const GrChoice *model = &gr_trial_model(&view->shown)->choice;

    for (gsize row = 0; row < view->result.truth.n; row++) {
        double lower = NAN;
        double upper = NAN;
        gr_view_bounds(view, reaches, row, &lower, &upper);
        gr_sheet_number(sheet, view->result.numbers.at[row]);
        gr_sheet_number(sheet, view->result.folds.at[row] + 1.0);
        gr_sheet_choice(sheet, model);
        gr_sheet_number(sheet, view->result.truth.at[row]);
        gr_sheet_number(sheet, view->shown.predictions.at[row]);
        gr_sheet_number(sheet, lower);
        gr_sheet_number(sheet, upper);
    }
}

static GrTable *build_held_out(const GrReport *report, GError **error)
{
    static const GrHeading headings[] = {
        GR_EXACT_HEADING("row", N_("Row")),
        GR_EXACT_HEADING("fold", N_("Fold")),
        MODEL_HEADING,
        GR_EXACT_HEADING("true", N_("True value")),
        GR_ESTIMATE_HEADING("prediction", N_("Prediction")),
        GR_ESTIMATE_HEADING("lower", N_("Lower bound")),
        GR_ESTIMATE_HEADING("upper", N_("Upper bound")),
        {0},
    };
    return build(report, headings, fill_held_out, error);
}

void gr_predict_add_tables(GrReport *report, const GrPredictView *view)
{
    const GrPredictResult *result = &view->result;
    const gboolean scored = result->n_parts > 0;
    const gboolean typed = result->finished && view->options.typed.n > 0;
    /* Predictions are per row, yet main: whoever gives a file wants them, and to hear its faults.
     */
    const struct {
        gboolean offered;
        GrReportTable table;
    } tables[] = {
        {scored, {"scores", _("Scores"), TRUE, build_scores}},
        {result->finished && view->options.apply,
         {"predictions", _("Predictions for the file"), TRUE, gr_cases_of_file}},
        {typed, {"case", _("Prediction for the new case"), TRUE, gr_case_predict}},
        {typed, {"similar", _("Training rows most like it"), TRUE, gr_case_similar_rows}},
        {scored, {"spreads", _("Spread and significance"), FALSE, build_spreads}},
        {scored, {"folds", _("Scores by fold"), FALSE, build_folds}},
        {view->best.ledgers.n > 0, {"bands", _("Bands by level and by α"), FALSE, build_bands}},
        {result->importance.n > 0,
         {"importance", _("Importance of the inputs"), FALSE, build_importance}},
        {result->noisy.n > 0, {"noise", _("Scores with noise"), TRUE, build_noise}},
        {result->sweep.n > 0, {"centres", _("Scores by number of centres"), TRUE, build_sweep}},
        {result->granulation.n > 0,
         {"granulation", _("Time to granulate"), FALSE, build_granulation}},
        {result->truth.n > 0,
         {"held-out", _("Held-out rows"), FALSE, build_held_out, .by_name_only = TRUE}},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(tables); i++)
        if (tables[i].offered)
            gr_report_add_table(report, &tables[i].table);
}
