#include "numeric/tiles.h"

GrTiles gr_tiles_new(GrPoints points, const guint *order)
{
    const gsize padded = gr_round_up(points.n, GR_TILE);
    double *at = gr_vectors_new(double, padded *points.dimensions);

    for (gsize place = 0; place < padded; place++) {
        const gsize index = MIN(place, points.n - 1);
        const double *point = gr_point(points, order ? order[index] : index);
        double *member = at + place / GR_TILE * GR_TILE * points.dimensions + place % GR_TILE;

        for (gsize axis = 0; axis < points.dimensions; axis++)
            member[axis * GR_TILE] = point[axis];
    }
    return (GrTiles){at, points.n, points.dimensions};
}

void gr_tiles_clear(GrTiles *tiles)
{
    g_clear_pointer(&tiles->at, g_aligned_free);
}
