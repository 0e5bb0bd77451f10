#include "granule/series/unit-root.h"

#include <gsl/gsl_blas.h>
#include <gsl/gsl_linalg.h>
#include <math.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(gsl_matrix, gsl_matrix_free)

/* Rows to spare beyond the coefficients. */
#define LEAST_FREEDOM 3

/* How many rows have so many lagged differences without a gap. Fills them in if given a matrix:
 * 1, the level, the lagged differences and last the difference to explain. */
static gsize collect_rows(GrReals series, guint lags, gboolean level_last, gsl_matrix *rows)
{
    gsize n = 0;

    for (gsize t = 0, unbroken = 0; t < series.n; t++) {
        unbroken = isnan(series.at[t]) ? 0 : unbroken + 1;
        if (unbroken < lags + 2)
            continue;
        if (rows) {
            double *row = gsl_matrix_ptr(rows, n, 0);

            row[0] = 1;
            row[level_last ? lags + 1 : 1] = series.at[t - 1];
            for (guint lag = 1; lag <= lags; lag++)
                row[lag + !level_last] = series.at[t - lag] - series.at[t - lag - 1];
            row[lags + 2] = series.at[t] - series.at[t - 1];
        }
        n++;
    }
    return n;
}

/* R of the rows' QR. Its last column holds what each regressor explains beyond those before it, and
 * finally the norm of the residuals: so one factorisation fits every number of lags. */
static gsl_matrix *factorise(GrReals series, guint lags, gboolean level_last)
{
    gsl_matrix *rows = gsl_matrix_alloc(collect_rows(series, lags, level_last, NULL), lags + 3);
    g_autoptr(gsl_matrix) reflectors = gsl_matrix_alloc(lags + 3, lags + 3);

    collect_rows(series, lags, level_last, rows);
    gsl_linalg_QR_decomp_r(rows, reflectors);
    return rows;
}

static guint choose_lags(GrReals series, guint most)
{
    g_autoptr(gsl_matrix) r = factorise(series, most, FALSE);
    double unexplained = 0;
    double least_aic = INFINITY;
    guint best = 0;

    for (guint lags = most + 1; lags-- > 0;) {
        unexplained += pow(gsl_matrix_get(r, lags + 2, most + 2), 2);

        const double aic = r->size1 * log(unexplained) + 2 * lags;
        if (aic <= least_aic) {
            least_aic = aic;
            best = lags;
        }
    }
    return best;
}

/* MacKinnon's response surface for one series with a constant. */
static double critical_value(double n)
{
    return -2.86154 - 2.8903 / n - 4.234 / (n * n) - 40.040 / (n * n * n);
}

GrUnitRoot gr_unit_root_test(GrReals series)
{
    const gsize n = collect_rows(series, 0, FALSE, NULL) + 1;
    if (n < 3 + LEAST_FREEDOM)
        return (GrUnitRoot){NAN, NAN, 0};

    /* Schwert's rule, and fewer where the series is short or full of gaps. */
    guint most = ceil(12 * pow(n / 100.0, 0.25));
    while (most > 0 &&
           collect_rows(series, most, FALSE, NULL) < MAX(2 * (most + 2) + LEAST_FREEDOM, n / 2))
        most--;

    const guint lags = choose_lags(series, most);
    g_autoptr(gsl_matrix) r = factorise(series, lags, TRUE);
    const double level = gsl_matrix_get(r, lags + 1, lags + 1);
    const double explained = gsl_matrix_get(r, lags + 1, lags + 2);
    const double noise = fabs(gsl_matrix_get(r, lags + 2, lags + 2));
    const gboolean exact = noise <= 1e-10 * fabs(level) || level == 0;

    return (GrUnitRoot){
        exact ? NAN : copysign(1, level) * explained / noise * sqrt(r->size1 - lags - 2.0),
        critical_value(r->size1), lags};
}
