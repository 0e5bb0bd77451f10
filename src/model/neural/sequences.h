/* Rows as the network reads them: each is the scaled inputs of the last `window` rows, itself
 * included. Where the rows have no order in time, it is that of the file. The first row stands in
 * for those before it. */
#pragma once

#include "model/scaling.h"

typedef struct {
    gsize n, window, n_features;
    float *inputs;  /* of each row that some sequence has, once */
    guint *steps;   /* by sequence and step, a row of `inputs` */
    float *targets; /* scaled; NULL unless asked for */
} GrSequences;

/* Once the job is cancelled they are cut short, for the caller to discard. */
GrSequences gr_sequences_new(const GrDataset *data, GrIndices rows, const GrScaling *scaling,
                             guint window, gboolean with_targets, const GrJob *job);
void gr_sequences_clear(GrSequences *sequences);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GrSequences, gr_sequences_clear)

/* Copies n sequences as a batch: those numbered order[first]…, or for a NULL order, first…. */
void gr_sequences_load(const GrSequences *sequences, const guint *order, gsize first, gsize n,
                       float *batch);
