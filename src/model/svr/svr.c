/* Support vector regression: ε-SVR with the kernel exp(−γ·distance²). */
#include "model/scaling.h"
#include "model/search.h"
#include "model/svr/cells.h"

#include <glib/gi18n.h>
#include <math.h>

/* libsvm's default, and what the rounding of its floats allows at a very high C. */
#define TOLERANCE 1e-3
#define TOLERANCE_A_COST 1e-6

/* In standard deviations of the target: the most for any fit, and enough to compare a grid's cells.
 */
#define MOST_TOLERANCE 0.01
#define TUNING_TOLERANCE 0.05

/* An exact fit that is expected to take more seconds than this gives way to local ones. */
#define MOST_EXACT_EFFORT 20
#define LEAST_LOCAL_ROWS 10000

/* Each step up in C doubles the time of every later fit. */
#define LEAST_GAIN_FROM_C 0.015

#define C_STEPS 11
#define GAMMA_STEPS 14

extern const GrModel gr_svr_model;

typedef struct {
    double c, gamma, epsilon;
    gboolean scale;
} Options;

static const GrParam params[] = {
    {
        .key = "svr-c",
        .label = N_("Cost (C)"),
        .help = N_("How hard the model tries to fit every training row. A high cost follows the "
                   "data more closely, noise included, and takes longer."),
        .type = GR_PARAM_REAL,
        .offset = offsetof(Options, c),
        .flags = GR_PARAM_ADVANCED | GR_PARAM_LOGARITHMIC,
        .unset = N_("Tuned"),
        .range = {1e-12, 1e15},
        .suggested = {0.1, 1000},
        .shown_when = {"models", "svr"},
    },
    {
        .key = "svr-gamma",
        .label = N_("Detail (γ)"),
        .help = N_("How quickly a row's influence fades with distance. High values follow fine "
                   "detail; low values give a smooth surface."),
        .type = GR_PARAM_REAL,
        .offset = offsetof(Options, gamma),
        .flags = GR_PARAM_ADVANCED | GR_PARAM_LOGARITHMIC,
        .unset = N_("Tuned"),
        .range = {1e-30, 1e30},
        .suggested = {0.001, 100},
        .shown_when = {"models", "svr"},
    },
    {
        .key = "svr-epsilon",
        .label = N_("Ignored error (ε)"),
        .help = N_("Errors smaller than this are ignored in training. It is in standard deviations "
                   "of the target, or in the target's own units when standardising is off."),
        .type = GR_PARAM_REAL,
        .offset = offsetof(Options, epsilon),
        .flags = GR_PARAM_ADVANCED,
        .fallback = "0.1",
        .range = {0, 1e15},
        .suggested = {0, 0.5},
        .shown_when = {"models", "svr"},
    },
    {
        .key = "svr-scale",
        .label = N_("Standardise inputs and target"),
        .help = N_("Puts every input and the target on one scale, so that their units do not "
                   "matter."),
        .type = GR_PARAM_FLAG,
        .offset = offsetof(Options, scale),
        .flags = GR_PARAM_ADVANCED,
        .fallback = "yes",
        .shown_when = {"models", "svr"},
    },
    {0},
};

static const GrParamGroup group = {N_("SVR"), params};

typedef struct {
    GrRecord *scaling, *cells;
} Trained;

static const GrField trained_fields[] = {GR_FIELD(Trained, scaling), GR_FIELD(Trained, cells), {0}};

static Options read_options(const GrRecord *settings)
{
    Options options;
    gr_settings_read(settings, &group, &options);
    return options;
}

/* The solver's steps, which more inputs make more of, and the kernels, which at last are too many
 * to keep. */
static double exact_effort(const Options *options, gsize n_rows, guint n_features)
{
    const double n = (double)n_rows;
    const double typical_c = CLAMP(3e4 / n, 8, 30); /* tuning chooses less for more rows */
    const double c = isnan(options->c) ? typical_c : CLAMP(options->c, 1, 1e4);
    const double by_inputs = 1 + MIN(n / 1500, 2) * n_features / (n_features + 20.0);
    const double values = n * n_features;

    return 1e-4 + 1.5e-7 * pow(n, 1.6) * sqrt(c) * by_inputs +
           1e-10 * n * values * MAX(1, values / 1e6);
}

static gboolean is_local(const Options *options, gsize n_rows, guint n_features)
{
    return n_rows >= LEAST_LOCAL_ROWS &&
           exact_effort(options, n_rows, n_features) > MOST_EXACT_EFFORT;
}

static double effort(const GrRecord *settings, gsize n_rows, guint n_features)
{
    const Options options = read_options(settings);

    if (!is_local(&options, n_rows, n_features))
        return exact_effort(&options, n_rows, n_features);
    return exact_effort(&options, GR_SVR_CELL_ROWS, n_features) * n_rows / GR_SVR_CELL_ROWS;
}

static double tuning_effort(const GrRecord *settings, gsize n_rows, guint n_features)
{
    const Options options = read_options(settings);
    const guint n_fits = (isnan(options.c) ? 3 : 1) * (isnan(options.gamma) ? 4 : 1);
    return n_fits > 1 ? n_fits * exact_effort(&options, n_rows, n_features) : 0;
}

/* The training rows as libsvm sees them. */
typedef struct {
    GrRecord *scaling;
    GrSvrProblem problem;
} Scaled;

static void scaled_clear(Scaled *scaled)
{
    g_clear_pointer(&scaled->scaling, gr_record_unref);
    g_free((double *)scaled->problem.inputs.at);
    g_free((double *)scaled->problem.targets);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Scaled, scaled_clear)

