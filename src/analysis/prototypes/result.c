#include "analysis/prototypes/result.h"

#include <glib/gi18n.h>

const GrField gr_cluster_map_fields[] = {GR_FIELD(GrClusterMap, x),
                                         GR_FIELD(GrClusterMap, y),
                                         GR_FIELD(GrClusterMap, counts),
                                         GR_FIELD(GrClusterMap, shares),
                                         {0}};

const GrField gr_prototypes_result_fields[] = {
    GR_FIELD(GrPrototypesResult, facts),
    GR_FIELD(GrPrototypesResult, suggestion),
    GR_FIELD(GrPrototypesResult, map),
    GR_FIELD(GrPrototypesResult, count_chosen),
    GR_FIELD(GrPrototypesResult, fuzzifier_chosen),
    GR_FIELD(GrPrototypesResult, fuzzifier),
    GR_FIELD(GrPrototypesResult, objective),
    GR_FIELD(GrPrototypesResult, crowding),
    GR_FIELD(GrPrototypesResult, iterations),
    GR_FIELD(GrPrototypesResult, converged),
    GR_FIELD(GrPrototypesResult, coincide),
    GR_FIELD(GrPrototypesResult, sizes),
    GR_FIELD(GrPrototypesResult, prototypes),
    GR_FIELD(GrPrototypesResult, labels),
    GR_FIELD(GrPrototypesResult, n_table_rows),
    GR_FIELD(GrPrototypesResult, rows),
    GR_FIELD(GrPrototypesResult, memberships),
    {0},
};

const GrParamGroup gr_summary_params = {
    .params = (const GrParam[]){
        {
            .key = "radar",
            .label = N_("Radars show"),
            .help = N_("What the distance from the centre of a radar plot stands for."),
            .type = GR_PARAM_CHOICE,
            .offset = offsetof(GrPrototypes, radar),
            .flags = GR_PARAM_LIVE,
            .fallback = "labels",
            .choices =
                (const GrChoice[]){
                    {"labels", N_("Labels"),
                     N_("The rank among the prototypes, 1 for the lowest.")},
                    {"values", N_("Values"),
                     N_("The value, in standard deviations from the mean.")},
                    {0},
                },
        },
        {
            .key = "top",
            .label = N_("Best sentences"),
            .help = N_("How many of the most valid sentences to keep for each cluster, unless a "
                       "threshold is set."),
            .type = GR_PARAM_COUNT,
            .offset = offsetof(GrPrototypes, rules.n_best),
            .flags = GR_PARAM_LIVE,
            .fallback = "3",
            .range = {1, (double)GR_MOST_TERMS *GR_MOST_TERMS},
        },
        {
            .key = "threshold",
            .label = N_("Validity threshold"),
            .help =
                N_("Keeps every sentence whose validity is above this, instead of the best few. "
                   "Validity runs from 0, for false, to 1, for wholly true."),
            .type = GR_PARAM_REAL,
            .offset = offsetof(GrPrototypes, rules.threshold),
            .flags = GR_PARAM_LIVE,
            .unset = N_("None"),
            .range = {0, 1},
            .suggested = {0, 1},
        },
        {0},
    }};

static gboolean is_sound(const GrPrototypes *view)
{
    const GrPrototypesResult *result = &view->result;
    const gsize c = result->sizes.n;
    gsize n_mapped = c;

    for (gsize i = 0; i < result->labels.n; i++)
        if (result->labels.at[i] < 1 || result->labels.at[i] > c)
            return FALSE;
    for (gsize i = 0; i < view->map.counts.n; i++)
        n_mapped += view->map.counts.at[i];
    return c >= 2 && c <= GR_MOST_CLUSTERS && result->prototypes.n == c * view->facts.names.n &&
           result->labels.n == result->prototypes.n && result->rows.n == view->facts.n_rows &&
           result->n_table_rows == result->rows.n + view->facts.n_dropped &&
           result->memberships.n == result->rows.n * c && view->map.counts.n == c &&
           view->map.x.n == n_mapped && view->map.y.n == n_mapped && view->map.shares.n == 2;
}

gboolean gr_prototypes_read(const GrReport *report, GrPrototypes *view, GError **error)
{
    const GrPrototypesResult *result = &view->result;

    if (!gr_record_unpack(report->result, gr_prototypes_result_fields, &view->result, error) ||
        !gr_attribute_facts_unpack(result->facts, &view->facts, error) ||
        !gr_suggestion_unpack(result->suggestion, &view->suggestion, error) ||
        !gr_record_unpack(result->map, gr_cluster_map_fields, &view->map, error) ||
        !gr_record_require(is_sound(view), error))
        return FALSE;

    view->labels = (GrLabels){result->labels.at, result->sizes.n, view->facts.names.n};
    gr_settings_read(report->settings, &gr_summary_params, view);
    for (GrTermKind kind = 0; kind < GR_N_TERM_KINDS; kind++)
        if (!gr_terms_read(report->settings, kind, &view->rules.terms[kind], error))
            return FALSE;
    return TRUE;
}

gboolean gr_prototypes_are_described(const GrPrototypes *view)
{
    return !view->result.coincide && (view->result.count_chosen || view->suggestion.n_clusters > 0);
}

GrSummaries gr_prototypes_summarise(const GrPrototypes *view, guint cluster)
{
    GrSummaries summaries =
        gr_summarise(gr_labels_of(view->labels, cluster), view->labels.n_clusters, &view->rules);

    for (guint i = 0; i < summaries.n; i++)
        summaries.at[i].kept &= gr_prototypes_are_described(view);
    return summaries;
}

double gr_prototypes_score(const GrPrototypes *view, guint cluster, guint attribute)
{
    return view->result.prototypes.at[(gsize)cluster * view->labels.n_features + attribute];
}

double gr_prototypes_value(const GrPrototypes *view, guint cluster, guint attribute)
{
    return gr_attribute_value(&view->facts, attribute,
                              gr_prototypes_score(view, cluster, attribute));
}

double gr_prototypes_share(const GrPrototypes *view, guint cluster)
{
    return (double)view->result.sizes.at[cluster] / view->facts.n_rows;
}
