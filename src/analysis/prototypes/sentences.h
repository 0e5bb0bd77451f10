/* The words of the Prototypes page. Clusters count from 0 here, and from 1 in what is written. */
#pragma once

#include "analysis/prototypes/result.h"

void gr_prototypes_add_sentences(GrReport *report, const GrPrototypes *view);

/* "Cluster 2". */
char *gr_cluster_name(guint cluster);

/* "Most attributes of cluster 2 take high values." */
char *gr_summary_sentence(const GrPrototypes *view, guint cluster, const GrSummary *summary);

/* Two decimals: "0.56". */
GrNumberText gr_validity_text(double validity);

/* The few attributes that set a cluster apart most, as an array of guint, and a sentence that names
 * them with their values and the cluster's share of the rows. */
GArray *gr_cluster_traits(const GrPrototypes *view, guint cluster);
char *gr_traits_sentence(const GrPrototypes *view, guint cluster);
