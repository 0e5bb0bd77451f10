/* Linguistic summaries of a symbolic prototype: "Q attributes take D values". With labels l₁ … lₙ,
 * r = Σⱼ D(lⱼ) and the validity is Q(r). */
#pragma once

#include "granule/clusters/terms.h"

typedef struct {
    GrTerms terms[GR_N_TERM_KINDS];
    double threshold; /* keeps the summaries above it; or, if NAN, … */
    guint n_best;     /* … so many of the best */
} GrSummaryRules;

typedef struct {
    guint descriptor, quantifier;
    double count; /* r */
    double validity;
    gboolean kept;
} GrSummary;

typedef struct {
    guint n;
    GrSummary at[GR_MOST_TERMS * GR_MOST_TERMS];
} GrSummaries;

/* One for each pair of terms, the most valid first. One that no attribute supports is never kept,
 * though "a few" makes it valid. */
GrSummaries gr_summarise(GrIndices labels, guint n_clusters, const GrSummaryRules *rules);

/* The features that a descriptor fits at all, as an array of guint. */
GArray *gr_summary_support(GrIndices labels, guint n_clusters, const GrTerm *descriptor);
