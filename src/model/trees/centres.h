/* The centres that granules are measured from. Reconstructed from the prose of Li et al. (2021). */
#pragma once

#include "base/job.h"
#include "base/random.h"
#include "numeric/points.h"

/* Draws centres from the points in several rounds, favouring points far from those drawn so far,
 * and keeps the round of least loss. *k ≤ points.n is their number; where it is 0 each round draws
 * its own, and the best one's is put there. NULL when cancelled. */
double *gr_centres_choose(GrPoints points, guint *k, GrSeed seed, const GrJob *job, GError **error);

/* The spread within k clusters over the spread between them, each per degree of freedom. Infinite
 * where either has none. */
double gr_centres_loss(GrPoints points, const guint *clusters, guint k);
