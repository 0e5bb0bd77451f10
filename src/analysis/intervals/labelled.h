/* A table as labelled cases: which column holds the classes, and which are features. */
#pragma once

#include "granule/classes/cases.h"
#include "table/prepare/problem.h"

#define GR_MOST_CLASSES 50

typedef struct {
    GrCases cases;
    const GrColumn *class_column;
    GPtrArray *features;    /* of GrColumn, as the user's table has them */
    GrTable *joined;        /* those and then the class column, with any test file's rows */
    GPtrArray *class_names; /* as files spell them */
    guint sizes[GR_MOST_CLASSES], positives[GR_MOST_CLASSES];
    const GrColumn *units; /* the time or group that the split follows, or NULL */
    GrRecord *facts;       /* packed GrProblemFacts */
} GrLabelled;

/* The one that the settings name, or else the likeliest. */
const GrColumn *gr_labelled_column(const GrTable *table, const GrRecord *settings, GError **error);

/* Borrows from the table. Of two classes, the rarer is positive unless one is chosen. */
GrLabelled *gr_labelled_new(const GrTable *table, const GrRecord *settings, const GrJob *job,
                            GError **error);
void gr_labelled_free(GrLabelled *labelled);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GrLabelled, gr_labelled_free)
