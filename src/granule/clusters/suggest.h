/* How many groups the rows hold, if any. c-means splits pure noise too, so the separation of its
 * clusters is compared with that of the same table with each column shuffled. */
#pragma once

#include "base/random.h"
#include "granule/clusters/cmeans.h"

typedef struct {
    /* The mean of 1 − a/b, for a row's distances a and b from its two nearest prototypes: a
     * as if the row had not helped to place that prototype. */
    double silhouette;

    /* Rows on the borders between clusters for each row level with its prototype: near 0 for groups
     * with space between them, and about 1 for slices of one cloud. */
    double crowding;
} GrSeparation;

GrSeparation gr_separation(GrPoints rows, GrPoints prototypes);

typedef struct {
    guint n_clusters; /* 0 when there are no clear groups */

    /* Silhouettes for 2, 3 … clusters: of the table, and the shuffled tables' mean and spread. */
    GrReals observed, shuffled, spread;
} GrSuggestion;

/* A packed GrSuggestion, for rows of which at least two differ. It takes time in proportion to
 * their number: give it a sample. */
GrRecord *gr_suggest_clusters(GrPoints rows, GrSeed seed, const GrJob *job, GError **error);
gboolean gr_suggestion_unpack(const GrRecord *record, GrSuggestion *suggestion, GError **error);
