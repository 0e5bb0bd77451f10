/* Least squares, by the QR factorisation of [1, inputs, target], which takes the rows a block at a
 * time. Unlike the normal equations it keeps the digits that nearly collinear inputs need. */
#include "base/parallel.h"
#include "model/scaling.h"

#include <glib/gi18n.h>
#include <gsl/gsl_blas.h>
#include <gsl/gsl_linalg.h>
#include <math.h>

/* A trace of ridge regression. A combination of standardised inputs that varies by much less than
 * this gets no weight, so collinear inputs share theirs; other weights move by about its square. */
#define LEAST_DEVIATION 1e-6

#define LEAST_BLOCK_ROWS 256

/* Parts are factorised in parallel. Their number depends on the data alone. */
#define BLOCKS_A_PART 16
#define MOST_PARTS 16

/* The ridge keeps weights far below this, and any sum of them finite. */
#define MOST_WEIGHT 1e30

#define PREDICTION_CHUNK 4096

G_DEFINE_AUTOPTR_CLEANUP_FUNC(gsl_matrix, gsl_matrix_free)

static const GrParamGroup group = {N_("Linear"), (const GrParam[]){{0}}};

typedef struct {
    GrRecord *scaling;
    GrReals weights; /* the intercept, and one for each scaled input */
} Trained;

static const GrField trained_fields[] = {
    GR_FIELD(Trained, scaling), GR_FIELD(Trained, weights), {0}};

typedef struct {
    const GrTraining *training;
    GrScaling scaling;
    gsize width, block_rows, n_parts;
    gsl_matrix *triangles[MOST_PARTS];
} Fitting;

static void fitting_clear(Fitting *fitting)
{
    for (gsize i = 0; i < fitting->n_parts; i++)
        g_clear_pointer(&fitting->triangles[i], gsl_matrix_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Fitting, fitting_clear)

static void fill_block(const Fitting *fitting, GrIndices rows, gsl_matrix *block)
{
    const GrDataset *data = fitting->training->data;
    g_autofree double *targets = gr_scaling_targets(&fitting->scaling, data, rows);

    for (gsize i = 0; i < rows.n; i++) {
        double *line = gsl_matrix_ptr(block, i, 0);

        line[0] = 1;
        gr_scaling_row(&fitting->scaling, data, rows.at[i], line + 1);
        line[fitting->width - 1] = targets[i];
    }
}

/* Makes the triangle that of its own rows and the block's, which is used up. */
static void absorb(gsl_matrix *triangle, gsl_matrix *block)
{
    g_autoptr(gsl_matrix) reflector = gsl_matrix_calloc(triangle->size1, triangle->size1);
    const int status = gsl_linalg_QR_UR_decomp(triangle, block, reflector);

    g_assert(status == GSL_SUCCESS); /* it fails only on sizes that do not match */
}

static gboolean factorise_part(gsize part, gpointer work, GError **error)
{
    Fitting *fitting = work;
    const GrIndices rows = fitting->training->rows;
    const gsize end = rows.n * (part + 1) / fitting->n_parts;
    g_autoptr(gsl_matrix) room = gsl_matrix_alloc(fitting->block_rows, fitting->width);
    gsl_matrix *triangle = gsl_matrix_calloc(fitting->width, fitting->width);

    fitting->triangles[part] = triangle;
    gsl_matrix_add_diagonal(triangle, LEAST_DEVIATION * sqrt((double)rows.n / fitting->n_parts));
    for (gsize first = rows.n * part / fitting->n_parts; first < end; first += room->size1) {
        const gsize n = MIN(room->size1, end - first);
        gsl_matrix_view block = gsl_matrix_submatrix(room, 0, 0, n, fitting->width);

        if (!gr_job_check(fitting->training->job, error))
            return FALSE;
        fill_block(fitting, (GrIndices){rows.at + first, n}, &block.matrix);
        absorb(triangle, &block.matrix);
    }
    return TRUE;
}

static double *solve(const gsl_matrix *triangle)
{
    const gsize n = triangle->size1 - 1;
    double *weights = g_new(double, n);

    for (gsize i = 0; i < n; i++)
        weights[i] = gsl_matrix_get(triangle, i, n);
    cblas_dtrsv(CblasRowMajor, CblasUpper, CblasNoTrans, CblasNonUnit, n, triangle->data,
                triangle->tda, weights, 1);
    return weights;
}

static GrRecord *fit(const GrTraining *training, GError **error)
{
    g_auto(Fitting) fitting = {.training = training, .width = training->data->n_features + 2};
    g_autoptr(GrRecord) learnt =
        gr_scaling_learn(training, GR_INPUTS_EXTRAPOLATING, GR_TARGET_STANDARD, &fitting.scaling);

    fitting.block_rows = MAX(LEAST_BLOCK_ROWS, fitting.width);
    fitting.n_parts = CLAMP(training->rows.n / fitting.block_rows / BLOCKS_A_PART, 1, MOST_PARTS);
    if (!gr_parallel_for(training->job, fitting.n_parts, factorise_part, &fitting, error))
        return NULL;
    for (gsize part = 1; part < fitting.n_parts; part++) {
        if (!gr_job_check(training->job, error))
            return NULL;
        absorb(fitting.triangles[0], fitting.triangles[part]);
    }

    g_autofree double *weights = solve(fitting.triangles[0]);
    return gr_record_pack(trained_fields, &(Trained){learnt, {weights, fitting.width - 1}});
}

typedef struct {
    Trained trained;
    GrScaling scaling;
    const GrDataset *data;
    GrIndices rows;
    double *predictions;
} Predicting;

static void predict_chunk(gsize begin, gsize end, gpointer work)
{
    const Predicting *predicting = work;
    const guint n_features = predicting->data->n_features;
    const double *weights = predicting->trained.weights.at;
    g_autofree double *inputs = g_new(double, n_features);

    for (gsize i = begin; i < end; i++) {
        double sum = weights[0];

        gr_scaling_row(&predicting->scaling, predicting->data, predicting->rows.at[i], inputs);
        for (guint feature = 0; feature < n_features; feature++)
            sum += weights[feature + 1] * inputs[feature];
        predicting->predictions[i] = sum;
    }
}

static gboolean predict(const GrRecord *record, const GrDataset *data, GrIndices rows,
                        double *predictions, const GrJob *job, GError **error)
{
    Predicting predicting = {.data = data, .rows = rows, .predictions = predictions};
    Trained *trained = &predicting.trained;

    if (!gr_record_unpack(record, trained_fields, trained, error) ||
        !gr_scaling_unpack(trained->scaling, data, &predicting.scaling, error) ||
        !gr_record_require(trained->weights.n == data->n_features + 1 &&
                               gr_reals_within(trained->weights, MOST_WEIGHT),
                           error) ||
        !gr_parallel_chunks(job, rows.n, PREDICTION_CHUNK, predict_chunk, &predicting, error))
        return FALSE;
    gr_scaling_undo(&predicting.scaling, predictions, rows.n);
    return TRUE;
}

static double effort(const GrRecord *settings, gsize n_rows, guint n_features)
{
    const double width = n_features + 2.0;
    return 2e-5 + (n_rows + width) * width * (1.2e-8 + 1e-10 * width);
}

const GrModel gr_linear_model = {
    .choice = {"linear", N_("Linear"),
               N_("Linear regression: adds up the inputs, each with a weight of its own.")},
    .params = &group,
    .fit = fit,
    .predict = predict,
    .effort = effort,
};
