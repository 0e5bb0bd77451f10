#include "numeric/tree.h"

#include "base/parallel.h"

#include <math.h>

/* Enough points to tell which axis is widest. */
#define AXIS_SAMPLE 16

/* Fewer points are sorted by one thread, in a millisecond. */
#define LEAST_TO_SHARE 8192

typedef struct {
    double key;
    guint point;
} Entry;

typedef struct {
    GrPoints points;
    Entry *entries;
    gsize n;
    const GrJob *job;
} Branch;

/* Numbers break ties, so that duplicates too are in order. */
static gboolean precedes(Entry a, Entry b)
{
    return (a.key < b.key) | ((a.key == b.key) & (a.point < b.point));
}

/* Quickselect: the `n_first` least entries come first. Its loop has no branch to mispredict. */
static void select_first(Entry *entries, gsize n, gsize n_first)
{
    for (guint64 random = n; n_first > 0 && n_first < n;) {
        random = random * 6364136223846793005U + 1442695040888963407U;
        const gsize drawn = (random >> 32) * n >> 32;
        const Entry pivot = entries[drawn];
        gsize below = 0;

        entries[drawn] = entries[n - 1];
        for (gsize i = 0; i + 1 < n; i++) {
            const Entry entry = entries[i];
            entries[i] = entries[below];
            entries[below] = entry;
            below += precedes(entry, pivot);
        }
        entries[n - 1] = entries[below];
        entries[below] = pivot;

        if (n_first <= below) {
            n = below;
        } else {
            entries += below + 1;
            n -= below + 1;
            n_first -= below + 1;
        }
    }
}

static guint widest_axis(const Branch *branch)
{
    const double *sample[AXIS_SAMPLE];
    guint widest = 0;
    double most = 0;

    for (gsize i = 0; i < AXIS_SAMPLE; i++)
        sample[i] = gr_point(branch->points, branch->entries[i * branch->n / AXIS_SAMPLE].point);
    for (guint axis = 0; axis < branch->points.dimensions; axis++) {
        double sum = 0;
        double squares = 0;

        for (gsize i = 1; i < AXIS_SAMPLE; i++) {
            const double gap = sample[i][axis] - sample[0][axis];
            sum += gap;
            squares += gap * gap;
        }
        const double width = squares - sum * sum / AXIS_SAMPLE;
        widest = width > most ? axis : widest;
        most = MAX(most, width);
    }
    return widest;
}

static gboolean sort_branch(gsize index, gpointer branches, GError **error)
{
    const Branch *branch = (const Branch *)branches + index;
    if (branch->n <= GR_TILE)
        return TRUE;

    /* The cut falls between whole boxes of the highest level that the branch has several of. */
    gsize box = GR_TILE;
    while (box * GR_TILE < branch->n)
        box *= GR_TILE;
    const gsize cut = gr_round_up(branch->n / 2, box);
    const guint axis = widest_axis(branch);

    for (Entry *entry = branch->entries; entry < branch->entries + branch->n; entry++)
        entry->key = gr_point(branch->points, entry->point)[axis];
    select_first(branch->entries, branch->n, cut);

    Branch halves[] = {{branch->points, branch->entries, cut, branch->job},
                       {branch->points, branch->entries + cut, branch->n - cut, branch->job}};
    if (branch->n >= LEAST_TO_SHARE)
        return gr_parallel_for(branch->job, 2, sort_branch, halves, error);
    return sort_branch(0, halves, error) && sort_branch(1, halves, error);
}

/* For each tile, its least (sign 1) or greatest (sign −1) coordinates. */
static GrTiles corners(const GrTiles *tiles, double sign)
{
    const gsize n_values = gr_tiles_count(tiles) * tiles->dimensions;
    g_autofree double *values = g_new(double, n_values);

    for (gsize i = 0; i < n_values; i++) {
        double least = INFINITY;
        for (gsize member = 0; member < GR_TILE; member++)
            least = MIN(least, sign * tiles->at[i * GR_TILE + member]);
        values[i] = sign * least;
    }
    return gr_tiles_new((GrPoints){values, gr_tiles_count(tiles), tiles->dimensions}, NULL);
}

static GrTreeLevel level_above(const GrTreeLevel *below)
{
    GrTreeLevel level = {corners(&below->lows, 1),
                         corners(below->highs.at ? &below->highs : &below->lows, -1),
                         g_new0(guint, gr_tiles_count(&below->lows))};

    for (gsize i = 0; i < below->lows.n; i++)
        if (i % GR_TILE == 0 || below->firsts[i] < level.firsts[i / GR_TILE])
            level.firsts[i / GR_TILE] = below->firsts[i];
    return level;
}

GrTree *gr_tree_new(GrPoints points, gboolean sorted, const GrJob *job, GError **error)
{
    g_autofree Entry *entries = g_new(Entry, points.n);

    for (gsize i = 0; i < points.n; i++)
        entries[i].point = i;
    if (sorted && !sort_branch(0, &(Branch){points, entries, points.n, job}, error))
        return NULL;

    GrTree *tree = g_new0(GrTree, 1);
    GrTreeLevel *level = tree->levels;

    level->firsts = g_new(guint, points.n);
    for (gsize i = 0; i < points.n; i++)
        level->firsts[i] = entries[i].point;
    level->lows = gr_tiles_new(points, level->firsts);
    for (tree->n_levels = 1; level->lows.n > GR_TILE; tree->n_levels++, level++)
        level[1] = level_above(level);
    return tree;
}

void gr_tree_free(GrTree *tree)
{
    for (GrTreeLevel *level = tree->levels; level < tree->levels + tree->n_levels; level++) {
        gr_tiles_clear(&level->lows);
        gr_tiles_clear(&level->highs);
        g_free(level->firsts);
    }
    g_free(tree);
}
