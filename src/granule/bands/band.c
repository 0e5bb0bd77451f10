#include "granule/bands/band.h"

#include "granule/justifiable.h"
#include "model/trees/small-forest.h"
#include "numeric/sort.h"

#include <math.h>

/* From fewer rows a forest would learn only their noise, so all get the same scale. */
#define LEAST_FOREST_ROWS 50
/* Added to each estimate, in mean residuals, lest a lucky small one make a huge quotient. */
#define FLOOR 0.1
/* 20 · 0.95 must be the 19 that it is on paper. */
#define ROUNDING 1e-9
/* Related rows are calibrated in so many folds, which by time hold out whole stretches. */
#define FOLDS 3
#define STRETCHES 9
/* Past this share of copies, rows count as related. */
#define MOST_COPIES 0.1
#define ROWS_PER_BATCH 65536

typedef struct {
    GrReals sizes;     /* the absolute quotients, sorted */
    GrRecord *granule; /* of the signed ones */
} Calibration;

static const GrField calibration_fields[] = {
    GR_FIELD(Calibration, sizes), GR_FIELD(Calibration, granule), {0}};

typedef struct {
    double unit;      /* what the forest's estimates count in, or without one every row's scale */
    GrRecord *forest; /* may be empty */
    GrRecord *calibration;
} Band;

static const GrField band_fields[] = {
    GR_FIELD(Band, unit), GR_FIELD(Band, forest), GR_FIELD(Band, calibration), {0}};

/* What the forest sees of n rows from `first` on: their features, and then their prediction. */
static double *gather_inputs(const GrPredicted *predicted, gsize first, gsize n)
{
    const gsize n_features = predicted->data->n_features;
    double *inputs = g_new(double, (n_features + 1) * n);

    for (gsize i = 0; i < n; i++) {
        double *row = inputs + i * (n_features + 1);
        memcpy(row, gr_dataset_row(predicted->data, predicted->rows.at[first + i]),
               n_features * sizeof(double));
        row[n_features] = predicted->predictions[first + i];
    }
    return inputs;
}

static double scale_of(double estimate, double unit)
{
    return CLAMP((estimate + FLOOR) * unit, DBL_MIN, DBL_MAX);
}

static double mean_size(GrReals residuals)
{
    long double sum = 0;

    for (gsize i = 0; i < residuals.n; i++)
        sum += fabs(residuals.at[i]);
    return (double)(sum / residuals.n);
}

/* What a forest learns the size of residuals from. */
typedef struct {
    GrPoints inputs;
    const double *sizes;
    GrIndices excluded;
    GrSeed seed;
    const GrJob *job;
} Lesson;

/* A forest knows a row out of its bag from that row's neighbours in time, its group or its copies.
 * A new row has none of those, and its band would be too narrow. */
static gboolean are_related(const GrSplit *split, GrIndices rows)
{
    if (split->kind != GR_SPLIT_RANDOM || !split->units)
        return split->kind != GR_SPLIT_RANDOM;

    g_autoptr(GHashTable) units = g_hash_table_new(NULL, NULL);
    for (gsize i = 0; i < rows.n; i++)
        g_hash_table_add(units, GUINT_TO_POINTER(split->units[rows.at[i]]));
    return g_hash_table_size(units) < (1 - MOST_COPIES) * (double)rows.n;
}

/* Takes the estimates of some of the held-out rows from a forest that learnt from others. The fold
 * holds positions among them. */
static gboolean estimate_fold(const Lesson *lesson, GrFold fold, double *estimates, GError **error)
{
    g_autofree double *inputs = gr_points_gather(lesson->inputs, fold.train);
    g_autofree double *sizes =
        gr_points_gather((GrPoints){lesson->sizes, lesson->inputs.n, 1}, fold.train);
    g_autofree double *queries = gr_points_gather(lesson->inputs, fold.test);
    g_autofree double *fresh = g_new(double, MAX(fold.train.n, fold.test.n));
    const guint dimensions = lesson->inputs.dimensions;
    g_autoptr(GrRecord) forest =
        gr_small_forest_fit((GrPoints){inputs, fold.train.n, dimensions}, sizes, lesson->excluded,
                            lesson->seed, fresh, lesson->job, error);

    if (!forest || !gr_small_forest_predict(forest, (GrPoints){queries, fold.test.n, dimensions},
                                            fresh, lesson->job, error))
        return FALSE;
    for (gsize i = 0; i < fold.test.n; i++)
        estimates[fold.test.at[i]] = fresh[i];
    return TRUE;
}

/* Replaces each moment by the number of its stretch of time. */
static void join_into_stretches(guint *moments, gsize n)
{
    g_autofree double *sorted = g_new(double, n);

    for (gsize i = 0; i < n; i++)
        sorted[i] = moments[i];
    gr_sort(sorted, n);
    for (gsize i = 0; i < n; i++)
        moments[i] = gr_sorted_count_below((GrReals){sorted, n}, moments[i]) * STRETCHES / n;
}

static gboolean estimate_in_folds(const Lesson *lesson, const GrSplit *split, GrIndices rows,
                                  double *estimates, GError **error)
{
    g_autofree guint *places = g_new(guint, rows.n);
    g_autofree guint *units = g_new(guint, rows.n);

    for (guint i = 0; i < rows.n; i++) {
        places[i] = i;
        units[i] = split->units ? split->units[rows.at[i]] : rows.at[i];
    }

    if (split->kind == GR_SPLIT_TIME)
        join_into_stretches(units, rows.n);

    g_autoptr(GrFolds) folds = gr_split_folds(&(GrSplit){GR_SPLIT_GROUP, units},
                                              (GrIndices){places, rows.n}, FOLDS, lesson->seed);
    for (guint i = 0; i < folds->n; i++)
        if (!estimate_fold(lesson, folds->at[i], estimates, error))
            return FALSE;
    return TRUE;
}

