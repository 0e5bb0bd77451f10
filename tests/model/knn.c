#include "sample.h"

#include "numeric/sort.h"
#include "support/support.h"

#include <gsl/gsl_statistics.h>
#include <math.h>

static double brute_force(const Sample *sample, guint row, guint k, gboolean standardise)
{
    const guint n_features = sample->data.n_features;
    g_autofree double *distances = g_new0(double, sample->train.n);
    double sum = 0;

    for (guint axis = 0; axis < n_features; axis++) {
        const double unit =
            standardise ? gsl_stats_sd(sample->inputs + axis, n_features, sample->train.n) : 1;
        const double value = gr_dataset_row(&sample->data, row)[axis];

        for (gsize i = 0; i < sample->train.n; i++)
            distances[i] += pow((gr_dataset_row(&sample->data, i)[axis] - value) / unit, 2);
    }

    g_autofree guint *order = gr_sort_order((GrReals){distances, sample->train.n});
    for (guint i = 0; i < k; i++)
        sum += sample->targets[order[i]];
    return sum / k;
}

static void test_against_brute_force(void)
{
    const GrModel *knn = gr_model_find("knn");
    g_autoptr(Sample) sample = sample_new(900, 150, 4, 1, 1);

    for (gsize row = 0; row < sample->data.n_rows; row++)
        sample->inputs[4 * row] *= 30;

    for (int scale = FALSE; scale <= TRUE; scale++) {
        g_autoptr(GrRecord) settings =
            model_settings(knn, "knn-k", "10", "knn-scale", scale ? "yes" : "no");
        g_autoptr(GrRecord) trained = sample_train(sample, knn, settings, 0);
        g_autofree double *predictions = sample_predict(sample, knn, trained);

        for (gsize i = 0; i < sample->test.n; i++)
            g_assert_cmpfloat_with_epsilon(
                predictions[i], brute_force(sample, sample->test.at[i], 10, scale), 1e-12);
    }
}

static void test_more_neighbours_than_rows(void)
{
    const GrModel *knn = gr_model_find("knn");
    g_autoptr(Sample) sample = sample_new(6, 1, 2, 1, 2);
    g_autoptr(GrRecord) settings = model_settings(knn, "knn-k", "10");
    g_autoptr(GrRecord) trained = sample_train(sample, knn, settings, 0);
    g_autofree double *predictions = sample_predict(sample, knn, trained);

    g_assert_cmpfloat_with_epsilon(predictions[0], gsl_stats_mean(sample->targets, 1, 6), 1e-12);
    assert_contains(gr_record_get(trained, "note").text, "fewer training rows");
}

/* Left as it is, the indicator counts for less than the number; standardised it would count more.
 */
static void test_indicator_and_trend(void)
{
    const GrModel *knn = gr_model_find("knn");
    g_autoptr(Sample) sample = sample_new(4, 2, 2, 0, 3);
    g_autoptr(GrRecord) settings = model_settings(knn, "knn-k", "1");

    memcpy(sample->inputs, (double[]){0, 0, 0, 10, 1, 20, 0, 33, 1, 6, 1, 1e9}, sizeof(double[12]));
    memcpy(sample->targets, (double[]){1, 2, 3, 4}, sizeof(double[4]));
    sample->data.kinds = (const GrFeatureKind[]){GR_FEATURE_INDICATOR, GR_FEATURE_TREND};

    g_autoptr(GrRecord) trained = sample_train(sample, knn, settings, 0);
    g_autofree double *predictions = sample_predict(sample, knn, trained);
    g_assert_cmpfloat(predictions[0], ==, 2);
    g_assert_cmpfloat(predictions[1], ==, 4);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/knn/against-brute-force", test_against_brute_force);
    g_test_add_func("/knn/more-neighbours-than-rows", test_more_neighbours_than_rows);
    g_test_add_func("/knn/indicator-and-trend", test_indicator_and_trend);
    return g_test_run();
}
