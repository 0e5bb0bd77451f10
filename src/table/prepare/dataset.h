/* A table as models see it: numbers without gaps. Models are given the rows to use by number. */
#pragma once

#include "table/prepare/split.h"

/* A default run holds no more values than this as one matrix, and samples the rows of a larger
 * table. It is 200 MB, which the work copies a few times over. */
#define GR_MOST_HELD_VALUES 25000000

typedef enum {
    GR_FEATURE_NUMBER,
    GR_FEATURE_INDICATOR, /* 0 or 1, for one level of a category; not to be standardised */
    GR_FEATURE_TREND,     /* the time itself: later rows lie outside what training saw */
} GrFeatureKind;

typedef struct {
    guint n_rows;
    guint n_features;           /* at least one; any of them may be constant on some rows */
    const GrFeatureKind *kinds; /* by feature; NULL when all are numbers */
    const double *inputs;       /* row by row, in the data's own units */
    const double *targets;      /* to be read only for rows given for training */
    GrSplit split;              /* how to hold out some of those rows */

    /* By row, the row before it in time (of the same group), or itself when there is none.
     * NULL when the rows have no order in time. */
    const guint *previous;
} GrDataset;

static inline const double *gr_dataset_row(const GrDataset *data, guint row)
{
    return data->inputs + (gsize)row * data->n_features;
}
