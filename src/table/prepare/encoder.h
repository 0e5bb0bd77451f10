/* An encoder turns input columns into a model's features. It is a record, fitted on training rows
 * alone and kept with the trained model, so that new cases are treated the same way.
 *
 * A number stays as it is. A time gives its hour, weekday, month and trend. A category gives an
 * indicator for each level or, past a few levels, the level's mean target. */
#pragma once

#include "base/job.h"
#include "table/prepare/dataset.h"
#include "table/prepare/gaps.h"

GrRecord *gr_encoder_fit(const GrTable *inputs, const double *targets, GrIndices rows,
                         GrGapRule gaps);

/* How many features an encoder fitted on all of these rows would make. */
guint gr_encoder_width(const GrTable *inputs);

/* The features of every row of a table. */
typedef struct {
    guint n_rows, n_features;
    double *values;       /* row by row */
    GrFeatureKind *kinds; /* by feature */
    guint *inputs;        /* by feature: which of the encoder's inputs it comes from */
} GrFeatures;

/* Finds the inputs in the table by name, in any order. An unseen category is no error. */
GrFeatures *gr_encoder_apply(const GrRecord *encoder, const GrTable *table, const GrJob *job,
                             GError **error);
GrFeatures *gr_features_ref(GrFeatures *features);
void gr_features_unref(GrFeatures *features);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GrFeatures, gr_features_unref)

/* The table's namesake of an input, if it has one that holds the same type of values. */
const GrColumn *gr_encoder_find_input(const GrTable *table, const char *id, GrColumnType type,
                                      GError **error);

/* By level of the column, its position among `levels` whatever its case, or else `levels.n`. */
guint *gr_encoder_match_levels(const GrColumn *column, GrTexts levels);
