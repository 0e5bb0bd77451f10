#include "model/trees/ensemble.h"

#include "base/parallel.h"
#include "model/scaling.h"
#include "numeric/sort.h"

#include <math.h>

#define MEDIAN_ROWS 1001
#define MOST_SHIFTED_BYTES 20000000
#define ROWS_PER_CHUNK 1024
#define WORDS_PER_NODE (sizeof(GrNode) / sizeof(guint))

typedef struct {
    GrRecord *binning;
    GrIndices nodes; /* the words of GrNodes */
    GrIndices sizes;
    GrReals weights;
    double centre, spread, least, most;
} Trained;

static const GrField trained_fields[] = {
    GR_FIELD(Trained, binning), GR_FIELD(Trained, nodes),  GR_FIELD(Trained, sizes),
    GR_FIELD(Trained, weights), GR_FIELD(Trained, centre), GR_FIELD(Trained, spread),
    GR_FIELD(Trained, least),   GR_FIELD(Trained, most),   {0},
};

/* The cardinal of a trend would take the future for the distant past. */
static GArray *list_features(const GrDataset *data, GrViews views)
{
    GArray *features = g_array_new(FALSE, FALSE, sizeof(guint));
    g_autofree gboolean *excluded = g_new0(gboolean, data->n_features);

    for (gsize i = 0; i < views.excluded.n; i++)
        excluded[views.excluded.at[i]] = TRUE;
    for (guint a = 0; a < data->n_features; a++) {
        const guint signed_cardinal = gr_feature(a, GR_VIEW_SIGNED);
        const guint cardinal = gr_feature(a, GR_VIEW_CARDINAL);

        if (!excluded[a] && views.signed_cardinals)
            g_array_append_val(features, signed_cardinal);
        if (!excluded[a] && views.cardinals &&
            (!views.signed_cardinals || !gr_is_future_trend(data, a)))
            g_array_append_val(features, cardinal);
    }
    return features;
}

static GrRecord *learn_binning(const GrTraining *training, GrViews views, const GrRecord *granules,
                               GError **error)
{
    g_autoptr(GArray) features = list_features(training->data, views);
    const gsize affordable = MOST_SHIFTED_BYTES / (training->rows.n * training->data->n_features);

    return gr_binning_learn(training, (GrIndices){(const guint *)features->data, features->len},
                            views.most_bins ? views.most_bins : GR_BINS,
                            MAX(MIN(views.n_shifts, affordable), 1), granules, error);
}

/* Around the median, floats keep the digits of ordinary targets however wild a few others are. */
static void scale_targets(GrEnsemble *ensemble, const GrTraining *training)
{
    const GrPoints targets = {training->data->targets, training->data->n_rows, 1};
    const GrIndices rows = training->rows;
    const gsize n = MIN(rows.n, MEDIAN_ROWS);
    g_autofree GrMoments *moments = gr_moments_new(targets, rows);
    g_autofree guint *chosen = gr_rows_sample(rows, n, gr_seed_derive(training->seed, "median", 0));
    g_autofree double *sample = gr_points_gather(targets, (GrIndices){chosen, n});

    gr_sort(sample, n);
    ensemble->scale = (GrScale){sample[n / 2], moments->deviation};
    ensemble->range = (GrRange){moments->least, moments->most};
    ensemble->targets = g_new(float, rows.n);
    for (gsize i = 0; i < rows.n; i++)
        ensemble->targets[i] = (float)gr_scale_apply(ensemble->scale, targets.at[rows.at[i]]);
}

GrEnsemble *gr_ensemble_new(const GrTraining *training, GrViews views, GError **error)
{
    g_autoptr(GrEnsemble) ensemble = g_new0(GrEnsemble, 1);
    const GrDataset *data = training->data;
    GrBinning binning;

    ensemble->nodes = g_array_new(FALSE, FALSE, sizeof(GrNode));
    ensemble->sizes = g_array_new(FALSE, FALSE, sizeof(guint));
    ensemble->weights = g_array_new(FALSE, FALSE, sizeof(double));
    if (views.cardinals) {
        ensemble->granules = gr_granules_learn(training, views.n_centres, error);
        if (!ensemble->granules)
            return NULL;
    }
    ensemble->binning = learn_binning(training, views, ensemble->granules, error);
    if (!ensemble->binning ||
        !gr_binning_unpack(ensemble->binning, ensemble->granules, data->n_features, &binning,
                           error) ||
        !gr_binning_apply(&binning, data, training->rows, &ensemble->binned, training->job, error))
        return NULL;

    ensemble->n_attributes = data->n_features;
    ensemble->features = binning.features;
    scale_targets(ensemble, training);
    return g_steal_pointer(&ensemble);
}

void gr_ensemble_free(GrEnsemble *ensemble)
{
    g_clear_pointer(&ensemble->granules, gr_record_unref);
    g_clear_pointer(&ensemble->binning, gr_record_unref);
    gr_binned_clear(&ensemble->binned);
    g_free(ensemble->targets);
    g_array_unref(ensemble->nodes);
    g_array_unref(ensemble->sizes);
    g_array_unref(ensemble->weights);
    g_free(ensemble);
}

