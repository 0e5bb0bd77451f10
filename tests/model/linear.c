/* The linear model, and the mean, which is linear in no inputs. */
#include "sample.h"

#include "support/support.h"

#include <gsl/gsl_multifit.h>
#include <gsl/gsl_statistics.h>
#include <math.h>

static double *fit_and_predict(const Sample *sample, const char *id)
{
    g_autoptr(GrRecord) trained = sample_train(sample, gr_model_find(id), NULL, 0);
    return sample_predict(sample, gr_model_find(id), trained);
}

/* By GSL's singular value decomposition of the whole matrix, on the first inputs alone. */
static void assert_like_svd(const Sample *sample, guint n_inputs, double tolerance)
{
    const gsize n = sample->train.n;
    g_autofree double *predictions = fit_and_predict(sample, "linear");
    gsl_matrix *design = gsl_matrix_alloc(n, n_inputs + 1);
    gsl_matrix *covariance = gsl_matrix_alloc(n_inputs + 1, n_inputs + 1);
    gsl_vector *weights = gsl_vector_alloc(n_inputs + 1);
    gsl_multifit_linear_workspace *workspace = gsl_multifit_linear_alloc(n, n_inputs + 1);
    const gsl_vector_view targets = gsl_vector_view_array(sample->targets, n);
    double squares = 0;

    gsl_matrix_set_all(design, 1);
    for (gsize row = 0; row < n; row++)
        memcpy(gsl_matrix_ptr(design, row, 1), gr_dataset_row(&sample->data, row),
               n_inputs * sizeof(double));
    g_assert_cmpint(
        gsl_multifit_linear(design, &targets.vector, weights, covariance, &squares, workspace), ==,
        0);

    for (gsize i = 0; i < sample->test.n; i++) {
        double expected = gsl_vector_get(weights, 0);
        for (guint j = 0; j < n_inputs; j++)
            expected += gsl_vector_get(weights, j + 1) * gr_dataset_row(&sample->data, n + i)[j];
        g_assert_cmpfloat_with_epsilon(predictions[i], expected, tolerance);
    }
    gsl_multifit_linear_free(workspace);
    gsl_vector_free(weights);
    gsl_matrix_free(covariance);
    gsl_matrix_free(design);
}

static void test_against_svd(void)
{
    const guint sizes[] = {12, 257, 13000};

    for (gsize i = 0; i < G_N_ELEMENTS(sizes); i++) {
        g_autoptr(Sample) sample = sample_new(sizes[i], 20, 7, 1, i);
        assert_like_svd(sample, 7, 1e-8);
    }
}

static void test_collinear(void)
{
    g_autoptr(Sample) sample = sample_new(300, 20, 6, 1, 4);

    for (gsize row = 0; row < sample->data.n_rows; row++) {
        double *x = sample->inputs + 6 * row;
        x[3] = x[0];
        x[4] = 0.1 * x[1] - 3 * x[2] + 7;
        x[5] = 2;
    }
    assert_like_svd(sample, 3, 1e-8);

    /* A row that breaks the pattern meets the copies' shared weight, not two huge opposite ones. */
    sample->inputs[6 * sample->train.n + 3] += 1;
    g_autofree double *predictions = fit_and_predict(sample, "linear");
    g_assert_cmpfloat(fabs(predictions[0]), <, 50);
}

static void test_nearly_collinear(void)
{
    g_autoptr(Sample) sample = sample_new(300, 20, 2, 1, 5);

    for (gsize row = 0; row < sample->data.n_rows; row++)
        sample->inputs[2 * row + 1] = sample->inputs[2 * row] + 1e-3 * sample->inputs[2 * row + 1];
    assert_like_svd(sample, 2, 1e-4);
}

static void test_more_inputs_than_rows(void)
{
    g_autoptr(Sample) sample = sample_new(10, 0, 40, 1, 6);

    sample->test = sample->train;
    g_autofree double *predictions = fit_and_predict(sample, "linear");
    for (gsize row = 0; row < sample->train.n; row++)
        g_assert_cmpfloat_with_epsilon(predictions[row], sample->targets[row], 1e-8);
}

static void test_trend_goes_on(void)
{
    g_autoptr(Sample) sample = sample_new(10, 5, 1, 0, 7);

    sample->data.kinds = (const GrFeatureKind[]){GR_FEATURE_TREND};
    for (gsize row = 0; row < sample->data.n_rows; row++) {
        sample->inputs[row] = 1.7e9 + row;
        sample->targets[row] = 2.0 * row;
    }
    g_autofree double *predictions = fit_and_predict(sample, "linear");
    g_assert_cmpfloat_with_epsilon(predictions[4], 28, 1e-8);
}

static void test_mean(void)
{
    g_autoptr(Sample) sample = sample_new(50, 2, 3, 1, 8);
    g_autofree double *predictions = fit_and_predict(sample, "mean");

    g_assert_cmpfloat_with_epsilon(predictions[1], gsl_stats_mean(sample->targets, 1, 50), 1e-12);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/linear/against-svd", test_against_svd);
    g_test_add_func("/linear/collinear", test_collinear);
    g_test_add_func("/linear/nearly-collinear", test_nearly_collinear);
    g_test_add_func("/linear/more-inputs-than-rows", test_more_inputs_than_rows);
    g_test_add_func("/linear/trend-goes-on", test_trend_goes_on);
    g_test_add_func("/mean/is-the-mean", test_mean);
    return g_test_run();
}
