#include "numeric/adam.h"

#include "numeric/vector.h"

#include <math.h>

struct GrAdam {
    gsize n;
    float *means, *squares;
    double mean_share, square_share; /* how much of each average is no longer its starting 0 */
};

GrAdam *gr_adam_new(gsize n_weights)
{
    GrAdam *adam = g_new(GrAdam, 1);

    g_assert(n_weights % GR_MOST_LANES == 0);
    *adam = (GrAdam){.n = n_weights,
                     .means = gr_vectors_new(float, n_weights),
                     .squares = gr_vectors_new(float, n_weights)};
    return adam;
}

void gr_adam_free(GrAdam *adam)
{
    g_aligned_free(adam->means);
    g_aligned_free(adam->squares);
    g_free(adam);
}

// NOLINTNEXTLINE(readability-non-const-parameter): the kernel writes the weights
void gr_adam_step(GrAdam *adam, float *weights, const float *gradient, double rate, double decay)
{
    adam->mean_share += (1 - GR_ADAM_MEAN_MEMORY) * (1 - adam->mean_share);
    adam->square_share += (1 - GR_ADAM_SQUARE_MEMORY) * (1 - adam->square_share);
    gr_vector_kernels()->adam(&(GrAdamStep){
        .n = adam->n,
        .weights = weights,
        .means = adam->means,
        .squares = adam->squares,
        .gradient = gradient,
        .rate = rate * sqrt(adam->square_share) / adam->mean_share,
        .retained = 1 - rate * decay,
    });
}
