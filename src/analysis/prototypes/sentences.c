#include "analysis/prototypes/sentences.h"

#include "numeric/sort.h"

#include <glib/gi18n.h>

#define MOST_TRAITS 3
#define LEAST_TRAIT 0.3   /* in standard deviations from the mean */
#define CROWDED 0.75      /* see GrSeparation */
#define TINY_CLUSTER 0.05 /* of the mean size */
#define FEW_ROWS 30

/* By descriptor, then quantifier. Whole sentences, so that each can be inflected as it must. */
static const char *const usual_sentences[GR_N_USUAL_TERMS][GR_N_USUAL_TERMS] = {
    {N_("A few attributes of cluster %u take low values."),
     N_("Around half of the attributes of cluster %u take low values."),
     N_("Most attributes of cluster %u take low values.")},
    {N_("A few attributes of cluster %u take intermediate values."),
     N_("Around half of the attributes of cluster %u take intermediate values."),
     N_("Most attributes of cluster %u take intermediate values.")},
    {N_("A few attributes of cluster %u take high values."),
     N_("Around half of the attributes of cluster %u take high values."),
     N_("Most attributes of cluster %u take high values.")},
};

/* By quantifier, with a descriptor of the user's own. */
static const char *const own_descriptor_sentences[GR_N_USUAL_TERMS] = {
    /* Translators: %s is the user's own word, such as "extreme", and cannot be inflected. */
    N_("A few of the attributes of cluster %u take %s values."),
    N_("Around half of the attributes of cluster %u take %s values."),
    N_("Most of the attributes of cluster %u take %s values."),
};

/* By descriptor, with a quantifier of the user's own. */
static const char *const own_quantifier_sentences[GR_N_USUAL_TERMS] = {
    /* Translators: %s is the user's own word, such as "nearly all", and cannot be inflected. */
    N_("%s of the attributes of cluster %u take low values."),
    N_("%s of the attributes of cluster %u take intermediate values."),
    N_("%s of the attributes of cluster %u take high values."),
};

char *gr_cluster_name(guint cluster)
{
    return g_strdup_printf(_("Cluster %u"), cluster + 1);
}

GrNumberText gr_validity_text(double validity)
{
    GrNumberText number;
    g_ascii_formatd(number.text, sizeof number.text, "%.2f", validity);
    return number;
}

char *gr_summary_sentence(const GrPrototypes *view, guint cluster, const GrSummary *summary)
{
    const GrTerms *descriptors = &view->rules.terms[GR_DESCRIPTORS];
    const GrTerms *quantifiers = &view->rules.terms[GR_QUANTIFIERS];
    const int descriptor = gr_terms_find_usual(descriptors, summary->descriptor);
    const int quantifier = gr_terms_find_usual(quantifiers, summary->quantifier);
    const char *amount = quantifiers->at[summary->quantifier].name;
    const char *value = descriptors->at[summary->descriptor].name;

    if (descriptor >= 0 && quantifier >= 0)
        return g_strdup_printf(_(usual_sentences[descriptor][quantifier]), cluster + 1);
    if (quantifier >= 0)
        return g_strdup_printf(_(own_descriptor_sentences[quantifier]), cluster + 1, value);

    g_autofree char *text =
        descriptor >= 0
            ? g_strdup_printf(_(own_quantifier_sentences[descriptor]), amount, cluster + 1)
            /* Translators: with the user's own words, such as "nearly all" and "extreme". */
            : g_strdup_printf(_("%s of the attributes of cluster %u take %s values."), amount,
                              cluster + 1, value);
    GString *sentence = g_string_new(g_utf8_next_char(text));
    g_string_prepend_unichar(sentence, g_unichar_totitle(g_utf8_get_char(text)));
    return g_string_free(sentence, FALSE);
}

