/* Fuzzy c-means that can be trusted: the best of several starts, at a fuzzifier low enough to keep
 * the prototypes apart. */
#pragma once

#include "base/random.h"
#include "granule/clusters/cmeans.h"

#define GR_MOST_CLUSTERS 100

typedef enum {
    GR_START_DISTANT, /* from mutually distant rows, by k-means++ */
    GR_START_RANDOM,  /* from random memberships */
} GrStartRule;

typedef struct {
    double fuzzifier; /* NAN: 2, lowered until no prototypes coincide */
    GrStartRule start;
    guint n_starts;
    guint most_iterations;
    double tolerance;
} GrFitSettings;

/* The caller clears `clusters`, whether or not the fit was cancelled. */
gboolean gr_clusters_fit(GrPoints rows, guint n_clusters, const GrFitSettings *settings,
                         GrSeed seed, GrClusters *clusters, const GrJob *job, GError **error);

/* Puts the clusters, and each row's memberships, in order of how many rows belong most to each,
 * largest first, and gives those counts. Of equal ones the lower prototype comes first, so that no
 * start changes the order. */
guint *gr_clusters_order_by_size(GrClusters *clusters, double *memberships, gsize n_rows);
