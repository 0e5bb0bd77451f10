#include "base/parallel.h"
#include "clouds.h"
#include "granule/clusters/components.h"
#include "granule/clusters/fit.h"
#include "support/support.h"

#include <math.h>

static const GrFitSettings usual = {NAN, GR_START_DISTANT, 5, 500, 1e-5};

/* The textbook's formula. */
static double membership(const double *row, const GrClusters *clusters, guint cluster)
{
    const GrPoints prototypes = gr_clusters_points(clusters);
    const double own =
        gr_squared_distance(row, gr_point(prototypes, cluster), prototypes.dimensions);
    double sum = 0;

    for (gsize i = 0; i < prototypes.n; i++)
        sum += pow(own / gr_squared_distance(row, gr_point(prototypes, i), prototypes.dimensions),
                   1 / (clusters->fuzzifier - 1));
    return 1 / sum;
}

static double next_coordinate(GrPoints rows, const GrClusters *clusters, guint cluster, guint axis)
{
    double sum = 0;
    double total = 0;

    for (gsize k = 0; k < rows.n; k++) {
        const double weight =
            pow(membership(gr_point(rows, k), clusters, cluster), clusters->fuzzifier);
        sum += weight * gr_point(rows, k)[axis];
        total += weight;
    }
    return sum / total;
}

static void check_one_step(guint n, guint dimensions, guint c, double m)
{
    g_autofree double *values = test_noise(n, dimensions, n);
    const GrPoints rows = {values, n, dimensions};
    g_auto(GrTiles) tiles = gr_tiles_new(rows, NULL);
    g_auto(GrClusters) before = {c, dimensions, m, test_noise(c, dimensions, 0)};
    g_auto(GrClusters) after = {c, dimensions, m, test_noise(c, dimensions, 0)};
    double objective = 0;

    g_assert_true(gr_cmeans_refine(&tiles, &after, 0, 1, NULL, NULL));
    g_assert_cmpuint(after.iterations, ==, 1);
    for (guint i = 0; i < c * dimensions; i++)
        g_assert_cmpfloat_with_epsilon(
            after.prototypes[i], next_coordinate(rows, &before, i / dimensions, i % dimensions),
            1e-11);

    g_autofree double *memberships = gr_cmeans_memberships(rows, &after, NULL, NULL);
    for (guint i = 0; i < n * c; i++) {
        const double *row = gr_point(rows, i / c);
        const double u = membership(row, &after, i % c);
        g_assert_cmpfloat_with_epsilon(memberships[i], u, 1e-12);
        objective += pow(u, m) * gr_squared_distance(
                                     row, gr_point(gr_clusters_points(&after), i % c), dimensions);
    }
    g_assert_cmpfloat_with_epsilon(after.objective / objective, 1, 1e-11);
}

static void test_step(void)
{
    const double fuzzifiers[] = {2, 1.5, 1.25, 1.1, 1.7, 3.5};

    for (GrIsa isa = GR_ISA_BASELINE; isa <= GR_ISA_AVX512; isa++) {
        gr_isa_limit(isa);
        for (gsize i = 0; i < G_N_ELEMENTS(fuzzifiers); i++) {
            check_one_step(13, 1, 2, fuzzifiers[i]);
            check_one_step(144, 4, 4, fuzzifiers[i]);
            check_one_step(531, 7, 3, fuzzifiers[i]);
        }
    }
}

static void test_row_on_prototype(void)
{
    const double values[] = {0, 1, 5};
    const double fuzzifiers[] = {1.01, 2, 10};

    for (gsize i = 0; i < G_N_ELEMENTS(fuzzifiers); i++) {
        const GrClusters clusters = {2, 1, fuzzifiers[i], (double[]){0, 5}};
        g_autofree double *u =
            gr_cmeans_memberships((GrPoints){values, 3, 1}, &clusters, NULL, NULL);
        g_assert_cmpfloat_with_epsilon(u[0], 1, 1e-10);
        g_assert_cmpfloat_with_epsilon(u[1], 0, 1e-10);
        g_assert_cmpfloat_with_epsilon(u[5], 1, 1e-10);
    }
}

static void test_guard(void)
{
    g_autofree double *values = test_noise(300, 30, 1);
    const GrPoints rows = {values, 300, 30};
    GrFitSettings fixed = usual;
    g_auto(GrClusters) collapsed = {0};
    g_auto(GrClusters) parted = {0};

    fixed.fuzzifier = 2;
    g_assert_true(gr_clusters_fit(rows, 4, &fixed, 1, &collapsed, NULL, NULL));
    g_assert_true(gr_clusters_coincide(&collapsed));
    g_assert_cmpfloat(collapsed.fuzzifier, ==, 2);
    g_assert_true(gr_clusters_fit(rows, 4, &usual, 1, &parted, NULL, NULL));
    g_assert_false(gr_clusters_coincide(&parted));
    g_assert_cmpfloat(parted.fuzzifier, <, 1.5);
}

