/* Exact nearest neighbours by Euclidean distance. Of equally distant points the one with the lower
 * number is nearer, so the answer depends on neither the method, the threads nor the processor. */
#pragma once

#include "base/job.h"
#include "numeric/points.h"

typedef struct {
    double distance; /* squared */
    guint point;
} GrNeighbour;

/* Receives a query's k neighbours, nearest first. It is called on several threads at once. */
typedef void (*GrNeighboursFunc)(gsize query, const GrNeighbour *nearest, guint k, gpointer work);

/* For 1 ≤ k ≤ points.n. Searches a k-d tree, or scans where a trial shows that to be quicker, as
 * it is in many dimensions. Each call builds the tree, so ask for all queries at once. */
gboolean gr_neighbours_find(GrPoints points, GrPoints queries, guint k, GrNeighboursFunc found,
                            gpointer work, const GrJob *job, GError **error);

/* The number of the nearest point, for each of one or more queries. NULL when cancelled. */
guint *gr_neighbours_nearest(GrPoints points, GrPoints queries, const GrJob *job, GError **error);
