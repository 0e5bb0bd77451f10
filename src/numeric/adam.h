/* Adam, with its usual constants (0.9, 0.999) and weight decay kept apart from the gradient. */
#pragma once

#include <glib.h>

typedef struct GrAdam GrAdam;

/* For a multiple of GR_MOST_LANES weights. */
GrAdam *gr_adam_new(gsize n_weights);
void gr_adam_free(GrAdam *adam);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GrAdam, gr_adam_free)

/* Shrinks the weights by the share rate · decay, and moves them against the gradient. */
void gr_adam_step(GrAdam *adam, float *weights, const float *gradient, double rate, double decay);
