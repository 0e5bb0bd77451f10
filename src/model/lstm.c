/* A two-layer long short-term memory network. */
#include "model/neural/neural.h"
#include "model/search.h"

#include <math.h>

#define TYPICAL_WINDOW 8

/* Windows are compared by fits of this share of the epochs. */
#define TUNING_EPOCH_SHARE 0.25

extern const GrModel gr_lstm_model;

static const GrChoice outputs[] = {
    [GR_OUTPUT_LINEAR] = {"linear", N_("Linear"), N_("Predictions can take any value.")},
    [GR_OUTPUT_SIGMOID] = {"sigmoid", N_("Sigmoid"),
                           N_("Predictions stay between the least and the greatest target seen in "
                              "training.")},
    {0},
};

static const GrParam params[] = {
    GR_NEURAL_PARAMS("lstm"),
    {
        .key = "lstm-window",
        .label = N_("Time window"),
        .help = N_("How many rows the network reads for a prediction: the row itself and those "
                   "just before it. It is tuned when rows are in time order, and is otherwise 1."),
        .type = GR_PARAM_COUNT,
        .offset = offsetof(GrNeuralOptions, window),
        .flags = GR_PARAM_ADVANCED,
        .unset = N_("Tuned"),
        .range = {1, GR_MOST_WINDOW},
        .suggested = {1, 32},
        .shown_when = {"models", "lstm"},
    },
    {
        .key = "lstm-output",
        .label = N_("Output"),
        .help = N_("How the network's last unit turns its sum into a prediction."),
        .type = GR_PARAM_CHOICE,
        .offset = offsetof(GrNeuralOptions, output),
        .flags = GR_PARAM_ADVANCED,
        .fallback = "linear",
        .choices = outputs,
        .shown_when = {"models", "lstm"},
    },
    {0},
};

static const GrParamGroup group = {N_("LSTM"), params};

static GrRecord *fit(const GrTraining *training, GError **error)
{
    return gr_neural_fit(training, gr_neural_options(&group, training->settings, training->rows.n),
                         error);
}

static GrRecord *fit_briefly(const GrTraining *training, GError **error)
{
    GrNeuralOptions options = gr_neural_options(&group, training->settings, training->rows.n);

    options.epochs = ceil(options.epochs * TUNING_EPOCH_SHARE);
    return gr_neural_fit(training, options, error);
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

static double effort(const GrRecord *settings, gsize n_rows, guint n_features)
{
    return gr_neural_effort(gr_neural_options(&group, settings, n_rows), n_rows, n_features);
}

static GrEfforts efforts_in_time_order(const GrRecord *settings, gsize n_rows, guint n_features)
{
    const gboolean open = gr_record_get(settings, "lstm-window").type == GR_VALUE_NONE;
    GrNeuralOptions options = gr_neural_options(&group, settings, n_rows);

    options.window = open ? TYPICAL_WINDOW : options.window;
    const double seconds = gr_neural_effort(options, n_rows, n_features);
    return (GrEfforts){seconds, open ? 2 * seconds : 0};
}

const GrModel gr_lstm_model = {
    .choice = {"lstm", N_("LSTM"),
               N_("A neural network with memory, which can also learn from the rows just before "
                  "each one.")},
    .params = &group,
    .tune = tune,
    .fit = fit,
    .predict = gr_neural_predict,
    .effort = effort,
    .efforts_in_time_order = efforts_in_time_order,
};
