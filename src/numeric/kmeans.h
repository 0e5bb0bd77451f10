/* k-means and its seeding. Each gives the coordinates of k centres, row by row, or NULL when
 * cancelled. With fewer than k distinct points, some centres are the same. */
#pragma once

#include "base/job.h"
#include "base/random.h"
#include "numeric/points.h"

/* Greedy k-means++: each centre is the best of a few points, drawn in proportion to their squared
 * distance from the centres so far. O(n k log k) distances. */
double *gr_kmeans_seed(GrPoints points, guint k, GrSeed seed, const GrJob *job, GError **error);

/* Lloyd's steps from that seeding, until no point changes its centre. */
double *gr_kmeans(GrPoints points, guint k, guint most_steps, GrSeed seed, const GrJob *job,
                  GError **error);
