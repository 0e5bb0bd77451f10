#include "model/trees/granules.h"

#include "base/parallel.h"
#include "model/scaling.h"
#include "model/trees/centres.h"
#include "numeric/sort.h"

#include <math.h>

/* Centres are drawn from a sample of this many rows, or of twice their number. */
#define SAMPLED_ROWS 512

static const GrField granule_fields[] = {
    GR_FIELD(GrGranules, n_attributes),
    GR_FIELD(GrGranules, n_centres),
    GR_FIELD(GrGranules, least),
    GR_FIELD(GrGranules, spans),
    GR_FIELD(GrGranules, centres),
    GR_FIELD(GrGranules, sums),
    {0},
};

double gr_granules_scale(const GrGranules *granules, guint attribute, double value)
{
    return gr_scale_apply((GrScale){granules->least.at[attribute], granules->spans.at[attribute]},
                          value);
}

static double *scale_sample(const GrGranules *granules, const GrTraining *training, gsize n)
{
    const guint m = granules->n_attributes;
    g_autofree guint *rows =
        gr_rows_sample(training->rows, n, gr_seed_derive(training->seed, "centre rows", 0));
    double *scaled = g_new(double, n *m);

    for (gsize i = 0; i < n; i++)
        for (guint a = 0; a < m; a++)
            scaled[i * m + a] =
                gr_granules_scale(granules, a, gr_dataset_row(training->data, rows[i])[a]);
    return scaled;
}

static GrRecord *pack_with_centres(GrGranules granules, const double *points)
{
    const gsize m = granules.n_attributes;
    const gsize k = granules.n_centres;
    g_autofree double *centres = g_new(double, m *k);
    g_autofree double *sums = g_new0(double, m *(k + 1));

    for (gsize a = 0; a < m; a++) {
        for (gsize j = 0; j < k; j++)
            centres[a * k + j] = points[j * m + a];
        gr_sort(centres + a * k, k);
        for (gsize j = 0; j < k; j++)
            sums[a * (k + 1) + j + 1] = sums[a * (k + 1) + j] + centres[a * k + j];
    }
    granules.centres = (GrReals){centres, m * k};
    granules.sums = (GrReals){sums, m * (k + 1)};
    return gr_record_pack(granule_fields, &granules);
}

static gboolean learn_scales(const GrTraining *training, double *least, double *spans,
                             GError **error)
{
    const guint m = training->data->n_features;
    g_autofree double *most =
        g_memdup2(gr_dataset_row(training->data, training->rows.at[0]), m * sizeof(double));

    memcpy(least, most, m * sizeof(double));
    for (gsize i = 0; i < training->rows.n; i++) {
        const double *row = gr_dataset_row(training->data, training->rows.at[i]);

        if (!gr_job_check(training->job, error))
            return FALSE;
        for (guint a = 0; a < m; a++) {
            least[a] = MIN(least[a], row[a]);
            most[a] = MAX(most[a], row[a]);
        }
    }
    for (guint a = 0; a < m; a++)
        spans[a] = gr_scale_min_max((GrMoments){.least = least[a], .most = most[a]}).spread;
    return TRUE;
}

GrRecord *gr_granules_learn(const GrTraining *training, guint n_centres, GError **error)
{
    const guint m = training->data->n_features;
    const gsize n = MIN(training->rows.n, MAX(SAMPLED_ROWS, 2 * n_centres));
    g_autofree double *least = g_new(double, m);
    g_autofree double *spans = g_new(double, m);
    GrGranules granules = {m, MIN(n_centres, n), {least, m}, {spans, m}};

    if (!learn_scales(training, least, spans, error))
        return NULL;

    g_autofree double *sample = scale_sample(&granules, training, n);
    g_autofree double *centres =
        gr_centres_choose((GrPoints){sample, n, m}, &granules.n_centres,
                          gr_seed_derive(training->seed, "centres", 0), training->job, error);
    return centres ? pack_with_centres(granules, centres) : NULL;
}

gboolean gr_granules_unpack(const GrRecord *record, guint n_attributes, GrGranules *granules,
                            GError **error)
{
    if (!gr_record_unpack(record, granule_fields, granules, error))
        return FALSE;

    const gsize m = n_attributes;
    const gsize k = granules->n_centres;
    return gr_record_require(granules->n_attributes == m && k >= 1 && granules->least.n == m &&
                                 granules->spans.n == m && granules->centres.n == m * k &&
                                 granules->sums.n == m * (k + 1) &&
                                 gr_reals_within(granules->least, DBL_MAX) &&
                                 gr_reals_within(granules->spans, DBL_MAX) &&
                                 gr_reals_within(granules->centres, GR_MOST_COORDINATE) &&
                                 gr_reals_within(granules->sums, GR_MOST_COORDINATE),
                             error);
}

/* Unlike gr_sorted_count_below it has no branch to mispredict; binning spends its time here. */
guint gr_granules_count_below(const GrGranules *granules, guint attribute, double scaled)
{
    const double *centres = granules->centres.at + (gsize)attribute * granules->n_centres;
    guint first = 0;

    for (guint n = granules->n_centres; n > 1; n -= n / 2)
        first += (centres[first + n / 2 - 1] < scaled) * (n / 2);
    return first + (centres[first] < scaled);
}

double gr_granules_sum(const GrGranules *granules, guint attribute, double scaled, guint begin,
                       guint end)
{
    const double *sums = granules->sums.at + (gsize)attribute * (granules->n_centres + 1);
    const guint below = gr_granules_count_below(granules, attribute, scaled);
    const guint not_past = MIN(below, end);
    const guint middle = MAX(not_past, begin);
    const double surplus = (double)(middle - begin) - (end - middle);

    /* In this order the sum is exactly constant where as many centres lie on either side. */
    const double sum = surplus * scaled + (sums[end] - sums[middle] - (sums[middle] - sums[begin]));
    return MAX(sum, 0);
}

double gr_granules_cardinal(const GrGranules *granules, guint attribute, double value)
{
    return gr_granules_sum(granules, attribute, gr_granules_scale(granules, attribute, value), 0,
                           granules->n_centres);
}

typedef struct {
    const GrGranules *granules;
    const GrDataset *data;
    GrIndices rows;
    gsize n_shares;
    const GrJob *job;
    double *cardinals;
} Granulation;

static gboolean granulate_share(gsize share, gpointer work, GError **error)
{
    const Granulation *whole = work;
    const guint m = whole->granules->n_attributes;
    const gsize end = whole->rows.n * (share + 1) / whole->n_shares;

    for (gsize i = whole->rows.n * share / whole->n_shares; i < end; i++) {
        const double *row = gr_dataset_row(whole->data, whole->rows.at[i]);

        if (!gr_job_check(whole->job, error))
            return FALSE;
        for (guint a = 0; a < m; a++)
            whole->cardinals[i * m + a] = gr_granules_cardinal(whole->granules, a, row[a]);
    }
    return TRUE;
}

gboolean gr_granulate(const GrGranules *granules, const GrDataset *data, GrIndices rows,
                      guint n_threads, double *cardinals, const GrJob *job, GError **error)
{
    Granulation whole = {granules, data, rows, n_threads ? n_threads : gr_parallel_threads(), job};

    whole.cardinals = cardinals;
    return gr_parallel_for(job, whole.n_shares, granulate_share, &whole, error);
}
