#include "analysis/sampling/sampling.h"

#include "analysis/sampling/summary.h"
#include "granule/justifiable.h"
#include "model/model.h"
#include "table/prepare/problem.h"
#include "table/prepare/sampler.h"

#include <glib/gi18n.h>

static const GrParam params[] = {
    {
        .key = "samplers",
        .label = N_("Samplers"),
        .help = N_("The ways to draw a subset of the rows."),
        .type = GR_PARAM_CHOICES,
        .offset = offsetof(GrStudySettings, samplers),
        .fallback = "uniform,stratified,systematic",
        .choices = gr_sampler_choices,
    },
    {
        .key = "models",
        .label = N_("Models"),
        .help = N_("The models to train on each subset."),
        .type = GR_PARAM_CHOICES,
        .offset = offsetof(GrStudySettings, models),
        .fallback = "knn,svr,lstm",
        .list_choices = gr_model_choices,
    },
    {0},
};

static const GrParam detail_params[] = {
    {
        .key = "step",
        .label = N_("Step"),
        .help = N_("The smallest subset, and how much larger each next one is, in percent of the "
                   "rows."),
        .type = GR_PARAM_REAL,
        .offset = offsetof(GrStudySettings, step),
        .flags = GR_PARAM_ADVANCED,
        .fallback = "10",
        .unit = "%",
        .range = {1, 100},
    },
    {
        .key = "repeats",
        .label = N_("Repeats"),
        .help = N_("How often the study is done, each time with other draws. Five, unless the "
                   "table is so large that it would take too long."),
        .type = GR_PARAM_COUNT,
        .offset = offsetof(GrStudySettings, repeats),
        .flags = GR_PARAM_ADVANCED,
        .unset = N_("Up to 5"),
        .range = {1, 100},
    },
    {
        .key = "max-rows",
        .label = N_("Most rows"),
        .help = N_("The largest subset. All rows that are not held out, unless the table is so "
                   "large that it would take too long."),
        .type = GR_PARAM_COUNT,
        .offset = offsetof(GrStudySettings, most_rows),
        .flags = GR_PARAM_ADVANCED,
        .unset = N_("Automatic"),
        .range = {20, G_MAXINT},
    },
    {
        .key = "strata",
        .label = N_("Strata"),
        .help = N_("The column whose values the stratified sampler keeps in proportion."),
        .type = GR_PARAM_COLUMN,
        .offset = offsetof(GrStudySettings, strata),
        .flags = GR_PARAM_ADVANCED,
        .unset = N_("Ten bins of the target"),
        .shown_when = {"samplers", "stratified"},
    },
    {
        .key = "knee-tolerance",
        .label = N_("Knee tolerance"),
        .help = N_("A subset is enough when its score is within this many percent of the best."),
        .type = GR_PARAM_REAL,
        .offset = offsetof(GrStudySettings, knee_tolerance),
        .flags = GR_PARAM_ADVANCED | GR_PARAM_LIVE,
        .fallback = "5",
        .unit = "%",
        .range = {0, 100},
        .suggested = {0, 25},
    },
    {
        .key = "npre-tolerance",
        .label = N_("Npre tolerance"),
        .help = N_("A prediction counts as right when it is within this many percent of the "
                   "target’s range."),
        .type = GR_PARAM_REAL,
        .offset = offsetof(GrStudySettings, match_tolerance),
        .flags = GR_PARAM_ADVANCED,
        .fallback = "5",
        .unit = "%",
        .range = {0, 100},
    },
    {
        .key = "cell",
        .label = N_("Cell in detail"),
        .help = N_("The sampler, model and percentage to show in detail, such as uniform,knn,30. "
                   "A click on a curve chooses it too."),
        .type = GR_PARAM_TEXT,
        .offset = offsetof(GrStudySettings, cell),
        .flags = GR_PARAM_ADVANCED | GR_PARAM_LIVE,
        .unset = N_("The advised"),
    },
    {0},
};

const GrParamGroup gr_study_params = {.params = params};
const GrParamGroup gr_study_detail_params = {.params = detail_params};

GrStudySettings gr_study_settings(const GrRecord *settings)
{
    GrStudySettings chosen;

    gr_settings_read(settings, &gr_study_params, &chosen);
    gr_settings_read(settings, &gr_study_detail_params, &chosen);
    return chosen;
}

const GrField gr_study_fields[] = {
    GR_FIELD(GrStudy, facts),         GR_FIELD(GrStudy, samplers),
    GR_FIELD(GrStudy, models),        GR_FIELD(GrStudy, ratios),
    GR_FIELD(GrStudy, rows),          GR_FIELD(GrStudy, n_repeats),
    GR_FIELD(GrStudy, fewer_repeats), GR_FIELD(GrStudy, n_available),
    GR_FIELD(GrStudy, n_held_out),    GR_FIELD(GrStudy, n_scored),
    GR_FIELD(GrStudy, least),         GR_FIELD(GrStudy, greatest),
    GR_FIELD(GrStudy, baselines),     GR_FIELD(GrStudy, first_targets),
    GR_FIELD(GrStudy, trials),        GR_FIELD(GrStudy, tuned_steps),
    GR_FIELD(GrStudy, searches),      {0},
};

static gboolean present(GrReport *report, GError **error)
{
    g_autoptr(GrStudySummary) summary = gr_summary_new(report, error);

    if (!summary)
        return FALSE;
    gr_study_add_sentences(report, summary);
    gr_study_add_curves(report, summary);
    gr_study_add_tables(report);
    return gr_study_add_cell_figures(report, summary, error);
}

static const GrPresetValue published[] = {
    {"split", "random"},
    {"knn-k", "10"},
    {"knn-scale", "no", .assumed = TRUE},
    {"svr-gamma", "0.01"},
    {"svr-c", "1", .assumed = TRUE},
    {"svr-scale", "no", .assumed = TRUE},
    {"lstm-output", "sigmoid"},
    {"lstm-batch", "10"},
    {"lstm-epochs", "100"},
    {"lstm-patience", "0"},
    {"lstm-window", "1", .assumed = TRUE},
    {0},
};

const GrAnalysis gr_sampling_analysis = {
    .id = "sampling",
    .title = N_("Sample Size"),
    .question = N_("How much of the data does a model need, and drawn how?"),
    .method =
        N_("In each repeat a tenth of the rows was held out, and each model was trained on "
           "ever larger subsets of the rest. Parameters that were not fixed were chosen by "
           "grid search with cross-validation, on a subset no larger than the one trained "
           "on. The justifiable interval of a model’s predictions was scored by its coverage, "
           "its specificity and their product Q, as in the cited paper. Beyond that paper, "
           "the root mean square error (RMSE) was measured, and a justifiable interval of "
           "the residuals gave each row a band, fitted on one half of the held-out rows and "
           "scored on the other. A knee is the smallest subset whose mean score is within "
           "the tolerance of the best."),
    .citation = GR_GRANULE_CITATION,
    .icon = "granary-sampling-symbolic",
    .groups = (const GrParamGroup *const[]){&gr_target_params, &gr_input_params, &gr_study_params,
                                            &gr_granule_params, &gr_study_detail_params,
                                            &gr_holdout_params, &gr_problem_params, &gr_gap_params,
                                            &gr_seed_params, NULL},
    .uses_models = TRUE,
    .published = published,
    .find_subject = gr_roles_target,
    .compute = gr_study_run,
    .present = present,
};
