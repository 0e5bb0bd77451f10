#include "model/scaling.h"

#include "base/parallel.h"

#include <math.h>

static const GrField scaling_fields[] = {
    GR_FIELD(GrScaling, centres),
    GR_FIELD(GrScaling, spreads),
    GR_FIELD(GrScaling, least),
    GR_FIELD(GrScaling, most),
    GR_FIELD(GrScaling, target_centre),
    GR_FIELD(GrScaling, target_spread),
    {0},
};

static GrScale learn_target(const GrTraining *training, GrTargetScaling kind)
{
    if (kind == GR_TARGET_UNSCALED)
        return GR_UNSCALED;

    const GrPoints targets = {training->data->targets, training->data->n_rows, 1};
    g_autofree GrMoments *moments = gr_moments_new(targets, training->rows);
    return kind == GR_TARGET_STANDARD ? gr_scale_standard(*moments) : gr_scale_min_max(*moments);
}

GrRecord *gr_scaling_learn(const GrTraining *training, GrInputScaling inputs,
                           GrTargetScaling target, GrScaling *scaling)
{
    const GrDataset *data = training->data;
    const guint n = data->n_features;
    g_autofree GrMoments *moments =
        gr_moments_new((GrPoints){data->inputs, data->n_rows, n}, training->rows);
    g_autofree double *centres = g_new(double, n);
    g_autofree double *spreads = g_new(double, n);
    g_autofree double *least = g_new(double, n);
    g_autofree double *most = g_new(double, n);

    for (guint i = 0; i < n; i++) {
        const GrFeatureKind kind = data->kinds ? data->kinds[i] : GR_FEATURE_NUMBER;
        const gboolean held = inputs == GR_INPUTS_STANDARD && kind == GR_FEATURE_TREND;
        GrScale scale = inputs == GR_INPUTS_UNSCALED ? GR_UNSCALED : gr_scale_standard(moments[i]);

        if (kind == GR_FEATURE_INDICATOR && scale.spread > 0)
            scale = GR_UNSCALED;
        centres[i] = scale.centre;
        spreads[i] = scale.spread;
        least[i] = held ? moments[i].least : -DBL_MAX;
        most[i] = held ? moments[i].most : DBL_MAX;
    }

    const GrScale scale = learn_target(training, target);
    const GrScaling learnt = {{centres, n}, {spreads, n}, {least, n},
                              {most, n},    scale.centre, scale.spread};
    GrRecord *record = gr_record_pack(scaling_fields, &learnt);

    gr_record_unpack(record, scaling_fields, scaling, NULL);
    return record;
}

gboolean gr_reals_within(GrReals values, double limit)
{
    gboolean within = TRUE;

    for (gsize i = 0; i < values.n; i++)
        within &= fabs(values.at[i]) <= limit;
    return within;
}

gboolean gr_scaling_unpack(const GrRecord *record, const GrDataset *data, GrScaling *scaling,
                           GError **error)
{
    if (!gr_record_unpack(record, scaling_fields, scaling, error))
        return FALSE;

    const GrReals arrays[] = {scaling->centres, scaling->spreads, scaling->least, scaling->most};
    gboolean sound = isfinite(scaling->target_centre) && isfinite(scaling->target_spread);

    for (gsize i = 0; i < G_N_ELEMENTS(arrays); i++)
        sound = sound && arrays[i].n == data->n_features && gr_reals_within(arrays[i], DBL_MAX);
    return gr_record_require(sound, error);
}

void gr_scaling_row(const GrScaling *scaling, const GrDataset *data, guint row, double *scaled)
{
    const double *inputs = gr_dataset_row(data, row);

    for (guint i = 0; i < data->n_features; i++)
        scaled[i] = gr_scale_apply((GrScale){scaling->centres.at[i], scaling->spreads.at[i]},
                                   CLAMP(inputs[i], scaling->least.at[i], scaling->most.at[i]));
}

typedef struct {
    const GrScaling *scaling;
    const GrDataset *data;
    GrIndices rows;
    double *inputs;
} Work;

static void scale_chunk(gsize begin, gsize end, gpointer data)
{
    const Work *work = data;

    for (gsize i = begin; i < end; i++)
        gr_scaling_row(work->scaling, work->data, work->rows.at[i],
                       work->inputs + i * work->data->n_features);
}

double *gr_scaling_inputs(const GrScaling *scaling, const GrDataset *data, GrIndices rows,
                          const GrJob *job, GError **error)
{
    g_autofree double *inputs = g_new(double, MAX(rows.n, 1) * data->n_features);

    if (!gr_parallel_chunks(job, rows.n, gr_points_a_chunk(data->n_features), scale_chunk,
                            &(Work){scaling, data, rows, inputs}, error))
        return NULL;
    return g_steal_pointer(&inputs);
}

static GrScale target_scale(const GrScaling *scaling)
{
    return (GrScale){scaling->target_centre, scaling->target_spread};
}

double *gr_scaling_targets(const GrScaling *scaling, const GrDataset *data, GrIndices rows)
{
    double *targets = g_new(double, rows.n);

    for (gsize i = 0; i < rows.n; i++)
        targets[i] = gr_scale_apply(target_scale(scaling), data->targets[rows.at[i]]);
    return targets;
}

void gr_scaling_undo(const GrScaling *scaling, double *predictions, gsize n)
{
    for (gsize i = 0; i < n; i++)
        predictions[i] = gr_scale_undo(target_scale(scaling), predictions[i]);
}
