/* A feature sorted once, and the running counts of a class along it: the paper's matrix D. Any run
 * of values then has its counts at once, and counting other classes needs no new sort. */
#pragma once

#include "granule/classes/ranges.h"

/* Classes are numbered from 0. A row with this one is not counted. */
#define GR_NO_CLASS G_MAXUINT8

typedef struct {
    const double *values; /* by row; NAN is a gap */
    guint n_levels;       /* of a category, whose values number them; 0 for numbers */
    gboolean is_time;     /* moments, which have no product or ratio */
} GrMeasure;

typedef struct {
    guint n_levels;
    guint n_sorted; /* the rows that have a value */
    guint *order;   /* those rows, by ascending value */
    double *sorted; /* their values, and then infinity */

    /* As last counted. Position i lies before value i, so there are n + 1 positions. */
    guint n;
    double *values;       /* the distinct values */
    guint *rows, *inside; /* by position: the rows before it, and those of the class */

    /* Room for the criteria to work in. */
    guint *bounds;
    double *places, *ends;
    guint *counts;
} GrLineup;

GrLineup *gr_lineup_new(GrMeasure measure, GrIndices rows);
void gr_lineup_free(GrLineup *lineup);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GrLineup, gr_lineup_free)

/* Counts class `positive` against the rest. Unless both have rows, the lineup is left with no
 * values. A category's levels are put in order of membership, and their values become places. */
void gr_lineup_count(GrLineup *lineup, const guint8 *classes, guint positive);

/* P·R times p/P − r/R for all values before a position, which is whole. */
static inline gint64 gr_lineup_lean(const GrLineup *lineup, guint position)
{
    return (gint64)lineup->inside[position] * lineup->rows[lineup->n] -
           (gint64)lineup->rows[position] * lineup->inside[lineup->n];
}

/* The n intervals between the positions bounds[0 … n]. They borrow from the lineup until its next
 * use. */
GrRanges gr_lineup_ranges(GrLineup *lineup, guint n);
