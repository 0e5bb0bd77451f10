#include "granule/clusters/suggest.h"

#include "base/parallel.h"
#include "granule/clusters/fit.h"
#include "granule/clusters/rows.h"
#include "numeric/sort.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>

/* Chance plays a greater part in a small table, whose shuffles also cost less. */
#define SHUFFLED_ROWS 2000
#define SHUFFLED_VALUES 100000
#define LEAST_SHUFFLES 4
#define MOST_SHUFFLES 40
#define MOST_TABLES (1 + MOST_SHUFFLES)

#define FIRST_COUNTS 11 /* 2 … 12 clusters */
#define MORE_COUNTS 6   /* at a time, while the best is among the last */
#define MOST_COUNTS 41
#define ROWS_PER_CLUSTER 4

#define LEAST_GAIN 0.04
#define LEAST_SPREADS 4     /* a clear gain is so many of the shuffled tables' deviations */
#define NEARLY_AS_GOOD 0.85 /* of the greatest gain */

#define N_BINS 12

/* Nearly crisp, so that prototypes stay apart in many dimensions too. */
static const GrFitSettings rough_fit = {1.1, GR_START_DISTANT, 3, 20, 0.02};

static const GrField suggestion_fields[] = {GR_FIELD(GrSuggestion, n_clusters),
                                            GR_FIELD(GrSuggestion, observed),
                                            GR_FIELD(GrSuggestion, shuffled),
                                            GR_FIELD(GrSuggestion, spread),
                                            {0}};

typedef struct {
    gsize clusters[2];
    double squares[2]; /* of their distances */
} NearestTwo;

static NearestTwo find_nearest_two(const double *row, GrPoints prototypes)
{
    NearestTwo two = {{0, 0}, {INFINITY, INFINITY}};

    for (gsize i = 0; i < prototypes.n; i++) {
        const double square =
            gr_squared_distance(row, gr_point(prototypes, i), prototypes.dimensions);
        if (square < two.squares[0])
            two = (NearestTwo){{i, two.clusters[0]}, {square, two.squares[0]}};
        else if (square < two.squares[1])
            two = (NearestTwo){{two.clusters[0], i}, {two.squares[0], square}};
    }
    return two;
}

GrSeparation gr_separation(GrPoints rows, GrPoints prototypes)
{
    double sizes[GR_MOST_CLUSTERS] = {0};
    double ratios[GR_MOST_CLUSTERS] = {0};
    double silhouettes = 0;
    double on_border = 0;
    double level = 0;

    for (gsize row = 0; row < rows.n; row++) {
        const NearestTwo two = find_nearest_two(gr_point(rows, row), prototypes);
        /* Along the line between the two: 0 on their border, and 1 level with the nearest. */
        const double depth =
            (two.squares[1] - two.squares[0]) /
            gr_squared_distance(gr_point(prototypes, two.clusters[0]),
                                gr_point(prototypes, two.clusters[1]), rows.dimensions);

        sizes[two.clusters[0]]++;
        ratios[two.clusters[0]] += two.squares[1] > 0 ? sqrt(two.squares[0] / two.squares[1]) : 1;
        on_border += depth < 0.3;
        level += fabs(depth - 1) < 0.15;
    }

    /* A row pulls its own prototype towards it. Without it, that would be n / (n − 1) as far. */
    for (gsize i = 0; i < prototypes.n; i++)
        if (sizes[i] > 1)
            silhouettes += fmax(sizes[i] - ratios[i] * sizes[i] / (sizes[i] - 1), 0);
    return (GrSeparation){silhouettes / rows.n, on_border / MAX(level, 1)};
}

/* Whether the histogram of many distinct values dips far, and further than chance would. */
static gboolean has_valley(GrReals sorted)
{
    const double low = sorted.at[sorted.n / 100];
    const double width = (sorted.at[sorted.n - 1 - sorted.n / 100] - low) / N_BINS;
    double counts[N_BINS];

    if (gr_rows_count_distinct((GrPoints){sorted.at, sorted.n, 1}, 2 * N_BINS) < 2 * N_BINS)
        return FALSE;
    for (guint i = 0; i < N_BINS; i++)
        counts[i] = gr_sorted_count_up_to(sorted, low + (i + 1) * width) -
                    gr_sorted_count_below(sorted, low + i * width);
    for (guint i = 1; i + 1 < N_BINS; i++) {
        const double peak =
            fmin(gsl_stats_max(counts, 1, i), gsl_stats_max(counts + i + 1, 1, N_BINS - i - 1));
        if (peak > 0.05 * sorted.n && counts[i] < fmin(peak / 3, peak - 3 * sqrt(peak)))
            return TRUE;
    }
    return FALSE;
}

/* Shuffling keeps the groups that one column shows by itself, and so would hide them. Such a column
 * gives way to evenly spaced values with the same deviation. */
static double *level_valleys(GrPoints rows)
{
    double *levelled = g_memdup2(rows.at, rows.n * rows.dimensions * sizeof(double));
    g_autofree double *column = g_new(double, rows.n);

    for (guint axis = 0; axis < rows.dimensions; axis++) {
        for (gsize row = 0; row < rows.n; row++)
            column[row] = gr_point(rows, row)[axis];
        gr_sort(column, rows.n);
        if (!has_valley((GrReals){column, rows.n}))
            continue;
        const double spacing = sqrt(12) * gsl_stats_sd(column, 1, rows.n) / rows.n;
        for (gsize row = 0; row < rows.n; row++)
            levelled[row * rows.dimensions + axis] = row * spacing;
    }
    return levelled;
}

