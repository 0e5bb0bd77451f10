#include "clouds.h"

#include <gsl/gsl_randist.h>

double *test_noise(gsize n, guint dimensions, GrSeed seed)
{
    g_autoptr(gsl_rng) random = gr_random_new(seed);
    double *values = g_new(double, n *dimensions);

    for (gsize i = 0; i < n * dimensions; i++)
        values[i] = gsl_rng_uniform(random);
    return values;
}

double *test_groups(GrPoints centres, gsize rows_each, double noise, GrSeed seed)
{
    g_autoptr(gsl_rng) random = gr_random_new(gr_seed_derive(seed, "groups", 0));
    double *values = g_new(double, centres.n *rows_each *centres.dimensions);

    for (gsize row = 0; row < centres.n * rows_each; row++)
        for (guint axis = 0; axis < centres.dimensions; axis++)
            values[row * centres.dimensions + axis] =
                gr_point(centres, row / rows_each)[axis] + gsl_ran_gaussian(random, noise);
    return values;
}