/* When cancelled, it has no inputs. */
static Scaled scale_rows(const GrTraining *training, const Options *options, GError **error)
{
    const GrDataset *data = training->data;
    GrScaling scaling;
    GrRecord *learnt =
        gr_scaling_learn(training, options->scale ? GR_INPUTS_STANDARD : GR_INPUTS_UNSCALED,
                         options->scale ? GR_TARGET_STANDARD : GR_TARGET_UNSCALED, &scaling);

    return (Scaled){
        learnt,
        {{gr_scaling_inputs(&scaling, data, training->rows, training->job, error), training->rows.n,
          data->n_features},
         gr_scaling_targets(&scaling, data, training->rows),
         {options->c, options->gamma, options->epsilon, TOLERANCE}},
    };
}

static double total_variance(GrPoints points)
{
    g_autofree GrMoments *moments = gr_moments_new(points, (GrIndices){NULL, points.n});
    double total = 0;

    for (guint axis = 0; axis < points.dimensions; axis++)
        total += moments[axis].deviation * moments[axis].deviation;
    return total > 0 ? total : 1;
}

static double target_deviation(const GrSvrProblem *problem)
{
    return sqrt(total_variance((GrPoints){problem->targets, problem->inputs.n, 1}));
}

static GrRecord *fit_to_tolerance(const GrTraining *training, gboolean rough, GError **error)
{
    const Options options = read_options(training->settings);
    const gboolean local = is_local(&options, training->rows.n, training->data->n_features);
    g_auto(Scaled) scaled = scale_rows(training, &options, error);
    if (!scaled.problem.inputs.at)
        return NULL;

    const double deviation = target_deviation(&scaled.problem);

    g_assert(options.c > 0 && options.gamma > 0);
    scaled.problem.params.tolerance =
        rough ? TUNING_TOLERANCE * deviation
              : fmin(fmax(TOLERANCE, TOLERANCE_A_COST * options.c), MOST_TOLERANCE * deviation);
    g_autoptr(GrRecord) cells =
        gr_svr_cells_fit(&scaled.problem, local, training->seed, training->job, error);
    if (!cells)
        return NULL;

    GrRecord *record = gr_record_pack(trained_fields, &(Trained){scaled.scaling, cells});
    if (local)
        gr_record_put(&record, "note",
                      GR_TEXT(N_("Where one SVR would have taken too long, the rows were divided "
                                 "into neighbourhoods of about 2,000, each with an SVR of its "
                                 "own.")));
    return record;
}

static GrRecord *fit(const GrTraining *training, GError **error)
{
    return fit_to_tolerance(training, FALSE, error);
}

static GrRecord *fit_roughly(const GrTraining *training, GError **error)
{
    return fit_to_tolerance(training, TRUE, error);
}

/* The step-th of … 0.1, 0.3, 1, 3, 10 …, where step 0 is 1. */
static double half_decade(int step)
{
    const double digit = step % 2 ? 3 : 1;
    const double exponent = floor(step / 2.0);
    return exponent < 0 ? digit / pow(10, -exponent) : digit * pow(10, exponent);
}

/* The grid is placed by the spread of the data, so it suits unscaled data too. */
static gboolean tune(const GrTraining *training, GrTuning *tuning, GError **error)
{
    const Options options = read_options(training->settings);
    g_auto(Scaled) scaled = scale_rows(training, &options, error);
    if (!scaled.problem.inputs.at)
        return FALSE;

    const double usual_c = round(2 * log10(target_deviation(&scaled.problem)));
    const double usual_gamma = round(-2 * log10(total_variance(scaled.problem.inputs)));
    double cs[C_STEPS];
    double gammas[GAMMA_STEPS];

    for (int i = 0; i < C_STEPS; i++)
        cs[i] = half_decade((int)CLAMP(usual_c, -18, 18) + i - 4);
    for (int i = 0; i < GAMMA_STEPS; i++)
        gammas[i] = half_decade((int)CLAMP(usual_gamma, -50, 50) + i - 6);

    const GrGrid grid = {
        .model = &gr_svr_model,
        .axes = {{"svr-c", {cs, C_STEPS}, 4, 6, 4, LEAST_GAIN_FROM_C},
                 {"svr-gamma", {gammas, GAMMA_STEPS}, 4, 10, 6, 0}},
        .n_folds = 5,
        .fit = fit_roughly,
    };
    return gr_search_run(&grid, training, tuning, error);
}

static gboolean predict(const GrRecord *record, const GrDataset *data, GrIndices rows,
                        double *predictions, const GrJob *job, GError **error)
{
    Trained trained;
    GrScaling scaling;

    if (!gr_record_unpack(record, trained_fields, &trained, error) ||
        !gr_scaling_unpack(trained.scaling, data, &scaling, error))
        return FALSE;

    g_autofree double *queries = gr_scaling_inputs(&scaling, data, rows, job, error);
    if (!queries ||
        !gr_svr_cells_predict(trained.cells, (GrPoints){queries, rows.n, data->n_features},
                              predictions, job, error))
        return FALSE;
    gr_scaling_undo(&scaling, predictions, rows.n);
    return TRUE;
}

const GrModel gr_svr_model = {
    .choice = {"svr", N_("SVR"),
               N_("Support vector regression: fits a smooth surface that passes close to most "
                  "rows.")},
    .params = &group,
    .tune = tune,
    .fit = fit,
    .predict = predict,
    .effort = effort,
    .tuning_effort = tuning_effort,
};
