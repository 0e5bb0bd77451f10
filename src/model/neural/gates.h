/* The work of a network between its matrix products, for a batch of sequences. An LSTM step is
 *
 *     i, o, f = σ(·)    g = tanh(·)    c = f·c_before + i·g    h = o·tanh(c) */
#pragma once

#include "numeric/kernels.h"

typedef enum {
    GR_GATE_INPUT,
    GR_GATE_CANDIDATE,
    GR_GATE_OUTPUT,
    GR_GATE_FORGET, /* last, since a sequence of one step does without it */
    GR_N_GATES,
} GrGate;

/* Arrays are sequence by sequence, and `gates` then gate by gate. */
typedef struct {
    gsize n_sequences;
    gsize units; /* a multiple of GR_MOST_LANES */
    gsize n_gates;
    float *gates;              /* sums; after `forward`, activations; after `backward`, gradients */
    const float *cells_before; /* NULL at the first step */
    float *cells, *squashed;   /* c and tanh(c) */
    float *outputs;
} GrGateStep;

/* The dense unit. Its bias follows its weights. */
typedef struct {
    gsize n_sequences;
    gsize n_inputs; /* a multiple of GR_MOST_LANES */
    const float *inputs, *weights;
} GrDenseStep;

typedef struct {
    void (*forward)(const GrGateStep *step);

    /* `cell_gradients` come from the next step, and are left for the one before. */
    void (*backward)(const GrGateStep *step, const float *output_gradients, float *cell_gradients);

    /* max(0, ·) of a single gate in place of the LSTM step. Units past `n_used` give 0. */
    void (*rectify_forward)(const GrGateStep *step, gsize n_used);
    void (*rectify_backward)(const GrGateStep *step, const float *output_gradients);

    void (*dense_forward)(const GrDenseStep *step, float *sums);
    void (*dense_backward)(const GrDenseStep *step, const float *sum_gradients,
                           float *weight_gradients, float *input_gradients);
} GrGateKernels;

GR_DECLARE_KERNELS(GrGateKernels, gr_gate_kernels)
