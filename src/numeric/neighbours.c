#include "numeric/neighbours.h"

#include "base/parallel.h"
#include "numeric/tree.h"
#include "numeric/vector.h"

#include <float.h>
#include <math.h>

/* Sorting the tree costs about as much as this many searches of an unsorted one. */
#define LEAST_QUERIES_TO_SORT 32

#define TRIAL_QUERIES 8
#define LEAST_QUERIES_TO_SCAN 128

/* A scan is quicker once a search of the tree opens this share of its tiles. */
#define SHARE_TO_SCAN 0.15

/* Squared lengths that floats can multiply and add without overflow. */
#define MOST_SCREENED_LENGTH 1e30

/* Coordinates compared in a few milliseconds. */
#define WORK_A_CHUNK 2e7
#define STEPS_A_CHECK 256

/* Past so many coordinates the points come from main memory, so several scans share each pass. */
#define MOST_CACHED 1e6
#define MOST_SCANS 4

typedef struct {
    const GrTree *tree;
    const GrDistanceKernels *kernels;
    GrPoints queries;
    guint k;
    GrNeighboursFunc found;
    gpointer work;
    const GrJob *job;
    float *screens; /* for a scan: by tile, −2 × coordinates and then squared lengths */
} Finder;

/* The search for one query. */
typedef struct {
    const Finder *finder;
    const double *query;
    GrNeighbour *nearest; /* the k nearest so far, in order */
    gsize tiles_opened;
} Search;

static gboolean is_nearer(GrNeighbour a, GrNeighbour b)
{
    return a.distance < b.distance || (a.distance == b.distance && a.point < b.point);
}

static GrNeighbour farthest(const Search *search)
{
    return search->nearest[search->finder->k - 1];
}

static Search start_search(const Finder *finder, gsize query, GrNeighbour *nearest)
{
    for (guint i = 0; i < finder->k; i++)
        nearest[i] = (GrNeighbour){INFINITY, G_MAXUINT};
    return (Search){finder, gr_point(finder->queries, query), nearest, 0};
}

/* A bit for each member of the tile that is not its filling. */
static guint real_members(const GrTiles *tiles, gsize tile)
{
    return (1U << MIN(tiles->n - tile * GR_TILE, GR_TILE)) - 1;
}

static void open_points(Search *search, gsize tile)
{
    const GrTreeLevel *level = search->finder->tree->levels;
    double distances[GR_TILE];
    guint members = search->finder->kernels->to_points(gr_tile(&level->lows, tile), search->query,
                                                       level->lows.dimensions,
                                                       farthest(search).distance, distances);

    for (members &= real_members(&level->lows, tile); members; members &= members - 1) {
        const guint member = __builtin_ctz(members);
        const GrNeighbour candidate = {distances[member], level->firsts[tile * GR_TILE + member]};
        GrNeighbour *place = search->nearest + search->finder->k - 1;

        if (!is_nearer(candidate, *place))
            continue;
        for (; place > search->nearest && is_nearer(candidate, place[-1]); place--)
            *place = place[-1];
        *place = candidate;
    }
}

static guint nearest_member(const double *distances, guint members)
{
    guint nearest = 0;
    double least = INFINITY;

    for (; members; members &= members - 1) {
        const guint member = __builtin_ctz(members);
        nearest = distances[member] < least ? member : nearest;
        least = MIN(least, distances[member]);
    }
    return nearest;
}

/* Opens the tile's boxes from the nearest on, while they might hold a nearer point. */
static void open_tile(Search *search, guint height, gsize tile)
{
    search->tiles_opened++;
    if (height == 0) {
        open_points(search, tile);
        return;
    }

    const GrTreeLevel *level = search->finder->tree->levels + height;
    double distances[GR_TILE];
    guint members = search->finder->kernels->to_boxes(
        gr_tile(&level->lows, tile), gr_tile(&level->highs, tile), search->query,
        level->lows.dimensions, farthest(search).distance, distances);

    for (members &= real_members(&level->lows, tile); members;) {
        const guint member = nearest_member(distances, members);
        const gsize box = tile * GR_TILE + member;

        if (distances[member] > farthest(search).distance)
            return;
        if (is_nearer((GrNeighbour){distances[member], level->firsts[box]}, farthest(search)))
            open_tile(search, height - 1, box);
        members &= ~(1U << member);
    }
}

