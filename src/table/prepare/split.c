#include "table/prepare/split.h"

#include "numeric/sort.h"

#include <math.h>

/* The rows laid in a line, unit by unit: in time order, or else in random order. A fold holds out
 * one stretch of the line. */
typedef struct {
    GrIndices rows;
    guint *order;  /* positions in `rows`, along the line */
    guint *starts; /* where each unit starts, and then the line's length */
    guint n_units;
} Line;

static void line_clear(Line *line)
{
    g_free(line->order);
    g_free(line->starts);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Line, line_clear)

static Line line_up(const GrSplit *split, GrIndices rows, GrSeed seed)
{
    g_assert(rows.n >= 2);
    g_autofree double *keys = g_new(double, rows.n);

    for (gsize i = 0; i < rows.n; i++) {
        const guint unit = split->units ? split->units[rows.at[i]] : rows.at[i];
        /* 53 bits fit a double exactly. */
        keys[i] = split->kind == GR_SPLIT_TIME ? unit : gr_seed_derive(seed, "", unit) >> 11;
    }

    Line line = {rows, gr_sort_order((GrReals){keys, rows.n}), g_new(guint, rows.n + 1), 0};
    for (gsize i = 0; i < rows.n; i++)
        if (i == 0 || keys[line.order[i]] != keys[line.order[i - 1]])
            line.starts[line.n_units++] = i;
    line.starts[line.n_units] = rows.n;
    if (line.n_units > 1)
        return line;

    line_clear(&line);
    return line_up(&(GrSplit){split->kind, NULL}, rows, seed);
}

/* Of the units first … last, the one that starts nearest to this share of the line. */
static guint unit_near(const Line *line, double share, guint first, guint last)
{
    const double wanted = share * (double)line->rows.n;
    guint unit = first;

    while (unit < last && fabs(line->starts[unit + 1] - wanted) < fabs(line->starts[unit] - wanted))
        unit++;
    return unit;
}

/* Tests on the units first … end − 1. */
static GrFold cut_fold(const Line *line, guint first, guint end, gboolean train_on_later)
{
    const gsize n = line->rows.n;
    const gsize test_begin = line->starts[first];
    const gsize test_end = line->starts[end];
    g_autofree guint *places = g_new0(guint, n);
    guint *train = g_new(guint, train_on_later ? n - (test_end - test_begin) : test_begin);
    guint *test = g_new(guint, test_end - test_begin);
    GrFold fold = {{train, 0}, {test, 0}};

    for (gsize place = 0; place < n; place++)
        places[line->order[place]] = place;
    for (gsize i = 0; i < n; i++) {
        if (places[i] >= test_begin && places[i] < test_end)
            test[fold.test.n++] = line->rows.at[i];
        else if (places[i] < test_begin || train_on_later)
            train[fold.train.n++] = line->rows.at[i];
    }
    return fold;
}

static GrFolds *folds_with_room(guint n)
{
    return g_malloc0(sizeof(GrFolds) + n * sizeof(GrFold));
}

void gr_folds_free(GrFolds *folds)
{
    for (guint i = 0; i < folds->n; i++) {
        g_free((guint *)folds->at[i].train.at);
        g_free((guint *)folds->at[i].test.at);
    }
    g_free(folds);
}

GrFolds *gr_split_hold_out(const GrSplit *split, GrIndices rows, double share, GrSeed seed)
{
    g_auto(Line) line = line_up(split, rows, seed);
    GrFolds *folds = folds_with_room(1);

    folds->at[folds->n++] =
        cut_fold(&line, unit_near(&line, 1 - share, 1, line.n_units - 1), line.n_units, FALSE);
    return folds;
}

GrFolds *gr_split_folds(const GrSplit *split, GrIndices rows, guint n_folds, GrSeed seed)
{
    g_auto(Line) line = line_up(split, rows, seed);
    const gboolean by_time = split->kind == GR_SPLIT_TIME;
    const guint n_blocks = MIN(MAX(n_folds + by_time, 2), line.n_units);
    GrFolds *folds = folds_with_room(n_blocks);

    for (guint block = 0, first = 0; block < n_blocks; block++) {
        const guint blocks_left = n_blocks - block - 1;
        const guint end =
            unit_near(&line, (block + 1.0) / n_blocks, first + 1, line.n_units - blocks_left);
        if (block > 0 || !by_time)
            folds->at[folds->n++] = cut_fold(&line, first, end, !by_time);
        first = end;
    }
    return folds;
}
