/* Points laid out for vector kernels: in tiles of sixteen, each tile coordinate by coordinate. */
#pragma once

#include "base/job.h"
#include "numeric/kernels.h"
#include "numeric/points.h"

#define GR_TILE GR_MOST_LANES

typedef struct {
    double *at; /* the last tile is filled up with copies of the last point */
    gsize n;
    guint dimensions;
} GrTiles;

/* With an `order`, the i-th of points.n points is the one numbered order[i]. */
GrTiles gr_tiles_new(GrPoints points, const guint *order);

/* The same on all threads. It is to be cleared even if this is cancelled. */
gboolean gr_tiles_make(GrTiles *tiles, GrPoints points, const guint *order, const GrJob *job,
                       GError **error);

void gr_tiles_clear(GrTiles *tiles);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GrTiles, gr_tiles_clear)

static inline gsize gr_tiles_count(const GrTiles *tiles)
{
    return (tiles->n + GR_TILE - 1) / GR_TILE;
}

static inline const double *gr_tile(const GrTiles *tiles, gsize tile)
{
    return tiles->at + tile * tiles->dimensions * GR_TILE;
}

/* Squared distances from a point to the members of one tile, the same to the last bit on every
 * processor. Each gives a bit for every distance that is at most the limit. */
typedef struct {
    guint (*to_points)(const double *tile, const double *point, guint dimensions, double limit,
                       double distances[GR_TILE]);

    /* To boxes, given by their corners. Never more than to_points gives for a point inside. */
    guint (*to_boxes)(const double *lows, const double *highs, const double *point,
                      guint dimensions, double limit, double distances[GR_TILE]);
} GrDistanceKernels;

GR_DECLARE_KERNELS(GrDistanceKernels, gr_distance_kernels)
