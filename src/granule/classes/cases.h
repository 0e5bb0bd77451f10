/* Labelled rows, the features that can be made from them, and the sample on which they are
 * shuffled and cross-validated. */
#pragma once

#include "granule/classes/lineup.h"
#include "table/prepare/split.h"

#include <math.h>

typedef struct {
    guint n_rows, n_features, n_classes;
    GrMeasure *features;
    guint8 *classes;     /* by row */
    GrIndices rows;      /* those to learn from; each has a class */
    GrIndices test_rows; /* those to score on in place of cross-validation, if any */
    GrIndices positives; /* the classes to take against the rest, each a contrast */
    GrSplit split;
} GrCases;

typedef enum {
    GR_FORMULA_PLAIN,
    GR_FORMULA_PRODUCT,
    GR_FORMULA_RATIO,
    GR_FORMULA_DIFFERENCE,
    GR_N_FORMULAS,
} GrFormulaKind;

/* A feature, which is then both `first` and `second`, or a pair of them. */
typedef struct {
    GrFormulaKind kind;
    guint first, second;
} GrFormula;

static inline gboolean gr_measure_can_pair(GrMeasure measure)
{
    return measure.n_levels == 0 && !measure.is_time;
}

/* For one that was read from a record. */
static inline gboolean gr_formula_is_sound(GrFormula formula, guint n_features)
{
    return formula.kind < GR_N_FORMULAS && formula.first < n_features &&
           formula.second < n_features;
}

/* A gap where a parent has one or the result is not finite. */
static inline double gr_formula_value(GrFormula formula, const GrMeasure *features, guint row)
{
    const double a = features[formula.first].values[row], b = features[formula.second].values[row];
    const double value = formula.kind == GR_FORMULA_PRODUCT      ? a * b
                         : formula.kind == GR_FORMULA_RATIO      ? a / b
                         : formula.kind == GR_FORMULA_DIFFERENCE ? a - b
                                                                 : a;
    return isfinite(value) ? value : NAN;
}

GrLineup *gr_cases_lineup(const GrCases *cases, GrFormula formula, GrIndices rows);

/* Adds a feature's ranks to its rows' fingerprints. Several threads may do so at once. */
void gr_fingerprints_add(guint64 *fingerprints, const GrLineup *lineup, guint feature);

/* A copy of about `most` rows, in which small classes are kept whole, and of all test rows. They
 * are ordered by fingerprint, so that no draw depends on the file's order or a feature's scale.
 * `units` holds each row's time or group, or is NULL for a random split. */
GrCases *gr_cases_sample(const GrCases *cases, const guint64 *fingerprints, const double *units,
                         guint most, GrSeed seed);
void gr_cases_free_sample(GrCases *sample);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GrCases, gr_cases_free_sample)