static gsize search_tree(const Finder *finder, gsize query, GrNeighbour *nearest)
{
    Search search = start_search(finder, query, nearest);
    open_tile(&search, finder->tree->n_levels - 1, 0);
    return search.tiles_opened;
}

static void search_chunk(gsize begin, gsize end, gpointer work)
{
    const Finder *finder = work;
    g_autofree GrNeighbour *nearest = g_new(GrNeighbour, finder->k);

    for (gsize query = begin; query < end; query++) {
        search_tree(finder, query, nearest);
        finder->found(query, nearest, finder->k, finder->work);
    }
}

static gboolean is_cancelled(const GrJob *job, gsize step)
{
    return step % STEPS_A_CHECK == 0 && !gr_job_check(job, NULL);
}

/* The scan finds |p|² − 2p·q + |q|² in floats, and opens only the tiles that this cannot rule out.
 * Squared lengths are understated by more than all rounding can add, so none is missed. */
static double understated_length(const double *point, gsize stride, guint dimensions)
{
    double length = 0;

    for (gsize axis = 0; axis < dimensions; axis++)
        length += point[axis * stride] * point[axis * stride];
    return length * (1 - 2 * (dimensions + 8.0) * FLT_EPSILON) - dimensions * (double)FLT_MIN;
}

/* NULL where floats cannot hold the points, or once cancelled. */
static float *screens_new(const GrTiles *tiles, const GrJob *job)
{
    const gsize dimensions = tiles->dimensions;
    g_autofree float *screens = g_new(float, gr_tiles_count(tiles) * (dimensions + 1) * GR_TILE);

    for (gsize i = 0; i < gr_tiles_count(tiles) * GR_TILE; i++) {
        const double *point = gr_tile(tiles, i / GR_TILE) + i % GR_TILE;
        float *screen = screens + i / GR_TILE * (dimensions + 1) * GR_TILE + i % GR_TILE;
        const double length = understated_length(point, GR_TILE, dimensions);

        if (length > MOST_SCREENED_LENGTH || is_cancelled(job, i))
            return NULL;
        for (gsize axis = 0; axis < dimensions; axis++)
            screen[axis * GR_TILE] = -2 * point[axis * GR_TILE];
        screen[dimensions * GR_TILE] = length;
    }
    return g_steal_pointer(&screens);
}

/* Searches that are scanned together. */
typedef struct {
    Search searches[GR_SCREEN_WIDTH];
    double lengths[GR_SCREEN_WIDTH];
    float limits[GR_SCREEN_WIDTH];
    guint32 present; /* a bit for each search */
    float *queries;  /* coordinates and then 1, as the screen takes them */
} Scan;

static void add_to_scan(Scan *scan, gsize i, Search search)
{
    const gsize dimensions = search.finder->queries.dimensions;

    scan->present |= 1U << i;
    scan->searches[i] = search;
    scan->limits[i] = INFINITY;
    scan->lengths[i] = understated_length(search.query, 1, dimensions);
    if (scan->lengths[i] > MOST_SCREENED_LENGTH) {
        scan->lengths[i] = -INFINITY; /* every tile is opened */
        return;
    }
    for (gsize axis = 0; axis <= dimensions; axis++)
        scan->queries[axis * GR_SCREEN_WIDTH + i] = axis < dimensions ? search.query[axis] : 1;
}

static void scan_tile(Scan *scan, const Finder *finder, gsize tile)
{
    const gsize width = finder->queries.dimensions + 1;
    guint32 passed =
        scan->present & gr_vector_kernels()->screen(finder->screens + tile * width * GR_TILE,
                                                    scan->queries, width, scan->limits);

    for (; passed; passed &= passed - 1) {
        const guint i = __builtin_ctz(passed);
        open_points(&scan->searches[i], tile);
        scan->limits[i] = farthest(&scan->searches[i]).distance - scan->lengths[i];
    }
}

