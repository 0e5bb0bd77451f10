/* An LSTM layer over a batch of sequences, with back-propagation through time; or a plain layer.
 *
 * Its weights are a matrix with a column for each unit of each gate, and a row for each of its own
 * outputs at the step before, each input, and the bias. In a sequence of one step the forget gate
 * and the earlier outputs only ever multiply zero, so such a layer has no weights for them. */
#pragma once

#include "base/random.h"

typedef struct {
    gsize n_inputs;
    gsize units; /* a multiple of GR_MOST_LANES */
    gsize n_steps;
    gsize n_rectified; /* a plain layer has one step and one gate, and uses so many units; else 0 */
} GrLayerShape;

gsize gr_layer_count_weights(GrLayerShape shape);

/* Starting weights, such that inputs of variance 1 give sums of about variance 1. */
void gr_layer_initialise(GrLayerShape shape, gsl_rng *random, float *weights);

/* Room for one batch. Its arrays are step by step, and within a step sequence by sequence. */
typedef struct GrNeuralLayer GrNeuralLayer;

GrNeuralLayer *gr_layer_new(GrLayerShape shape, gsize most_sequences);
void gr_layer_free(GrNeuralLayer *layer);

/* The outputs at every step, which the layer owns. */
const float *gr_layer_forward(GrNeuralLayer *layer, const float *weights, const float *inputs,
                              gsize n_sequences);

/* Once after each forward pass: from the gradients of its outputs, which are used up, finds those
 * of the weights. Unless NULL, also those of the inputs, which then number whole vectors. */
void gr_layer_backward(GrNeuralLayer *layer, const float *weights, float *output_gradients,
                       float *weight_gradients, float *input_gradients);