GArray *gr_cluster_traits(const GrPrototypes *view, guint cluster)
{
    const guint n = view->labels.n_features;
    g_autofree double *nearness = g_new(double, n);
    GArray *traits = g_array_new(FALSE, FALSE, sizeof(guint));

    for (guint j = 0; j < n; j++)
        nearness[j] = -fmax(fabs(gr_prototypes_score(view, cluster, j)), 0);

    g_autofree guint *order = gr_sort_order((GrReals){nearness, n});
    for (guint i = 0; i < MIN(n, MOST_TRAITS) && -nearness[order[i]] >= LEAST_TRAIT; i++)
        g_array_append_val(traits, order[i]);
    return traits;
}

static char *describe_trait(const GrPrototypes *view, guint cluster, guint attribute)
{
    const double value = gr_prototypes_value(view, cluster, attribute);
    const double mean = view->facts.means.at[attribute];

    return g_strdup_printf(
        /* Translators: an item of a list: a column, a cluster's value and the table's mean. */
        value > mean ? _("high “%s” (%s; mean %s)") : _("low “%s” (%s; mean %s)"),
        view->facts.names.at[attribute], gr_text_number_apart(value, mean, 3).text,
        gr_text_number_apart(mean, value, 3).text);
}

char *gr_traits_sentence(const GrPrototypes *view, guint cluster)
{
    const GrNumberText share = gr_text_percent(gr_prototypes_share(view, cluster));
    g_autoptr(GArray) traits = gr_cluster_traits(view, cluster);
    g_autoptr(GPtrArray) items = g_ptr_array_new_with_free_func(g_free);

    if (traits->len == 0)
        return g_strdup_printf(
            _("Cluster %u holds %s of the rows and lies near the mean in every attribute."),
            cluster + 1, share.text);

    for (guint i = 0; i < traits->len; i++)
        g_ptr_array_add(items, describe_trait(view, cluster, g_array_index(traits, guint, i)));
    g_autofree char *list = gr_text_list(gr_texts_of(items), MOST_TRAITS);
    /* Translators: a percentage, and a list of items such as "high “age” (61; mean 48)". */
    return g_strdup_printf(_("Cluster %u holds %s of the rows and is set apart by %s."),
                           cluster + 1, share.text, list);
}

static void say_no_groups(GrReport *report, const GrPrototypes *view)
{
    const guint c = view->labels.n_clusters;

    gr_report_say(report, GR_SENTENCE_ANSWER,
                  view->facts.n_rows < FEW_ROWS
                      ? _("The table shows no clear groups: with so few rows, chance alone could "
                          "part them as well.")
                      : _("The table shows no clear groups: its rows part no better than when each "
                          "column is shuffled."));
    gr_report_say(report, GR_SENTENCE_FINDING,
                  view->result.count_chosen
                      ? ngettext("Read the %u cluster as an arbitrary cut, not as a kind of row.",
                                 "Read the %u clusters as arbitrary cuts, not as kinds of rows.", c)
                      : ngettext("The %u cluster shown is an arbitrary cut. To have it described "
                                 "anyway, choose a number of clusters.",
                                 "The %u clusters shown are arbitrary cuts. To have them described "
                                 "anyway, choose a number of clusters.",
                                 c),
                  c);
}

static void say_groups(GrReport *report, const GrPrototypes *view)
{
    const guint c = view->labels.n_clusters;
    const guint suggested = view->suggestion.n_clusters;
    const GrNumberText largest = gr_text_percent(gr_prototypes_share(view, 0));
    const GrNumberText smallest = gr_text_percent(gr_prototypes_share(view, c - 1));

    if (g_str_equal(largest.text, smallest.text))
        gr_report_say(report, GR_SENTENCE_ANSWER,
                      ngettext("The rows fall into %u cluster, which holds %s of them.",
                               "The rows fall into %u clusters, each with %s of them.", c),
                      c, largest.text);
    else
        gr_report_say(report, GR_SENTENCE_ANSWER,
                      ngettext("The rows fall into %u cluster, which holds from %s to %s of them.",
                               "The rows fall into %u clusters, which hold from %s to %s of them.",
                               c),
                      c, smallest.text, largest.text);
    gr_report_say(report, GR_SENTENCE_FINDING,
                  suggested == c ? _("%u is the suggested number of clusters: it parts the rows "
                                     "clearly better than when each column is shuffled.")
                                 : _("The suggested number of clusters is %u, judged against the "
                                     "same table with each column shuffled."),
                  suggested);
    if (view->result.crowding > CROWDED && !view->result.coincide)
        gr_report_say(report, GR_SENTENCE_FINDING,
                      _("The rows hardly thin out between the clusters, so these are parts of one "
                        "continuous cloud rather than separate groups."));
}

