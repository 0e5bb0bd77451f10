/* A two-layer long short-term memory network. */
#include "model/lstm/train.h"
#include "model/search.h"

#include <glib/gi18n.h>
#include <math.h>

#define MOST_WINDOW 200
#define TYPICAL_WINDOW 4
#define HELD_OUT_SHARE 0.15
#define LEAST_ROWS_TO_HOLD_OUT 10

/* No trained weight comes near this, and no sum of such weights overflows. */
#define MOST_WEIGHT 1e15F

/* Windows are compared by fits of this share of the epochs. */
#define TUNING_EPOCH_SHARE 0.25

extern const GrModel gr_lstm_model;

typedef struct {
    guint epochs, batch, window, patience;
    GrLstmOutput output;
} Options;

static const GrChoice outputs[] = {
    [GR_LSTM_LINEAR] = {"linear", N_("Linear"), N_("Predictions can take any value.")},
    [GR_LSTM_SIGMOID] = {"sigmoid", N_("Sigmoid"),
                         N_("Predictions stay between the least and the greatest target seen in "
                            "training.")},
    {0},
};

static const GrParam params[] = {
    {
        .key = "lstm-epochs",
        .label = N_("Epochs"),
        .help = N_("The most times that training goes through all the rows."),
        .type = GR_PARAM_COUNT,
        .offset = offsetof(Options, epochs),
        .flags = GR_PARAM_ADVANCED,
        .unset = N_("Automatic"),
        .range = {1, 1e6},
        .suggested = {10, 1000},
        .shown_when = {"models", "lstm"},
    },
    {
        .key = "lstm-batch",
        .label = N_("Batch size"),
        .help = N_("How many rows the network sees between adjustments. Small batches learn more "
                   "in each epoch, but take longer."),
        .type = GR_PARAM_COUNT,
        .offset = offsetof(Options, batch),
        .flags = GR_PARAM_ADVANCED,
        .unset = N_("Automatic"),
        .range = {1, 1024},
        .suggested = {8, 256},
        .shown_when = {"models", "lstm"},
    },
    {
        .key = "lstm-window",
        .label = N_("Time window"),
        .help = N_("How many rows the network reads for a prediction: the row itself and those "
                   "just before it. It is tuned when rows are in time order, and is otherwise 1."),
        .type = GR_PARAM_COUNT,
        .offset = offsetof(Options, window),
        .flags = GR_PARAM_ADVANCED,
        .unset = N_("Tuned"),
        .range = {1, MOST_WINDOW},
        .suggested = {1, 32},
        .shown_when = {"models", "lstm"},
    },
    {
        .key = "lstm-patience",
        .label = N_("Patience"),
        .help = N_("Training stops after this many epochs without doing better on rows that are "
                   "set aside for checking. With 0, no rows are set aside and every epoch is run."),
        .type = GR_PARAM_COUNT,
        .offset = offsetof(Options, patience),
        .flags = GR_PARAM_ADVANCED,
        .fallback = "80",
        .range = {0, 1e6},
        .suggested = {0, 200},
        .shown_when = {"models", "lstm"},
    },
    {
        .key = "lstm-output",
        .label = N_("Output"),
        .help = N_("How the network's last unit turns its sum into a prediction."),
        .type = GR_PARAM_CHOICE,
        .offset = offsetof(Options, output),
        .flags = GR_PARAM_ADVANCED,
        .fallback = "linear",
        .choices = outputs,
        .shown_when = {"models", "lstm"},
    },
    {0},
};

static const GrParamGroup group = {N_("LSTM"), params};

typedef struct {
    GrRecord *scaling;
    guint window, output;
    GrFloats weights;
} Trained;

static const GrField trained_fields[] = {
    GR_FIELD(Trained, scaling),
    GR_FIELD(Trained, window),
    GR_FIELD(Trained, output),
    GR_FIELD(Trained, weights),
    {0},
};

/* With what is unset chosen for this many rows. */
static Options read_options(const GrRecord *settings, gsize n_rows)
{
    Options options;

    gr_settings_read(settings, &group, &options);
    if (!options.batch)
        options.batch = n_rows < 500 ? 16 : n_rows < 10000 ? 32 : 64;
    if (!options.epochs)
        options.epochs = CLAMP(10000 / sqrt(n_rows), 10, 400);
    options.window = MAX(options.window, 1);
    return options;
}

