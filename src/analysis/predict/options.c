#include "analysis/predict/options.h"

#include "model/model.h"

#include <glib/gi18n.h>

static const GrChoice band_choices[] = {
    {"level", N_("By level"), N_("Wide enough to hold the share of values that you ask for.")},
    {"alpha", N_("By α"),
     N_("The justifiable interval of the errors, which weighs coverage against narrowness and "
        "promises no level.")},
    {0},
};

static const GrParam params[] = {
    {
        .key = "models",
        .label = N_("Models"),
        .help = N_("The models to compare. The best of them predicts new cases."),
        .type = GR_PARAM_CHOICES,
        .offset = offsetof(GrPredictOptions, models),
        .fallback = "linear,knn,svr,bfgrt",
        .list_choices = gr_model_choices,
    },
    {
        .key = "band",
        .label = N_("Band"),
        .help = N_("How the range around each prediction is chosen."),
        .type = GR_PARAM_CHOICE,
        .offset = offsetof(GrPredictOptions, band.form),
        .flags = GR_PARAM_LIVE,
        .fallback = "level",
        .choices = band_choices,
    },
    {
        .key = "level",
        .label = N_("Share in band"),
        .help = N_("The share of true values that the bands should hold: 0.9 is nine in ten. "
                   "0 gives no bands."),
        .type = GR_PARAM_REAL,
        .offset = offsetof(GrPredictOptions, band.level),
        .flags = GR_PARAM_LIVE | GR_PARAM_OFF_AT_ZERO,
        .fallback = "0.9",
        .range = {0, 1},
        .suggested = {0.5, 0.99},
        .shown_when = {"band", "level"},
    },
    {
        .key = "alpha",
        .label = N_("Narrowness (α)"),
        .help = N_("How much narrowness counts against coverage, for bands by α. The higher it is, "
                   "the narrower they get."),
        .type = GR_PARAM_REAL,
        .offset = offsetof(GrPredictOptions, band.alpha),
        .flags = GR_PARAM_LIVE,
        .fallback = "2",
        .range = {0, 1000},
        .suggested = {0, 10},
        .shown_when = {"band", "alpha"},
    },
    {
        .key = "apply",
        .label = N_("Predict for a file"),
        .help = N_("A file of new cases with the same input columns, in any order. The best model "
                   "adds a prediction and its band to each row."),
        .type = GR_PARAM_FILE,
        .offset = offsetof(GrPredictOptions, apply),
        .flags = GR_PARAM_LIVE,
        .unset = N_("None"),
    },
    {
        .key = "case",
        .label = N_("New case"),
        .help = N_("One input of a case to predict, as COLUMN=VALUE. An input that is not given "
                   "is filled like a gap."),
        .type = GR_PARAM_TEXTS,
        .offset = offsetof(GrPredictOptions, typed),
        .flags = GR_PARAM_LIVE | GR_PARAM_HIDDEN,
    },
    {
        .key = "show",
        .label = N_("Model in the figures"),
        .help = N_("Whose held-out predictions and bands are drawn."),
        .type = GR_PARAM_CHOICE,
        .offset = offsetof(GrPredictOptions, show),
        .flags = GR_PARAM_LIVE | GR_PARAM_ADVANCED,
        .unset = N_("The best"),
        .list_choices = gr_model_choices,
    },
    {
        .key = "folds",
        .label = N_("Folds"),
        .help =
            N_("The rows are cut into so many parts, and each is predicted by models that did "
               "not see it. Unless you choose, there are 10, and a very large table is compared "
               "on fewer folds and rows. 0 trains one model without scoring it."),
        .type = GR_PARAM_COUNT,
        .offset = offsetof(GrPredictOptions, folds),
        .flags = GR_PARAM_ADVANCED,
        .unset = N_("Up to 10"),
        .range = {0, 100},
        .suggested = {2, 20},
    },
    {
        .key = "noise",
        .label = N_("Test against noise"),
        .help = N_("Trains every model again on rows in which some cells were replaced at random, "
                   "to see which suffers least from faulty data."),
        .type = GR_PARAM_FLAG,
        .offset = offsetof(GrPredictOptions, noise),
        .flags = GR_PARAM_ADVANCED,
        .fallback = "no",
    },
    {
        .key = "noise-share",
        .label = N_("Noisy cells"),
        .help = N_("The share of training cells that the test against noise replaces."),
        .type = GR_PARAM_REAL,
        .offset = offsetof(GrPredictOptions, noise_percent),
        .flags = GR_PARAM_ADVANCED,
        .fallback = "1",
        .unit = N_("%"),
        .range = {0, 100},
    },
    {
        .key = "sweep",
        .label = N_("Vary the centres"),
        .help = N_("Trains the fuzzy granular trees again with few and with many centres, to see "
                   "how much their number matters."),
        .type = GR_PARAM_FLAG,
        .offset = offsetof(GrPredictOptions, sweep),
        .flags = GR_PARAM_ADVANCED,
        .fallback = "no",
    },
    {
        .key = "time-granulation",
        .label = N_("Time the granulation"),
        .help = N_("Measures how long turning the rows into fuzzy granules takes on one thread and "
                   "on all."),
        .type = GR_PARAM_FLAG,
        .offset = offsetof(GrPredictOptions, timing),
        .flags = GR_PARAM_ADVANCED,
        .fallback = "no",
    },
    {0},
};

const GrParamGroup gr_predict_params = {.params = params};
