#include "analysis/predict/importance.h"

#include "analysis/predict/scores.h"

#include <math.h>

#define MOST_ROWS 2000
#define MOST_PREDICTIONS 40000

typedef struct {
    guint n_rows;
    GrReals rmse; /* with each input shuffled, and then with none */
} Shuffled;

static const GrField shuffled_fields[] = {
    GR_FIELD(Shuffled, n_rows), GR_FIELD(Shuffled, rmse), {0}};

gsize gr_importance_rows(guint n_inputs)
{
    return n_inputs > GR_MOST_SHUFFLED_INPUTS ? 0 : MIN(MOST_ROWS, MOST_PREDICTIONS / n_inputs);
}

/* Gives each of the rows the donor's value of one input, which may be several features. */
static void copy_input(const GrFeatures *features, guint input, GrIndices rows, const guint *donors,
                       double *values)
{
    const gsize width = features->n_features;

    for (guint j = 0; j < width; j++)
        for (gsize i = 0; features->inputs[j] == input && i < rows.n; i++)
            values[rows.at[i] * width + j] = features->values[donors[i] * width + j];
}

GrRecord *gr_importance_measure(const GrProblem *problem, const GrEncoded *encoded,
                                const GrTrained *trained, GrIndices held_out, GrSeed seed,
                                const GrJob *job, GError **error)
{
    const guint n_inputs = problem->inputs->n_columns;
    const gsize n = MIN(held_out.n, gr_importance_rows(n_inputs));
    g_autofree guint *sample = gr_rows_sample(held_out, n, seed);
    /* From all rows: one stretch of time, or one group, would hide what varies between them. */
    g_autofree guint *donors = gr_rows_sample(problem->rows, n, gr_seed_derive(seed, "donors", 0));
    g_autoptr(gsl_rng) random = gr_random_new(gr_seed_derive(seed, "shuffles", 0));
    g_autofree double *predictions = g_new(double, n);
    g_autofree double *by_row = g_new(double, encoded->data.n_rows);
    g_autofree double *rmse = g_new(double, n_inputs + 1);
    const GrIndices rows = {sample, n};
    GrDataset data = encoded->data;
    g_autofree double *values =
        g_memdup2(data.inputs, (gsize)data.n_rows * data.n_features * sizeof(double));

    data.inputs = values;
    for (guint input = 0; input <= n_inputs; input++) {
        gr_random_shuffle(random, donors, n);
        copy_input(encoded->features, input, rows, donors, values);
        if (!gr_trained_predict(trained, &data, rows, predictions, job, error))
            return NULL;
        copy_input(encoded->features, input, rows, sample, values);

        for (gsize i = 0; i < n; i++)
            by_row[sample[i]] = predictions[i];
        rmse[input] = gr_scores_of(problem->target->values, by_row, rows).at[GR_SCORE_RMSE];
    }
    return gr_record_pack(shuffled_fields, &(Shuffled){n, {rmse, n_inputs + 1}});
}

GArray *gr_importance_pool(GrRecords folds)
{
    GArray *rises = g_array_new(FALSE, TRUE, sizeof(double));
    double n_rows = 0;

    for (gsize fold = 0; fold < folds.n; fold++) {
        Shuffled shuffled;
        if (!gr_record_unpack(folds.at[fold], shuffled_fields, &shuffled, NULL))
            continue;

        /* A running root mean square, which hypot keeps from overflowing. */
        n_rows += shuffled.n_rows;
        const double share = shuffled.n_rows / n_rows;
        g_array_set_size(rises, shuffled.rmse.n);
        for (gsize i = 0; i < shuffled.rmse.n; i++)
            g_array_index(rises, double, i) =
                hypot(g_array_index(rises, double, i) * sqrt(1 - share),
                      shuffled.rmse.at[i] * sqrt(share));
    }
    if (rises->len == 0)
        return rises;

    const double unshuffled = g_array_index(rises, double, rises->len - 1);
    g_array_set_size(rises, rises->len - 1);
    for (guint i = 0; i < rises->len; i++)
        g_array_index(rises, double, i) -= unshuffled;
    return rises;
}
