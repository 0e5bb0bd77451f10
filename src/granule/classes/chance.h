/* How stable features are by chance: the classes are shuffled and the intervals found anew. */
#pragma once

#include "base/job.h"
#include "granule/classes/cases.h"

/* A corrected p-value below this beats chance. */
#define GR_CHANCE_LEVEL 0.05

typedef struct {
    double mean; /* the stability of shuffled classes */
    double p_value;
} GrChance;

/* By formula and then contrast, for a sample. Each stability is standardised by its own shuffles,
 * and compared with the greatest that any formula and contrast reaches in each shuffle: the
 * p-values are thus corrected for all of them. Advances the job by an effort of one in all. */
GrChance *gr_chance_test(const GrCases *sample, const GrFormula *formulas, guint n_formulas,
                         guint n_shuffles, GrSeed seed, GrJob *job, GError **error);
