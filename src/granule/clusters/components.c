#include "granule/clusters/components.h"

#include <gsl/gsl_cblas.h>
#include <math.h>

#define MOST_STEPS 300
#define SETTLED 1e-12 /* 1 − the cosine between one step's direction and the next */

double gr_project(const double *point, const double *direction, guint dimensions)
{
    return cblas_ddot(dimensions, point, 1, direction, 1);
}

/* Makes the direction square to `taken`, if given, and of length 1. Gives its length before, or 0
 * with a direction of zeros if it was no longer than `least`. */
static double normalise(double *direction, const double *taken, guint n, double least)
{
    if (taken)
        cblas_daxpy(n, -cblas_ddot(n, direction, 1, taken, 1), taken, 1, direction, 1);

    const double length = cblas_dnrm2(n, direction, 1);
    cblas_dscal(n, length > least ? 1 / length : 0, direction, 1);
    return length > least ? length : 0;
}

static gboolean find_component(GrPoints rows, const double *taken, double *direction, double *share,
                               const GrJob *job, GError **error)
{
    const guint n = rows.dimensions;
    const double total = cblas_ddot(rows.n * n, rows.at, 1, rows.at, 1);
    g_autofree double *next = g_new0(double, n);
    g_autofree double *coordinates = g_new0(double, rows.n);
    double cosine = 0;

    /* Any start will do that no pattern of columns is square to. */
    for (guint axis = 0; axis < n; axis++)
        direction[axis] = sin((taken ? 2 : 1) * (axis + 1.0));
    *share = 1;
    for (guint step = 0; step<MOST_STEPS && * share> 0 && 1 - cosine > SETTLED; step++) {
        if (!gr_job_check(job, error))
            return FALSE;
        cblas_dgemv(CblasRowMajor, CblasNoTrans, rows.n, n, 1, rows.at, n, direction, 1, 0,
                    coordinates, 1);
        cblas_dgemv(CblasRowMajor, CblasTrans, rows.n, n, 1, rows.at, n, coordinates, 1, 0, next,
                    1);
        const double length = normalise(next, taken, n, 1e-12 * total);
        *share = length > 0 ? length / total : 0;
        cosine = step > 0 ? cblas_ddot(n, next, 1, direction, 1) : 0;
        cblas_dcopy(n, next, 1, direction, 1);
    }
    if (direction[cblas_idamax(n, direction, 1)] < 0)
        cblas_dscal(n, -1, direction, 1);
    return TRUE;
}

double *gr_principal_components(GrPoints rows, double shares[2], const GrJob *job, GError **error)
{
    g_autofree double *directions = g_new0(double, 2 * (gsize)rows.dimensions);

    if (!find_component(rows, NULL, directions, &shares[0], job, error) ||
        !find_component(rows, directions, directions + rows.dimensions, &shares[1], job, error))
        return NULL;
    return g_steal_pointer(&directions);
}
