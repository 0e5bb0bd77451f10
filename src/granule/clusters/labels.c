#include "granule/clusters/labels.h"

/* In standard deviations: what rounding alone can put between equal values. */
#define ROUNDING 1e-10

guint *gr_labels_rank(GrPoints prototypes)
{
    guint *labels = g_new(guint, prototypes.n * prototypes.dimensions);

    for (gsize i = 0; i < prototypes.n; i++) {
        for (guint axis = 0; axis < prototypes.dimensions; axis++) {
            guint label = 1;
            for (gsize other = 0; other < prototypes.n; other++)
                label +=
                    gr_point(prototypes, other)[axis] < gr_point(prototypes, i)[axis] - ROUNDING;
            labels[i * prototypes.dimensions + axis] = label;
        }
    }
    return labels;
}

static gsize count_shared_with_nearest(GrLabels from, GrLabels to)
{
    gsize total = 0;

    for (guint i = 0; i < from.n_clusters; i++) {
        guint most = 0;
        for (guint j = 0; j < to.n_clusters; j++) {
            guint shared = 0;
            for (guint feature = 0; feature < from.n_features; feature++)
                shared += gr_labels_of(from, i).at[feature] == gr_labels_of(to, j).at[feature];
            most = MAX(most, shared);
        }
        total += most;
    }
    return total;
}

double gr_labels_similarity(GrLabels a, GrLabels b)
{
    return (count_shared_with_nearest(a, b) + count_shared_with_nearest(b, a)) /
           (2.0 * a.n_clusters * a.n_features);
}
