/* From the distinct words of a column to its levels. The values are the words' numbers, and change
 * with them. What can fail does so only when cancelled. */
#pragma once

#include "table/column.h"

typedef struct {
    GrWords words;
    double *values;
    guint n_rows;
    const GrColumn *like; /* the column whose levels these should match; or NULL */
    const GrJob *job;
} GrLabels;

/* Whether they are too many to group the rows. */
gboolean gr_labels_are_text(const GrLabels *labels);

/* Turns marks such as NA into gaps. */
gboolean gr_labels_drop_gaps(GrLabels *labels, GError **error);

/* Sorts the words of a category, and joins those that differ only in case or spaces under their
 * commonest spelling, or that of `like`. `joined` gets two that were, or stays NULL. */
gboolean gr_labels_join(GrLabels *labels, char *joined[2], GError **error);

/* What two spellings of one category have in common. */
char *gr_level_key(const char *word);
