/* A grown tree, and the way of binned rows to its leaves. */
#pragma once

#include "model/trees/bins.h"

/* The root is node 0, and children come after their parent. */
typedef struct {
    guint left; /* the right child follows it; 0 in a leaf */
    union {
        guint test;  /* column · GR_BINS + the last bin that goes left */
        float value; /* of a leaf */
    };
} GrNode;

typedef struct {
    const GrNode *at;
    gsize n;
} GrNodes;

/* Whether a tree from a record can be followed, and leads to finite values. */
gboolean gr_nodes_are_sound(GrNodes tree, guint n_columns);

/* The values of the leaves that the rows begin … end − 1 fall in. */
void gr_nodes_predict(GrNodes tree, const GrBinned *binned, gsize begin, gsize end, float *values);
