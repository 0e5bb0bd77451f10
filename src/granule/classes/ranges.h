/* Intervals of one feature, with the rows of one class and of the rest that each holds. */
#pragma once

#include "base/record.h"

typedef struct {
    GrReals lower, upper; /* the least and greatest value seen in each, ascending */
    GrIndices rows;
    GrIndices inside;       /* those rows that are of the class */
    guint n_rows, n_inside; /* in all intervals */

    /* For a category, each level's place on the scale of `lower` and `upper`, or NAN. */
    GrReals places;
} GrRanges;

GrRecord *gr_ranges_pack(const GrRanges *ranges);
gboolean gr_ranges_unpack(const GrRecord *record, GrRanges *ranges, GError **error);

/* f = (p/P) / (p/P + r/R), for p of the class's P rows and r of the other R. */
double gr_ranges_membership(const GrRanges *ranges, gsize i);

/* p/P − r/R: above zero where the class dominates. */
double gr_ranges_lean(const GrRanges *ranges, gsize i);

/* U = Σ (p + r) · max(f, 1 − f) / (P + R); NAN without intervals. */
double gr_ranges_stability(const GrRanges *ranges);

/* Midway between interval i and the next. A value on it belongs to interval i. */
double gr_ranges_boundary(const GrRanges *ranges, gsize i);

/* The interval nearest to a value; −1 for a gap or an unseen level. */
int gr_ranges_find(const GrRanges *ranges, double value);

/* The lean of that interval, or 0. */
double gr_ranges_vote(const GrRanges *ranges, double value);

/* A value from `lower` up to but not including `upper`, as near their middle as can be. */
double gr_midway(double lower, double upper);