static void say_outliers(GrReport *report, const GrPrototypes *view)
{
    const guint last = view->labels.n_clusters - 1;
    const guint size = view->result.sizes.at[last];

    if (size > 0 && size < TINY_CLUSTER * view->facts.n_rows / view->labels.n_clusters)
        gr_report_say(report, GR_SENTENCE_FINDING,
                      ngettext("Cluster %u holds only %s row. If it is an outlier or a slip, "
                               "filter it out: far values can hide the groups among the rest.",
                               "Cluster %u holds only %s rows. If they are outliers or slips, "
                               "filter them out: far values can hide the groups among the rest.",
                               size),
                      last + 1, gr_text_count(size).text);
}

static void say_fit(GrReport *report, const GrPrototypesResult *result)
{
    const GrNumberText fuzzifier = gr_text_number(result->fuzzifier, 3);

    if (result->coincide)
        gr_report_say(
            report, GR_SENTENCE_FINDING,
            result->fuzzifier_chosen
                ? _("Some prototypes coincide at the fuzzifier %s, so their labels are "
                    "noise and no summaries are written. Lower the fuzzifier, or leave it "
                    "automatic.")
                : _("Some prototypes coincide even at the fuzzifier %s, so their labels "
                    "are noise and no summaries are written. Ask for fewer clusters."),
            fuzzifier.text);
    else if (!result->fuzzifier_chosen && result->fuzzifier < 2)
        gr_report_say(report, GR_SENTENCE_NOTE,
                      _("The fuzzifier was lowered from 2 to %s, to keep the prototypes apart."),
                      fuzzifier.text);
    if (!result->converged)
        gr_report_say(report, GR_SENTENCE_NOTE,
                      ngettext("The memberships were still moving after %u iteration.",
                               "The memberships were still moving after %u iterations.",
                               result->iterations),
                      result->iterations);
}

static void describe_cluster(GrReport *report, const GrPrototypes *view, guint cluster)
{
    const GrSummaries summaries = gr_prototypes_summarise(view, cluster);
    g_autofree char *traits = gr_traits_sentence(view, cluster);

    gr_report_say(report, GR_SENTENCE_DETAIL, "%s", traits);
    for (const GrSummary *summary = summaries.at; summary < summaries.at + summaries.n; summary++) {
        if (!summary->kept)
            continue;
        g_autofree char *sentence = gr_summary_sentence(view, cluster, summary);
        /* Translators: a whole sentence, and how true it is. */
        gr_report_say(report, GR_SENTENCE_DETAIL, _("%s (Validity %s)"), sentence,
                      gr_validity_text(summary->validity).text);
    }
}

void gr_prototypes_add_sentences(GrReport *report, const GrPrototypes *view)
{
    if (view->suggestion.n_clusters == 0)
        say_no_groups(report, view);
    else
        say_groups(report, view);
    if (!view->result.coincide)
        say_outliers(report, view);
    say_fit(report, &view->result);
    for (guint i = 0; gr_prototypes_are_described(view) && i < view->labels.n_clusters; i++)
        describe_cluster(report, view, i);
    gr_report_attribute_notes(report, &view->facts);
}
