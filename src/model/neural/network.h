/* A network is one or two layers, and a dense unit on the last one's outputs at the last step. Its
 * weights are one array: the layers', the dense unit's, its bias, and padding. */
#pragma once

#include "base/random.h"

#define GR_LSTM_FIRST_UNITS 32
#define GR_LSTM_SECOND_UNITS 16

typedef enum {
    GR_OUTPUT_LINEAR,
    GR_OUTPUT_SIGMOID,
} GrNetworkOutput;

typedef struct {
    guint n_features;
    guint window;
    GrNetworkOutput output;
    guint hidden; /* units in one rectified layer, for a window of 1; 0 is the two LSTM layers */
} GrNetworkShape;

gsize gr_network_count_weights(GrNetworkShape shape);
void gr_network_initialise(GrNetworkShape shape, gsl_rng *random, float *weights);

/* Room for one batch. */
typedef struct GrNetwork GrNetwork;

GrNetwork *gr_network_new(GrNetworkShape shape, gsize most_sequences);
void gr_network_free(GrNetwork *network);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GrNetwork, gr_network_free)

/* Where the caller puts a batch: step by step, and within a step sequence by sequence. */
float *gr_network_inputs(GrNetwork *network);

/* The batch's predictions, which the network owns. */
const float *gr_network_forward(GrNetwork *network, const float *weights, gsize n_sequences);

/* After a forward pass, the gradient of half its mean squared error. */
void gr_network_backward(GrNetwork *network, const float *weights, const float *targets,
                         float *gradient);
