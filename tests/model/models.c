/* What every model in the registry must do. */
#include "sample.h"

#include "base/error.h"
#include "base/parallel.h"
#include "support/support.h"

#include <float.h>
#include <math.h>

static double *train_and_predict(const Sample *sample, const GrModel *model)
{
    g_autoptr(GrRecord) trained = sample_train(sample, model, NULL, 1);
    double *predictions = sample_predict(sample, model, trained);

    for (gsize i = 0; i < sample->test.n; i++)
        g_assert_true(isfinite(predictions[i]));
    return predictions;
}

static void test_few_rows(gconstpointer model)
{
    for (guint n = 1; n <= 5; n++) {
        g_autoptr(Sample) sample = sample_new(n, 3, 2, 1, n);
        g_autofree double *predictions = train_and_predict(sample, model);

        if (n == 1)
            g_assert_cmpfloat_with_epsilon(predictions[0], sample->targets[0], 1e-9);
    }
}

static void test_constant_target(gconstpointer model)
{
    g_autoptr(Sample) sample = sample_new(40, 5, 3, 1, 2);

    for (gsize row = 0; row < sample->train.n; row++)
        sample->targets[row] = 0.1;
    g_autofree double *predictions = train_and_predict(sample, model);
    for (gsize i = 0; i < sample->test.n; i++)
        g_assert_cmpfloat_with_epsilon(predictions[i], 0.1, 1e-12);
}

/* Every training row is a duplicate of the others, but for its target. */
static void test_constant_inputs(gconstpointer model)
{
    g_autoptr(Sample) sample = sample_new(40, 5, 3, 1, 3);

    for (gsize row = 0; row < sample->train.n; row++) {
        memcpy(sample->inputs + 3 * row, (double[]){0.1, 0, 7}, sizeof(double[3]));
        sample->targets[row] = 10 + row % 5;
    }
    g_autofree double *predictions = train_and_predict(sample, model);
    for (gsize i = 0; i < sample->test.n; i++)
        g_assert_cmpfloat_with_epsilon(predictions[i], 12, 2.001);
}

/* Powers of two change no digit, so the predictions should change by just that factor. */
static void test_units(gconstpointer model)
{
    const double factors[] = {0x1p1000, 0x1p-900};
    g_autoptr(Sample) plain = sample_new(60, 10, 3, 1, 4);
    g_autofree double *expected = train_and_predict(plain, model);

    for (gsize i = 0; i < G_N_ELEMENTS(factors); i++) {
        g_autoptr(Sample) sample = sample_new(60, 10, 3, 1, 4);

        for (gsize row = 0; row < sample->data.n_rows; row++) {
            sample->inputs[3 * row] *= factors[i];
            sample->targets[row] *= factors[i];
        }
        g_autofree double *predictions = train_and_predict(sample, model);
        for (gsize row = 0; row < sample->test.n; row++)
            g_assert_cmpfloat_with_epsilon(predictions[row] / factors[i], expected[row], 1e-6);
    }
}

static void test_extreme_values(gconstpointer model)
{
    g_autoptr(Sample) sample = sample_new(40, 5, 3, 1, 5);

    sample->inputs[0] = sample->targets[1] = DBL_MAX;
    sample->inputs[3] = sample->targets[2] = -DBL_MAX;
    sample->inputs[3 * 41 + 1] = 1e300;
    sample->inputs[3 * 41 + 2] = -1e300;
    g_free(train_and_predict(sample, model));
}

static void test_ignores_test_rows(gconstpointer model)
{
    g_autoptr(Sample) sample = sample_new(60, 10, 3, 1, 6);
    g_autofree double *expected = train_and_predict(sample, model);

    for (gsize i = 0; i < sample->test.n; i++)
        sample->targets[sample->test.at[i]] = NAN;
    sample->inputs[3 * sample->data.n_rows - 1] = 1e6;
    g_autofree double *predictions = train_and_predict(sample, model);
    g_assert_cmpmem(predictions, sizeof(double[9]), expected, sizeof(double[9]));
}

static void test_threads(gconstpointer model)
{
    g_autoptr(Sample) sample = sample_new(500, 700, 5, 1, 7);
    const gsize bytes = sample->test.n * sizeof(double);

    gr_parallel_set_threads(1);
    g_autofree double *alone = train_and_predict(sample, model);
    gr_parallel_set_threads(8);
    g_autofree double *together = train_and_predict(sample, model);
    gr_parallel_set_threads(0);
    g_assert_cmpmem(alone, bytes, together, bytes);
}

