/* What the LSTM and the plain network share as models: their training settings, the trained
 * record, and prediction. */
#pragma once

#include "model/model.h"
#include "model/neural/network.h"

#include <glib/gi18n.h>

#define GR_MOST_WINDOW 200
#define GR_MOST_HIDDEN 1024

typedef struct {
    guint epochs, batch, patience, window, hidden;
    GrNetworkOutput output;
} GrNeuralOptions;

/* The parameters of training, for the model with this id. */
// clang-format off
#define GR_NEURAL_PARAMS(id)                                                                       \
    {                                                                                              \
        .key = id "-epochs",                                                                       \
        .label = N_("Epochs"),                                                                     \
        .help = N_("The most times that training goes through all the rows."),                     \
        .type = GR_PARAM_COUNT,                                                                    \
        .offset = offsetof(GrNeuralOptions, epochs),                                               \
        .flags = GR_PARAM_ADVANCED,                                                                \
        .unset = N_("Automatic"),                                                                  \
        .range = {1, 1e6},                                                                         \
        .suggested = {10, 1000},                                                                   \
        .shown_when = {"models", id},                                                              \
    },                                                                                             \
    {                                                                                              \
        .key = id "-batch",                                                                        \
        .label = N_("Batch size"),                                                                 \
        .help = N_("How many rows the network sees between adjustments. Small batches learn more " \
                   "in each epoch, but take longer."),                                             \
        .type = GR_PARAM_COUNT,                                                                    \
        .offset = offsetof(GrNeuralOptions, batch),                                                \
        .flags = GR_PARAM_ADVANCED,                                                                \
        .unset = N_("Automatic"),                                                                  \
        .range = {1, 1024},                                                                        \
        .suggested = {8, 256},                                                                     \
        .shown_when = {"models", id},                                                              \
    },                                                                                             \
    {                                                                                              \
        .key = id "-patience",                                                                     \
        .label = N_("Patience"),                                                                   \
        .help = N_("Training stops after this many epochs without doing better on rows that are "  \
                   "set aside for checking. With 0, none are set aside and every epoch is run."),  \
        .type = GR_PARAM_COUNT,                                                                    \
        .offset = offsetof(GrNeuralOptions, patience),                                             \
        .flags = GR_PARAM_ADVANCED,                                                                \
        .fallback = "80",                                                                          \
        .range = {0, 1e6},                                                                         \
        .suggested = {0, 200},                                                                     \
        .shown_when = {"models", id},                                                              \
    }
// clang-format on

/* With what is unset chosen for this many rows. */
GrNeuralOptions gr_neural_options(const GrParamGroup *group, const GrRecord *settings,
                                  gsize n_rows);

GrRecord *gr_neural_fit(const GrTraining *training, GrNeuralOptions options, GError **error);
gboolean gr_neural_predict(const GrRecord *record, const GrDataset *data, GrIndices rows,
                           double *predictions, const GrJob *job, GError **error);
double gr_neural_effort(GrNeuralOptions options, gsize n_rows, guint n_features);
