#include "analysis/predict/experiments.h"

#include "model/trees/granules.h"
#include "numeric/scale.h"

#include <math.h>

#define TIMINGS 7

static double draw_within(gsl_rng *random, GrMoments range)
{
    return gr_scale_undo(gr_scale_min_max(range), gsl_rng_uniform(random));
}

GrNoisyData gr_noisy_data_new(const GrEncoded *encoded, GrIndices rows, double share, GrSeed seed)
{
    const GrDataset *clean = &encoded->data;
    const guint *inputs = encoded->features->inputs;
    const gsize width = clean->n_features;
    g_autoptr(gsl_rng) random = gr_random_new(seed);
    g_autofree GrMoments *ranges =
        gr_moments_new((GrPoints){clean->inputs, clean->n_rows, width}, rows);
    g_autofree GrMoments *target_range =
        gr_moments_new((GrPoints){clean->targets, clean->n_rows, 1}, rows);
    GrNoisyData noisy = {*clean, g_memdup2(clean->inputs, clean->n_rows * width * sizeof(double)),
                         g_memdup2(clean->targets, clean->n_rows * sizeof(double))};

    for (gsize i = 0; i < rows.n; i++) {
        double *row = noisy.inputs + rows.at[i] * width;
        const double *donor = NULL;

        for (guint j = 0; j < width; j++) {
            /* The features of one input stand for one cell, and are replaced together. */
            if (j == 0 || inputs[j] != inputs[j - 1])
                donor = gsl_rng_uniform(random) < share
                            ? gr_dataset_row(clean, rows.at[gsl_rng_uniform_int(random, rows.n)])
                            : NULL;
            if (donor)
                row[j] = clean->kinds[j] == GR_FEATURE_INDICATOR ? donor[j]
                                                                 : draw_within(random, ranges[j]);
        }
        if (gsl_rng_uniform(random) < share)
            noisy.targets[rows.at[i]] = draw_within(random, *target_range);
    }
    noisy.data.inputs = noisy.inputs;
    noisy.data.targets = noisy.targets;
    return noisy;
}

void gr_noisy_data_clear(GrNoisyData *noisy)
{
    g_clear_pointer(&noisy->inputs, g_free);
    g_clear_pointer(&noisy->targets, g_free);
}

gboolean gr_time_granulation(const GrTraining *training, double seconds[2], GError **error)
{
    const GrDataset *data = training->data;
    g_autoptr(GrRecord) learnt = gr_granules_learn(training, 0, error);
    g_autofree double *cardinals = g_new(double, training->rows.n * data->n_features);
    g_autoptr(GTimer) timer = g_timer_new();
    GrGranules granules;

    if (!learnt || !gr_granules_unpack(learnt, data->n_features, &granules, error))
        return FALSE;

    seconds[0] = seconds[1] = INFINITY;
    for (guint i = 0; i < 2 * TIMINGS; i++) {
        const gboolean on_all = i % 2 == 1;
        g_timer_start(timer);
        if (!gr_granulate(&granules, data, training->rows, on_all ? 0 : 1, cardinals, training->job,
                          error))
            return FALSE;
        seconds[on_all] = fmin(seconds[on_all], g_timer_elapsed(timer, NULL));
    }
    return TRUE;
}
