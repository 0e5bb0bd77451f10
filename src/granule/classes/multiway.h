/* Criterion 2 for more than two classes: as many intervals as there are classes. */
#pragma once

#include "granule/classes/lineup.h"

typedef struct {
    double compactness;
    GrReals lower, upper;
    GrIndices rows;
    GrIndices commonest; /* the class that has the greatest share of its rows in each interval */
    GrIndices inside;    /* that class's rows there */
} GrMultiway;

/* A packed GrMultiway, empty for a category or for fewer values than classes. Every set of cuts is
 * tried where that is quick (three classes: up to 800 values). Otherwise those on a coarser grid
 * are, and each cut is then moved to its best place until none gains. */
GrRecord *gr_multiway_split(const GrLineup *lineup, const guint8 *classes, guint n_classes);

gboolean gr_multiway_unpack(const GrRecord *record, guint n_classes, GrMultiway *split,
                            GError **error);
