/* Filling the gaps in inputs, with what was learnt from training rows alone. */
#pragma once

#include "base/settings.h"
#include "table/table.h"

typedef enum {
    GR_GAPS_MEAN,    /* the commonest value, for a category */
    GR_GAPS_NEAREST, /* from the nearest complete row */
    GR_GAPS_DROP,    /* rows that cannot be dropped, such as new cases, get the mean */
} GrGapRule;

/* `gaps`, shared. Its struct is one GrGapRule. */
extern const GrParamGroup gr_gap_params;

typedef struct {
    GrReals typical; /* by column */
    GrReals weights; /* by column: 1 / its standard deviation; 0 for a category */
    GrReals donors;  /* complete rows, row by row; none unless filling from the nearest */
} GrFiller;

GrRecord *gr_filler_fit(const GrTable *inputs, GrIndices rows, GrGapRule rule);
gboolean gr_filler_unpack(const GrRecord *record, gsize n_columns, GrFiller *filler,
                          GError **error);

/* Replaces each NAN among one row's values. */
void gr_filler_fill(const GrFiller *filler, double *values);

/* By row, whether any column has a gap there. */
guint8 *gr_gaps_mark(const GrTable *inputs);
