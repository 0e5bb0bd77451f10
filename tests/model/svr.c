#include "sample.h"

#include "base/parallel.h"
#include "model/svr/cells.h"
#include "support/support.h"

#include <libsvm/svm.h>
#include <math.h>

static void say_nothing(const char *text)
{
}

/* By svm_train and svm_predict alone, with libsvm's own kernel. */
static double *libsvm_predictions(const Sample *sample, GrSvrParams params)
{
    const gsize width = sample->data.n_features + 1;
    g_autofree struct svm_node *nodes = g_new(struct svm_node, sample->data.n_rows * width);
    g_autofree struct svm_node **rows = g_new0(struct svm_node *, sample->data.n_rows);
    double *predictions = g_new(double, sample->test.n);

    for (gsize row = 0; row < sample->data.n_rows; row++) {
        rows[row] = nodes + row * width;
        for (guint i = 0; i + 1 < width; i++)
            rows[row][i] = (struct svm_node){i + 1, gr_dataset_row(&sample->data, row)[i]};
        rows[row][width - 1].index = -1;
    }

    const struct svm_parameter parameter = {.svm_type = EPSILON_SVR,
                                            .kernel_type = RBF,
                                            .gamma = params.gamma,
                                            .cache_size = 100,
                                            .eps = params.tolerance,
                                            .C = params.c,
                                            .p = params.epsilon,
                                            .shrinking = TRUE};
    svm_set_print_string_function(say_nothing);
    struct svm_model *model =
        svm_train(&(struct svm_problem){sample->train.n, sample->targets, rows}, &parameter);

    for (gsize i = 0; i < sample->test.n; i++)
        predictions[i] = svm_predict(model, rows[sample->test.at[i]]);
    svm_free_and_destroy_model(&model);
    return predictions;
}

static void assert_like_libsvm(guint n_rows, guint n_features, const char *c, const char *gamma,
                               const char *epsilon, double tolerance)
{
    const GrModel *svr = gr_model_find("svr");
    g_autoptr(Sample) sample = sample_new(n_rows, 100, n_features, 1, n_rows);
    g_autoptr(GrRecord) settings = model_settings(svr, "svr-c", c, "svr-gamma", gamma,
                                                  "svr-epsilon", epsilon, "svr-scale", "no");
    g_autoptr(GrRecord) trained = sample_train(sample, svr, settings, 0);
    g_autofree double *predictions = sample_predict(sample, svr, trained);
    g_autofree double *expected = libsvm_predictions(
        sample, (GrSvrParams){g_ascii_strtod(c, NULL), g_ascii_strtod(gamma, NULL),
                              g_ascii_strtod(epsilon, NULL), 1e-3});

    g_assert_cmpint(gr_record_get(trained, "note").type, ==, GR_VALUE_NONE);
    for (gsize i = 0; i < sample->test.n; i++)
        g_assert_cmpfloat_with_epsilon(predictions[i], expected[i], tolerance);
}

static void test_against_svm_predict(void)
{
    assert_like_libsvm(60, 3, "1", "0.01", "0.1", 1e-9);
    assert_like_libsvm(400, 7, "10", "0.5", "0.1", 1e-9);
    assert_like_libsvm(30, 2, "1", "1", "100", 1e-9); /* no support vector */
}

/* Both stop within 0.001 of optimal, at different places. */
static void test_blocks_against_svm_train(void)
{
    assert_like_libsvm(2500, 5, "1", "0.5", "0.1", 0.005);
    assert_like_libsvm(3200, 5, "10", "1", "0.5", 0.005);
    assert_like_libsvm(2100, 2, "0.001", "1", "0", 0.005); /* hardly a weight is free */
}

/* Many weights are free. */
static void test_small_blocks_against_svm_train(void)
{
    assert_like_libsvm(3100, 20, "8", "3", "0.1", 0.005);
    assert_like_libsvm(2100, 12, "2", "2", "1", 0.005); /* others are at ±C, or 0 */
    assert_like_libsvm(2100, 3, "3", "300", "0", 0.005);
}

/* Unscaled times are large numbers that differ little. */
static void test_large_offset(void)
{
    const GrModel *svr = gr_model_find("svr");
    g_autoptr(Sample) sample = sample_new(2100, 100, 2, 0, 6);
    g_autoptr(GrRecord) settings =
        model_settings(svr, "svr-c", "100", "svr-gamma", "1", "svr-scale", "no");

    for (gsize row = 0; row < sample->data.n_rows; row++)
        sample->inputs[2 * row] += 1.7e9;
    g_autoptr(GrRecord) trained = sample_train(sample, svr, settings, 0);
    g_assert_cmpfloat(sample_rmse(sample, svr, trained), <, 0.1);
}

static void test_extremes_unscaled(void)
{
    const GrModel *svr = gr_model_find("svr");
    g_autoptr(Sample) sample = sample_new(40, 5, 2, 1, 7);
    g_autoptr(GrRecord) settings = model_settings(svr, "svr-scale", "no");

    sample->inputs[0] = sample->targets[3] = sample->inputs[2 * 41 + 1] = 1e300;
    g_autoptr(GrRecord) trained = sample_train(sample, svr, settings, 0);
    g_assert_true(isfinite(sample_rmse(sample, svr, trained)));
}

static void test_synthetic(void)
{
    const GrModel *svr = gr_model_find("svr");
    g_autoptr(Sample) sample = sample_new_synthetic(1);
    g_autoptr(GrRecord) trained = sample_train(sample, svr, NULL, 1);

    /* The best of a full grid gives 0.039, and the best with C up to 10 gives 0.042. */
    g_assert_cmpfloat(sample_rmse(sample, svr, trained), <, 0.04);
}

