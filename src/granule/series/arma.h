/* ARMA models: y − mean = Σ ar·(earlier y − mean) + noise + Σ ma·(earlier noise). The Kalman filter
 * gives their exact likelihood and their forecasts, through gaps too. */
#pragma once

#include "base/job.h"

#define GR_ARMA_MOST_ORDER 12
#define GR_ARMA_MOST_STATES (GR_ARMA_MOST_ORDER + 1)

typedef struct {
    guint p, q;
    gboolean has_mean;

    /* Unconstrained stand-ins for the coefficients, which keep the model stationary and invertible.
     * A 0 adds nothing, so a lower order's are a start for a higher one. */
    double free_ar[GR_ARMA_MOST_ORDER], free_ma[GR_ARMA_MOST_ORDER];

    double mean;
    double ar[GR_ARMA_MOST_STATES], ma[GR_ARMA_MOST_STATES]; /* 0 beyond the orders */
    double variance, log_likelihood, aic;
} GrArma;

/* Maximises the likelihood, starting from the orders, mean and stand-ins given. The series is of
 * about unit size, with NAN for gaps. With too few values for the orders, the AIC is infinite. */
gboolean gr_arma_fit(GrArma *arma, GrReals series, const GrJob *job, GError **error);

typedef struct {
    const GrArma *arma;
    guint n_states;
    double state[GR_ARMA_MOST_STATES + 1];
    double covariance[GR_ARMA_MOST_STATES + 1][GR_ARMA_MOST_STATES + 1];
    double noise[GR_ARMA_MOST_STATES]; /* how a unit of noise enters each state */
    gboolean settled;                  /* the covariance has stopped changing */
    guint gap;                         /* values missed in a row */
} GrArmaFilter;

void gr_arma_filter_init(GrArmaFilter *filter, const GrArma *arma);

/* Takes the next value, or NAN. */
void gr_arma_filter_take(GrArmaFilter *filter, double value);

/* The next n values to expect. */
void gr_arma_filter_forecast(const GrArmaFilter *filter, double *values, guint n);