static void assert_refused(const Sample *sample, const GrModel *model, const GrRecord *trained)
{
    g_autofree double *predictions = g_new(double, sample->test.n);
    g_autoptr(GError) error = NULL;

    g_assert_false(model->predict(trained, &sample->data, sample->test, predictions, NULL, &error));
    g_assert_nonnull(error);
    g_assert_true(error->domain == GR_ERROR);
}

/* The ways to damage a value, ending with GR_NO_VALUE, which is one too. */
static GrValue damage(GrValue value, guint way, GrRecord **nested)
{
    static const double gaps[] = {NAN};

    if (value.type == GR_VALUE_INTEGER && way == 0)
        return GR_INTEGER(G_MAXINT);
    if (value.type == GR_VALUE_REAL && way == 0)
        return GR_REAL(NAN);
    if (value.type == GR_VALUE_REALS && way == 1)
        return (GrValue){.type = value.type, .reals = {gaps, 1}};
    if (value.type == GR_VALUE_REALS && way == 0)
        value.reals.n--;
    else if (value.type == GR_VALUE_FLOATS && way == 0)
        value.floats.n--;
    else if (value.type == GR_VALUE_INDICES && way == 0)
        value.indices.n--;
    else if (value.type == GR_VALUE_RECORDS && way == 0)
        value.records.n--;
    else if (value.type == GR_VALUE_RECORD && way < gr_record_size(value.record))
        value.record = *nested =
            gr_record_with(value.record, gr_record_name_at(value.record, way),
                           damage(gr_record_value_at(value.record, way), 0, nested));
    else
        return GR_NO_VALUE;
    return value;
}

static void test_damaged(gconstpointer model)
{
    g_autoptr(Sample) sample = sample_new(40, 5, 3, 1, 8);
    g_autoptr(Sample) wider = sample_new(1, 5, 4, 1, 8);
    g_autoptr(GrRecord) trained = sample_train(sample, model, NULL, 1);

    assert_refused(wider, model, trained);
    for (guint i = 0; i < gr_record_size(trained); i++) {
        GrValue value = gr_record_value_at(trained, i);

        for (guint way = 0; value.type != GR_VALUE_NONE; way++) {
            g_autoptr(GrRecord) nested = NULL;
            value = damage(gr_record_value_at(trained, i), way, &nested);
            g_autoptr(GrRecord) damaged =
                gr_record_with(trained, gr_record_name_at(trained, i), value);
            assert_refused(sample, model, damaged);
        }
    }
}

static void test_cancelled(gconstpointer data)
{
    const GrModel *model = data;
    g_autoptr(Sample) sample = sample_new(40, 5, 3, 1, 9);
    g_autoptr(GrJob) job = gr_job_new();
    GrTraining training = {&sample->data, sample->train, NULL, 1, job};
    g_auto(GrTuning) tuning = {0};
    g_autoptr(GError) error = NULL;

    g_assert_true(gr_model_tune(model, &training, &tuning, NULL));
    g_assert_cmpfloat(gr_model_efforts(model, tuning.settings, &sample->data, 40).tuning, ==, 0);
    training.settings = tuning.settings;
    gr_job_cancel(job);
    g_assert_null(model->fit(&training, &error));
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

int main(int argc, char **argv)
{
    const struct {
        const char *name;
        GTestDataFunc run;
    } tests[] = {
        {"few-rows", test_few_rows},
        {"constant-target", test_constant_target},
        {"constant-inputs", test_constant_inputs},
        {"units", test_units},
        {"extreme-values", test_extreme_values},
        {"ignores-test-rows", test_ignores_test_rows},
        {"threads", test_threads},
        {"damaged", test_damaged},
        {"cancelled", test_cancelled},
    };

    test_init(&argc, &argv);
    for (const GrModel *const *model = gr_models; *model; model++) {
        for (gsize i = 0; i < G_N_ELEMENTS(tests); i++) {
            g_autofree char *path = g_strdup_printf("/%s/%s", (*model)->choice.id, tests[i].name);
            g_test_add_data_func(path, *model, tests[i].run);
        }
    }
    return g_test_run();
}
