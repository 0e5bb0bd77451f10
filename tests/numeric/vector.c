#include "numeric/vector.h"

#include "base/random.h"
#include "numeric/adam.h"
#include "support/support.h"

#include <cblas.h>
#include <math.h>

static float *draw_floats(gsize n, gsl_rng *random)
{
    float *values = g_new0(float, n);

    for (gsize i = 0; i < n; i++)
        values[i] = gsl_rng_uniform(random) - 0.5;
    return values;
}

static void assert_product(gsize rows, gsize inner, gsize columns, gboolean transposed,
                           gsl_rng *random)
{
    g_autofree float *left = draw_floats(rows * inner, random);
    g_autofree float *right = draw_floats(inner * columns, random);
    g_autofree float *result = draw_floats(rows * columns, random);
    g_autofree float *expected = g_new0(float, rows *columns);

    gr_vector_kernels()->multiply(&(GrProduct){rows, inner, columns, left, transposed ? 1 : inner,
                                               transposed ? rows : 1, right, result});
    cblas_sgemm(CblasRowMajor, transposed ? CblasTrans : CblasNoTrans, CblasNoTrans, rows, columns,
                inner, 1, left, transposed ? rows : inner, right, columns, 0, expected, columns);
    for (gsize i = 0; i < rows * columns; i++)
        g_assert_cmpfloat_with_epsilon(result[i], expected[i], 1e-6);
}

static void test_multiply(gconstpointer isa)
{
    g_autoptr(gsl_rng) random = gr_random_new(1);

    gr_isa_limit(GPOINTER_TO_INT(isa));
    for (gsize rows = 1; rows <= 11; rows++)
        for (gsize columns = GR_MOST_LANES; columns <= 128; columns += GR_MOST_LANES)
            assert_product(rows, 1 + gsl_rng_uniform_int(random, 20), columns, rows % 3 == 0,
                           random);
}

static void test_gaussians(gconstpointer isa)
{
    enum {
        N = 150,
        DIMENSIONS = 3
    };
    g_autoptr(gsl_rng) random = gr_random_new(2);
    double points[N][DIMENSIONS];
    double values[N + GR_TILE];

    gr_isa_limit(GPOINTER_TO_INT(isa));
    for (gsize i = 0; i < N; i++)
        for (gsize axis = 0; axis < DIMENSIONS; axis++)
            points[i][axis] = 1e6 + 3 * gsl_rng_uniform(random);
    points[5][1] = GR_MOST_COORDINATE;

    g_auto(GrTiles) tiles = gr_tiles_new((GrPoints){points[0], N, DIMENSIONS}, NULL);
    gr_vector_kernels()->gaussians(&tiles, points[9], 0.7, values);
    for (gsize i = 0; i < N; i++) {
        double distance = 0;
        for (gsize axis = 0; axis < DIMENSIONS; axis++)
            distance += pow(points[i][axis] - points[9][axis], 2);
        g_assert_cmpfloat_with_epsilon(values[i], exp(-0.7 * distance), 1e-15);
    }
    g_assert_cmpfloat_with_epsilon(gr_vector_kernels()->dot(values, values, 144),
                                   cblas_ddot(144, values, 1, values, 1), 1e-13);
}

static void test_accumulate(gconstpointer isa)
{
    enum {
        N = 37
    };
    double values[N];
    double sums[N + 1] = {0};
    float rounded[N];

    gr_isa_limit(GPOINTER_TO_INT(isa));
    for (gsize i = 0; i < N; i++)
        sums[i] = values[i] = 1.0 / (double)(i + 3);
    gr_vector_kernels()->narrow(rounded, values, N);
    gr_vector_kernels()->accumulate(sums, rounded, -2, N);
    for (gsize i = 0; i < N; i++)
        g_assert_cmpfloat(sums[i], ==, values[i] - 2.0 * (float)values[i]);
    g_assert_cmpfloat(sums[N], ==, 0);
}

/* Against Adam as it is usually written. */
static void test_adam(gconstpointer isa)
{
    enum {
        N = 2 * GR_MOST_LANES
    };
    g_autoptr(gsl_rng) random = gr_random_new(3);
    g_autoptr(GrAdam) adam = gr_adam_new(N);
    float weights[N] = {0};
    double expected[N] = {0};
    double means[N] = {0};
    double squares[N] = {0};

    gr_isa_limit(GPOINTER_TO_INT(isa));
    for (int step = 1; step <= 30; step++) {
        g_autofree float *gradient = draw_floats(N, random);

        gr_adam_step(adam, weights, gradient, 0.01, 2);
        for (gsize i = 0; i < N; i++) {
            means[i] = 0.9 * means[i] + 0.1 * gradient[i];
            squares[i] = 0.999 * squares[i] + 0.001 * gradient[i] * gradient[i];
            expected[i] -= 0.01 * (2 * expected[i] + means[i] / (1 - pow(0.9, step)) /
                                                         sqrt(squares[i] / (1 - pow(0.999, step))));
            g_assert_cmpfloat_with_epsilon(weights[i], expected[i], 1e-5);
        }
    }
}

static void add_for_each_isa(const char *name, GTestDataFunc test)
{
    static const char *const sets[] = {"baseline", "avx2", "avx512"};

    for (GrIsa isa = GR_ISA_BASELINE; isa <= GR_ISA_AVX512 && isa <= gr_isa(); isa++) {
        g_autofree char *path = g_strdup_printf("/vector/%s/%s", name, sets[isa]);
        g_test_add_data_func(path, GINT_TO_POINTER(isa), test);
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    add_for_each_isa("multiply", test_multiply);
    add_for_each_isa("gaussians", test_gaussians);
    add_for_each_isa("accumulate", test_accumulate);
    add_for_each_isa("adam", test_adam);
    return g_test_run();
}
