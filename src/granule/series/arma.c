#include "granule/series/arma.h"

#include <gsl/gsl_blas.h>
#include <gsl/gsl_multifit_nlinear.h>
#include <math.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(gsl_multifit_nlinear_workspace, gsl_multifit_nlinear_free)

#define SETTLED 1e-9
#define MOST_DOUBLINGS 40
#define MOST_GAP 200 /* by then the past is forgotten */
#define MOST_PARTIAL 0.9999
#define MOST_STEPS 100
#define LEAST_GAIN 1e-4 /* in log-likelihood */
#define LEAST_VARIANCE 1e-24

typedef double Square[GR_ARMA_MOST_STATES + 1][GR_ARMA_MOST_STATES + 1];

/* result = left · rightᵀ */
static void multiply(guint n, Square left, Square right, Square result)
{
    for (guint i = 0; i < n; i++) {
        for (guint j = 0; j < n; j++) {
            result[i][j] = 0;
            for (guint k = 0; k < n; k++)
                result[i][j] += left[i][k] * right[j][k];
        }
    }
}

/* Sums Tᵏ·noise·noiseᵀ·Tᵏᵀ over all k, doubling the number of terms each time. */
static void settle_covariance(GrArmaFilter *filter)
{
    const guint n = filter->n_states;
    Square power = {0};
    Square transposed;
    Square half;
    Square more;

    for (guint i = 0; i < n; i++) {
        power[i][0] = filter->arma->ar[i];
        power[i][i + 1] = 1;
        for (guint j = 0; j < n; j++)
            filter->covariance[i][j] = filter->noise[i] * filter->noise[j];
    }
    for (guint round = 0; round < MOST_DOUBLINGS; round++) {
        double size = 0;

        multiply(n, power, filter->covariance, half);
        multiply(n, half, power, more);
        for (guint i = 0; i < n; i++) {
            for (guint j = 0; j < n; j++) {
                filter->covariance[i][j] += more[i][j];
                transposed[j][i] = half[i][j] = power[i][j];
                size += fabs(power[i][j]);
            }
        }
        if (size < 1e-8)
            break;
        multiply(n, half, transposed, power);
    }
}

void gr_arma_filter_init(GrArmaFilter *filter, const GrArma *arma)
{
    *filter = (GrArmaFilter){arma, MAX(arma->p, arma->q + 1), .noise = {1}};
    memcpy(filter->noise + 1, arma->ma, arma->q * sizeof(double));
    settle_covariance(filter);
}

static inline void advance(const GrArma *arma, guint n, double *state)
{
    const double now = state[0];

    for (guint i = 0; i < n; i++)
        state[i] = arma->ar[i] * now + state[i + 1];
}

static void skip(GrArmaFilter *filter)
{
    const guint n = filter->n_states;
    double column[GR_ARMA_MOST_STATES + 1] = {0};

    advance(filter->arma, n, filter->state);
    for (guint i = 0; i < n; i++)
        advance(filter->arma, n, filter->covariance[i]);
    for (guint j = 0; j < n; j++) {
        for (guint i = 0; i < n; i++)
            column[i] = filter->covariance[i][j];
        advance(filter->arma, n, column);
        for (guint i = 0; i < n; i++)
            filter->covariance[i][j] = column[i] + filter->noise[i] * filter->noise[j];
    }
    filter->settled = FALSE;
}

/* Seeing a value leaves no doubt about the first state, so the covariance only shifts. */
static inline void observe(GrArmaFilter *filter, double value)
{
    const guint n = filter->n_states;
    const double seen = value - filter->arma->mean;
    const double miss = seen - filter->state[0];
    double first_row[GR_ARMA_MOST_STATES + 1];

    if (filter->settled) {
        for (guint i = 0; i < n; i++)
            filter->state[i] =
                filter->arma->ar[i] * seen + filter->state[i + 1] + filter->arma->ma[i] * miss;
        return;
    }

    memcpy(first_row, filter->covariance[0], sizeof first_row);
    const double precision = 1 / first_row[0];
    double doubt = 0;

    for (guint i = 0; i < n; i++) {
        const double gain = first_row[i + 1] * precision;

        filter->state[i] = filter->arma->ar[i] * seen + filter->state[i + 1] + gain * miss;
        doubt += filter->covariance[i + 1][i + 1] - gain * first_row[i + 1];
        for (guint j = 0; j < n; j++)
            filter->covariance[i][j] = filter->covariance[i + 1][j + 1] - gain * first_row[j + 1] +
                                       filter->noise[i] * filter->noise[j];
    }
    filter->settled = doubt < SETTLED;
}

void gr_arma_filter_take(GrArmaFilter *filter, double value)
{
    filter->gap = isnan(value) ? filter->gap + 1 : 0;
    if (filter->gap == 0)
        observe(filter, value);
    else if (filter->gap <= MOST_GAP)
        skip(filter);
}

void gr_arma_filter_forecast(const GrArmaFilter *filter, double *values, guint n)
{
    double state[GR_ARMA_MOST_STATES + 1];

    memcpy(state, filter->state, sizeof state);
    for (guint i = 0; i < n; i++) {
        values[i] = filter->arma->mean + state[0];
        advance(filter->arma, filter->n_states, state);
    }
}

/* Each stand-in is squeezed into a partial autocorrelation, and the Durbin–Levinson recursion turns
 * those into the coefficients of a stationary polynomial. */
