#include "model/neural/network.h"

#include "model/neural/gates.h"
#include "model/neural/layer.h"

#include <math.h>

#define MOST_LAYERS 2

typedef struct {
    guint n_layers;
    GrLayerShape layers[MOST_LAYERS];
    gsize starts[MOST_LAYERS]; /* of their weights */
    gsize dense_start, dense_inputs;
} Layout;

struct GrNetwork {
    GrNetworkShape shape;
    Layout layout;
    GrNeuralLayer *layers[MOST_LAYERS];
    float *gradients[MOST_LAYERS]; /* of the layers' outputs */
    float *inputs, *predictions, *slopes;
    GrDenseStep dense; /* of the last forward pass */
};

static Layout lay_out(GrNetworkShape shape)
{
    const Layout rectified = {
        .n_layers = 1,
        .layers = {{shape.n_features, gr_round_up(shape.hidden, GR_MOST_LANES), 1, shape.hidden}},
    };
    const Layout lstm = {
        .n_layers = 2,
        .layers = {{shape.n_features, GR_LSTM_FIRST_UNITS, shape.window, 0},
                   {GR_LSTM_FIRST_UNITS, GR_LSTM_SECOND_UNITS, shape.window, 0}},
    };
    Layout layout = shape.hidden ? rectified : lstm;

    for (guint i = 0; i < layout.n_layers; i++) {
        layout.starts[i] = layout.dense_start;
        layout.dense_start += gr_layer_count_weights(layout.layers[i]);
        layout.dense_inputs = layout.layers[i].units;
    }
    return layout;
}

gsize gr_network_count_weights(GrNetworkShape shape)
{
    const Layout layout = lay_out(shape);
    return layout.dense_start + layout.dense_inputs + GR_MOST_LANES;
}

void gr_network_initialise(GrNetworkShape shape, gsl_rng *random, float *weights)
{
    const Layout layout = lay_out(shape);
    const double width = shape.hidden ? 1 / sqrt(shape.hidden) : 1;

    for (guint i = 0; i < layout.n_layers; i++)
        gr_layer_initialise(layout.layers[i], random, weights + layout.starts[i]);
    for (gsize i = 0; i < layout.dense_inputs + GR_MOST_LANES; i++)
        weights[layout.dense_start + i] =
            i < layout.dense_inputs ? width * (gsl_rng_uniform(random) - 0.5) : 0;
}

GrNetwork *gr_network_new(GrNetworkShape shape, gsize most_sequences)
{
    const gsize n = shape.window * most_sequences;
    GrNetwork *network = g_new(GrNetwork, 1);

    *network = (GrNetwork){
        .shape = shape,
        .layout = lay_out(shape),
        .inputs = gr_vectors_new(float, shape.n_features *n),
        .predictions = g_new(float, most_sequences),
        .slopes = g_new(float, most_sequences),
    };
    for (guint i = 0; i < network->layout.n_layers; i++) {
        network->layers[i] = gr_layer_new(network->layout.layers[i], most_sequences);
        network->gradients[i] = gr_vectors_new(float, network->layout.layers[i].units *n);
    }
    return network;
}

void gr_network_free(GrNetwork *network)
{
    for (guint i = 0; i < network->layout.n_layers; i++) {
        gr_layer_free(network->layers[i]);
        g_aligned_free(network->gradients[i]);
    }
    g_aligned_free(network->inputs);
    g_free(network->predictions);
    g_free(network->slopes);
    g_free(network);
}

float *gr_network_inputs(GrNetwork *network)
{
    return network->inputs;
}

/* Where the last step starts in the last layer's outputs, and in their gradients. */
static gsize last_step(const GrNetwork *network, gsize n_sequences)
{
    return (network->shape.window - 1) * n_sequences * network->layout.dense_inputs;
}

const float *gr_network_forward(GrNetwork *network, const float *weights, gsize n_sequences)
{
    const Layout *layout = &network->layout;
    const float *values = network->inputs;

    for (guint i = 0; i < layout->n_layers; i++)
        values =
            gr_layer_forward(network->layers[i], weights + layout->starts[i], values, n_sequences);

    network->dense =
        (GrDenseStep){n_sequences, layout->dense_inputs, values + last_step(network, n_sequences),
                      weights + layout->dense_start};
    gr_gate_kernels()->dense_forward(&network->dense, network->predictions);
    for (gsize i = 0; network->shape.output == GR_OUTPUT_SIGMOID && i < n_sequences; i++)
        network->predictions[i] = 1 / (1 + expf(-network->predictions[i]));
    return network->predictions;
}

void gr_network_backward(GrNetwork *network, const float *weights, const float *targets,
                         float *gradient)
{
    const Layout *layout = &network->layout;
    const gsize n = network->dense.n_sequences;
    float *last_gradients = network->gradients[layout->n_layers - 1];

    for (gsize i = 0; i < n; i++) {
        const float prediction = network->predictions[i];

        network->slopes[i] = (prediction - targets[i]) / n;
        if (network->shape.output == GR_OUTPUT_SIGMOID)
            network->slopes[i] *= prediction * (1 - prediction);
    }
    memset(last_gradients, 0, last_step(network, n) * sizeof(float));
    gr_gate_kernels()->dense_backward(&network->dense, network->slopes,
                                      gradient + layout->dense_start,
                                      last_gradients + last_step(network, n));
    for (guint i = layout->n_layers; i-- > 0;)
        gr_layer_backward(network->layers[i], weights + layout->starts[i], network->gradients[i],
                          gradient + layout->starts[i], i > 0 ? network->gradients[i - 1] : NULL);
}
