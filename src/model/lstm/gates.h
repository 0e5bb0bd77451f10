/* One time step of an LSTM layer for a batch of sequences, after its matrix product:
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

typedef struct {
    void (*forward)(const GrGateStep *step);

    /* `cell_gradients` come from the next step, and are left for the one before. */
    void (*backward)(const GrGateStep *step, const float *output_gradients, float *cell_gradients);
} GrGateKernels;

GR_DECLARE_KERNELS(GrGateKernels, gr_gate_kernels)
