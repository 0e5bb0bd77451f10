#include "model/neural/layer.h"

#include "model/neural/gates.h"
#include "numeric/vector.h"

#include <math.h>

struct GrNeuralLayer {
    GrLayerShape shape;
    gsize n_sequences; /* of the last forward pass */
    float *joined;     /* what the weights multiply: earlier outputs, inputs and 1 */
    float *gates, *cells, *squashed, *outputs;
    float *transposed, *cell_gradients, *carried; /* for the backward pass */
};

static gsize count_recurrent(GrLayerShape shape)
{
    return shape.n_steps > 1 ? shape.units : 0;
}

static gsize count_rows(GrLayerShape shape)
{
    return count_recurrent(shape) + shape.n_inputs + 1;
}

static gsize count_gates(GrLayerShape shape)
{
    if (shape.n_rectified)
        return 1;
    return shape.n_steps > 1 ? GR_N_GATES : GR_GATE_FORGET;
}

static gsize count_columns(GrLayerShape shape)
{
    return count_gates(shape) * shape.units;
}

gsize gr_layer_count_weights(GrLayerShape shape)
{
    return count_rows(shape) * count_columns(shape);
}

void gr_layer_initialise(GrLayerShape shape, gsl_rng *random, float *weights)
{
    const gsize columns = count_columns(shape);

    for (gsize row = 0; row < count_rows(shape); row++) {
        const double limit =
            row < count_recurrent(shape) ? 1 / sqrt(shape.units) : sqrt(3.0 / shape.n_inputs);
        for (gsize column = 0; column < columns; column++)
            weights[row * columns + column] = limit * (2 * gsl_rng_uniform(random) - 1);
    }

    /* The forget gates start mostly open, so that gradients reach the early steps. */
    for (gsize column = GR_GATE_FORGET * shape.units; column < columns; column++)
        weights[(count_rows(shape) - 1) * columns + column] = 1;
}

GrNeuralLayer *gr_layer_new(GrLayerShape shape, gsize most_sequences)
{
    const gsize n = shape.n_steps * most_sequences;
    GrNeuralLayer *layer = g_new(GrNeuralLayer, 1);

    *layer = (GrNeuralLayer){
        .shape = shape,
        .joined = gr_vectors_new(float, count_rows(shape) * n),
        .gates = gr_vectors_new(float, count_columns(shape) * n),
        .cells = gr_vectors_new(float, shape.units *n),
        .squashed = gr_vectors_new(float, shape.units *n),
        .outputs = gr_vectors_new(float, shape.units *n),
        .transposed = gr_vectors_new(float, gr_layer_count_weights(shape)),
        .cell_gradients = gr_vectors_new(float, shape.units *most_sequences),
        .carried = gr_vectors_new(float, shape.units *most_sequences),
    };
    return layer;
}

void gr_layer_free(GrNeuralLayer *layer)
{
    float *arrays[] = {layer->joined,  layer->gates,      layer->cells,          layer->squashed,
                       layer->outputs, layer->transposed, layer->cell_gradients, layer->carried};

    for (gsize i = 0; i < G_N_ELEMENTS(arrays); i++)
        g_aligned_free(arrays[i]);
    g_free(layer);
}

static GrGateStep step_at(const GrNeuralLayer *layer, gsize step)
{
    const GrLayerShape shape = layer->shape;
    const gsize size = layer->n_sequences * shape.units;

    return (GrGateStep){
        .n_sequences = layer->n_sequences,
        .units = shape.units,
        .n_gates = count_gates(shape),
        .gates = layer->gates + step * layer->n_sequences * count_columns(shape),
        .cells_before = step > 0 ? layer->cells + (step - 1) * size : NULL,
        .cells = layer->cells + step * size,
        .squashed = layer->squashed + step * size,
        .outputs = layer->outputs + step * size,
    };
}

static const float *join(GrNeuralLayer *layer, const float *inputs, gsize step)
{
    const GrLayerShape shape = layer->shape;
    const gsize n = layer->n_sequences;
    const gsize recurrent = count_recurrent(shape);

    for (gsize i = step * n; i < (step + 1) * n; i++) {
        float *joined = layer->joined + i * count_rows(shape);

        if (step > 0)
            memcpy(joined, layer->outputs + (i - n) * recurrent, recurrent * sizeof(float));
        else if (recurrent > 0)
            memset(joined, 0, recurrent * sizeof(float));
        memcpy(joined + recurrent, inputs + i * shape.n_inputs, shape.n_inputs * sizeof(float));
        joined[recurrent + shape.n_inputs] = 1;
    }
    return layer->joined + step * n * count_rows(shape);
}

const float *gr_layer_forward(GrNeuralLayer *layer, const float *weights, const float *inputs,
                              gsize n_sequences)
{
    const gsize rows = count_rows(layer->shape);

    layer->n_sequences = n_sequences;
    for (gsize step = 0; step < layer->shape.n_steps; step++) {
        const GrGateStep gates = step_at(layer, step);

        gr_vector_kernels()->multiply(&(GrProduct){n_sequences, rows, count_columns(layer->shape),
                                                   join(layer, inputs, step), rows, 1, weights,
                                                   gates.gates});
        if (layer->shape.n_rectified)
            gr_gate_kernels()->rectify_forward(&gates, layer->shape.n_rectified);
        else
            gr_gate_kernels()->forward(&gates);
    }
    return layer->outputs;
}

static void transpose(const float *from, gsize rows, gsize columns, float *to)
{
    for (gsize column = 0; column < columns; column++)
        for (gsize row = 0; row < rows; row++)
            to[column * rows + row] = from[row * columns + column];
}

void gr_layer_backward(GrNeuralLayer *layer, const float *weights, float *output_gradients,
                       float *weight_gradients, float *input_gradients)
{
    const GrVectorKernels *kernels = gr_vector_kernels();
    const GrLayerShape shape = layer->shape;
    const gsize n = layer->n_sequences;
    const gsize columns = count_columns(shape);
    const gsize recurrent = count_recurrent(shape);
    const gsize size = n * shape.units;

    transpose(weights, recurrent, columns, layer->transposed);
    memset(layer->cell_gradients, 0, size * sizeof(float));
    for (gsize step = shape.n_steps; step-- > 0;) {
        const GrGateStep gates = step_at(layer, step);

        if (shape.n_rectified)
            gr_gate_kernels()->rectify_backward(&gates, output_gradients);
        else
            gr_gate_kernels()->backward(&gates, output_gradients + step * size,
                                        layer->cell_gradients);
        if (step == 0)
            break;
        kernels->multiply(&(GrProduct){n, columns, recurrent, gates.gates, columns, 1,
                                       layer->transposed, layer->carried});
        kernels->blend(output_gradients + (step - 1) * size, 1, layer->carried, 1, size);
    }

    kernels->multiply(&(GrProduct){count_rows(shape), shape.n_steps * n, columns, layer->joined, 1,
                                   count_rows(shape), layer->gates, weight_gradients});
    if (input_gradients) {
        transpose(weights + recurrent * columns, shape.n_inputs, columns, layer->transposed);
        kernels->multiply(&(GrProduct){shape.n_steps * n, columns, shape.n_inputs, layer->gates,
                                       columns, 1, layer->transposed, input_gradients});
    }
}
