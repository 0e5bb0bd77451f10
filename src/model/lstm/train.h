/* Training the network with Adam, and running it. */
#pragma once

#include "model/lstm/network.h"
#include "model/lstm/sequences.h"

typedef struct {
    GrLstmShape shape;
    guint epochs, batch;
    const GrSequences *learning;

    /* With these, training stops after `patience` epochs without a gain on them, and gives the
     * weights that did best. NULL runs every epoch. */
    const GrSequences *held_out;
    guint patience;
} GrLstmPlan;

gboolean gr_lstm_train(const GrLstmPlan *plan, GrSeed seed, float *weights, const GrJob *job,
                       GError **error);

gboolean gr_lstm_predict(GrLstmShape shape, const float *weights, const GrSequences *sequences,
                         double *predictions, const GrJob *job, GError **error);
