#include "numeric/tree.h"

#include "base/parallel.h"

#include <float.h>
#include <math.h>

/* Enough points to tell which axis is widest. */
#define AXIS_SAMPLE 16

/* Fewer points are sorted by one thread, in a millisecond. */
#define LEAST_TO_SHARE 8192

/* A coordinate in the upper half, and the point's number below, so that duplicates too are in
 * order. Rounding the coordinate to a float can only make the boxes overlap a little. */
typedef guint64 Entry;

typedef struct {
    GrPoints points;
    Entry *entries;
    gsize n;
    const GrJob *job;
} Branch;

static guint point_of(Entry entry)
{
    return (guint32)entry;
}

static Entry entry_for(guint point, double coordinate)
{
    const union {
        float real;
        guint32 bits;
    } view = {CLAMP(coordinate, -FLT_MAX, FLT_MAX)};
    const guint32 flipped = -(view.bits >> 31) | 1U << 31;

    return (Entry)(view.bits ^ flipped) << 32 | point;
}

/* Of three entries drawn at random, the position of the middle one. */
static gsize draw_pivot(const Entry *entries, gsize n, guint64 *random)
{
    gsize drawn[3];

    for (gsize i = 0; i < 3; i++) {
        *random = *random * 6364136223846793005U + 1442695040888963407U;
        drawn[i] = (*random >> 32) * n >> 32;
    }
    const gboolean first_below = entries[drawn[0]] < entries[drawn[1]];
    if (first_below == (entries[drawn[1]] < entries[drawn[2]]))
        return drawn[1];
    return first_below == (entries[drawn[0]] < entries[drawn[2]]) ? drawn[2] : drawn[0];
}

/* Quickselect: the `n_first` least entries come first. Its loop has no branch to mispredict. */
static void select_first(Entry *entries, gsize n, gsize n_first)
{
    for (guint64 random = n; n_first > 0 && n_first < n;) {
        const gsize drawn = draw_pivot(entries, n, &random);
        const Entry pivot = entries[drawn];
        gsize below = 0;

        entries[drawn] = entries[n - 1];
        for (gsize i = 0; i + 1 < n; i++) {
            const Entry entry = entries[i];
            entries[i] = entries[below];
            entries[below] = entry;
            below += entry < pivot;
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
        sample[i] =
            gr_point(branch->points, point_of(branch->entries[i * branch->n / AXIS_SAMPLE]));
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
    const GrPoints points = branch->points;
    const double origin = gr_point(points, point_of(branch->entries[0]))[axis];
    const Entry *end = branch->entries + branch->n;

    for (Entry *entry = branch->entries; entry < end; entry++)
        *entry = entry_for(point_of(*entry), gr_point(points, point_of(*entry))[axis] - origin);
    select_first(branch->entries, branch->n, cut);

    Branch halves[] = {{branch->points, branch->entries, cut, branch->job},
                       {branch->points, branch->entries + cut, branch->n - cut, branch->job}};
    if (branch->n >= LEAST_TO_SHARE)
        return gr_parallel_for(branch->job, 2, sort_branch, halves, error);
    return sort_branch(0, halves, error) && sort_branch(1, halves, error);
}

typedef struct {
    const GrTiles *tiles;
    double sign;
    double *values;
} Corners;

static void find_corners(gsize begin, gsize end, gpointer work)
{
    const Corners *corners = work;

    for (gsize i = begin; i < end; i++) {
        double least = INFINITY;
        for (gsize member = 0; member < GR_TILE; member++)
            least = MIN(least, corners->sign * corners->tiles->at[i * GR_TILE + member]);
        corners->values[i] = corners->sign * least;
    }
}

/* For each tile, its least (sign 1) or greatest (sign −1) coordinates; zeros once cancelled. */
static GrTiles corners(const GrTiles *tiles, double sign, const GrJob *job)
{
    const gsize n_values = gr_tiles_count(tiles) * tiles->dimensions;
    g_autofree double *values = g_new0(double, n_values);

    gr_parallel_chunks(job, n_values, gr_points_a_chunk(GR_TILE), find_corners,
                       &(Corners){tiles, sign, values}, NULL);
    return gr_tiles_new((GrPoints){values, gr_tiles_count(tiles), tiles->dimensions}, NULL);
}

static GrTreeLevel level_above(const GrTreeLevel *below, const GrJob *job)
{
    GrTreeLevel level = {corners(&below->lows, 1, job),
                         corners(below->highs.at ? &below->highs : &below->lows, -1, job),
                         g_new0(guint, gr_tiles_count(&below->lows))};

    for (gsize i = 0; i < below->lows.n; i++)
        if (i % GR_TILE == 0 || below->firsts[i] < level.firsts[i / GR_TILE])
            level.firsts[i / GR_TILE] = below->firsts[i];
    return level;
}

GrTree *gr_tree_new(GrPoints points, gboolean sorted, const GrJob *job, GError **error)
{
    g_autofree Entry *entries = g_new0(Entry, points.n);

    for (gsize i = 0; i < points.n; i++)
        entries[i] = i;
    if (sorted && !sort_branch(0, &(Branch){points, entries, points.n, job}, error))
        return NULL;

    g_autoptr(GrTree) tree = g_new0(GrTree, 1);
    GrTreeLevel *level = tree->levels;

    level->firsts = g_new(guint, points.n);
    for (gsize i = 0; i < points.n; i++)
        level->firsts[i] = point_of(entries[i]);
    tree->n_levels = 1;
    if (!gr_tiles_make(&level->lows, points, level->firsts, job, error))
        return NULL;
    for (; level->lows.n > GR_TILE; tree->n_levels++, level++)
        level[1] = level_above(level, job);
    return gr_job_check(job, error) ? g_steal_pointer(&tree) : NULL;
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