static void test_tunes_unscaled(void)
{
    const GrModel *svr = gr_model_find("svr");
    g_autoptr(Sample) sample = sample_new(300, 200, 5, 0, 2);
    g_autoptr(GrRecord) settings = model_settings(svr, "svr-scale", "no");

    for (gsize i = 0; i < (gsize)5 * sample->data.n_rows; i++)
        sample->inputs[i] *= 1e4;
    for (gsize row = 0; row < sample->data.n_rows; row++)
        sample->targets[row] *= 1e3;
    g_autoptr(GrRecord) trained = sample_train(sample, svr, settings, 1);
    g_assert_cmpfloat(sample_rmse(sample, svr, trained), <, 500); /* the mean gives 4,900 */
}

static GrSvrProblem problem_of(const Sample *sample, GrSvrParams params)
{
    return (GrSvrProblem){
        {sample->inputs, sample->train.n, sample->data.n_features}, sample->targets, params};
}

/* More threads leave each fit less room to keep kernels in. */
static void test_kept_kernels_change_no_digit(void)
{
    g_autoptr(Sample) sample = sample_new(2100, 0, 12, 1, 8);
    const GrSvrProblem problem = problem_of(sample, (GrSvrParams){2, 2, 1, 0.01});
    static double weights[2][2100];
    GrSvrSolution roomy = {weights[0], 0};
    GrSvrSolution cramped = {weights[1], 0};
    double total = 0;

    g_assert_true(gr_svr_solve(&problem, &roomy, NULL, NULL));
    gr_parallel_set_threads(400);
    g_assert_true(gr_svr_solve(&problem, &cramped, NULL, NULL));
    gr_parallel_set_threads(0);
    g_assert_cmpmem(weights[0], sizeof weights[0], weights[1], sizeof weights[1]);
    for (gsize row = 0; row < sample->train.n; row++)
        total += weights[0][row];
    g_assert_cmpfloat_with_epsilon(total, 0, problem.params.tolerance);
}

static double *predict_locally(const Sample *sample, guint n_threads, gsize *n_cells)
{
    const GrSvrProblem problem = problem_of(sample, (GrSvrParams){10, 1, 0.5, 0.01});
    const GrPoints queries = {gr_dataset_row(&sample->data, sample->test.at[0]), sample->test.n,
                              sample->data.n_features};
    double *predictions = g_new(double, queries.n);

    gr_parallel_set_threads(n_threads);
    g_autoptr(GrRecord) cells = gr_svr_cells_fit(&problem, TRUE, 1, NULL, NULL);
    g_assert_true(gr_svr_cells_predict(cells, queries, predictions, NULL, NULL));
    gr_parallel_set_threads(0);
    *n_cells = gr_record_get(cells, "cells").records.n;
    return predictions;
}

static void test_local(void)
{
    g_autoptr(Sample) sample = sample_new(7000, 200, 3, 0.3, 3);
    gsize n_cells = 0;
    g_autofree double *alone = predict_locally(sample, 1, &n_cells);
    g_autofree double *together = predict_locally(sample, 8, &n_cells);
    double sum = 0;

    g_assert_cmpuint(n_cells, ==, 4);
    g_assert_cmpmem(alone, sizeof(double[200]), together, sizeof(double[200]));
    for (gsize i = 0; i < sample->test.n; i++)
        sum += pow(alone[i] - sample->targets[sample->test.at[i]], 2);
    g_assert_cmpfloat(sqrt(sum / sample->test.n), <, 0.4); /* the noise is 0.3 */
}

/* Two distinct rows cannot fill four cells. */
static void test_local_duplicates(void)
{
    g_autoptr(Sample) sample = sample_new(7000, 2, 1, 0, 4);
    gsize n_cells = 0;

    for (gsize row = 0; row < sample->data.n_rows; row++)
        sample->inputs[row] = sample->targets[row] = 5.0 * (row % 2);
    g_autofree double *predictions = predict_locally(sample, 0, &n_cells);
    g_assert_cmpuint(n_cells, ==, 2);
    g_assert_cmpfloat_with_epsilon(predictions[0], 0, 1e-9);
    g_assert_cmpfloat_with_epsilon(predictions[1], 5, 1e-9);
}

static void test_local_is_noted(void)
{
    const GrModel *svr = gr_model_find("svr");
    g_autoptr(Sample) sample = sample_new(30000, 1, 2, 0, 5);
    g_autoptr(GrRecord) settings =
        model_settings(svr, "svr-c", "1000", "svr-gamma", "1", "svr-epsilon", "0.5");
    g_autoptr(GrRecord) trained = sample_train(sample, svr, settings, 0);

    assert_contains(gr_record_get(trained, "note").text, "neighbourhoods");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/svr/against-svm-predict", test_against_svm_predict);
    g_test_add_func("/svr/blocks-against-svm-train", test_blocks_against_svm_train);
    g_test_add_func("/svr/small-blocks-against-svm-train", test_small_blocks_against_svm_train);
    g_test_add_func("/svr/kept-kernels-change-no-digit", test_kept_kernels_change_no_digit);
    g_test_add_func("/svr/large-offset", test_large_offset);
    g_test_add_func("/svr/extremes-unscaled", test_extremes_unscaled);
    g_test_add_func("/svr/synthetic", test_synthetic);
    g_test_add_func("/svr/tunes-unscaled", test_tunes_unscaled);
    g_test_add_func("/svr/local", test_local);
    g_test_add_func("/svr/local-duplicates", test_local_duplicates);
    g_test_add_func("/svr/local-is-noted", test_local_is_noted);
    return g_test_run();
}
