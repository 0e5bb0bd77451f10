/* The network: an LSTM layer of 32 units, one of 16, and a dense unit on the last step's outputs.
 * Its weights are one array: the two layers', the dense unit's, its bias, and padding. */
#pragma once

#include "base/random.h"

#define GR_LSTM_FIRST_UNITS 32
#define GR_LSTM_SECOND_UNITS 16

typedef enum {
    GR_LSTM_LINEAR,
    GR_LSTM_SIGMOID,
} GrLstmOutput;

typedef struct {
    guint n_features;
    guint window;
    GrLstmOutput output;
} GrLstmShape;

gsize gr_lstm_count_weights(GrLstmShape shape);
void gr_lstm_initialise(GrLstmShape shape, gsl_rng *random, float *weights);

/* Room for one batch. */
typedef struct GrLstm GrLstm;

GrLstm *gr_lstm_new(GrLstmShape shape, gsize most_sequences);
void gr_lstm_free(GrLstm *lstm);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GrLstm, gr_lstm_free)

/* Where the caller puts a batch: step by step, and within a step sequence by sequence. */
float *gr_lstm_inputs(GrLstm *lstm);

/* The batch's predictions, which the network owns. */
const float *gr_lstm_forward(GrLstm *lstm, const float *weights, gsize n_sequences);

/* After a forward pass, the gradient of half its mean squared error. */
void gr_lstm_backward(GrLstm *lstm, const float *weights, const float *targets, float *gradient);
