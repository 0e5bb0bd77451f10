#include "numeric/scale.h"

#include "support/support.h"

#include <math.h>

static GrMoments moments_of(const double *values, gsize n)
{
    g_autofree GrMoments *moments = gr_moments_new((GrPoints){values, n, 1}, (GrIndices){NULL, n});
    return *moments;
}

static void test_any_size(void)
{
    const double sizes[] = {1, 1e300, -1e307, 1e-300};

    for (gsize i = 0; i < G_N_ELEMENTS(sizes); i++) {
        double values[] = {2, 4, 4, 4, 5, 5, 7, 9}; /* mean 5, deviation 2 */

        for (gsize j = 0; j < G_N_ELEMENTS(values); j++)
            values[j] *= sizes[i];
        const GrMoments moments = moments_of(values, G_N_ELEMENTS(values));
        const GrScale scale = gr_scale_standard(moments);

        g_assert_cmpfloat_with_epsilon(moments.mean / sizes[i], 5, 1e-14);
        g_assert_cmpfloat_with_epsilon(moments.deviation / fabs(sizes[i]), 2, 1e-14);
        g_assert_cmpfloat_with_epsilon(fabs(gr_scale_apply(scale, values[7])), 2, 1e-14);
        g_assert_cmpfloat_with_epsilon(gr_scale_undo(scale, 0) / sizes[i], 5, 1e-14);
        g_assert_cmpfloat(gr_scale_apply(gr_scale_min_max(moments), moments.most), ==, 1);
    }
}

static void test_widest_range(void)
{
    const GrScale scale = gr_scale_standard(moments_of((double[]){-DBL_MAX, DBL_MAX}, 2));

    g_assert_cmpfloat_with_epsilon(gr_scale_apply(scale, DBL_MAX), 1, 1e-14);
    g_assert_cmpfloat(gr_scale_undo(scale, -3), ==, -DBL_MAX);
    g_assert_cmpfloat(gr_scale_apply((GrScale){0, 1e-300}, 1e300), ==, GR_MOST_COORDINATE);
}

static void test_constant(void)
{
    const GrScale scale = gr_scale_standard(moments_of((double[]){0.1, 0.1, 0.1}, 3));

    g_assert_cmpfloat(scale.spread, ==, 0);
    g_assert_cmpfloat(gr_scale_apply(scale, 7), ==, 0);
    g_assert_cmpfloat(gr_scale_undo(scale, 7), ==, 0.1);
}

static void test_chosen_rows(void)
{
    const GrPoints points = {(const double[]){1, 1e9 + 1, NAN, NAN, 3, 1e9 + 2}, 3, 2};
    g_autofree GrMoments *moments = gr_moments_new(points, (GrIndices){(const guint[]){2, 0}, 2});

    g_assert_cmpfloat(moments[0].mean, ==, 2);
    g_assert_cmpfloat(moments[1].deviation, ==, 0.5);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/scale/any-size", test_any_size);
    g_test_add_func("/scale/widest-range", test_widest_range);
    g_test_add_func("/scale/constant", test_constant);
    g_test_add_func("/scale/chosen-rows", test_chosen_rows);
    return g_test_run();
}
