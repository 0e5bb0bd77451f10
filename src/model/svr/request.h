/* What passes over the socket that is granary-worker's standard input. A request is followed by
 * the inputs and the targets; the reply is the weights and then the bias. */
#pragma once

#include "model/svr/solve.h"

typedef struct {
    gsize n_rows, dimensions;
    GrSvrParams params;
    GrSvrStandIns stand_ins;
    double cache_megabytes;
} GrSvrRequest;
