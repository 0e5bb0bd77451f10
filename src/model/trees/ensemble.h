/* What all three ensembles share: the rows as trees see them, and a trained model, which is a
 * weighted sum of trees. */
#pragma once

#include "model/trees/nodes.h"
#include "numeric/scale.h"

/* Which views of the attributes the trees may split on. */
typedef struct {
    gboolean signed_cardinals; /* alone, these make plain trees */
    gboolean cardinals;
    guint n_centres;    /* 0 lets the data decide */
    guint n_shifts;     /* see gr_binning_learn; 0 is as 1 */
    GrIndices excluded; /* attributes */
    guint most_bins;    /* 0 is GR_BINS */
} GrViews;

/* The training rows in their given order, and the trees grown on them so far. */
typedef struct {
    GrRecord *granules; /* NULL for plain trees */
    GrRecord *binning;
    guint n_attributes;
    GrIndices features; /* by column */
    GrBinned binned;
    float *targets; /* scaled, with their median at 0 */
    GrScale scale;
    GrRange range; /* of the targets, in their own units */

    GArray *nodes;   /* of GrNode, tree after tree */
    GArray *sizes;   /* of guint, by tree */
    GArray *weights; /* of double, by tree */
} GrEnsemble;

/* NULL when cancelled. */
GrEnsemble *gr_ensemble_new(const GrTraining *training, GrViews views, GError **error);
void gr_ensemble_free(GrEnsemble *ensemble);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GrEnsemble, gr_ensemble_free)

/* Puts the columns for one tree into `columns`, and counts them. Each feature that is not constant
 * takes part with the chance that its view has, and by one of its columns. */
guint gr_ensemble_draw_columns(const GrEnsemble *ensemble, const double chances[GR_N_VIEWS],
                               gsl_rng *random, guint *columns);

void gr_ensemble_add(GrEnsemble *ensemble, GrNodes tree, double weight);

/* A scaled prediction in the target's units. None leaves the range of the training targets. */
double gr_ensemble_unscale(const GrEnsemble *ensemble, double scaled);

/* The trees move into the record. */
GrRecord *gr_ensemble_pack(GrEnsemble *ensemble);

/* The `predict` of a GrModel. */
gboolean gr_ensemble_predict(const GrRecord *record, const GrDataset *data, GrIndices rows,
                             double *predictions, const GrJob *job, GError **error);
