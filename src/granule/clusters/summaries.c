#include "granule/clusters/summaries.h"

#include <math.h>

/* Validities that differ by less are equal: rounding must not decide between sentences. */
#define ROUNDING 1e-9

static double degree_of_label(const GrTerm *descriptor, guint label, guint n_clusters)
{
    return gr_term_degree(descriptor, gr_term_position(label, n_clusters));
}

static int by_validity(gconstpointer a, gconstpointer b, gpointer unused)
{
    const double lead = ((const GrSummary *)a)->validity - ((const GrSummary *)b)->validity;
    return (lead < -ROUNDING) - (lead > ROUNDING);
}

GrSummaries gr_summarise(GrIndices labels, guint n_clusters, const GrSummaryRules *rules)
{
    const GrTerms *descriptors = &rules->terms[GR_DESCRIPTORS];
    const GrTerms *quantifiers = &rules->terms[GR_QUANTIFIERS];
    GrSummaries summaries = {0};

    for (guint d = 0; d < descriptors->n; d++) {
        double count = 0;
        for (gsize j = 0; j < labels.n; j++)
            count += degree_of_label(&descriptors->at[d], labels.at[j], n_clusters);
        for (guint q = 0; q < quantifiers->n; q++)
            summaries.at[summaries.n++] =
                (GrSummary){d, q, count,
                            gr_term_degree(&quantifiers->at[q], gr_term_position(count, labels.n))};
    }
    g_qsort_with_data(summaries.at, summaries.n, sizeof(GrSummary), by_validity, NULL);

    const gboolean by_rank = isnan(rules->threshold);
    const double least = (by_rank ? 0 : rules->threshold) + ROUNDING;
    guint n_kept = 0;
    for (GrSummary *summary = summaries.at; summary < summaries.at + summaries.n; summary++) {
        summary->kept = summary->count > ROUNDING && summary->validity > least &&
                        (!by_rank || n_kept < rules->n_best);
        n_kept += summary->kept;
    }
    return summaries;
}

GArray *gr_summary_support(GrIndices labels, guint n_clusters, const GrTerm *descriptor)
{
    GArray *features = g_array_new(FALSE, FALSE, sizeof(guint));

    for (guint j = 0; j < labels.n; j++)
        if (degree_of_label(descriptor, labels.at[j], n_clusters) > ROUNDING)
            g_array_append_val(features, j);
    return features;
}
