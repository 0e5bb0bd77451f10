#include "sample.h"

#include "model/neural/network.h"
#include "model/neural/sequences.h"
#include "numeric/kernels.h"
#include "support/support.h"

#include <math.h>

#define N_FEATURES 3
#define N_SEQUENCES 7

/* The textbook network in doubles, sharing only the order of the weights with the real one. */

typedef struct {
    guint n_inputs, units;
    gboolean recurrent;
    const double *weights;
    double h[GR_LSTM_FIRST_UNITS], c[GR_LSTM_FIRST_UNITS];
} PlainLayer;

static double sigmoid(double x)
{
    return 1 / (1 + exp(-x));
}

static gsize plain_columns(const PlainLayer *layer)
{
    return (gsize)(layer->recurrent ? 4 : 3) * layer->units;
}

static const double *plain_end(const PlainLayer *layer)
{
    return layer->weights +
           (layer->recurrent * layer->units + layer->n_inputs + 1) * plain_columns(layer);
}

static void plain_step(PlainLayer *layer, const double *x)
{
    const gsize n_recurrent = layer->recurrent ? layer->units : 0;
    double sums[4][GR_LSTM_FIRST_UNITS] = {{0}};
    const double *weight = layer->weights;

    for (gsize row = 0; row <= n_recurrent + layer->n_inputs; row++) {
        const double value = row < n_recurrent                     ? layer->h[row]
                             : row < n_recurrent + layer->n_inputs ? x[row - n_recurrent]
                                                                   : 1;
        for (gsize gate = 0; gate < (layer->recurrent ? 4 : 3); gate++)
            for (gsize unit = 0; unit < layer->units; unit++)
                sums[gate][unit] += *weight++ * value;
    }
    for (guint unit = 0; unit < layer->units; unit++) {
        layer->c[unit] =
            sigmoid(sums[3][unit]) * layer->c[unit] + sigmoid(sums[0][unit]) * tanh(sums[1][unit]);
        layer->h[unit] = sigmoid(sums[2][unit]) * tanh(layer->c[unit]);
    }
}

static double plain_rectified(guint hidden, const double *weights, const float *x)
{
    const gsize width = gr_round_up(hidden, GR_MOST_LANES);
    const double *dense = weights + (N_FEATURES + 1) * width;
    double sum = dense[width];

    for (gsize unit = 0; unit < hidden; unit++) {
        double activation = weights[N_FEATURES * width + unit];
        for (gsize i = 0; i < N_FEATURES; i++)
            activation += weights[i * width + unit] * x[i];
        sum += dense[unit] * MAX(activation, 0);
    }
    return sum;
}

static double plain_predict(GrNetworkShape shape, const double *weights, const float *inputs,
                            gsize sequence)
{
    if (shape.hidden)
        return plain_rectified(shape.hidden, weights, inputs + sequence * N_FEATURES);

    PlainLayer first = {N_FEATURES, GR_LSTM_FIRST_UNITS, shape.window > 1, .weights = weights};
    PlainLayer second = {GR_LSTM_FIRST_UNITS, GR_LSTM_SECOND_UNITS, shape.window > 1,
                         .weights = plain_end(&first)};
    const double *dense = plain_end(&second);
    double sum = dense[GR_LSTM_SECOND_UNITS];

    for (gsize step = 0; step < shape.window; step++) {
        const float *x = inputs + (step * N_SEQUENCES + sequence) * N_FEATURES;
        plain_step(&first, (double[]){x[0], x[1], x[2]});
        plain_step(&second, first.h);
    }
    for (guint unit = 0; unit < GR_LSTM_SECOND_UNITS; unit++)
        sum += dense[unit] * second.h[unit];
    return shape.output == GR_OUTPUT_SIGMOID ? sigmoid(sum) : sum;
}

static const float targets[N_SEQUENCES] = {0.1F, 0.9F, 2, -1, 0.4F, 1.5F, 0.7F};

static double finite_difference(GrNetworkShape shape, double *weights, gsize index,
                                const float *inputs)
{
    const double nudge = 1e-5;
    const double weight = weights[index];
    double change = 0;

    for (int side = -1; side <= 1; side += 2) {
        weights[index] = weight + side * nudge;
        for (gsize i = 0; i < N_SEQUENCES; i++)
            change += side * pow(plain_predict(shape, weights, inputs, i) - targets[i], 2) / 2;
    }
    weights[index] = weight;
    return change / N_SEQUENCES / (2 * nudge);
}