static void constrain(const double *free, guint n, double sign, double *coefficients)
{
    double before[GR_ARMA_MOST_STATES];

    memset(coefficients, 0, sizeof before);
    for (guint k = 0; k < n; k++) {
        const double partial = MOST_PARTIAL * sin(free[k]);

        memcpy(before, coefficients, sizeof before);
        for (guint i = 0; i < k; i++)
            coefficients[i] -= sign * partial * before[k - 1 - i];
        coefficients[k] = partial;
    }
}

typedef struct {
    GrArma *arma;
    GrReals series;
    gsize n_known;
} Fitting;

/* The one-step misses, weighted so that the least sum of their squares is the greatest likelihood.
 * Sets the model's coefficients and scores on the way. */
static void find_misses(const Fitting *fitting, double *misses, gsize stride)
{
    GrArma *arma = fitting->arma;
    const double n = fitting->n_known;
    GrArmaFilter filter;
    double log_spreads = 0;
    double spreads = 1;
    double squares = 0;
    double *miss = misses;

    constrain(arma->free_ar, arma->p, 1, arma->ar);
    constrain(arma->free_ma, arma->q, -1, arma->ma);
    gr_arma_filter_init(&filter, arma);
    for (const double *value = fitting->series.at; miss < misses + fitting->n_known * stride;
         value++) {
        if (!isnan(*value)) {
            *miss = *value - arma->mean - filter.state[0];
            if (!filter.settled) {
                const double spread = sqrt(MAX(filter.covariance[0][0], 1));
                *miss /= spread;
                spreads *= spread;
            }
            if (spreads > 1e100) {
                log_spreads += log(spreads);
                spreads = 1;
            }
            squares += *miss * *miss;
            miss += stride;
        }
        gr_arma_filter_take(&filter, *value);
    }
    log_spreads += log(spreads);

    const double weight = exp(log_spreads / n);
    for (gsize i = 0; i < fitting->n_known; i++)
        misses[i * stride] *= weight;
    arma->variance = MAX(squares / n, LEAST_VARIANCE);
    arma->log_likelihood = -n / 2 * (log(2 * G_PI * arma->variance) + 1) - log_spreads;
    arma->aic = 2 * (arma->p + arma->q + arma->has_mean + 1 - arma->log_likelihood);
}

static double *unknown(GrArma *arma, gsize index)
{
    return index < arma->p             ? &arma->free_ar[index]
           : index < arma->p + arma->q ? &arma->free_ma[index - arma->p]
                                       : &arma->mean;
}

static int misses_at(const gsl_vector *point, void *work, gsl_vector *misses)
{
    const Fitting *fitting = work;

    for (gsize i = 0; i < point->size; i++)
        *unknown(fitting->arma, i) = gsl_vector_get(point, i);
    find_misses(fitting, misses->data, misses->stride);
    return GSL_SUCCESS;
}

/* Levenberg–Marquardt, a step at a time. */
static gboolean maximise(Fitting *fitting, gsize n_unknowns, const GrJob *job, GError **error)
{
    gsl_multifit_nlinear_parameters options = gsl_multifit_nlinear_default_parameters();
    gsl_multifit_nlinear_fdf problem = {
        .f = misses_at, .n = fitting->n_known, .p = n_unknowns, .params = fitting};
    double start[2 * GR_ARMA_MOST_ORDER + 1];
    const gsl_vector_view view = gsl_vector_view_array(start, n_unknowns);

    options.solver = gsl_multifit_nlinear_solver_mcholesky;
    options.scale = gsl_multifit_nlinear_scale_levenberg;
    /* GSL's step for a derivative is in proportion to the value, so none may be tiny. */
    options.h_df = 1e-6;
    for (gsize i = 0; i < n_unknowns; i++)
        start[i] = fabs(*unknown(fitting->arma, i)) < 1e-4 ? 0 : *unknown(fitting->arma, i);

    g_autoptr(gsl_multifit_nlinear_workspace) solver =
        gsl_multifit_nlinear_alloc(gsl_multifit_nlinear_trust, &options, problem.n, problem.p);
    gboolean gaining = gsl_multifit_nlinear_init(&view.vector, &problem, solver) == GSL_SUCCESS;

    for (guint step = 0; gaining && step < MOST_STEPS; step++) {
        const double before = gsl_blas_dnrm2(solver->f);

        if (!gr_job_check(job, error))
            return FALSE;
        gaining = before > 1e-10 && gsl_multifit_nlinear_iterate(solver) == GSL_SUCCESS &&
                  problem.n * log(before / gsl_blas_dnrm2(solver->f)) > LEAST_GAIN;
    }
    misses_at(solver->x, fitting, solver->f);
    return TRUE;
}

gboolean gr_arma_fit(GrArma *arma, GrReals series, const GrJob *job, GError **error)
{
    const gsize n_unknowns = arma->p + arma->q + arma->has_mean;
    Fitting fitting = {arma, series, 0};

    for (gsize i = 0; i < series.n; i++)
        fitting.n_known += !isnan(series.at[i]);
    if (!arma->has_mean)
        arma->mean = 0;

    arma->aic = INFINITY;
    if (fitting.n_known <= n_unknowns)
        return TRUE;
    if (n_unknowns > 0)
        return maximise(&fitting, n_unknowns, job, error);

    g_autofree double *misses = g_new(double, fitting.n_known);
    find_misses(&fitting, misses, 1);
    return TRUE;
}
