/* One subject's readings of one column, in time order. */
#pragma once

#include "base/record.h"
#include "granule/series/timeline.h"

typedef struct {
    const char *name, *unit; /* texts are empty where there is nothing to tell */
    GrTexts time_columns;
    GrTimelineKind kind;
    GrReals times;  /* two or more, strictly rising */
    GrReals values; /* not all the same */

    guint first_negative; /* the index of the first negative reading, or their number */

    guint n_left_out; /* rows without a reading or a time */
    guint n_repeats;  /* rows that were averaged into an earlier one of the same time */

    guint n_subjects; /* 0 unless the table has several */
    const char *subject_column, *subject;
} GrReadings;

typedef struct {
    const char *column; /* NULL for the last number column that looks like a measurement */
    GrTexts ignore;     /* columns that are then passed over */
    GrTexts time;
    gboolean pool; /* the rows of all subjects, not only those of the one with the most */
} GrReadingChoices;

const GrColumn *gr_readings_column(const GrTable *table, const GrReadingChoices *choices,
                                   GError **error);

GrRecord *gr_readings_from_table(const GrTable *table, const GrReadingChoices *choices,
                                 GError **error);
gboolean gr_readings_unpack(const GrRecord *record, GrReadings *readings, GError **error);
