#include "model/trees/bins.h"

#include "base/parallel.h"
#include "model/scaling.h"
#include "numeric/sort.h"

#include <math.h>

#define SAMPLED_ROWS 20000
#define MOST_GAPS 64
#define NEWEST_PART 16
#define ROWS_PER_CHUNK 256
#define SEARCHES_AT_ONCE 8

static const GrField binning_fields[] = {
    GR_FIELD(GrBinning, n_attributes),
    GR_FIELD(GrBinning, features),
    GR_FIELD(GrBinning, edges),
    {0},
};

void gr_binned_clear(GrBinned *binned)
{
    g_clear_pointer(&binned->at, g_free);
    g_clear_pointer(&binned->sizes, g_free);
}

static void read_feature(const GrGranules *granules, guint feature, const GrDataset *data,
                         GrIndices rows, double *values)
{
    const guint attribute = feature / GR_N_VIEWS;

    for (gsize i = 0; i < rows.n; i++)
        values[i] = gr_dataset_row(data, rows.at[i])[attribute];
    for (gsize i = 0; feature % GR_N_VIEWS == GR_VIEW_CARDINAL && i < rows.n; i++)
        values[i] = gr_granules_cardinal(granules, attribute, values[i]);
}

static double between(double low, double high)
{
    const double middle = low / 2 + high / 2;
    return middle >= low && middle < high ? middle : low;
}

/* How many rows of the sorted values share the one at `begin`. */
static gsize run_length(GrReals sorted, gsize begin)
{
    gsize end = begin + 1;

    while (end < sorted.n && sorted.at[end] == sorted.at[begin])
        end++;
    return end - begin;
}

/* Whether a wide gap lies just below this position. A bin always ends there, so that the rare
 * values of a long tail can be told from the ordinary ones. */
static gboolean follows_gap(GrReals sorted, gsize i)
{
    const double wide = sorted.at[sorted.n - 1] / MOST_GAPS - sorted.at[0] / MOST_GAPS;
    return i > 0 && sorted.at[i] - sorted.at[i - 1] > wide;
}

/* The rows that a bin should hold, when a value with more rows than that counts as just so many:
 * a common value then takes one bin, and leaves the rest to the others. 1 if each value gets one.
 */
static double rows_per_bin(GrReals sorted, guint most_bins)
{
    guint n_gaps = 0;

    for (gsize i = 0; i < sorted.n; i++)
        n_gaps += follows_gap(sorted, i);

    const guint n_bins = MIN(most_bins, GR_BINS - 1 - MIN(n_gaps, MOST_GAPS));
    double size = (double)sorted.n / n_bins;

    for (;;) {
        double counted = 0;
        gsize n_values = 0;

        for (gsize i = 0, length = 0; i < sorted.n; i += length, n_values++) {
            length = run_length(sorted, i);
            counted += MIN(length, size);
        }
        if (n_values <= most_bins)
            return 1;
        if (counted / n_bins > 0.98 * size)
            return size;
        size = counted / n_bins;
    }
}

/* Bins of `size` rows, but for the first, which is smaller by the share `shift`. */
static void add_edges(GrReals sorted, double size, double shift, GArray *edges)
{
    double found[GR_BINS];
    double counted = shift * size;
    guint n = 0;

    for (gsize i = 0, length = 0; i < sorted.n && n < GR_BINS - 1; i += length) {
        length = run_length(sorted, i);
        if (counted >= size || follows_gap(sorted, i))
            found[n++] = between(sorted.at[i - 1], sorted.at[i]);
        if (counted >= size)
            counted -= size;
        counted += MIN(length, size);
    }
    while (n < GR_BINS)
        found[n++] = DBL_MAX;
    g_array_append_vals(edges, found, GR_BINS);
}

/* All that comes after the training rows falls in a trend's last bin. Were that narrow, the
 * oddities of the last few days would be predicted for ever. */
static void merge_newest(double *sorted, gsize n)
{
    for (gsize i = n - n / NEWEST_PART; i < n; i++)
        sorted[i] = sorted[i - 1];
}

typedef struct {
    const GrDataset *data;
    GrIndices rows, features;
    guint most_bins, n_shifts;
    GrGranules granules;
    GArray **edges; /* by feature: those of its columns */
} Learning;

static gboolean has_three_values(const GrDataset *data, GrIndices rows, guint attribute)
{
    const double first = gr_dataset_row(data, rows.at[0])[attribute];
    double second = first;

    for (gsize i = 1; i < rows.n; i++) {
        const double value = gr_dataset_row(data, rows.at[i])[attribute];

        if (value != first && value != second) {
            if (second != first)
                return TRUE;
            second = value;
        }
    }
    return FALSE;
}

/* Beside a signed cardinal of only two values, the plain one tells nothing more. */
static gboolean is_redundant(const Learning *learning, gsize index)
{
    const guint attribute = learning->features.at[index] / GR_N_VIEWS;

    return index > 0 && learning->features.at[index - 1] / GR_N_VIEWS == attribute &&
           !has_three_values(learning->data, learning->rows, attribute);
}

