/* Telling that a table holds the series of several subjects, which must not be mixed. */
#pragma once

#include "granule/series/timeline.h"

typedef struct {
    const GrColumn *column; /* NULL when the table is of one subject */
    guint n;
    double fullest; /* the column's value for the first of those with the most rows */
} GrSubjects;

/* Whether the column's name says that it tells subjects apart. */
gboolean gr_subjects_named_by(const GrColumn *column);

/* Among these rows, which are in time order. */
GrSubjects gr_subjects_find(const GrTable *table, const GrTimeline *timeline,
                            const GrColumn *readings, GrIndices rows);
