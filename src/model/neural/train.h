/* Training the network with Adam, and running it. */
#pragma once

#include "model/neural/network.h"
#include "model/neural/sequences.h"

typedef struct {
    GrNetworkShape shape;
    guint epochs, batch;
    const GrSequences *learning;

    /* With these, training stops after `patience` epochs without a gain on them, and gives the
     * weights that did best. NULL runs every epoch. */
    const GrSequences *held_out;
    guint patience;
} GrNetworkPlan;

gboolean gr_network_train(const GrNetworkPlan *plan, GrSeed seed, float *weights, const GrJob *job,
                          GError **error);

gboolean gr_network_predict(GrNetworkShape shape, const float *weights,
                            const GrSequences *sequences, double *predictions, const GrJob *job,
                            GError **error);
