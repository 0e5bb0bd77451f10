/* Fuzzy c-means from given prototypes: it lowers J = Σᵢ Σₖ uᵢₖᵐ ‖xₖ − vᵢ‖² by turns in the
 * memberships u and the prototypes v. A step takes O(rows · clusters · dimensions). */
#pragma once

#include "base/job.h"
#include "numeric/tiles.h"

typedef struct {
    guint n_clusters, dimensions;
    double fuzzifier;
    double *prototypes; /* row by row */

    /* Of those prototypes, once they have been refined. */
    double objective;
    double scatter; /* the mean squared distance of a row from its nearest prototype */
    guint iterations;
    gboolean converged;
} GrClusters;

void gr_clusters_clear(GrClusters *clusters);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GrClusters, gr_clusters_clear)

static inline GrPoints gr_clusters_points(const GrClusters *clusters)
{
    return (GrPoints){clusters->prototypes, clusters->n_clusters, clusters->dimensions};
}

/* Steps until no membership moves by more than the tolerance, or until clusters->iterations
 * reaches the limit. */
gboolean gr_cmeans_refine(const GrTiles *rows, GrClusters *clusters, double tolerance,
                          guint most_iterations, const GrJob *job, GError **error);

/* Row by row. A row that lies on a prototype belongs to it wholly. */
double *gr_cmeans_memberships(GrPoints rows, const GrClusters *clusters, const GrJob *job,
                              GError **error);

/* The cluster to which a row belongs most, given its memberships. */
guint gr_strongest_cluster(const double *memberships, guint n_clusters);

/* Whether two prototypes are so close, for the scatter of the rows, that their ranks are noise. */
gboolean gr_clusters_coincide(const GrClusters *clusters);

double gr_squared_distance(const double *a, const double *b, guint dimensions);
