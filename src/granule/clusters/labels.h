/* Symbolic prototypes: each value gives way to its rank among the prototypes, its label. */
#pragma once

#include "numeric/points.h"

typedef struct {
    const guint *at; /* cluster by cluster, each from 1 to n_clusters */
    guint n_clusters, n_features;
} GrLabels;

static inline GrIndices gr_labels_of(GrLabels labels, gsize cluster)
{
    return (GrIndices){labels.at + cluster * labels.n_features, labels.n_features};
}

/* Of standardised prototypes: 1 for the lowest, and equal values share the lower rank. */
guint *gr_labels_rank(GrPoints prototypes);

/* 1 less the mean share of labels in which a prototype differs from its nearest in the other set;
 * the mean of both directions. The sets have the same size. */
double gr_labels_similarity(GrLabels a, GrLabels b);
