#include "numeric/sort.h"

#include "base/random.h"
#include "support/support.h"

#include <float.h>
#include <gsl/gsl_sort.h>
#include <math.h>

static const double extremes[] = {0,       -0.0,     1,        -1,        DBL_MAX,     -DBL_MAX,
                                  DBL_MIN, -DBL_MIN, INFINITY, -INFINITY, DBL_TRUE_MIN};

/* Kinds of value that differ in few or many bytes, since the sort skips bytes that are equal. */
static double draw(gsl_rng *random, guint kind)
{
    switch (kind) {
    case 0:
        return extremes[gsl_rng_uniform_int(random, G_N_ELEMENTS(extremes))];
    case 1:
        return 1 + DBL_EPSILON * gsl_rng_uniform_int(random, 200);
    case 2:
        return gsl_rng_uniform_int(random, 20) - 10.0;
    default:
        return ldexp(gsl_rng_uniform(random) - 0.5, (int)gsl_rng_uniform_int(random, 600) - 300);
    }
}

static void test_against_gsl(void)
{
    g_autoptr(gsl_rng) random = gr_random_new(1);

    for (gsize n = 1; n < 400; n += 3) {
        g_autofree double *values = g_new(double, n);
        for (gsize i = 0; i < n; i++)
            values[i] = draw(random, n % 4);

        g_autofree double *sorted = g_memdup2(values, n * sizeof(double));
        g_autofree double *expected = g_memdup2(values, n * sizeof(double));
        g_autofree guint *order = gr_sort_order((GrReals){values, n});

        gr_sort(sorted, n);
        gsl_sort(expected, 1, n);
        for (gsize i = 0; i < n; i++) {
            g_assert_cmpfloat(sorted[i], ==, expected[i]);
            g_assert_cmpfloat(values[order[i]], ==, expected[i]);
            if (i > 0 && expected[i] == expected[i - 1])
                g_assert_cmpuint(order[i], >, order[i - 1]);
        }
    }
}

static void test_empty(void)
{
    gr_sort(NULL, 0);
    g_assert_null(gr_sort_order((GrReals){0}));
    g_assert_cmpuint(gr_sorted_count_up_to((GrReals){0}, 1), ==, 0);
}

static void test_counts(void)
{
    const GrReals sorted = {(const double[]){-1, 0, 2, 2, 2, 5}, 6};

    g_assert_cmpuint(gr_sorted_count_below(sorted, -1), ==, 0);
    g_assert_cmpuint(gr_sorted_count_below(sorted, 2), ==, 2);
    g_assert_cmpuint(gr_sorted_count_up_to(sorted, 2), ==, 5);
    g_assert_cmpuint(gr_sorted_count_up_to(sorted, -0.0), ==, 2);
    g_assert_cmpuint(gr_sorted_count_up_to(sorted, INFINITY), ==, 6);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/sort/against-gsl", test_against_gsl);
    g_test_add_func("/sort/empty", test_empty);
    g_test_add_func("/sort/counts", test_counts);
    return g_test_run();
}
