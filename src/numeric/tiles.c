#include "numeric/tiles.h"

#include "base/parallel.h"

typedef struct {
    GrPoints points;
    const guint *order;
    double *at;
} Tiling;

static void place_points(gsize begin, gsize end, gpointer work)
{
    const Tiling *tiling = work;
    const GrPoints points = tiling->points;

    for (gsize place = begin; place < end; place++) {
        const gsize index = MIN(place, points.n - 1);
        const double *point = gr_point(points, tiling->order ? tiling->order[index] : index);
        double *member =
            tiling->at + place / GR_TILE * GR_TILE * points.dimensions + place % GR_TILE;

        for (gsize axis = 0; axis < points.dimensions; axis++)
            member[axis * GR_TILE] = point[axis];
    }
}

static GrTiles room_for(GrPoints points)
{
    const gsize n_values = gr_round_up(MAX(points.n, 1), GR_TILE) * points.dimensions;
    return (GrTiles){g_aligned_alloc(n_values, sizeof(double), GR_WIDEST_VECTOR), points.n,
                     points.dimensions};
}

GrTiles gr_tiles_new(GrPoints points, const guint *order)
{
    const GrTiles tiles = room_for(points);

    place_points(0, gr_round_up(points.n, GR_TILE), &(Tiling){points, order, tiles.at});
    return tiles;
}

gboolean gr_tiles_make(GrTiles *tiles, GrPoints points, const guint *order, const GrJob *job,
                       GError **error)
{
    *tiles = room_for(points);
    return gr_parallel_chunks(job, gr_round_up(points.n, GR_TILE),
                              gr_points_a_chunk(points.dimensions), place_points,
                              &(Tiling){points, order, tiles->at}, error);
}

void gr_tiles_clear(GrTiles *tiles)
{
    g_clear_pointer(&tiles->at, g_aligned_free);
}
