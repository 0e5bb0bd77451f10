/* Gradient boosting by least squares: each tree is fitted to what those before it have left. */
#pragma once

#include "model/trees/ensemble.h"
#include "model/trees/grower.h"

typedef struct {
    GrTreeShape shape;
    double row_share;           /* that each tree sees */
    double chances[GR_N_VIEWS]; /* that a tree may use a feature */
} GrBoosting;

typedef struct GrBooster GrBooster;

/* Starts from the mean of the ensemble's first n_fitted ≥ 1 rows. The rest are held out. */
GrBooster *gr_booster_new(const GrEnsemble *ensemble, gsize n_fitted, const GrBoosting *boosting,
                          GrSeed seed, const GrJob *job);
void gr_booster_free(GrBooster *booster);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GrBooster, gr_booster_free)

/* Adds up to `most` trees, and keeps as many, though at least `least`, as predict the held-out rows
 * best. Some must be held out. */
gboolean gr_booster_grow_while_better(GrBooster *booster, guint least, guint most, GError **error);

/* Adds trees that see every row, the held-out ones too. */
gboolean gr_booster_grow_on_all(GrBooster *booster, guint n_trees, GError **error);

guint gr_booster_count_trees(const GrBooster *booster);

/* By row: its scaled target less its prediction. */
const float *gr_booster_residuals(const GrBooster *booster);

void gr_booster_add_to(const GrBooster *booster, GrEnsemble *ensemble, double weight);

/* Rough seconds for one tree on one core. */
double gr_boosting_effort(const GrBoosting *boosting, gsize n_rows, guint n_attributes,
                          guint n_bins);
