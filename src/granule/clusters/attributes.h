/* A table as clustering sees it: its number columns that vary, without gaps, standardised. */
#pragma once

#include "base/job.h"
#include "base/random.h"
#include "numeric/scale.h"
#include "table/prepare/gaps.h"

/* What was done with the table, for a result to tell. */
typedef struct {
    GrTexts names;                         /* of the attributes, with their units */
    GrReals means, deviations, mins, maxs; /* by attribute */
    guint n_rows, n_dropped, n_filled;     /* n_rows are used */
    GrGapRule gaps;
    GrTexts constants, identifiers, others; /* columns left out; the others are not numbers */
    GrTexts copies;                         /* attributes that repeat an earlier one */
    guint n_held; /* of the rows, if only a sample was clustered; else 0, and not stored */
} GrAttributeFacts;

gboolean gr_attribute_facts_unpack(const GrRecord *record, GrAttributeFacts *facts, GError **error);

/* A standardised value in its attribute's own units. */
double gr_attribute_value(const GrAttributeFacts *facts, guint attribute, double standardised);

typedef struct {
    GrIndices rows;  /* of the table, that can be used */
    GrPoints points; /* those rows, or a sample of very many */
    guint *held;     /* by point, its place among the rows */
    GrRecord *facts; /* packed GrAttributeFacts */

    GrTable *columns;
    GrRecord *filler;
    GrMoments *moments;
} GrAttributes;

/* Reads the settings of gr_input_params and gr_gap_params. At least two of the points differ. */
GrAttributes *gr_attributes_new(const GrTable *table, const GrRecord *settings, GrSeed seed,
                                const GrJob *job, GError **error);
void gr_attributes_free(GrAttributes *attributes);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GrAttributes, gr_attributes_free)

/* Any rows of the table as points, held or not. */
double *gr_attributes_place(const GrAttributes *attributes, GrIndices rows, const GrJob *job,
                            GError **error);

/* Refuses more clusters than there are distinct rows. */
gboolean gr_attributes_allow(const GrAttributes *attributes, guint n_clusters, GError **error);
