/* How a model scales inputs and target. It is learnt from the training rows alone, and kept in the
 * trained model. */
#pragma once

#include "model/model.h"
#include "numeric/scale.h"

/* Standardising leaves indicators as they are, and ignores inputs that are constant on the training
 * rows. */
typedef enum {
    GR_INPUTS_UNSCALED,
    GR_INPUTS_STANDARD,      /* and a trend is held within the times that training saw */
    GR_INPUTS_EXTRAPOLATING, /* standardised, and a trend goes on */
} GrInputScaling;

typedef enum {
    GR_TARGET_UNSCALED,
    GR_TARGET_STANDARD,
    GR_TARGET_MIN_MAX,
} GrTargetScaling;

typedef struct {
    GrReals centres, spreads; /* by feature */
    GrReals least, most;      /* a value outside these is taken as the nearer of them */
    double target_centre, target_spread;
} GrScaling;

/* A record to keep, from which `scaling` borrows. */
GrRecord *gr_scaling_learn(const GrTraining *training, GrInputScaling inputs,
                           GrTargetScaling target, GrScaling *scaling);

/* Fails when the record is damaged, or is for another number of features. */
gboolean gr_scaling_unpack(const GrRecord *record, const GrDataset *data, GrScaling *scaling,
                           GError **error);

/* The scaled inputs of one row; of many, row by row (NULL when cancelled); and their targets. */
void gr_scaling_row(const GrScaling *scaling, const GrDataset *data, guint row, double *scaled);
double *gr_scaling_inputs(const GrScaling *scaling, const GrDataset *data, GrIndices rows,
                          const GrJob *job, GError **error);
double *gr_scaling_targets(const GrScaling *scaling, const GrDataset *data, GrIndices rows);

/* Puts scaled predictions back into the target's units. */
void gr_scaling_undo(const GrScaling *scaling, double *predictions, gsize n);

/* For checking a trained record: no value is NaN, or beyond ±limit. */
gboolean gr_reals_within(GrReals values, double limit);
