#include "model/neural/sequences.h"

#include "base/parallel.h"

/* Standard deviations. The gates are saturated long before, and floats stay far from overflow. */
#define MOST_INPUT 1e4

#define ROWS_A_CHECK 4096

static guint row_before(const GrDataset *data, guint row)
{
    return data->previous ? data->previous[row] : row - (row > 0);
}

typedef struct {
    const GrDataset *data;
    const guint *rows;
    const GrScaling *scaling;
    float *inputs;
} Work;

static void scale_inputs(gsize begin, gsize end, gpointer data)
{
    const Work *work = data;
    const guint width = work->data->n_features;
    g_autofree double *scaled = g_new(double, width);

    for (gsize i = begin; i < end; i++) {
        gr_scaling_row(work->scaling, work->data, work->rows[i], scaled);
        for (guint j = 0; j < width; j++)
            work->inputs[i * width + j] = CLAMP(scaled[j], -MOST_INPUT, MOST_INPUT);
    }
}

GrSequences gr_sequences_new(const GrDataset *data, GrIndices rows, const GrScaling *scaling,
                             guint window, gboolean with_targets, const GrJob *job)
{
    GrSequences sequences = {rows.n, window, data->n_features,
                             .steps = g_new(guint, rows.n * window)};
    g_autofree guint *places = g_new0(guint, data->n_rows); /* in `used`, from 1 */
    g_autofree guint *used = g_new(guint, MIN(data->n_rows, rows.n * window));
    guint n_used = 0;

    for (gsize i = 0; i < rows.n && (i % ROWS_A_CHECK || gr_job_check(job, NULL)); i++) {
        for (guint step = window, row = rows.at[i]; step-- > 0; row = row_before(data, row)) {
            if (!places[row]) {
                used[n_used] = row;
                places[row] = ++n_used;
            }
            sequences.steps[i * window + step] = places[row] - 1;
        }
    }
    sequences.inputs = g_new(float, (gsize)n_used * data->n_features);
    gr_parallel_chunks(job, n_used, gr_points_a_chunk(data->n_features), scale_inputs,
                       &(Work){data, used, scaling, sequences.inputs}, NULL);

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
