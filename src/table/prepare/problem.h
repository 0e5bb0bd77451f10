/* A regression problem: the target, the inputs, the rows that can be used and how to hold some
 * out, as the settings ask. Every analysis that trains models on a table starts here. */
#pragma once

#include "table/prepare/encoder.h"
#include "table/prepare/holdout.h"
#include "table/prepare/roles.h"

/* `log-target`, whose struct is one gboolean. A problem also reads gr_target_params,
 * gr_input_params, gr_holdout_params and gr_gap_params. */
extern const GrParamGroup gr_problem_params;

/* What was done with the table, for a result to tell. Texts are empty where they do not apply. */
typedef struct {
    const char *target; /* its title */
    gboolean log_target;
    GrSplitKind split;
    const char *split_column;
    const char *test_file;
    const char *possible_group; /* a column that looks like the ids of groups, but is not used so */
    guint n_rows, n_test_rows;
    guint n_without_target, n_without_time, n_dropped, n_filled;
    GrGapRule gaps;
    GrTexts inputs, constants, identifiers;
} GrProblemFacts;

extern const GrField gr_problem_facts_fields[];

typedef struct {
    GrTable *inputs;     /* the table's rows, and after them those of the test file */
    GrColumn *target;    /* in its own units, for the same rows */
    double *modelled;    /* the target as models see it */
    guint *origins;      /* for the same rows, their numbers before any thinning */
    GrIndices rows;      /* those of the table that can be used */
    GrIndices test_rows; /* those of the test file that can; none without one */
    GrSplit split;
    guint *previous; /* see GrDataset */
    GrGapRule gaps;
    double log_shift;     /* added to the target before its logarithm; NAN on the plain scale */
    GrFeatures *features; /* shared by all fits, or NULL */
    GrRecord *facts;      /* packed GrProblemFacts */
} GrProblem;

/* Refuses a table with fewer usable rows than `least_rows`. */
GrProblem *gr_problem_new(const GrTable *table, const GrRecord *settings, guint least_rows,
                          const GrJob *job, GError **error);
void gr_problem_free(GrProblem *problem);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GrProblem, gr_problem_free)

/* All rows of the problem, encoded with what some training rows teach. */
typedef struct {
    GrRecord *encoder;
    GrFeatures *features;
    GrDataset data;
} GrEncoded;

gboolean gr_problem_encode(const GrProblem *problem, GrIndices training_rows, GrEncoded *encoded,
                           const GrJob *job, GError **error);
void gr_encoded_clear(GrEncoded *encoded);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GrEncoded, gr_encoded_clear)

/* Without gaps or categories there is nothing to learn, so this lets every fit share one matrix.
 * It comes after any thinning. */
gboolean gr_problem_share_features(GrProblem *problem, const GrJob *job, GError **error);

/* Turns a model's predictions back into the target's units, given the problem's log_shift. */
void gr_problem_restore_units(double log_shift, double *predictions, gsize n);
