#include "analysis/prototypes/tables.h"

#include "analysis/prototypes/sentences.h"
#include "analysis/sheet.h"
#include "base/language.h"

#include <glib/gi18n.h>

#define CLUSTER_HEADING GR_EXACT_HEADING("cluster", N_("Cluster"))

typedef void (*FillFunc)(GrSheet *sheet, const GrPrototypes *view);

static GrTable *build(const GrReport *report, const GrHeading *headings, FillFunc fill,
                      GError **error)
{
    GrPrototypes view;

    if (!gr_prototypes_read(report, &view, error))
        return NULL;
    GrSheet *sheet = gr_sheet_new(headings);
    fill(sheet, &view);
    return gr_sheet_finish(sheet);
}

static void fill_fit(GrSheet *sheet, const GrPrototypes *view)
{
    gr_sheet_number(sheet, view->labels.n_clusters);
    gr_sheet_number(sheet,
                    view->suggestion.n_clusters > 0 ? (double)view->suggestion.n_clusters : NAN);
    gr_sheet_number(sheet, view->result.objective);
    gr_sheet_number(sheet, view->result.iterations);
    gr_sheet_number(sheet, view->result.fuzzifier);
    gr_sheet_number(sheet, view->result.converged);
}

static GrTable *build_fit(const GrReport *report, GError **error)
{
    static const GrHeading headings[] = {
        GR_EXACT_HEADING("clusters", N_("Clusters")),
        GR_EXACT_HEADING("suggested", N_("Suggested")),
        GR_ESTIMATE_HEADING("objective", N_("Objective J")),
        GR_EXACT_HEADING("iterations", N_("Iterations")),
        GR_EXACT_HEADING("fuzzifier", N_("Fuzzifier")),
        GR_FLAG_HEADING("converged", N_("Settled")),
        {0},
    };
    return build(report, headings, fill_fit, error);
}

static void fill_clusters(GrSheet *sheet, const GrPrototypes *view)
{
    for (guint i = 0; i < view->labels.n_clusters; i++) {
        gr_sheet_number(sheet, i + 1);
        gr_sheet_number(sheet, view->result.sizes.at[i]);
        gr_sheet_number(sheet, gr_prototypes_share(view, i));
    }
}

static GrTable *build_clusters(const GrReport *report, GError **error)
{
    static const GrHeading headings[] = {
        CLUSTER_HEADING,
        GR_EXACT_HEADING("rows", N_("Rows")),
        GR_PERCENT_HEADING("share", N_("Share")),
        {0},
    };
    return build(report, headings, fill_clusters, error);
}

static void fill_prototypes(GrSheet *sheet, const GrPrototypes *view)
{
    for (guint i = 0; i < view->labels.n_clusters; i++) {
        for (guint j = 0; j < view->labels.n_features; j++) {
            gr_sheet_number(sheet, i + 1);
            gr_sheet_text(sheet, view->facts.names.at[j]);
            gr_sheet_number(sheet, gr_prototypes_value(view, i, j));
            gr_sheet_number(sheet, gr_prototypes_score(view, i, j));
            gr_sheet_number(sheet, gr_labels_of(view->labels, i).at[j]);
        }
    }
}

static GrTable *build_prototypes(const GrReport *report, GError **error)
{
    static const GrHeading headings[] = {
        CLUSTER_HEADING,
        GR_TEXT_HEADING("feature", N_("Attribute")),
        GR_ESTIMATE_HEADING("value", N_("Value")),
        GR_ESTIMATE_HEADING("standardised", N_("Standardised")),
        GR_EXACT_HEADING("label", N_("Label")),
        {0},
    };
    return build(report, headings, fill_prototypes, error);
}

static void add_term(GrSheet *sheet, const GrTerms *terms, guint term)
{
    gr_sheet_named(sheet, terms->at[term].name, gr_terms_wording(terms, term));
}

