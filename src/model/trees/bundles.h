/* Adjacent columns of two bins, of which no row has two in the upper bin, are tallied as one: the
 * indicators of a category then cost no more than a single column. */
#pragma once

#include "model/trees/bins.h"

/* What to tally for a column. */
typedef struct {
    const GrBin *bins; /* its bundle's, or else its own */
    guint size;
    GrBin code; /* the bundle's bin that stands for the column's upper one; 0 without a bundle */
} GrMembership;

typedef struct {
    GrMembership *columns;
    GPtrArray *bins; /* of each bundle */
} GrBundles;

GrBundles *gr_bundles_new(const GrBinned *binned);
void gr_bundles_free(GrBundles *bundles);