static void test_gradients(gconstpointer data)
{
    const GrNetworkShape shape = *(const GrNetworkShape *)data;
    const gsize n = gr_network_count_weights(shape);
    g_autoptr(gsl_rng) random = gr_random_new(1);
    g_autoptr(GrNetwork) lstm = gr_network_new(shape, N_SEQUENCES + 2);
    g_autofree float *weights = g_new(float, n);
    g_autofree double *plain = g_new0(double, n);
    g_autofree float *gradients = g_new(float, (GR_ISA_AVX512 + 1) * n);
    float *inputs = gr_network_inputs(lstm);

    for (gsize i = 0; i < n; i++)
        plain[i] = weights[i] = 1.2 * gsl_rng_uniform(random) - 0.6;
    for (gsize i = 0; i < (gsize)shape.window * N_SEQUENCES * N_FEATURES; i++)
        inputs[i] = 4 * gsl_rng_uniform(random) - 2;

    for (GrIsa isa = GR_ISA_BASELINE; isa <= GR_ISA_AVX512; isa++) {
        gr_isa_limit(isa);
        const float *predictions = gr_network_forward(lstm, weights, N_SEQUENCES);
        for (gsize i = 0; i < N_SEQUENCES; i++)
            g_assert_cmpfloat_with_epsilon(predictions[i], plain_predict(shape, plain, inputs, i),
                                           2e-6);
        gr_network_backward(lstm, weights, targets, gradients + isa * n);
    }

    /* A stride that reaches every row and gate, and then every weight of the dense unit. */
    double largest = 0;
    for (gsize i = 0; i < n; i += i + 50 < n ? 13 : 1) {
        const double expected = finite_difference(shape, plain, i, inputs);

        largest = MAX(largest, fabs(expected));
        for (GrIsa isa = GR_ISA_BASELINE; isa <= GR_ISA_AVX512; isa++)
            g_assert_cmpfloat_with_epsilon(gradients[isa * n + i], expected,
                                           5e-8 + 1e-4 * fabs(expected));
    }
    g_assert_cmpfloat(largest, >, 0.01);
}

static void test_sequences(void)
{
    const double inputs[] = {10, 11, 12, 13, 14};
    GrDataset data = {.n_rows = 5, .n_features = 1, .inputs = inputs};
    const GrIndices rows = {(const guint[]){4, 1}, 2};
    GrScaling scaling;
    g_autoptr(GrRecord) learnt = gr_scaling_learn(&(GrTraining){.data = &data, .rows = rows},
                                                  GR_INPUTS_UNSCALED, GR_TARGET_UNSCALED, &scaling);
    float batch[6];

    g_auto(GrSequences) by_file = gr_sequences_new(&data, rows, &scaling, 3, FALSE, NULL);
    gr_sequences_load(&by_file, NULL, 0, 2, batch);
    g_assert_cmpmem(batch, sizeof batch, ((float[]){12, 10, 13, 10, 14, 11}), sizeof batch);

    data.previous = (const guint[]){0, 3, 0, 3, 2};
    g_auto(GrSequences) by_time = gr_sequences_new(&data, rows, &scaling, 3, FALSE, NULL);
    gr_sequences_load(&by_time, NULL, 0, 2, batch);
    g_assert_cmpmem(batch, sizeof batch, ((float[]){10, 13, 12, 13, 14, 11}), sizeof batch);
}

static void test_synthetic(void)
{
    const GrModel *lstm = gr_model_find("lstm");

    for (GrSeed seed = 1; seed <= 3; seed++) {
        g_autoptr(Sample) sample = sample_new_synthetic(seed);
        g_autoptr(GrRecord) trained = sample_train(sample, lstm, NULL, seed);
        g_assert_cmpfloat(sample_rmse(sample, lstm, trained), <, 0.3);
    }
}

static void test_ann(void)
{
    const GrModel *ann = gr_model_find("ann");
    g_autoptr(Sample) sample = sample_new(1000, 300, 5, 0, 1);
    g_autoptr(GrRecord) trained = sample_train(sample, ann, NULL, 1);

    g_assert_cmpfloat(sample_rmse(sample, ann, trained), <, 0.5); /* a plane gives 2.4 */
}

