#include "numeric/kmeans.h"

#include "numeric/neighbours.h"
#include "support/support.h"

#include <gsl/gsl_randist.h>

enum {
    CLUSTERS = 20,
    MEMBERS = 10,
    DIMENSIONS = 30,
    N = CLUSTERS * MEMBERS
};

/* Cluster c is the points c, c + CLUSTERS and so on. */
static double *draw_clusters(GrSeed seed)
{
    g_autoptr(gsl_rng) random = gr_random_new(seed);
    double *values = g_new0(double, (gsize)N *DIMENSIONS);

    for (gsize i = 0; i < (gsize)CLUSTERS * DIMENSIONS; i++) {
        const double centre = 100 * gsl_rng_uniform(random);
        for (gsize member = 0; member < MEMBERS; member++)
            values[member * CLUSTERS * DIMENSIONS + i] = centre + gsl_ran_gaussian(random, 1);
    }
    return values;
}

static void test_finds_every_cluster(void)
{
    for (GrSeed seed = 0; seed < 20; seed++) {
        g_autofree double *values = draw_clusters(seed);
        const GrPoints points = {values, N, DIMENSIONS};
        g_autofree double *found = gr_kmeans(points, CLUSTERS, 50, seed, NULL, NULL);
        const GrPoints centres = {found, CLUSTERS, DIMENSIONS};
        g_autofree guint *labels = gr_neighbours_nearest(centres, points, NULL, NULL);

        for (gsize cluster = 0; cluster < CLUSTERS; cluster++) {
            double sum = 0;
            for (gsize member = 0; member < MEMBERS; member++)
                sum += gr_point(points, member * CLUSTERS + cluster)[7];
            g_assert_cmpfloat_with_epsilon(gr_point(centres, labels[cluster])[7], sum / MEMBERS,
                                           1e-9);
        }
    }
}

static void test_too_few_distinct_points(void)
{
    const GrPoints points = {(const double[]){3, 3, 8, 3}, 4, 1};
    g_autofree double *centres = gr_kmeans(points, 3, 10, 1, NULL, NULL);

    g_assert_cmpfloat(centres[0] + centres[1], ==, 11);
    g_assert_true(centres[2] == 3 || centres[2] == 8);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/kmeans/finds-every-cluster", test_finds_every_cluster);
    g_test_add_func("/kmeans/too-few-distinct-points", test_too_few_distinct_points);
    return g_test_run();
}