static GrRecord *fit_with(const GrTraining *training, Options options, GError **error)
{
    const GrDataset *data = training->data;
    const GrLstmShape shape = {data->n_features, options.window, options.output};
    GrScaling scaling;
    g_autoptr(GrRecord) learnt = gr_scaling_learn(
        training, TRUE, options.output == GR_LSTM_SIGMOID ? GR_TARGET_MIN_MAX : GR_TARGET_STANDARD,
        &scaling);
    g_autoptr(GrFolds) folds = NULL;

    if (options.patience > 0 && training->rows.n >= LEAST_ROWS_TO_HOLD_OUT)
        folds = gr_split_hold_out(&data->split, training->rows, HELD_OUT_SHARE,
                                  gr_seed_derive(training->seed, "early stopping", 0));

    const GrFold fold = folds ? folds->at[0] : (GrFold){.train = training->rows};
    g_auto(GrSequences) learning = gr_sequences_new(data, fold.train, &scaling, shape.window, TRUE);
    g_auto(GrSequences) held_out = gr_sequences_new(data, fold.test, &scaling, shape.window, TRUE);
    const GrLstmPlan plan = {shape,     options.epochs,           MIN(options.batch, learning.n),
                             &learning, folds ? &held_out : NULL, options.patience};
    const gsize n_weights = gr_lstm_count_weights(shape);
    g_autofree float *weights = g_new0(float, n_weights);

    if (!gr_lstm_train(&plan, training->seed, weights, training->job, error))
        return NULL;
    return gr_record_pack(trained_fields,
                          &(Trained){learnt, shape.window, shape.output, {weights, n_weights}});
}

static GrRecord *fit(const GrTraining *training, GError **error)
{
    return fit_with(training, read_options(training->settings, training->rows.n), error);
}

static GrRecord *fit_briefly(const GrTraining *training, GError **error)
{
    Options options = read_options(training->settings, training->rows.n);

    options.epochs = ceil(options.epochs * TUNING_EPOCH_SHARE);
    return fit_with(training, options, error);
}

static gboolean tune(const GrTraining *training, GrTuning *tuning, GError **error)
{
    static const double windows[] = {1, 2, 4, 8, 16, 32};
    const gsize n = training->data->previous ? G_N_ELEMENTS(windows) : 1;
    const GrGrid grid = {
        .model = &gr_lstm_model,
        .axes = {{"lstm-window", {windows, n}, 0, 3, 0, 0.02}},
        .n_folds = 3,
        .fit = fit_briefly,
    };
    return gr_search_run(&grid, training, tuning, error);
}

static gboolean is_sound(const Trained *trained, GrLstmShape shape)
{
    gboolean sound = trained->window >= 1 && trained->window <= MOST_WINDOW &&
                     trained->output <= GR_LSTM_SIGMOID &&
                     trained->weights.n == gr_lstm_count_weights(shape);

    for (gsize i = 0; sound && i < trained->weights.n; i++)
        sound = fabsf(trained->weights.at[i]) <= MOST_WEIGHT;
    return sound;
}

static gboolean predict(const GrRecord *record, const GrDataset *data, GrIndices rows,
                        double *predictions, const GrJob *job, GError **error)
{
    Trained trained;
    GrScaling scaling;

    if (!gr_record_unpack(record, trained_fields, &trained, error) ||
        !gr_scaling_unpack(trained.scaling, data, &scaling, error))
        return FALSE;

    const GrLstmShape shape = {data->n_features, trained.window, trained.output};
    if (!gr_record_require(is_sound(&trained, shape), error))
        return FALSE;

    g_auto(GrSequences) sequences = gr_sequences_new(data, rows, &scaling, shape.window, FALSE);
    if (!gr_lstm_predict(shape, trained.weights.at, &sequences, predictions, job, error))
        return FALSE;
    gr_scaling_undo(&scaling, predictions, rows.n);
    return TRUE;
}

static double effort_with(Options options, gsize n_rows, guint n_features)
{
    const double n_weights = gr_lstm_count_weights((GrLstmShape){n_features, options.window, 0});
    const double epochs =
        options.patience ? MIN(options.epochs, 2.5 * options.patience) : options.epochs;
    const double a_step = 5e-8 + 2.5e-11 * n_weights;
    const double a_batch = 4e-10 * n_weights;

    return 1e-4 + epochs * n_rows * (options.window * a_step + a_batch / options.batch);
}

static double effort(const GrRecord *settings, gsize n_rows, guint n_features)
{
    return effort_with(read_options(settings, n_rows), n_rows, n_features);
}

static GrEfforts efforts_in_time_order(const GrRecord *settings, gsize n_rows, guint n_features)
{
    const gboolean open = gr_record_get(settings, "lstm-window").type == GR_VALUE_NONE;
    Options options = read_options(settings, n_rows);

    options.window = open ? TYPICAL_WINDOW : options.window;
    const double seconds = effort_with(options, n_rows, n_features);
    return (GrEfforts){seconds, open ? 2 * seconds : 0};
}

const GrModel gr_lstm_model = {
    .choice = {"lstm", N_("LSTM"),
               N_("A neural network with memory, which can also learn from the rows just before "
                  "each one.")},
    .params = &group,
    .tune = tune,
    .fit = fit,
    .predict = predict,
    .effort = effort,
    .efforts_in_time_order = efforts_in_time_order,
};
