/* Cross-validation of the whole procedure. Each fold ranks the features, searches for pairs and
 * builds the estimate from its training rows alone, so no winner is flattered by having won. */
#pragma once

#include "base/job.h"
#include "granule/classes/exam.h"

/* Balanced accuracies on held-out rows. */
typedef struct {
    double estimate;                  /* over all classes, or one and the rest */
    double best_feature[GR_NO_CLASS]; /* by contrast: the rule of the most stable feature */
    double best_pair[GR_NO_CLASS];    /* that of the first pair found, or else that feature's */
} GrValidation;

/* Advances the job by an effort of one for each fold that searches for pairs. */
gboolean gr_validate(const GrExam *exam, guint most_parents, GrSeed seed, GrValidation *validation,
                     GrJob *job, GError **error);
