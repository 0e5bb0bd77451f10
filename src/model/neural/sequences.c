#include "model/neural/sequences.h"

/* Standard deviations. The gates are saturated long before, and floats stay far from overflow. */
#define MOST_INPUT 1e4

static guint row_before(const GrDataset *data, guint row)
{
    return data->previous ? data->previous[row] : row - (row > 0);
}

static float *scale_inputs(const GrDataset *data, GrIndices rows, const GrScaling *scaling)
{
    float *inputs = g_new(float, rows.n * data->n_features);
    g_autofree double *scaled = g_new(double, data->n_features);

    for (gsize i = 0; i < rows.n; i++) {
        gr_scaling_row(scaling, data, rows.at[i], scaled);
        for (guint j = 0; j < data->n_features; j++)
            inputs[i * data->n_features + j] = CLAMP(scaled[j], -MOST_INPUT, MOST_INPUT);
    }
    return inputs;
}

GrSequences gr_sequences_new(const GrDataset *data, GrIndices rows, const GrScaling *scaling,
                             guint window, gboolean with_targets)
{
    GrSequences sequences = {rows.n, window, data->n_features,
                             .steps = g_new(guint, rows.n * window)};
    g_autofree guint *places = g_new0(guint, data->n_rows); /* in `used`, from 1 */
    g_autofree guint *used = g_new(guint, MIN(data->n_rows, rows.n * window));
    guint n_used = 0;

    for (gsize i = 0; i < rows.n; i++) {
        for (guint step = window, row = rows.at[i]; step-- > 0; row = row_before(data, row)) {
            if (!places[row]) {
                used[n_used] = row;
                places[row] = ++n_used;
            }
            sequences.steps[i * window + step] = places[row] - 1;
        }
    }
    sequences.inputs = scale_inputs(data, (GrIndices){used, n_used}, scaling);

    if (with_targets) {
        g_autofree double *targets = gr_scaling_targets(scaling, data, rows);

        sequences.targets = g_new(float, rows.n);
        for (gsize i = 0; i < rows.n; i++)
            sequences.targets[i] = targets[i];
    }
    return sequences;
}

void gr_sequences_clear(GrSequences *sequences)
{
    g_clear_pointer(&sequences->inputs, g_free);
    g_clear_pointer(&sequences->steps, g_free);
    g_clear_pointer(&sequences->targets, g_free);
}

void gr_sequences_load(const GrSequences *sequences, const guint *order, gsize first, gsize n,
                       float *batch)
{
    const gsize width = sequences->n_features;

    for (gsize i = 0; i < n; i++) {
        const guint *steps =
            sequences->steps + (order ? order[first + i] : first + i) * sequences->window;

        for (gsize step = 0; step < sequences->window; step++)
            memcpy(batch + (step * n + i) * width, sequences->inputs + steps[step] * width,
                   width * sizeof(float));
    }
}
