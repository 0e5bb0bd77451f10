/* k nearest neighbours: the mean target of the k training rows at the least Euclidean distance. */
#include "model/scaling.h"
#include "model/search.h"
#include "numeric/neighbours.h"

#include <glib/gi18n.h>
#include <math.h>

extern const GrModel gr_knn_model;

typedef struct {
    guint k;
    gboolean scale;
} Options;

static const GrParam params[] = {
    {
        .key = "knn-k",
        .label = N_("Neighbours (k)"),
        .help = N_("How many of the most similar rows are averaged for a prediction. More give "
                   "smoother predictions; fewer follow finer detail."),
        .type = GR_PARAM_COUNT,
        .offset = offsetof(Options, k),
        .flags = GR_PARAM_ADVANCED,
        .unset = N_("Tuned"),
        .range = {1, 1000},
        .suggested = {1, 50},
        .shown_when = {"models", "knn"},
    },
    {
        .key = "knn-scale",
        .label = N_("Standardise inputs"),
        .help = N_("Gives every input the same say in which rows are similar, whatever its units."),
        .type = GR_PARAM_FLAG,
        .offset = offsetof(Options, scale),
        .flags = GR_PARAM_ADVANCED,
        .fallback = "yes",
        .shown_when = {"models", "knn"},
    },
    {0},
};

static const GrParamGroup group = {N_("KNN"), params};

typedef struct {
    GrRecord *scaling;
    guint k;
    GrReals inputs; /* scaled */
    GrReals targets;
} Trained;

static const GrField trained_fields[] = {
    GR_FIELD(Trained, scaling),
    GR_FIELD(Trained, k),
    GR_FIELD(Trained, inputs),
    GR_FIELD(Trained, targets),
    {0},
};

static Options read_options(const GrRecord *settings)
{
    Options options;
    gr_settings_read(settings, &group, &options);
    return options;
}

static gboolean tune(const GrTraining *training, GrTuning *tuning, GError **error)
{
    static const double ks[] = {1, 2, 3, 4, 5, 7, 10, 14, 20, 30, 45, 70, 100, 150, 200};
    GrReals values = {ks, G_N_ELEMENTS(ks)};

    while (values.n > 1 && ks[values.n - 1] > training->rows.n / 2.0)
        values.n--;

    const GrGrid grid = {
        .model = &gr_knn_model,
        .axes = {{"knn-k", values, 0, gr_search_nearest(values, 20), 0, 0}},
        .n_folds = 5,
    };
    return gr_search_run(&grid, training, tuning, error);
}

static GrRecord *fit(const GrTraining *training, GError **error)
{
    const GrDataset *data = training->data;
    const GrIndices rows = training->rows;
    const Options options = read_options(training->settings);
    GrScaling scaling;
    g_autoptr(GrRecord) learnt =
        gr_scaling_learn(training, options.scale ? GR_INPUTS_STANDARD : GR_INPUTS_UNSCALED,
                         GR_TARGET_UNSCALED, &scaling);

    g_assert(options.k > 0);
    const double *inputs = gr_scaling_inputs(&scaling, data, rows, training->job, error);
    if (!inputs)
        return NULL;

    g_autofree double *targets = gr_points_gather((GrPoints){data->targets, data->n_rows, 1}, rows);
    GrRecord *record = gr_record_pack(
        trained_fields, &(Trained){learnt, MIN(options.k, rows.n), .targets = {targets, rows.n}});

    gr_record_take(&record, "inputs",
                   (GrValue){GR_VALUE_REALS, .reals = {inputs, rows.n * data->n_features}});
    if (options.k > rows.n)
        gr_record_put(&record, "note",
                      GR_TEXT(N_("Where there were fewer training rows than neighbours, KNN "
                                 "averaged all the rows.")));
    return record;
}

typedef struct {
    const double *targets;
    double *predictions;
} Averaging;

static void average(gsize query, const GrNeighbour *nearest, guint k, gpointer work)
{
    /* Sums of a power of two's share cannot overflow, and round as plain sums do. */
    const double share = 0x1p-32;
    const Averaging *averaging = work;
    const double first = averaging->targets[nearest->point] * share;
    double sum = 0;
    gboolean all_equal = TRUE;

    for (guint i = 0; i < k; i++) {
        const double part = averaging->targets[nearest[i].point] * share;
        sum += part;
        all_equal &= part == first;
    }
    averaging->predictions[query] = (all_equal ? first : sum / k) / share;
}

static gboolean predict(const GrRecord *record, const GrDataset *data, GrIndices rows,
                        double *predictions, const GrJob *job, GError **error)
{
    Trained trained;
    GrScaling scaling;

    if (!gr_record_unpack(record, trained_fields, &trained, error) ||
        !gr_scaling_unpack(trained.scaling, data, &scaling, error) ||
        !gr_record_require(trained.k >= 1 && trained.k <= trained.targets.n &&
                               trained.inputs.n == trained.targets.n * data->n_features &&
                               gr_reals_within(trained.inputs, GR_MOST_COORDINATE) &&
                               gr_reals_within(trained.targets, DBL_MAX),
                           error))
        return FALSE;

    g_autofree double *queries = gr_scaling_inputs(&scaling, data, rows, job, error);
    Averaging averaging = {.targets = trained.targets.at};

    averaging.predictions = predictions;
    return queries &&
           gr_neighbours_find((GrPoints){trained.inputs.at, trained.targets.n, data->n_features},
                              (GrPoints){queries, rows.n, data->n_features}, trained.k, average,
                              &averaging, job, error);
}

/* Fitting only copies the rows, so this includes predicting a tenth to a quarter as many. */
static double effort(const GrRecord *settings, gsize n_rows, guint n_features)
{
    const double scanned = MIN(n_rows, 500 * pow(1.6, MIN(n_features, 30)));
    return 2e-5 + n_rows * (2e-8 * pow(n_rows, 0.27) + n_features * (1e-8 + 3.5e-12 * scanned));
}

static double tuning_effort(const GrRecord *settings, gsize n_rows, guint n_features)
{
    return read_options(settings).k ? 0 : 25 * effort(settings, n_rows, n_features);
}

const GrModel gr_knn_model = {
    .choice = {"knn", N_("KNN"),
               N_("Nearest neighbours: predicts the average of the most similar rows.")},
    .params = &group,
    .tune = tune,
    .fit = fit,
    .predict = predict,
    .effort = effort,
    .tuning_effort = tuning_effort,
};
