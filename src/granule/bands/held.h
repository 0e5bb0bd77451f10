/* What a band held on rows that had no part in it. A ledger keeps those rows sorted and summed, so
 * that a band of any reach is scored in O(log n). */
#pragma once

#include "granule/bands/band.h"

/* From the residual and the scale of each of one or more rows. */
GrRecord *gr_ledger_new(GrReals residuals, const double *scales);

typedef struct {
    gsize n;         /* rows with a band */
    double coverage; /* the share inside it, bounds included */
    double width;    /* the mean */
    double miss;     /* the mean distance by which a value falls outside; 0 for one inside */
} GrHeld;

#define GR_NOTHING_HELD ((GrHeld){0, NAN, NAN, NAN})

/* Adds a ledger's rows, unless the reach is that of no band. */
gboolean gr_held_add(GrHeld *held, const GrRecord *ledger, GrReach reach, GError **error);

/* The width, plus 2 / (1 − level) times the miss. Lower is better. */
double gr_held_interval_score(GrHeld held, double level);

/* Narrowness beside the range of the true values: 1 for a point, 0 for all of it or more. */
double gr_held_specificity(GrHeld held, double min, double max);
