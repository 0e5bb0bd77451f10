/* SVR as one or more cells, each with its own support vectors. A row is predicted by the cell with
 * the nearest centre. One cell is plain SVR; many make a large table quick to fit. */
#pragma once

#include "base/random.h"
#include "model/svr/solve.h"

#define GR_SVR_CELL_ROWS 2000

/* With `local`, a cell for about every GR_SVR_CELL_ROWS rows, placed by k-means. */
GrRecord *gr_svr_cells_fit(const GrSvrProblem *problem, gboolean local, GrSeed seed,
                           const GrJob *job, GError **error);

gboolean gr_svr_cells_predict(const GrRecord *record, GrPoints queries, double *predictions,
                              const GrJob *job, GError **error);
