/* The vector kernels of the trees. Each gives the same bits with every instruction set. */
#pragma once

#include "model/trees/nodes.h"
#include "numeric/kernels.h"

/* A sum of whole-number targets in the high half and a count of rows in the low half. One addition
 * tallies both, and no order of additions changes the result. */
typedef gint64 GrTally;

static inline gint32 gr_tally_sum(GrTally tally)
{
    return (gint32)(tally >> 32);
}

static inline gint32 gr_tally_count(GrTally tally)
{
    return (gint32)tally;
}

/* The cuts of one node along one column. */
typedef struct {
    const GrTally *lefts; /* what each cut puts on the left; readable to a multiple of the lanes */
    guint n;
    GrTally total;
    guint least_rows; /* on either side; at least 1 */
    float damping;    /* rows of target 0 that are imagined on either side */
} GrCuts;

#define GR_MOST_SWEPT_NODES 255

typedef struct {
    /* The most that a cut lowers the sum of squares; and if that is above `to_beat`, the first cut
     * that does so. */
    float (*best_cut)(const GrCuts *cuts, float to_beat, guint *cut);

    void (*subtract)(GrTally *from, const GrTally *part, gsize n);

    /* gr_nodes_predict for a small tree: each test is put to many rows at once. */
    void (*sweep)(GrNodes tree, const GrBinned *binned, gsize begin, gsize end, float *values);

    void (*deduct)(float *residuals, const float *values, gsize n);
    double (*sum_squares)(const float *values, gsize n);
} GrTreeKernels;

GR_DECLARE_KERNELS(GrTreeKernels, gr_tree_kernels)
