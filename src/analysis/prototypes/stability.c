/* The Stability page: whether other samples would give the same symbolic prototypes. */

#include "analysis/prototypes/stability-report.h"
#include "base/error.h"
#include "granule/clusters/rows.h"
#include "table/prepare/roles.h"

#include <glib/gi18n.h>

#define USUAL_MOST_CLUSTERS 12

typedef struct {
    GrStabilityPlan plan;
    guint n_starts;
} Choices;

static const GrParamGroup study_params = {
    .params = (const GrParam[]){
        {
            .key = "min-clusters",
            .label = N_("Fewest clusters"),
            .help = N_("The study tries every number of clusters from this one up."),
            .type = GR_PARAM_COUNT,
            .offset = offsetof(Choices, plan.least_clusters),
            .fallback = "2",
            .range = {2, GR_MOST_CLUSTERS},
        },
        {
            .key = "max-clusters",
            .label = N_("Most clusters"),
            .help = N_("The last number of clusters to try. Left automatic, it is 12, or fewer if "
                       "the table has few distinct rows."),
            .type = GR_PARAM_COUNT,
            .offset = offsetof(Choices, plan.most_clusters),
            .unset = N_("Automatic"),
            .range = {2, GR_MOST_CLUSTERS},
        },
        {
            .key = "rate",
            .label = N_("Sampling rate"),
            .help =
                N_("The share of the rows in each subset. At 1 all subsets are the whole table, "
                   "and only the starts of clustering differ."),
            .type = GR_PARAM_REAL,
            .offset = offsetof(Choices, plan.rate),
            .fallback = "0.8",
            .range = {0.001, 1},
            .suggested = {0.1, 1},
        },
        {
            .key = "sweep",
            .label = N_("Compare rates"),
            .help = N_("Also counts the stable numbers of clusters at the sampling rates 10%, "
                       "20% … 100%. It takes about five times as long."),
            .type = GR_PARAM_FLAG,
            .offset = offsetof(Choices, plan.sweep),
            .fallback = "no",
        },
        {
            .key = "subsets",
            .label = N_("Subsets"),
            .help = N_("How many random subsets are clustered and compared, pair by pair."),
            .type = GR_PARAM_COUNT,
            .offset = offsetof(Choices, plan.n_subsets),
            .fallback = "5",
            .range = {2, 100},
        },
        {
            .key = "repeats",
            .label = N_("Repeats"),
            .help = N_("How often that is done with new subsets, for a mean and its spread."),
            .type = GR_PARAM_COUNT,
            .offset = offsetof(Choices, plan.n_repeats),
            .fallback = "10",
            .range = {1, 1000},
        },
        GR_STARTS_PARAM(Choices, "5"),
        {0},
    }};

typedef struct {
    GrRecord *facts, *study;
} Result;

static const GrField result_fields[] = {GR_FIELD(Result, facts), GR_FIELD(Result, study), {0}};

typedef struct {
    const GrAttributes *attributes;
    GrStabilityStudy *study;
} Work;

static GrRecord *pack(gpointer data)
{
    const Work *work = data;
    g_autoptr(GrRecord) study = gr_stability_study_pack(work->study);
    return gr_record_pack(result_fields, &(Result){work->attributes->facts, study});
}

static gboolean settle_range(GrStabilityPlan *plan, const GrAttributes *attributes, GError **error)
{
    const gsize subset_rows = gr_stability_subset_rows(attributes->points.n, plan->rate);

    if (plan->most_clusters == 0) {
        const guint usual = gr_rows_count_distinct(attributes->points, USUAL_MOST_CLUSTERS);
        plan->most_clusters = MAX(plan->least_clusters, MIN(usual, subset_rows / 2));
    }
    if (plan->most_clusters < plan->least_clusters)
        return gr_fail(error, GR_ERROR_SETTING,
                       _("The fewest clusters, %u, cannot be more than the most, %u."),
                       plan->least_clusters, plan->most_clusters);
    if (!gr_attributes_allow(attributes, plan->most_clusters, error))
        return FALSE;
    if (subset_rows < plan->most_clusters)
        return gr_fail(error, GR_ERROR_DATA,
                       ngettext("A subset would have %u row, too few for %u clusters. Raise the "
                                "sampling rate, or ask for fewer clusters.",
                                "A subset would have %u rows, too few for %u clusters. Raise the "
                                "sampling rate, or ask for fewer clusters.",
                                subset_rows),
                       (guint)subset_rows, plan->most_clusters);
    return TRUE;
}

