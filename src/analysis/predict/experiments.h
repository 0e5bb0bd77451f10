/* What the paper's further experiments need: noisy training rows, and granulation by the clock. */
#pragma once

#include "model/model.h"
#include "table/prepare/problem.h"

typedef struct {
    GrDataset data;
    double *inputs, *targets;
} GrNoisyData;

/* A copy in which each cell of these rows, the target too, is replaced with this probability: a
 * number by a uniform draw from its column's range among them, a category by that of any of them.
 */
GrNoisyData gr_noisy_data_new(const GrEncoded *encoded, GrIndices rows, double share, GrSeed seed);
void gr_noisy_data_clear(GrNoisyData *noisy);

/* The least seconds that granulating the training rows took on one thread, and on all. */
gboolean gr_time_granulation(const GrTraining *training, double seconds[2], GError **error);
