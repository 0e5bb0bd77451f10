/* The search, with a model whose error is a known bowl over its two parameters. */
#include "sample.h"

#include "model/search.h"
#include "support/support.h"

#include <math.h>

#define N_ROWS 100
#define N_FOLDS 5

static int n_fits;

static GrRecord *fit(const GrTraining *training, GError **error)
{
    g_atomic_int_inc(&n_fits);
    return gr_record_with(training->settings, "last row",
                          GR_INTEGER(training->rows.at[training->rows.n - 1]));
}

static double bowl(double a, double b)
{
    return 1 + fabs(a - 7) + fabs(b - 2);
}

static gboolean predict(const GrRecord *trained, const GrDataset *data, GrIndices rows,
                        double *predictions, const GrJob *job, GError **error)
{
    for (gsize i = 0; i < rows.n; i++) {
        if (data->split.kind == GR_SPLIT_TIME)
            g_assert_cmpint(rows.at[i], >, gr_record_get(trained, "last row").integer);
        predictions[i] = data->targets[rows.at[i]] + bowl(gr_record_get(trained, "a").integer,
                                                          gr_record_get(trained, "b").real);
    }
    return TRUE;
}

static const GrParam params[] = {
    {.key = "a", .type = GR_PARAM_COUNT}, {.key = "b", .type = GR_PARAM_REAL}, {0}};
static const GrModel model = {
    .params = &(const GrParamGroup){"", params}, .fit = fit, .predict = predict};

static GrTuning tune(const GrRecord *settings, guint n_rows, GrSplitKind kind, double least_gain)
{
    static const double values[] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10};
    const GrReals axis = {values, G_N_ELEMENTS(values)};
    const GrGrid grid = {
        &model, {{"a", axis, 1, 3, 2, least_gain}, {"b", axis, 3, 5, 4, 0}}, N_FOLDS, NULL};
    g_autoptr(Sample) sample = sample_new(n_rows, 0, 1, 1, 1);
    GrTuning tuning = {0};

    n_fits = 0;
    sample->data.split.kind = kind;
    g_assert_true(gr_search_run(
        &grid, &(GrTraining){&sample->data, sample->train, settings, 1, NULL}, &tuning, NULL));
    return tuning;
}

static void test_widens_and_drops(gconstpointer kind)
{
    g_auto(GrTuning) tuning = tune(NULL, N_ROWS, GPOINTER_TO_INT(kind), 0);
    GrSearch search;
    int n_tried = 0;

    g_assert_cmpint(gr_record_get(tuning.settings, "a").integer, ==, 7);
    g_assert_cmpfloat(gr_record_get(tuning.settings, "b").real, ==, 2);
    g_assert_true(gr_record_unpack(tuning.search, gr_search_fields, &search, NULL));
    g_assert_cmpuint(search.rmse.n, ==, search.x.n * search.y.n);
    g_assert_cmpfloat(search.x.at[search.x.n - 1], ==, 8);
    g_assert_cmpfloat(search.y.at[0], ==, 1);
    g_assert_cmpfloat_with_epsilon(search.rmse.at[search.best], 1, 1e-9);

    for (gsize i = 0; i < search.rmse.n; i++) {
        if (isnan(search.rmse.at[i]))
            continue;
        g_assert_cmpfloat_with_epsilon(
            search.rmse.at[i], bowl(search.x.at[i % search.x.n], search.y.at[i / search.x.n]),
            1e-9);
        n_tried++;
    }
    g_assert_cmpint(n_fits, ==, n_tried + N_FOLDS - 1);
}

static void test_stops_at_small_gain(void)
{
    g_auto(GrTuning) tuning = tune(NULL, N_ROWS, GR_SPLIT_RANDOM, 0.9);
    g_assert_cmpint(gr_record_get(tuning.settings, "a").integer, ==, 4);
}

static void test_given_is_not_tuned(void)
{
    g_autoptr(GrRecord) given = gr_record_with(NULL, "a", GR_INTEGER(99));
    g_auto(GrTuning) tuning = tune(given, N_ROWS, GR_SPLIT_RANDOM, 0);
    GrSearch search;

    g_assert_cmpint(gr_record_get(tuning.settings, "a").integer, ==, 99);
    g_assert_cmpfloat(gr_record_get(tuning.settings, "b").real, ==, 2);
    g_assert_true(gr_record_unpack(tuning.search, gr_search_fields, &search, NULL));
    g_assert_cmpstr(search.x_key, ==, "b");
    g_assert_cmpstr(search.y_key, ==, "");

    g_auto(GrTuning) again = tune(tuning.settings, N_ROWS, GR_SPLIT_RANDOM, 0);
    g_assert_true(gr_record_equal(again.settings, tuning.settings));
    g_assert_null(again.search);
}

static void test_too_few_rows(void)
{
    g_auto(GrTuning) tuning = tune(NULL, 3, GR_SPLIT_RANDOM, 0);

    g_assert_cmpint(gr_record_get(tuning.settings, "a").integer, ==, 3);
    g_assert_cmpint(n_fits, ==, 0);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_data_func("/search/random", GINT_TO_POINTER(GR_SPLIT_RANDOM), test_widens_and_drops);
    g_test_add_data_func("/search/by-time", GINT_TO_POINTER(GR_SPLIT_TIME), test_widens_and_drops);
    g_test_add_func("/search/stops-at-small-gain", test_stops_at_small_gain);
    g_test_add_func("/search/given-is-not-tuned", test_given_is_not_tuned);
    g_test_add_func("/search/too-few-rows", test_too_few_rows);
    return g_test_run();
}
