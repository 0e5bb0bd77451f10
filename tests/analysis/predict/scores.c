/* The expected values are scikit-learn's and SciPy's. */

#include "analysis/predict/scores.h"
#include "support/support.h"

#include <math.h>

static const guint rows[] = {0, 1, 2, 3, 4};

static void test_scores(void)
{
    static const double sizes[] = {1, 1e300, 1e-300};

    for (gsize i = 0; i < G_N_ELEMENTS(sizes); i++) {
        const double s = sizes[i];
        const GrScores scores =
            gr_scores_of((const double[]){3 * s, -0.5 * s, 2 * s, 7 * s, 4.2 * s},
                         (const double[]){2.5 * s, 0, 2 * s, 8 * s, 5.5 * s}, (GrIndices){rows, 5});

        g_assert_cmpfloat_with_epsilon(scores.at[GR_SCORE_RMSE] / s, 0.7987490219086343, 1e-14);
        g_assert_cmpfloat_with_epsilon(scores.at[GR_SCORE_MAE] / s, 0.66, 1e-14);
        g_assert_cmpfloat_with_epsilon(scores.at[GR_SCORE_MAPE], 0.3238095238095238, 1e-14);
        g_assert_cmpfloat_with_epsilon(scores.at[GR_SCORE_R2], 0.8957243723849373, 1e-14);
    }
}

static void test_scores_without_meaning(void)
{
    const double ones[] = {1, 1, 1};
    const GrIndices three = {rows, 3};

    g_assert_cmpfloat(gr_scores_of((const double[]){0, 2, 0}, ones, three).at[GR_SCORE_MAPE], ==,
                      0.5);
    g_assert_true(isnan(gr_scores_of((const double[]){0, 0, 0}, ones, three).at[GR_SCORE_MAPE]));
    g_assert_true(
        isnan(gr_scores_of((const double[]){0.1, 0.1, 0.1}, ones, three).at[GR_SCORE_R2]));
}

static void test_significance(void)
{
    const GrReals a = {(const double[]){4.1, 4.6, NAN, 3.9, 4.4, 5.0}, 6};
    const GrReals b = {(const double[]){3.9, 4.1, 7, 4.0, 4.0, 4.3}, 6};

    g_assert_cmpfloat_with_epsilon(gr_spread(a), 0.4301162633521314, 1e-14);
    g_assert_cmpfloat_with_epsilon(gr_gap_p_value(a, b, 0), 0.06726807315614976, 1e-12);
    g_assert_cmpfloat_with_epsilon(gr_gap_p_value(b, a, 0.25), 0.17184777366849624, 1e-12);
    g_assert_cmpfloat(gr_gap_p_value(a, a, 0.25), ==, 1);
    g_assert_true(isnan(gr_gap_p_value((GrReals){a.at, 1}, (GrReals){b.at, 1}, 0)));
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/predict/scores", test_scores);
    g_test_add_func("/predict/scores-without-meaning", test_scores_without_meaning);
    g_test_add_func("/predict/significance", test_significance);
    return g_test_run();
}
