/* Holding rows out, in a way that fits how they are related. The one split serves scoring, tuning
 * and early stopping. */
#pragma once

#include "base/random.h"
#include "base/span.h"

typedef enum {
    GR_SPLIT_RANDOM, /* a unit is a row with its exact duplicates */
    GR_SPLIT_TIME,   /* a unit is the rows of one moment, and units are numbered in time order */
    GR_SPLIT_GROUP,  /* a unit is all rows of a subject, batch or site */
} GrSplitKind;

/* The rows of a unit are never parted, unless all the rows to divide are of that one unit. */
typedef struct {
    GrSplitKind kind;
    const guint *units; /* by row; NULL makes each row its own unit */
} GrSplit;

/* Both parts keep the order in which the rows were given, and neither is empty. */
typedef struct {
    GrIndices train, test;
} GrFold;

typedef struct {
    guint n;
    GrFold at[];
} GrFolds;

void gr_folds_free(GrFolds *folds);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GrFolds, gr_folds_free)

/* One fold that holds out about this share of two or more rows: by time, the newest. */
GrFolds *gr_split_hold_out(const GrSplit *split, GrIndices rows, double share, GrSeed seed);

/* Cross-validation of two or more rows, in fewer folds where there are too few units. By time, the
 * rows are cut into n_folds + 1 blocks, and each but the first is predicted from those before. */
GrFolds *gr_split_folds(const GrSplit *split, GrIndices rows, guint n_folds, GrSeed seed);
