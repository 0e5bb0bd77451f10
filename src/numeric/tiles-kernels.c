/* Compiled without fused multiply-add. Rounding is then monotonic, and the same on every set. */
#include "numeric/simd.h"
#include "numeric/tiles.h"

enum {
    PARTS = GR_TILE / GR_LANES
};

GR_INLINE guint report(const GrVector sums[PARTS], double limit, double *distances)
{
    guint within = 0;

    for (gsize part = 0; part < PARTS; part++) {
        gr_store(distances + part * GR_LANES, sums[part]);
        within |= gr_at_most(sums[part], gr_splat(limit)) << part * GR_LANES;
    }
    return within;
}

static guint to_points(const double *tile, const double *point, guint dimensions, double limit,
                       double distances[GR_TILE])
{
    GrVector sums[PARTS] = {0};

    for (gsize axis = 0; axis < dimensions; axis++) {
        for (gsize part = 0; part < PARTS; part++) {
            const GrVector gap = gr_load(tile + axis * GR_TILE + part * GR_LANES) - point[axis];
            sums[part] += gap * gap;
        }
    }
    return report(sums, limit, distances);
}

static guint to_boxes(const double *lows, const double *highs, const double *point,
                      guint dimensions, double limit, double distances[GR_TILE])
{
    GrVector sums[PARTS] = {0};

    for (gsize axis = 0; axis < dimensions; axis++) {
        for (gsize part = 0; part < PARTS; part++) {
            const gsize at = axis * GR_TILE + part * GR_LANES;
            const GrVector nearest =
                gr_min(gr_max(gr_splat(point[axis]), gr_load(lows + at)), gr_load(highs + at));
            const GrVector gap = nearest - point[axis];
            sums[part] += gap * gap;
        }
    }
    return report(sums, limit, distances);
}

const GrDistanceKernels GR_KERNELS(gr_distance_kernels) = {to_points, to_boxes};
