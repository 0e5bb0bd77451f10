/* The search for latent features: products, ratios and differences that tell the classes apart
 * better than either of their parents. */
#pragma once

#include "base/job.h"
#include "granule/classes/cases.h"

typedef struct {
    GrFormula formula;
    guint index; /* among the formulas that were tried */
    guint contrast;
    double merit;                     /* its stability, a little less for an awkward formula */
    double accuracy, parent_accuracy; /* cross-validated; the latter of the better parent */
    double p_value;                   /* of its lead over both, uncorrected */
} GrFeaturePair;

typedef struct {
    GArray *tried; /* of GrFormula */
    GArray *found; /* of GrFeaturePair, best first, with one formula for any two parents */
} GrPairs;

/* Searches some rows of a sample, pairing at most so many features: the most stable. A pair is
 * found when it leads both parents and guessing in cross-validation, at a false discovery rate of
 * 5% over all that were tried. Advances the job by an effort of one in all. */
GrPairs *gr_pairs_search(const GrCases *sample, GrIndices rows, guint most_parents, GrSeed seed,
                         GrJob *job, GError **error);
void gr_pairs_free(GrPairs *pairs);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GrPairs, gr_pairs_free)
