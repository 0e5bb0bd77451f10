/* The Prototypes page: the kinds of rows in a table, in pictures and words. */

#include "analysis/prototypes/figures.h"
#include "analysis/prototypes/sentences.h"
#include "analysis/prototypes/tables.h"
#include "table/prepare/roles.h"

#include <glib/gi18n.h>

static gboolean present(GrReport *report, GError **error)
{
    GrPrototypes view;

    if (!gr_prototypes_read(report, &view, error))
        return FALSE;
    gr_prototypes_add_sentences(report, &view);
    gr_prototypes_add_figures(report, &view);
    gr_prototypes_add_tables(report);
    return TRUE;
}

const GrAnalysis gr_prototypes_analysis = {
    .id = "prototypes",
    .title = N_("Prototypes"),
    .question = N_("What kinds of rows does the table hold?"),
    .method =
        N_("The standardised number columns were clustered by fuzzy c-means. Each value of a "
           "prototype was replaced by its rank among the prototypes, and these labels were "
           "summarised in sentences whose validity is a quantifier’s membership at the sum of "
           "a descriptor’s memberships; these formulas are reconstructed from the paper’s "
           "prose. The suggested number of clusters, which compares simplified silhouettes "
           "with those of the table with each column shuffled, and the lowering of the "
           "fuzzifier until no prototypes coincide, are Granary’s own."),
    .citation = GR_PROTOTYPES_CITATION,
    .icon = "granary-prototypes-symbolic",
    .groups = (const GrParamGroup *const[]){&gr_number_input_params, &gr_cluster_params,
                                            &gr_summary_params, &gr_term_params, &gr_fit_params,
                                            &gr_gap_params, &gr_seed_params, NULL},
    .published = (const GrPresetValue[]){{"clusters", "5"},
                                         {"fuzzifier", "2"},
                                         {"start", "random", TRUE},
                                         {"starts", "1", TRUE},
                                         {0}},
    .compute = gr_prototypes_compute,
    .present = present,
};
