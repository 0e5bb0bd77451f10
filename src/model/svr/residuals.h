/* What the weighted kernels leave of a problem's targets, without the bias, as its weights change.
 * As in libsvm, kernels are rounded to floats. */
#pragma once

#include "model/svr/solve.h"

typedef struct GrResiduals GrResiduals;

/* For weights that are all 0. */
GrResiduals *gr_residuals_new(const GrSvrProblem *problem);
void gr_residuals_free(GrResiduals *residuals);

/* By row. */
const double *gr_residuals_values(const GrResiduals *residuals);

typedef struct {
    guint row;
    double fall;        /* of its weight */
    gboolean recurring; /* likely to change again, so that its kernels are worth keeping */
} GrWeightChange;

/* The rows are distinct. Once this is cancelled, the residuals can only be freed. */
gboolean gr_residuals_update(GrResiduals *residuals, const GrWeightChange *changes, gsize n,
                             const GrJob *job, GError **error);
