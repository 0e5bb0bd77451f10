/* The stored result of Class Intervals. */
#pragma once

#include "granule/classes/cases.h"
#include "table/column.h"

/* A feature's column: enough to name its values, and to read its like from another file. */
typedef struct {
    const char *id, *name, *unit, *formula;
    GrColumnType type;
    GrColumnFormat format;
    GrTexts levels;
    GrReals codes;
    GrReals values; /* by row; none for a lesser feature of a large table */
} GrClassInput;

/* What was found of one feature, plain or latent, for one class. */
typedef struct {
    GrFormulaKind kind;
    guint first, second;
    GrRecord *shape;
    double chance, p_value;
    double accuracy, parent_accuracy;
} GrClassFinding;

/* One class against the rest. */
typedef struct {
    guint positive;
    GrRecords features, latent; /* findings, best first */
    double best_feature_accuracy, best_pair_accuracy;
} GrClassContrast;

typedef struct {
    GrRecord *facts;
    GrTexts classes;
    GrIndices sizes;
    GBytes *row_classes;  /* a byte for each row of the table */
    GrIndices drawn_rows; /* those that a scatter plot shows */
    GrRecords inputs;
    GrRecords contrasts, estimates; /* one of each for each class taken in turn; one for two */
    GrRecords multiways;            /* by input, with three or more classes */
    double estimate_accuracy;
    guint n_sampled, n_pairs_tried, n_unpaired;
} GrClassResult;

extern const GrField gr_class_input_fields[], gr_class_finding_fields[], gr_class_contrast_fields[],
    gr_class_result_fields[];

GrRecord *gr_class_input_pack(const GrColumn *column, GrTexts levels, GrReals values);

/* The input as a column without rows. */
GrColumn *gr_class_input_column(const GrClassInput *input);
