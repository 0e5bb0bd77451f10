#include "numeric/neighbours.h"

#include "base/random.h"
#include "numeric/kernels.h"
#include "numeric/sort.h"
#include "support/support.h"

#include <math.h>

typedef struct {
    const char *name;
    gsize n_points, n_queries;
    guint dimensions, k;
    guint levels; /* of a coordinate, so that distances tie; 0 is any value */
    double size, offset;
} Case;

static const Case cases[] = {
    {"one-point", 1, 3, 2, 1, 0, 1, 0},
    {"all-points", 17, 40, 3, 17, 0, 1, 0},
    {"unsorted", 700, 5, 4, 6, 0, 1, 0},
    {"tree", 4097, 130, 3, 10, 0, 1, 0},
    {"tree-with-ties", 3000, 130, 3, 25, 4, 1, 0},
    {"all-the-same", 600, 130, 2, 7, 1, 1, 0},
    {"scan", 1500, 161, 24, 3, 0, 1, 0},
    {"scan-with-ties", 1500, 161, 24, 3, 2, 1, 0},
    {"scans-sharing-a-pass", 5100, 170, 200, 3, 0, 1, 0},
    {"scan-finer-than-floats", 1500, 130, 24, 2, 0, 1, 1e7},
    {"scan-near-float-rounding", 1500, 130, 24, 2, 0, 1, 100},
    {"scan-below-floats", 1500, 130, 24, 2, 0, 1e-22, 0},
    {"beyond-floats", 1500, 130, 24, 2, 0, GR_MOST_COORDINATE, 0},
};

static double *draw(const Case *test, gsize n, gsl_rng *random)
{
    double *values = g_new0(double, n * test->dimensions);

    for (gsize i = 0; i < n * test->dimensions; i++) {
        const double value = gsl_rng_uniform(random);
        values[i] =
            test->offset + test->size * (test->levels ? floor(value * test->levels) : value);
    }
    return values;
}

static guint *brute_force(GrPoints points, GrPoints queries, guint k)
{
    guint *nearest = g_new(guint, queries.n * k);
    g_autofree double *distances = g_new(double, points.n);

    for (gsize query = 0; query < queries.n; query++) {
        for (gsize i = 0; i < points.n; i++) {
            distances[i] = 0;
            for (guint axis = 0; axis < points.dimensions; axis++)
                distances[i] += pow(gr_point(points, i)[axis] - gr_point(queries, query)[axis], 2);
        }
        g_autofree guint *order = gr_sort_order((GrReals){distances, points.n});
        memcpy(nearest + query * k, order, k * sizeof(guint));
    }
    return nearest;
}

static void keep(gsize query, const GrNeighbour *nearest, guint k, gpointer found)
{
    for (guint i = 0; i < k; i++)
        ((guint *)found)[query * k + i] = nearest[i].point;
}

static void test_against_brute_force(gconstpointer data)
{
    const Case *test = data;
    g_autoptr(gsl_rng) random = gr_random_new(test->n_points);
    g_autofree double *point_values = draw(test, test->n_points, random);
    g_autofree double *query_values = draw(test, test->n_queries, random);
    const GrPoints points = {point_values, test->n_points, test->dimensions};
    const GrPoints queries = {query_values, test->n_queries, test->dimensions};
    const gsize bytes = queries.n * test->k * sizeof(guint);

    query_values[test->dimensions] = 1e100; /* one query far beyond floats */
    g_autofree guint *expected = brute_force(points, queries, test->k);

    for (GrIsa isa = GR_ISA_BASELINE; isa <= GR_ISA_AVX512; isa++) {
        g_autofree guint *found = g_malloc0(bytes);

        gr_isa_limit(isa);
        g_assert_true(gr_neighbours_find(points, queries, test->k, keep, found, NULL, NULL));
        g_assert_cmpmem(found, bytes, expected, bytes);
    }
}

static void test_cancelled(void)
{
    g_autoptr(GrJob) job = gr_job_new();
    g_autoptr(GError) error = NULL;
    const GrPoints points = {(const double[]){1, 2, 3}, 3, 1};

    gr_job_cancel(job);
    g_assert_null(gr_neighbours_nearest(points, points, job, &error));
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *path = g_strconcat("/neighbours/", cases[i].name, NULL);
        g_test_add_data_func(path, &cases[i], test_against_brute_force);
    }
    g_test_add_func("/neighbours/cancelled", test_cancelled);
    return g_test_run();
}