/* The target is the input of three rows before, which only a window of four or more can see. */
static void test_window(void)
{
    const GrModel *lstm = gr_model_find("lstm");
    g_autoptr(Sample) sample = sample_new(400, 100, 1, 0, 1);
    g_autofree guint *previous = g_new(guint, sample->data.n_rows);
    g_autoptr(GrRecord) settings = model_settings(lstm, "lstm-epochs", "40");

    for (guint row = 0; row < sample->data.n_rows; row++) {
        sample->targets[row] = sample->inputs[MAX(row, 3) - 3];
        previous[row] = MAX(row, 1) - 1;
    }
    g_autoptr(GrRecord) unordered = sample_train(sample, lstm, settings, 1);
    g_assert_cmpint(gr_record_get(unordered, "window").integer, ==, 1);
    g_assert_cmpfloat(gr_model_efforts(lstm, settings, &sample->data, 400).tuning, ==, 0);

    sample->data.previous = previous;
    sample->data.split.kind = GR_SPLIT_TIME;
    g_autoptr(GrRecord) ordered = sample_train(sample, lstm, settings, 1);
    g_assert_cmpint(gr_record_get(ordered, "window").integer, >=, 4);
    g_assert_cmpfloat(sample_rmse(sample, lstm, ordered), <, 0.03); /* the mean gives 0.29 */
    g_assert_cmpfloat(gr_model_efforts(lstm, settings, &sample->data, 400).tuning, >, 0);
}

static void test_sigmoid_stays_in_range(void)
{
    const GrModel *lstm = gr_model_find("lstm");
    g_autoptr(Sample) sample = sample_new(200, 3, 1, 0, 2);
    g_autoptr(GrRecord) settings = model_settings(lstm, "lstm-output", "sigmoid", "lstm-batch",
                                                  "10", "lstm-epochs", "100", "lstm-patience", "0");

    for (gsize row = 0; row < sample->train.n; row++)
        sample->targets[row] = 100 + 10 * sample->inputs[row];
    memcpy(sample->inputs + sample->train.n, (double[]){-50, 0.3, 50}, sizeof(double[3]));
    g_autoptr(GrRecord) trained = sample_train(sample, lstm, settings, 1);
    g_autofree double *predictions = sample_predict(sample, lstm, trained);

    g_assert_cmpfloat(predictions[0], >=, 100);
    g_assert_cmpfloat_with_epsilon(predictions[1], 103, 0.3);
    g_assert_cmpfloat(predictions[2], <=, 110);
}

/* On pure noise the network that did best on the held-out rows is one that has learnt little. */
static void test_early_stopping(void)
{
    const GrModel *lstm = gr_model_find("lstm");
    g_autoptr(Sample) sample = sample_new(200, 1000, 8, 1000, 3);
    g_autoptr(GrRecord) patient = model_settings(lstm, "lstm-patience", "0");
    g_autoptr(GrRecord) endless = model_settings(lstm, "lstm-epochs", "1000000");
    g_autoptr(GrRecord) overfitted = sample_train(sample, lstm, patient, 1);
    g_autoptr(GrRecord) stopped = sample_train(sample, lstm, endless, 1);

    g_assert_cmpfloat(sample_rmse(sample, lstm, overfitted), >, 1250);
    g_assert_cmpfloat(sample_rmse(sample, lstm, stopped), <, 1120);
}

int main(int argc, char **argv)
{
    static const GrNetworkShape one_step = {N_FEATURES, 1, GR_OUTPUT_LINEAR, 0};
    static const GrNetworkShape four_steps = {N_FEATURES, 4, GR_OUTPUT_LINEAR, 0};
    static const GrNetworkShape squashed = {N_FEATURES, 2, GR_OUTPUT_SIGMOID, 0};
    static const GrNetworkShape rectified = {N_FEATURES, 1, GR_OUTPUT_LINEAR, 21};

    test_init(&argc, &argv);
    g_test_add_data_func("/ann/gradients", &rectified, test_gradients);
    g_test_add_func("/ann/learns", test_ann);
    g_test_add_data_func("/lstm/gradients/one-step", &one_step, test_gradients);
    g_test_add_data_func("/lstm/gradients/four-steps", &four_steps, test_gradients);
    g_test_add_data_func("/lstm/gradients/sigmoid", &squashed, test_gradients);
    g_test_add_func("/lstm/sequences", test_sequences);
    g_test_add_func("/lstm/synthetic", test_synthetic);
    g_test_add_func("/lstm/window", test_window);
    g_test_add_func("/lstm/sigmoid-stays-in-range", test_sigmoid_stays_in_range);
    g_test_add_func("/lstm/early-stopping", test_early_stopping);
    return g_test_run();
}