static void fill_summaries(GrSheet *sheet, const GrPrototypes *view)
{
    for (guint i = 0; i < view->labels.n_clusters; i++) {
        const GrSummaries summaries = gr_prototypes_summarise(view, i);

        for (const GrSummary *one = summaries.at; one < summaries.at + summaries.n; one++) {
            g_autofree char *sentence = gr_summary_sentence(view, i, one);
            g_autofree char *english = GR_UNTRANSLATED(gr_summary_sentence(view, i, one));
            gr_sheet_number(sheet, i + 1);
            add_term(sheet, &view->rules.terms[GR_QUANTIFIERS], one->quantifier);
            add_term(sheet, &view->rules.terms[GR_DESCRIPTORS], one->descriptor);
            gr_sheet_number(sheet, one->count);
            gr_sheet_number(sheet, one->validity);
            gr_sheet_number(sheet, one->kept);
            gr_sheet_named(sheet, english, sentence);
        }
    }
}

static GrTable *build_summaries(const GrReport *report, GError **error)
{
    static const GrHeading headings[] = {
        CLUSTER_HEADING,
        GR_TEXT_HEADING("quantifier", N_("Quantifier")),
        GR_TEXT_HEADING("descriptor", N_("Descriptor")),
        GR_ESTIMATE_HEADING("count", N_("Attributes")),
        GR_ESTIMATE_HEADING("validity", N_("Validity")),
        GR_FLAG_HEADING("kept", N_("Kept")),
        GR_TEXT_HEADING("sentence", N_("Sentence")),
        {0},
    };
    return build(report, headings, fill_summaries, error);
}

static void fill_separation(GrSheet *sheet, const GrPrototypes *view)
{
    for (gsize i = 0; i < view->suggestion.observed.n; i++) {
        gr_sheet_number(sheet, i + 2);
        gr_sheet_number(sheet, view->suggestion.observed.at[i]);
        gr_sheet_number(sheet, view->suggestion.shuffled.at[i]);
        gr_sheet_number(sheet, view->suggestion.spread.at[i]);
    }
}

static GrTable *build_separation(const GrReport *report, GError **error)
{
    static const GrHeading headings[] = {
        GR_EXACT_HEADING("clusters", N_("Clusters")),
        GR_ESTIMATE_HEADING("separation", N_("Separation")),
        GR_ESTIMATE_HEADING("shuffled", N_("Shuffled")),
        GR_ESTIMATE_HEADING("shuffled_sd", N_("Its deviation")),
        {0},
    };
    return build(report, headings, fill_separation, error);
}

/* A row that was dropped keeps its place, so that the table lines up with the data. */
static void fill_memberships(GrSheet *sheet, const GrPrototypes *view)
{
    const GrPrototypesResult *result = &view->result;
    const guint c = view->labels.n_clusters;

    for (gsize row = 0, next = 0; row < result->n_table_rows; row++) {
        const gboolean used = next < result->rows.n && result->rows.at[next] == row;
        const double *memberships = result->memberships.at + next * c;

        gr_sheet_number(sheet, row + 1);
        gr_sheet_number(sheet, used ? gr_strongest_cluster(memberships, c) + 1.0 : NAN);
        for (guint i = 0; i < c; i++)
            gr_sheet_number(sheet, used ? memberships[i] : NAN);
        next += used;
    }
}

static GrTable *build_memberships(const GrReport *report, GError **error)
{
    GrHeading headings[GR_MOST_CLUSTERS + 3] = {GR_EXACT_HEADING("row", N_("Row")),
                                                GR_EXACT_HEADING("cluster", N_("Nearest cluster"))};
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    GrPrototypes view;

    if (!gr_prototypes_read(report, &view, error))
        return NULL;
    for (guint i = 0; i < view.labels.n_clusters; i++) {
        char *key = g_strdup_printf("membership_%u", i + 1);
        char *label = gr_cluster_name(i);
        g_ptr_array_add(texts, key);
        g_ptr_array_add(texts, label);
        headings[i + 2] = (GrHeading)GR_ESTIMATE_HEADING(key, label);
    }
    return build(report, headings, fill_memberships, error);
}

void gr_prototypes_add_tables(GrReport *report)
{
    const GrReportTable tables[] = {
        {"clusters", _("Clusters"), TRUE, build_clusters},
        {"prototypes", _("Prototypes"), FALSE, build_prototypes},
        {"summaries", _("All summaries"), FALSE, build_summaries},
        {"memberships", _("Memberships of each row"), FALSE, build_memberships,
         .by_name_only = TRUE},
        {"separation", _("Separation by number of clusters"), FALSE, build_separation},
        {"fit", _("How the clustering went"), TRUE, build_fit},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(tables); i++)
        gr_report_add_table(report, &tables[i]);
}
