/* A back-propagation network with one hidden layer. */
#include "model/neural/neural.h"

static const GrParam params[] = {
    {
        .key = "ann-hidden",
        .label = N_("Hidden units"),
        .help = N_("The size of the network. More units can follow more intricate patterns, but "
                   "take longer to train."),
        .type = GR_PARAM_COUNT,
        .offset = offsetof(GrNeuralOptions, hidden),
        .flags = GR_PARAM_ADVANCED,
        .fallback = "128",
        .range = {1, GR_MOST_HIDDEN},
        .suggested = {4, 256},
        .shown_when = {"models", "ann"},
    },
    GR_NEURAL_PARAMS("ann"),
    {0},
};

static const GrParamGroup group = {N_("Neural network"), params};

static GrRecord *fit(const GrTraining *training, GError **error)
{
    return gr_neural_fit(training, gr_neural_options(&group, training->settings, training->rows.n),
                         error);
}

static double effort(const GrRecord *settings, gsize n_rows, guint n_features)
{
    return gr_neural_effort(gr_neural_options(&group, settings, n_rows), n_rows, n_features);
}

const GrModel gr_ann_model = {
    .choice = {"ann", N_("Neural network"),
               N_("A network with one hidden layer, which learns curved relations from the rows.")},
    .params = &group,
    .fit = fit,
    .predict = gr_neural_predict,
    .effort = effort,
};