guint gr_ensemble_draw_columns(const GrEnsemble *ensemble, const double chances[GR_N_VIEWS],
                               gsl_rng *random, guint *columns)
{
    const GrIndices features = ensemble->features;
    guint n = 0;

    for (gsize first = 0, end = 0; first < features.n; first = end) {
        while (end < features.n && features.at[end] == features.at[first])
            end++;
        if (ensemble->binned.sizes[first] > 1 &&
            gsl_rng_uniform(random) < chances[features.at[first] % GR_N_VIEWS])
            columns[n++] = first + gsl_rng_uniform_int(random, end - first);
    }
    return n;
}

void gr_ensemble_add(GrEnsemble *ensemble, GrNodes tree, double weight)
{
    const guint size = tree.n;

    g_array_append_vals(ensemble->nodes, tree.at, size);
    g_array_append_val(ensemble->sizes, size);
    g_array_append_val(ensemble->weights, weight);
}

static double unscale(GrScale scale, GrRange range, double scaled)
{
    const double value = gr_scale_undo(scale, scaled);
    return CLAMP(value, range.min, range.max);
}

double gr_ensemble_unscale(const GrEnsemble *ensemble, double scaled)
{
    return unscale(ensemble->scale, ensemble->range, scaled);
}

GrRecord *gr_ensemble_pack(GrEnsemble *ensemble)
{
    const Trained trained = {
        .binning = ensemble->binning,
        .sizes = {(const guint *)ensemble->sizes->data, ensemble->sizes->len},
        .weights = {(const double *)ensemble->weights->data, ensemble->weights->len},
        .centre = ensemble->scale.centre,
        .spread = ensemble->scale.spread,
        .least = ensemble->range.min,
        .most = ensemble->range.max,
    };
    GrRecord *record = gr_record_pack(trained_fields, &trained);
    gsize n_nodes = 0;
    GrNode *nodes = g_array_steal(ensemble->nodes, &n_nodes);
    const GrIndices words = {g_realloc(nodes, n_nodes * sizeof(GrNode)), n_nodes * WORDS_PER_NODE};

    gr_record_take(&record, "nodes", (GrValue){GR_VALUE_INDICES, .indices = words});
    if (ensemble->granules)
        gr_record_put(&record, "granules", GR_RECORD(ensemble->granules));
    return record;
}

static gboolean is_sound(const Trained *trained, guint n_columns)
{
    const GrNode *nodes = (const GrNode *)trained->nodes.at;
    const double reals[] = {trained->centre, trained->spread, trained->least, trained->most};
    gsize n_nodes = 0;

    for (gsize i = 0; i < trained->sizes.n; i++)
        n_nodes += trained->sizes.at[i];

    gboolean sound = trained->nodes.n == n_nodes * WORDS_PER_NODE &&
                     trained->weights.n == trained->sizes.n &&
                     gr_reals_within(trained->weights, 1) &&
                     gr_reals_within((GrReals){reals, G_N_ELEMENTS(reals)}, DBL_MAX);

    for (gsize i = 0; sound && i < trained->sizes.n; nodes += trained->sizes.at[i++])
        sound = gr_nodes_are_sound((GrNodes){nodes, trained->sizes.at[i]}, n_columns);
    return sound;
}

typedef struct {
    Trained trained;
    const GrBinned *binned;
    const GrJob *job;
    double *predictions;
} Prediction;

static gboolean predict_chunk(gsize chunk, gpointer work, GError **error)
{
    const Prediction *prediction = work;
    const Trained *trained = &prediction->trained;
    const GrNode *nodes = (const GrNode *)trained->nodes.at;
    const gsize begin = chunk * ROWS_PER_CHUNK;
    const gsize end = MIN(begin + ROWS_PER_CHUNK, prediction->binned->n_rows);
    double sums[ROWS_PER_CHUNK] = {0};
    float values[ROWS_PER_CHUNK] = {0};

    for (gsize tree = 0; tree < trained->sizes.n; nodes += trained->sizes.at[tree++]) {
        if (!gr_job_check(prediction->job, error))
            return FALSE;
        gr_nodes_predict((GrNodes){nodes, trained->sizes.at[tree]}, prediction->binned, begin, end,
                         values);
        for (gsize i = 0; i < end - begin; i++)
            sums[i] += trained->weights.at[tree] * values[i];
    }
    for (gsize row = begin; row < end; row++)
        prediction->predictions[row] =
            unscale((GrScale){trained->centre, trained->spread},
                    (GrRange){trained->least, trained->most}, sums[row - begin]);
    return TRUE;
}

gboolean gr_ensemble_predict(const GrRecord *record, const GrDataset *data, GrIndices rows,
                             double *predictions, const GrJob *job, GError **error)
{
    g_auto(GrBinned) binned = {0};
    Prediction prediction = {.binned = &binned, .job = job};
    GrBinning binning;

    prediction.predictions = predictions;
    return gr_record_unpack(record, trained_fields, &prediction.trained, error) &&
           gr_binning_unpack(prediction.trained.binning, gr_record_get_record(record, "granules"),
                             data->n_features, &binning, error) &&
           gr_record_require(is_sound(&prediction.trained, binning.features.n), error) &&
           gr_binning_apply(&binning, data, rows, &binned, job, error) &&
           gr_parallel_for(job, (rows.n + ROWS_PER_CHUNK - 1) / ROWS_PER_CHUNK, predict_chunk,
                           &prediction, error);
}
