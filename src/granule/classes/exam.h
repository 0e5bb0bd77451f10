/* Cross-validation of intervals used as a rule: a row is given to the class or to the rest,
 * whichever dominates its interval among the training rows. */
#pragma once

#include "granule/classes/cases.h"

/* What a held-out row earns. */
enum {
    GR_CREDIT_WRONG,
    GR_CREDIT_UNDECIDED, /* a gap, an unseen level or an even interval: worth a guess */
    GR_CREDIT_RIGHT,
};

typedef struct {
    const GrCases *sample;
    GrFolds *folds;
    guint8 **training; /* by fold: the classes of its training rows, and none for the others */
    GrIndices tested;  /* the test rows of all folds */
} GrExam;

/* Five folds of two or more of a sample's rows, by its split; or one fold, given test rows. */
GrExam *gr_exam_new(const GrCases *sample, GrIndices rows, GrIndices test_rows, GrSeed seed);
void gr_exam_free(GrExam *exam);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GrExam, gr_exam_free)

/* Sets `credits`, by row, for the test rows of one fold or of all. The lineup is the formula's,
 * and holds at least the training rows. */
void gr_exam_run_fold(const GrExam *exam, guint fold, GrFormula formula, GrLineup *lineup,
                      guint positive, guint8 *credits);
void gr_exam_run(const GrExam *exam, GrFormula formula, GrLineup *lineup, guint positive,
                 guint8 *credits);

/* Balanced accuracy: the mean of the shares right among the class and among the rest. NAN unless
 * both were tested. */
double gr_exam_accuracy(const GrExam *exam, guint positive, const guint8 *credits);

/* By how many standard errors one rule's balanced accuracy exceeds another's on the same rows, or
 * with NULL that of guessing. The rows of a unit count as one observation. Not for test files. */
double gr_exam_lead(const GrExam *exam, guint positive, const guint8 *credits, const guint8 *other);