/* Large enough for starts on a sample, and for several chunks. */
static void test_threads(void)
{
    g_autofree double *centres = test_noise(6, 20, 2);
    g_autofree double *values = test_groups((GrPoints){centres, 6, 20}, 4000, 0.05, 2);
    const GrPoints rows = {values, 24000, 20};
    g_auto(GrClusters) one = {0};
    g_auto(GrClusters) eight = {0};

    gr_parallel_set_threads(1);
    g_assert_true(gr_clusters_fit(rows, 6, &usual, 1, &one, NULL, NULL));
    gr_parallel_set_threads(8);
    g_assert_true(gr_clusters_fit(rows, 6, &usual, 1, &eight, NULL, NULL));
    gr_parallel_set_threads(0);
    g_assert_cmpmem(one.prototypes, 120 * sizeof(double), eight.prototypes, 120 * sizeof(double));
    g_assert_cmpfloat_with_epsilon(one.scatter, 20 * 0.05 * 0.05, 0.001);
}

/* The first rows, a group of their own, settle long before the rest. */
static void test_every_row_settles(void)
{
    const guint c = 20;
    const GrPoints rows = {NULL, 6000, 30};
    const double tolerance = 1e-3;
    g_autofree double *values = test_noise(rows.n, rows.dimensions, 3);
    g_auto(GrClusters) clusters = {c, rows.dimensions, 1.1, test_noise(c, rows.dimensions, 4)};
    g_auto(GrClusters) before = {c, rows.dimensions, 1.1, test_noise(c, rows.dimensions, 4)};

    for (gsize row = 0; row < 4000; row++)
        values[row * rows.dimensions] += 100;
    clusters.prototypes[0] = before.prototypes[0] = 100;

    const GrPoints points = {values, rows.n, rows.dimensions};
    g_auto(GrTiles) tiles = gr_tiles_new(points, NULL);
    g_assert_true(gr_cmeans_refine(&tiles, &clusters, tolerance, 1000, NULL, NULL));
    g_assert_true(clusters.converged);
    g_assert_true(gr_cmeans_refine(&tiles, &before, 0, clusters.iterations - 1, NULL, NULL));

    g_autofree double *last = gr_cmeans_memberships(points, &clusters, NULL, NULL);
    g_autofree double *previous = gr_cmeans_memberships(points, &before, NULL, NULL);
    for (gsize i = 0; i < rows.n * c; i++)
        g_assert_cmpfloat_with_epsilon(last[i], previous[i], tolerance);
}

static void test_rare_rows(void)
{
    const gsize n = 200000;
    g_autofree double *values = g_new0(double, n);
    g_auto(GrClusters) clusters = {0};

    values[7] = 1;
    values[n - 1] = 2;
    g_assert_true(gr_clusters_fit((GrPoints){values, n, 1}, 3, &usual, 1, &clusters, NULL, NULL));
    g_autofree double *memberships =
        gr_cmeans_memberships((GrPoints){values, n, 1}, &clusters, NULL, NULL);
    g_autofree guint *sizes = gr_clusters_order_by_size(&clusters, memberships, n);
    g_assert_cmpuint(gr_strongest_cluster(memberships + 3 * (n - 1), 3), ==, 2);
    g_assert_cmpuint(sizes[0], ==, n - 2);
    for (guint i = 0; i < 3; i++)
        g_assert_cmpfloat_with_epsilon(clusters.prototypes[i], i, 1e-12);
}

static void test_cancel(void)
{
    g_autofree double *values = test_noise(50, 2, 1);
    g_autoptr(GrJob) job = gr_job_new();
    g_autoptr(GError) error = NULL;
    g_auto(GrClusters) clusters = {0};

    gr_job_cancel(job);
    g_assert_false(
        gr_clusters_fit((GrPoints){values, 50, 2}, 3, &usual, 1, &clusters, job, &error));
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static void test_components(void)
{
    /* ±2·(3, 4, 0), ±(0, 0, 5) and ±(0.8, −0.6, 0): sums of squares 200, 50 and 2. */
    const double values[] = {6, 8, 0, -6, -8, 0, 0, 0, 5, 0, 0, -5, 0.8, -0.6, 0, -0.8, 0.6, 0};
    const double expected[] = {0.6, 0.8, 0, 0, 0, 1};
    double shares[2];
    g_autofree double *directions =
        gr_principal_components((GrPoints){values, 6, 3}, shares, NULL, NULL);

    for (guint i = 0; i < 6; i++)
        g_assert_cmpfloat_with_epsilon(directions[i], expected[i], 1e-5);
    g_assert_cmpfloat_with_epsilon(shares[0], 200.0 / 252, 1e-9);
    g_assert_cmpfloat_with_epsilon(shares[1], 50.0 / 252, 1e-9);

    g_autofree double *flat = gr_principal_components((GrPoints){values, 2, 3}, shares, NULL, NULL);
    g_assert_cmpfloat_with_epsilon(shares[0], 1, 1e-9);
    g_assert_cmpfloat(shares[1], ==, 0);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/cmeans/step", test_step);
    g_test_add_func("/cmeans/row-on-prototype", test_row_on_prototype);
    g_test_add_func("/cmeans/guard", test_guard);
    g_test_add_func("/cmeans/threads", test_threads);
    g_test_add_func("/cmeans/every-row-settles", test_every_row_settles);
    g_test_add_func("/cmeans/rare-rows", test_rare_rows);
    g_test_add_func("/cmeans/cancel", test_cancel);
    g_test_add_func("/cmeans/components", test_components);
    return g_test_run();
}