typedef struct {
    GrPoints tables[MOST_TABLES]; /* the table itself, then the shuffled ones */
    gsize n_tables;
    GrSeed seed;
    const GrJob *job;
    guint n_counts; /* done so far; the first count is 2 */
    double silhouettes[MOST_COUNTS][MOST_TABLES];
    double crowding[MOST_COUNTS]; /* of the table itself */
    double observed[MOST_COUNTS], shuffled[MOST_COUNTS], spread[MOST_COUNTS];
} Search;

static gboolean try_count(gsize index, gpointer work, GError **error)
{
    Search *search = work;
    const gsize count = search->n_counts + index / search->n_tables;
    const gsize table = index % search->n_tables;
    const GrSeed seed = gr_seed_derive(search->seed, "count", count * search->n_tables + table);
    g_auto(GrClusters) clusters = {0};

    if (!gr_clusters_fit(search->tables[table], count + 2, &rough_fit, seed, &clusters, search->job,
                         error))
        return FALSE;

    const GrSeparation separation =
        gr_separation(search->tables[table], gr_clusters_points(&clusters));
    search->silhouettes[count][table] = separation.silhouette;
    if (table == 0)
        search->crowding[count] = separation.crowding;
    return TRUE;
}

static gboolean try_counts_up_to(Search *search, guint end, GError **error)
{
    if (!gr_parallel_for(search->job, (gsize)(end - search->n_counts) * search->n_tables, try_count,
                         search, error))
        return FALSE;
    for (guint i = search->n_counts; i < end; i++) {
        search->observed[i] = search->silhouettes[i][0];
        search->shuffled[i] = gsl_stats_mean(search->silhouettes[i] + 1, 1, search->n_tables - 1);
        search->spread[i] = gsl_stats_sd(search->silhouettes[i] + 1, 1, search->n_tables - 1);
    }
    search->n_counts = end;
    return TRUE;
}

/* The gain of a count where it is clear, and else 0. So few shuffles tell a deviation poorly, so
 * that of all counts together is its floor. */
static double clear_gain(const Search *search, guint count)
{
    const double gain = search->observed[count] - search->shuffled[count];
    const double pooled =
        sqrt(gsl_stats_tss_m(search->spread, 1, search->n_counts, 0) / search->n_counts);
    return gain > fmax(LEAST_GAIN, LEAST_SPREADS * fmax(pooled, search->spread[count])) ? gain : 0;
}

/* Cutting a long group in two raises the silhouette too, but leaves rows on the border. */
static double merit(const Search *search, guint count)
{
    return clear_gain(search, count) / (1 + fmin(search->crowding[count], 1));
}

static guint best_clusters(const Search *search)
{
    guint best = 0;

    for (guint i = 1; i < search->n_counts; i++)
        if (merit(search, i) > merit(search, best))
            best = i;
    if (merit(search, best) == 0)
        return 0;
    /* Two clusters have only two labels, and so say little. */
    if (best == 0 && search->n_counts > 1 && merit(search, 1) >= NEARLY_AS_GOOD * merit(search, 0))
        best = 1;
    return best + 2;
}

GrRecord *gr_suggest_clusters(GrPoints rows, GrSeed seed, const GrJob *job, GError **error)
{
    const guint most_clusters =
        gr_rows_count_distinct(rows, CLAMP(rows.n / ROWS_PER_CLUSTER, 2, MOST_COUNTS + 1));
    const guint most_counts = MAX(most_clusters, 2) - 1;
    g_autofree double *levelled = level_valleys(rows);
    g_autoptr(GPtrArray) shuffles = g_ptr_array_new_with_free_func(g_free);
    const gsize n_shuffles = MIN(SHUFFLED_ROWS, SHUFFLED_VALUES / rows.dimensions) / MAX(rows.n, 1);
    Search search = {{rows}, 1 + CLAMP(n_shuffles, LEAST_SHUFFLES, MOST_SHUFFLES), seed, job};

    for (guint i = 1; i < search.n_tables; i++) {
        double *shuffled = gr_rows_shuffle_columns((GrPoints){levelled, rows.n, rows.dimensions},
                                                   gr_seed_derive(seed, "shuffle", i), job, error);
        if (!shuffled)
            return NULL;
        g_ptr_array_add(shuffles, shuffled);
        search.tables[i] = (GrPoints){shuffled, rows.n, rows.dimensions};
    }

    guint end = FIRST_COUNTS;
    do {
        if (!try_counts_up_to(&search, MIN(end, most_counts), error))
            return NULL;
        end += MORE_COUNTS;
    } while (search.n_counts < most_counts && best_clusters(&search) + 1 >= search.n_counts);

    const gsize n = search.n_counts;
    return gr_record_pack(suggestion_fields, &(GrSuggestion){best_clusters(&search),
                                                             {search.observed, n},
                                                             {search.shuffled, n},
                                                             {search.spread, n}});
}

gboolean gr_suggestion_unpack(const GrRecord *record, GrSuggestion *suggestion, GError **error)
{
    if (!gr_record_unpack(record, suggestion_fields, suggestion, error))
        return FALSE;

    const gsize n = suggestion->observed.n;
    return gr_record_require(n > 0 && n < GR_MOST_CLUSTERS && suggestion->shuffled.n == n &&
                                 suggestion->spread.n == n && suggestion->n_clusters != 1 &&
                                 suggestion->n_clusters <= n + 1,
                             error);
}
