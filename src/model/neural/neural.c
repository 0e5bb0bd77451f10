#include "model/neural/neural.h"

#include "model/neural/train.h"

#include <math.h>

#define HELD_OUT_SHARE 0.15
#define LEAST_ROWS_TO_HOLD_OUT 10

/* No trained weight comes near this, and no sum of such weights overflows. */
#define MOST_WEIGHT 1e15F

typedef struct {
    GrRecord *scaling;
    guint window, output, hidden;
    GrFloats weights;
} Trained;

static const GrField trained_fields[] = {
    GR_FIELD(Trained, scaling), GR_FIELD(Trained, window),  GR_FIELD(Trained, output),
    GR_FIELD(Trained, hidden),  GR_FIELD(Trained, weights), {0},
};

GrNeuralOptions gr_neural_options(const GrParamGroup *group, const GrRecord *settings, gsize n_rows)
{
    GrNeuralOptions options = {0};

    gr_settings_read(settings, group, &options);
    if (!options.batch)
        options.batch = n_rows < 500 ? 16 : n_rows < 10000 ? 32 : 64;
    if (!options.epochs)
        options.epochs = CLAMP(10000 / sqrt(n_rows), 10, 400);
    options.window = MAX(options.window, 1);
    return options;
}

GrRecord *gr_neural_fit(const GrTraining *training, GrNeuralOptions options, GError **error)
{
    const GrDataset *data = training->data;
    const GrNetworkShape shape = {data->n_features, options.window, options.output, options.hidden};
    GrScaling scaling;
    g_autoptr(GrRecord) learnt = gr_scaling_learn(
        training, GR_INPUTS_STANDARD,
        options.output == GR_OUTPUT_SIGMOID ? GR_TARGET_MIN_MAX : GR_TARGET_STANDARD, &scaling);
    g_autoptr(GrFolds) folds = NULL;

    if (!gr_job_check(training->job, error))
        return NULL;
    if (options.patience > 0 && training->rows.n >= LEAST_ROWS_TO_HOLD_OUT)
        folds = gr_split_hold_out(&data->split, training->rows, HELD_OUT_SHARE,
                                  gr_seed_derive(training->seed, "early stopping", 0));

    const GrFold fold = folds ? folds->at[0] : (GrFold){.train = training->rows};
    g_auto(GrSequences) learning =
        gr_sequences_new(data, fold.train, &scaling, shape.window, TRUE, training->job);
    g_auto(GrSequences) held_out =
        gr_sequences_new(data, fold.test, &scaling, shape.window, TRUE, training->job);
    const GrNetworkPlan plan = {shape,     options.epochs,           MIN(options.batch, learning.n),
                                &learning, folds ? &held_out : NULL, options.patience};
    const gsize n_weights = gr_network_count_weights(shape);
    g_autofree float *weights = g_new0(float, n_weights);

    if (!gr_network_train(&plan, training->seed, weights, training->job, error))
        return NULL;
    return gr_record_pack(
        trained_fields,
        &(Trained){learnt, shape.window, shape.output, shape.hidden, {weights, n_weights}});
}

static gboolean is_sound(const Trained *trained, GrNetworkShape shape)
{
    gboolean sound = trained->window >= 1 &&
                     trained->window <= (trained->hidden ? 1 : GR_MOST_WINDOW) &&
                     trained->hidden <= GR_MOST_HIDDEN && trained->output <= GR_OUTPUT_SIGMOID &&
                     trained->weights.n == gr_network_count_weights(shape);

    for (gsize i = 0; sound && i < trained->weights.n; i++)
        sound = fabsf(trained->weights.at[i]) <= MOST_WEIGHT;
    return sound;
}

gboolean gr_neural_predict(const GrRecord *record, const GrDataset *data, GrIndices rows,
                           double *predictions, const GrJob *job, GError **error)
{
    Trained trained;
    GrScaling scaling;

    if (!gr_record_unpack(record, trained_fields, &trained, error) ||
        !gr_scaling_unpack(trained.scaling, data, &scaling, error))
        return FALSE;

    const GrNetworkShape shape = {data->n_features, trained.window, trained.output, trained.hidden};
    if (!gr_record_require(is_sound(&trained, shape), error))
        return FALSE;

    g_auto(GrSequences) sequences =
        gr_sequences_new(data, rows, &scaling, shape.window, FALSE, job);
    if (!gr_network_predict(shape, trained.weights.at, &sequences, predictions, job, error))
        return FALSE;
    gr_scaling_undo(&scaling, predictions, rows.n);
    return TRUE;
}

double gr_neural_effort(GrNeuralOptions options, gsize n_rows, guint n_features)
{
    const double n_weights = gr_network_count_weights(
        (GrNetworkShape){n_features, options.window, options.output, options.hidden});
    /* With many inputs for its rows, a network soon learns their noise and is stopped. */
    const double useful = MIN(n_rows / (2.0 * n_features), 1.5 * options.patience);
    const double epochs =
        options.patience ? MIN(options.epochs, options.patience + useful) : options.epochs;
    const double learning_share = options.patience ? 1 - HELD_OUT_SHARE : 1;
    const double a_step = (options.hidden ? 3e-8 : 5e-8) + 2.5e-11 * n_weights;
    const double a_batch = 4e-10 * n_weights;

    return 1e-4 +
           epochs * n_rows * learning_share * (options.window * a_step + a_batch / options.batch);
}
