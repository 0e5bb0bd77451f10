/* Operators on fuzzy granules, and the distance of two rows that follows from them. */
#pragma once

#include "model/trees/granules.h"
#include "numeric/neighbours.h"

/* The cardinals of what the operators make of two granules g and h, centre by centre. */
typedef struct {
    double united;               /* max(g, h) */
    double intersection;         /* min(g, h) */
    double difference;           /* max(g − h, 0) */
    double symmetric_difference; /* |g − h| */
} GrOverlap;

/* For the granules of two values of an attribute, in the data's own units. O(log n_centres). */
GrOverlap gr_granules_overlap(const GrGranules *granules, guint attribute, double g, double h);

/* The mean over attributes of |g ⊕ h| / |g ∪ h|, from 0 to 1. */
double gr_granules_distance(const GrGranules *granules, const double *row, const double *other);

/* The k ≤ rows.n rows most like a case, nearest first and the earlier of equals first. Both are in
 * the data's own units. `point` is a position in `rows`; `distance` is not squared. */
void gr_granules_nearest(const GrGranules *granules, GrPoints rows, const double *row, guint k,
                         GrNeighbour *nearest);