static GrRecord *learn_scales(const GrPredicted *held_out, const double *residuals, double unit,
                              GrSeed seed, double *scales, const GrJob *job, GError **error)
{
    const GrDataset *data = held_out->data;
    const gsize n = held_out->rows.n;
    g_autofree double *inputs = gather_inputs(held_out, 0, n);
    g_autofree double *sizes = g_new(double, n);
    g_autofree guint *trends = g_new(guint, data->n_features);
    gsize n_trends = 0;

    for (gsize i = 0; i < n; i++)
        sizes[i] = fabs(residuals[i]) / unit;
    /* With the trend, every later row would get the scale of the last few days. */
    for (guint i = 0; data->kinds && data->split.kind == GR_SPLIT_TIME && i < data->n_features; i++)
        if (data->kinds[i] == GR_FEATURE_TREND)
            trends[n_trends++] = i;

    const Lesson lesson = {{inputs, n, data->n_features + 1}, sizes, {trends, n_trends}, seed, job};
    g_autoptr(GrRecord) forest =
        gr_small_forest_fit(lesson.inputs, sizes, lesson.excluded, seed, scales, job, error);
    if (!forest || (are_related(&data->split, held_out->rows) &&
                    !estimate_in_folds(&lesson, &data->split, held_out->rows, scales, error)))
        return NULL;

    for (gsize i = 0; i < n; i++)
        scales[i] = scale_of(scales[i], unit);
    return g_steal_pointer(&forest);
}

static GrRecord *calibrate(GrReals residuals, const double *scales)
{
    g_autofree double *quotients = g_new(double, residuals.n);

    for (gsize i = 0; i < residuals.n; i++)
        quotients[i] = residuals.at[i] / scales[i];
    gr_sort(quotients, residuals.n);

    const GrReals sorted = {quotients, residuals.n};
    g_autoptr(GrRecord) granule = gr_granule_fit(sorted, GR_CENTRE_MEAN);
    for (gsize i = 0; i < residuals.n; i++)
        quotients[i] = fabs(quotients[i]);
    gr_sort(quotients, residuals.n);
    return gr_record_pack(calibration_fields, &(Calibration){sorted, granule});
}

GrRecord *gr_band_fit(const GrPredicted *held_out, const double *residuals, GrSeed seed,
                      const GrJob *job, GError **error)
{
    const GrReals errors = {residuals, held_out->rows.n};
    const double unit = fmax(mean_size(errors), DBL_MIN);
    g_autofree double *scales = g_new(double, errors.n);
    g_autoptr(GrRecord) forest = NULL;

    if (errors.n < LEAST_FOREST_ROWS) {
        for (gsize i = 0; i < errors.n; i++)
            scales[i] = unit;
    } else if (!(forest = learn_scales(held_out, residuals, unit, seed, scales, job, error))) {
        return NULL;
    }

    g_autoptr(GrRecord) calibration = calibrate(errors, scales);
    return gr_record_pack(band_fields, &(Band){unit, forest, calibration});
}

gboolean gr_band_scales(const GrRecord *band, const GrPredicted *predicted, double *scales,
                        const GrJob *job, GError **error)
{
    Band fitted;

    if (!gr_record_unpack(band, band_fields, &fitted, error))
        return FALSE;

    const gboolean has_forest = gr_record_size(fitted.forest) > 0;
    for (gsize first = 0; has_forest && first < predicted->rows.n; first += ROWS_PER_BATCH) {
        const gsize n = MIN(predicted->rows.n - first, ROWS_PER_BATCH);
        g_autofree double *inputs = gather_inputs(predicted, first, n);
        if (!gr_small_forest_predict(fitted.forest,
                                     (GrPoints){inputs, n, predicted->data->n_features + 1},
                                     scales + first, job, error))
            return FALSE;
    }
    for (gsize i = 0; i < predicted->rows.n; i++)
        scales[i] = has_forest ? scale_of(scales[i], fitted.unit) : fitted.unit;
    return TRUE;
}

GrRecord *gr_band_calibration(const GrRecord *band)
{
    return gr_record_get_record(band, "calibration");
}

gboolean gr_band_reach(const GrRecord *calibration, GrBandRule rule, GrReach *reach, GError **error)
{
    Calibration quotients;
    GrGranule granule;

    if (!gr_record_unpack(calibration, calibration_fields, &quotients, error) ||
        !gr_granule_unpack(quotients.granule, &granule, error))
        return FALSE;

    if (rule.form == GR_BAND_BY_ALPHA) {
        const GrInterval interval = gr_granule_interval(&granule, rule.alpha);
        *reach = (GrReach){interval.lower, interval.upper};
    } else {
        const gsize n = quotients.sizes.n;
        const gsize rank = (gsize)fmax(ceil((n + 1.0) * rule.level - ROUNDING), 1);
        const double size = rank <= n ? quotients.sizes.at[rank - 1] : NAN;
        *reach = (GrReach){-size, size};
    }
    return TRUE;
}

guint64 gr_band_least_rows(double level)
{
    return (guint64)fmax(ceil((level - ROUNDING) / (1 - level)), 1);
}
