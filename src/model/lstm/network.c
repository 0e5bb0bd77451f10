#include "model/lstm/network.h"

#include "model/lstm/layer.h"
#include "numeric/kernels.h"

#include <math.h>

#define DENSE_WEIGHTS (GR_LSTM_SECOND_UNITS + GR_MOST_LANES)

struct GrLstm {
    GrLstmShape shape;
    GrLayer *first, *second;
    gsize n_sequences;
    const float *last_outputs;
    float *inputs, *predictions;
    float *first_gradients, *second_gradients; /* of the layers' outputs */
};

static GrLayerShape first_shape(GrLstmShape shape)
{
    return (GrLayerShape){shape.n_features, GR_LSTM_FIRST_UNITS, shape.window};
}

static GrLayerShape second_shape(GrLstmShape shape)
{
    return (GrLayerShape){GR_LSTM_FIRST_UNITS, GR_LSTM_SECOND_UNITS, shape.window};
}

static gsize second_start(GrLstmShape shape)
{
    return gr_layer_count_weights(first_shape(shape));
}

static gsize dense_start(GrLstmShape shape)
{
    return second_start(shape) + gr_layer_count_weights(second_shape(shape));
}

gsize gr_lstm_count_weights(GrLstmShape shape)
{
    return dense_start(shape) + DENSE_WEIGHTS;
}

void gr_lstm_initialise(GrLstmShape shape, gsl_rng *random, float *weights)
{
    float *dense = weights + dense_start(shape);

    gr_layer_initialise(first_shape(shape), random, weights);
    gr_layer_initialise(second_shape(shape), random, weights + second_start(shape));
    for (gsize i = 0; i < DENSE_WEIGHTS; i++)
        dense[i] = i < GR_LSTM_SECOND_UNITS ? gsl_rng_uniform(random) - 0.5 : 0;
}

GrLstm *gr_lstm_new(GrLstmShape shape, gsize most_sequences)
{
    const gsize n = shape.window * most_sequences;
    GrLstm *lstm = g_new(GrLstm, 1);

    *lstm = (GrLstm){
        .shape = shape,
        .first = gr_layer_new(first_shape(shape), most_sequences),
        .second = gr_layer_new(second_shape(shape), most_sequences),
        .inputs = gr_vectors_new(float, shape.n_features *n),
        .predictions = gr_vectors_new(float, most_sequences),
        .first_gradients = gr_vectors_new(float, GR_LSTM_FIRST_UNITS *n),
        .second_gradients = gr_vectors_new(float, GR_LSTM_SECOND_UNITS *n),
    };
    return lstm;
}

void gr_lstm_free(GrLstm *lstm)
{
    gr_layer_free(lstm->first);
    gr_layer_free(lstm->second);
    g_aligned_free(lstm->inputs);
    g_aligned_free(lstm->predictions);
    g_aligned_free(lstm->first_gradients);
    g_aligned_free(lstm->second_gradients);
    g_free(lstm);
}

float *gr_lstm_inputs(GrLstm *lstm)
{
    return lstm->inputs;
}

/* Where the second layer's last step starts, in its outputs and their gradients. */
static gsize last_step(const GrLstm *lstm)
{
    return (lstm->shape.window - 1) * lstm->n_sequences * GR_LSTM_SECOND_UNITS;
}

const float *gr_lstm_forward(GrLstm *lstm, const float *weights, gsize n_sequences)
{
    const float *dense = weights + dense_start(lstm->shape);
    const float *first = gr_layer_forward(lstm->first, weights, lstm->inputs, n_sequences);
    const float *second =
        gr_layer_forward(lstm->second, weights + second_start(lstm->shape), first, n_sequences);

    lstm->n_sequences = n_sequences;
    lstm->last_outputs = second + last_step(lstm);
    for (gsize i = 0; i < n_sequences; i++) {
        float sum = dense[GR_LSTM_SECOND_UNITS];

        for (gsize unit = 0; unit < GR_LSTM_SECOND_UNITS; unit++)
            sum += dense[unit] * lstm->last_outputs[i * GR_LSTM_SECOND_UNITS + unit];
        lstm->predictions[i] = lstm->shape.output == GR_LSTM_SIGMOID ? 1 / (1 + expf(-sum)) : sum;
    }
    return lstm->predictions;
}

static void dense_backward(GrLstm *lstm, const float *restrict weights, const float *targets,
                           float *restrict gradient)
{
    float *restrict below = lstm->second_gradients + last_step(lstm);

    memset(gradient, 0, DENSE_WEIGHTS * sizeof(float));
    for (gsize i = 0; i < lstm->n_sequences; i++) {
        const float prediction = lstm->predictions[i];
        const float *restrict outputs = lstm->last_outputs + i * GR_LSTM_SECOND_UNITS;
        float slope = (prediction - targets[i]) / lstm->n_sequences;

        if (lstm->shape.output == GR_LSTM_SIGMOID)
            slope *= prediction * (1 - prediction);
        for (gsize unit = 0; unit < GR_LSTM_SECOND_UNITS; unit++)
            gradient[unit] += slope * outputs[unit];
        for (gsize unit = 0; unit < GR_LSTM_SECOND_UNITS; unit++)
            below[i * GR_LSTM_SECOND_UNITS + unit] = slope * weights[unit];
        gradient[GR_LSTM_SECOND_UNITS] += slope;
    }
}

void gr_lstm_backward(GrLstm *lstm, const float *weights, const float *targets, float *gradient)
{
    const gsize second = second_start(lstm->shape);
    const gsize dense = dense_start(lstm->shape);

    memset(lstm->second_gradients, 0, last_step(lstm) * sizeof(float));
    dense_backward(lstm, weights + dense, targets, gradient + dense);
    gr_layer_backward(lstm->second, weights + second, lstm->second_gradients, gradient + second,
                      lstm->first_gradients);
    gr_layer_backward(lstm->first, weights, lstm->first_gradients, gradient, NULL);
}