static void scan_chunk(gsize begin, gsize end, gpointer work)
{
    const Finder *finder = work;
    const gsize n_tiles = gr_tiles_count(&finder->tree->levels->lows);
    const gsize n_scans = (end - begin + GR_SCREEN_WIDTH - 1) / GR_SCREEN_WIDTH;
    g_autofree GrNeighbour *nearest = g_new(GrNeighbour, (end - begin) * finder->k);
    g_autofree Scan *scans = g_new0(Scan, n_scans);

    for (Scan *scan = scans; scan < scans + n_scans; scan++)
        scan->queries = gr_vectors_new(float, (finder->queries.dimensions + 1UL) * GR_SCREEN_WIDTH);
    for (gsize i = 0; i < end - begin; i++)
        add_to_scan(&scans[i / GR_SCREEN_WIDTH], i % GR_SCREEN_WIDTH,
                    start_search(finder, begin + i, nearest + i * finder->k));

    /* Striding by a prime meets near points early, wherever they lie in the tree's order. */
    const gsize stride = G_GUINT64_CONSTANT(2654435761) % n_tiles;
    gsize step = 0;
    for (gsize tile = 0; step < n_tiles && !is_cancelled(finder->job, step);
         step++, tile = (tile + stride) % n_tiles)
        for (Scan *scan = scans; scan < scans + n_scans; scan++)
            scan_tile(scan, finder, tile);

    for (Scan *scan = scans; scan < scans + n_scans; scan++)
        g_aligned_free(scan->queries);
    for (gsize i = 0; step == n_tiles && i < end - begin; i++)
        finder->found(begin + i, nearest + i * finder->k, finder->k, finder->work);
}

static gboolean scan_is_quicker(const Finder *finder)
{
    g_autofree GrNeighbour *nearest = g_new(GrNeighbour, finder->k);
    const double n_tiles = gr_tiles_count(&finder->tree->levels->lows);
    const double enough = TRIAL_QUERIES * (SHARE_TO_SCAN * n_tiles + 4.0 * finder->k);
    double opened = 0;

    for (gsize trial = 0;
         trial < TRIAL_QUERIES && opened <= enough && gr_job_check(finder->job, NULL); trial++)
        opened += search_tree(finder, trial * finder->queries.n / TRIAL_QUERIES, nearest);
    return opened > enough;
}

gboolean gr_neighbours_find(GrPoints points, GrPoints queries, guint k, GrNeighboursFunc found,
                            gpointer work, const GrJob *job, GError **error)
{
    g_assert(k >= 1 && k <= points.n && points.dimensions == queries.dimensions);
    g_autoptr(GrTree) tree = gr_tree_new(points, queries.n >= LEAST_QUERIES_TO_SORT, job, error);
    if (!tree)
        return FALSE;

    Finder finder = {tree, gr_distance_kernels(), queries, k, found, work, job};
    g_autofree float *screens = NULL;

    if (queries.n >= LEAST_QUERIES_TO_SCAN && scan_is_quicker(&finder))
        finder.screens = screens = screens_new(&tree->levels->lows, job);

    const double n_coordinates = (double)points.n * points.dimensions;
    const gsize n_scans = n_coordinates > MOST_CACHED ? MOST_SCANS : 1;
    const gsize chunk = CLAMP(WORK_A_CHUNK / (n_coordinates + 4.0 * k * k), 1, 256);
    if (screens)
        return gr_parallel_chunks(job, queries.n, n_scans * GR_SCREEN_WIDTH, scan_chunk, &finder,
                                  error) &&
               gr_job_check(job, error);
    return gr_parallel_chunks(job, queries.n, chunk, search_chunk, &finder, error);
}

static void keep_nearest(gsize query, const GrNeighbour *nearest, guint k, gpointer numbers)
{
    ((guint *)numbers)[query] = nearest->point;
}

guint *gr_neighbours_nearest(GrPoints points, GrPoints queries, const GrJob *job, GError **error)
{
    g_autofree guint *numbers = g_new(guint, queries.n);

    if (!gr_neighbours_find(points, queries, 1, keep_nearest, numbers, job, error))
        return NULL;
    return g_steal_pointer(&numbers);
}