static gboolean learn_feature(gsize index, gpointer work, GError **error)
{
    const Learning *learning = work;
    if (is_redundant(learning, index))
        return TRUE;

    const guint feature = learning->features.at[index];
    g_autofree double *values = g_new(double, learning->rows.n);
    const GrReals sorted = {values, learning->rows.n};

    read_feature(&learning->granules, feature, learning->data, learning->rows, values);
    gr_sort(values, sorted.n);
    if (gr_is_future_trend(learning->data, feature / GR_N_VIEWS))
        merge_newest(values, sorted.n);

    const double size = rows_per_bin(sorted, learning->most_bins);
    const guint n =
        feature % GR_N_VIEWS == GR_VIEW_SIGNED ? MIN(ceil(size), learning->n_shifts) : 1;

    for (guint i = 0; i < n; i++)
        add_edges(sorted, size, (double)i / n, learning->edges[index]);
    return TRUE;
}

static GrRecord *pack_columns(const Learning *learning)
{
    g_autoptr(GArray) features = g_array_new(FALSE, FALSE, sizeof(guint));
    g_autoptr(GArray) edges = g_array_new(FALSE, FALSE, sizeof(double));

    for (gsize i = 0; i < learning->features.n; i++) {
        g_array_append_vals(edges, learning->edges[i]->data, learning->edges[i]->len);
        while (features->len < edges->len / GR_BINS)
            g_array_append_val(features, learning->features.at[i]);
    }
    const GrBinning binning = {learning->data->n_features,
                               {(const guint *)features->data, features->len},
                               {(const double *)edges->data, edges->len}};
    return gr_record_pack(binning_fields, &binning);
}

GrRecord *gr_binning_learn(const GrTraining *training, GrIndices features, guint most_bins,
                           guint n_shifts, const GrRecord *granules, GError **error)
{
    const gsize n = MIN(training->rows.n, SAMPLED_ROWS);
    g_autofree guint *rows =
        gr_rows_sample(training->rows, n, gr_seed_derive(training->seed, "bin rows", 0));
    g_autoptr(GPtrArray) edges = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    Learning learning = {training->data, {rows, n}, features, most_bins, n_shifts};

    while (edges->len < features.n)
        g_ptr_array_add(edges, g_array_new(FALSE, FALSE, sizeof(double)));
    learning.edges = (GArray **)edges->pdata;
    if ((granules &&
         !gr_granules_unpack(granules, training->data->n_features, &learning.granules, error)) ||
        !gr_parallel_for(training->job, features.n, learn_feature, &learning, error))
        return NULL;
    return pack_columns(&learning);
}

gboolean gr_binning_unpack(const GrRecord *record, const GrRecord *granules, guint n_attributes,
                           GrBinning *binning, GError **error)
{
    if (!gr_record_unpack(record, binning_fields, binning, error))
        return FALSE;

    gboolean sound = binning->n_attributes == n_attributes &&
                     binning->edges.n == binning->features.n * GR_BINS &&
                     gr_reals_within(binning->edges, DBL_MAX);
    gboolean has_cardinals = FALSE;

    for (gsize i = 0; i < binning->features.n; i++) {
        sound &= binning->features.at[i] / GR_N_VIEWS < n_attributes;
        has_cardinals |= binning->features.at[i] % GR_N_VIEWS == GR_VIEW_CARDINAL;
    }
    return gr_record_require(sound, error) &&
           (!has_cardinals ||
            gr_granules_unpack(granules, n_attributes, &binning->granules, error));
}

/* Binary searches without branches, side by side so that each one's loads hide the others'. */
static void find_bins(const double *edges, guint n_bins, const double *values, gsize n, GrBin *bins)
{
    const guint first_step = 1U << (g_bit_storage(MAX(n_bins - 1, 1)) - 1);

    for (gsize i = 0; i < n; i += SEARCHES_AT_ONCE) {
        gsize found[SEARCHES_AT_ONCE] = {0};

        for (gsize step = first_step; step > 0; step /= 2)
#pragma GCC unroll 8
            for (gsize j = 0; j < SEARCHES_AT_ONCE; j++)
                found[j] += edges[found[j] + step - 1] < values[i + j] ? step : 0;
        for (gsize j = 0; j < MIN(SEARCHES_AT_ONCE, n - i); j++)
            bins[i + j] = found[j];
    }
}

typedef struct {
    const GrBinning *binning;
    const GrDataset *data;
    GrIndices rows;
    const GrBinned *binned;
} Work;

static void bin_rows(gsize begin, gsize end, gpointer data)
{
    const Work *work = data;
    const GrBinned *binned = work->binned;
    const GrIndices rows = {work->rows.at + begin, end - begin};
    const guint *features = work->binning->features.at;
    double values[ROWS_PER_CHUNK] = {0};

    for (gsize column = 0; column < binned->n_columns; column++) {
        if (column == 0 || features[column] != features[column - 1])
            read_feature(&work->binning->granules, features[column], work->data, rows, values);
        find_bins(work->binning->edges.at + column * GR_BINS, binned->sizes[column], values, rows.n,
                  binned->at + column * binned->n_rows + begin);
    }
}

gboolean gr_binning_apply(const GrBinning *binning, const GrDataset *data, GrIndices rows,
                          GrBinned *binned, const GrJob *job, GError **error)
{
    const gsize n_columns = binning->features.n;
    Work work = {binning, data, rows, binned};

    *binned =
        (GrBinned){rows.n, n_columns, g_new(GrBin, rows.n * n_columns), g_new(guint, n_columns)};
    for (gsize column = 0; column < n_columns; column++) {
        const GrReals edges = {binning->edges.at + column * GR_BINS, GR_BINS - 1};
        binned->sizes[column] = gr_sorted_count_below(edges, DBL_MAX) + 1;
    }
    return gr_parallel_chunks(job, rows.n, ROWS_PER_CHUNK, bin_rows, &work, error);
}