static GrRecord *compute(const GrTable *table, const GrRecord *settings, GrJob *job, GError **error)
{
    Choices choices;
    gr_settings_read(settings, &study_params, &choices);
    choices.plan.fit = gr_fit_settings(settings, choices.n_starts);

    const GrSeed seed = gr_chosen_seed(settings);
    g_autoptr(GrAttributes) attributes = gr_attributes_new(table, settings, seed, job, error);
    if (!attributes || !settle_range(&choices.plan, attributes, error))
        return NULL;

    g_autoptr(GrStabilityStudy) study =
        gr_stability_study_new(attributes->points, &choices.plan, seed);
    Work work = {attributes, study};

    gr_job_offer_snapshots(job, pack, &work);
    const gboolean done = gr_stability_study_run(study, job, error);
    gr_job_offer_snapshots(job, NULL, NULL);
    return done ? pack(&work) : NULL;
}

static gboolean unpack(const GrReport *report, GrAttributeFacts *facts, GrStability *study,
                       GError **error)
{
    Result result;

    return gr_record_unpack(report->result, result_fields, &result, error) &&
           gr_attribute_facts_unpack(result.facts, facts, error) &&
           gr_stability_unpack(result.study, study, error);
}

static GrTable *build_stability(const GrReport *report, GError **error)
{
    GrStability study;
    return unpack(report, &(GrAttributeFacts){0}, &study, error) ? gr_stability_table(&study)
                                                                 : NULL;
}

static GrTable *build_rates(const GrReport *report, GError **error)
{
    GrStability study;
    return unpack(report, &(GrAttributeFacts){0}, &study, error) ? gr_stability_sweep_table(&study)
                                                                 : NULL;
}

static gboolean present(GrReport *report, GError **error)
{
    GrAttributeFacts facts;
    GrStability study;

    if (!unpack(report, &facts, &study, error))
        return FALSE;
    gr_stability_add_sentences(report, &study);
    gr_report_attribute_notes(report, &facts);
    gr_stability_add_figures(report, &study);
    gr_report_add_table(report,
                        &(GrReportTable){"stability", _("Stability"), TRUE, build_stability});
    if (study.n_curves > GR_CURVE_SWEPT)
        gr_report_add_table(report,
                            &(GrReportTable){"rates", _("Sampling rates"), TRUE, build_rates});
    return TRUE;
}

const GrAnalysis gr_stability_analysis = {
    .id = "stability",
    .title = N_("Stability"),
    .question = N_("Would another sample show the same kinds of rows?"),
    .method =
        N_("Random subsets of the standardised rows were clustered by fuzzy c-means, and each "
           "value of a prototype was replaced by its rank among the prototypes. Stability is "
           "the mean share of these labels that a prototype has in common with its nearest in "
           "another subset, over both directions and all pairs of subsets; this formula is "
           "reconstructed from the paper’s prose. The comparison with the table with each "
           "column shuffled is Granary’s own."),
    .citation = GR_PROTOTYPES_CITATION,
    .icon = "granary-stability-symbolic",
    .groups = (const GrParamGroup *const[]){&gr_number_input_params, &study_params, &gr_fit_params,
                                            &gr_gap_params, &gr_seed_params, NULL},
    .published = (const GrPresetValue[]){{"min-clusters", "2"},
                                         {"max-clusters", "50"},
                                         {"subsets", "2"},
                                         {"rate", "1"},
                                         {"repeats", "10"},
                                         {"fuzzifier", "2"},
                                         {"start", "random", TRUE},
                                         {"starts", "1", TRUE},
                                         {0}},
    .compute = compute,
    .present = present,
};
