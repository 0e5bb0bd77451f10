#include "sample.h"

#include <gsl/gsl_randist.h>
#include <math.h>

static double friedman(const double *inputs, guint n_features)
{
    double x[5] = {0.5, 0.5, 0.5, 0.5, 0.5};

    memcpy(x, inputs, MIN(n_features, 5) * sizeof(double));
    return 10 * sin(G_PI * x[0] * x[1]) + 20 * pow(x[2] - 0.5, 2) + 10 * x[3] + 5 * x[4];
}

Sample *sample_new(guint n_train, guint n_test, guint n_features, double noise, GrSeed seed)
{
    g_autoptr(gsl_rng) random = gr_random_new(seed);
    const gsize n = n_train + n_test;
    Sample *sample = g_new0(Sample, 1);

    sample->inputs = g_new0(double, n *n_features);
    sample->targets = g_new(double, n);
    sample->numbers = g_new(guint, n);
    sample->train = (GrIndices){sample->numbers, n_train};
    sample->test = (GrIndices){sample->numbers + n_train, n_test};
    sample->data = (GrDataset){.n_rows = n,
                               .n_features = n_features,
                               .inputs = sample->inputs,
                               .targets = sample->targets};

    for (gsize row = 0; row < n; row++) {
        double *inputs = sample->inputs + row * n_features;
        for (guint i = 0; i < n_features; i++)
            inputs[i] = gsl_rng_uniform(random);
        sample->targets[row] = friedman(inputs, n_features) + gsl_ran_gaussian(random, noise);
        sample->numbers[row] = row;
    }
    return sample;
}

Sample *sample_new_synthetic(GrSeed seed)
{
    Sample *sample = sample_new(2700, 300, 2, 0, seed);

    for (gsize row = 0; row < sample->data.n_rows; row++) {
        double *x = sample->inputs + 2 * row;
        x[0] = 50 * x[0];
        x[1] = 20 * x[1] - 10;
        sample->targets[row] = 0.5 * sin(x[0]) + 0.5 * cos(x[1]) + 3;
    }
    return sample;
}

void sample_free(Sample *sample)
{
    g_free(sample->inputs);
    g_free(sample->targets);
    g_free(sample->numbers);
    g_free(sample);
}

GrRecord *sample_train(const Sample *sample, const GrModel *model, const GrRecord *settings,
                       GrSeed seed)
{
    GrTraining training = {&sample->data, sample->train, settings, seed, NULL};
    g_auto(GrTuning) tuning = {0};
    g_autoptr(GError) error = NULL;

    gr_model_tune(model, &training, &tuning, &error);
    g_assert_no_error(error);
    training.settings = tuning.settings;
    GrRecord *trained = model->fit(&training, &error);
    g_assert_no_error(error);
    return trained;
}

double *sample_predict(const Sample *sample, const GrModel *model, const GrRecord *trained)
{
    double *predictions = g_new(double, sample->test.n);
    g_autoptr(GError) error = NULL;

    model->predict(trained, &sample->data, sample->test, predictions, NULL, &error);
    g_assert_no_error(error);
    return predictions;
}

double sample_rmse(const Sample *sample, const GrModel *model, const GrRecord *trained)
{
    g_autofree double *predictions = sample_predict(sample, model, trained);
    double sum = 0;

    for (gsize i = 0; i < sample->test.n; i++)
        sum += pow(predictions[i] - sample->targets[sample->test.at[i]], 2);
    return sqrt(sum / sample->test.n);
}
