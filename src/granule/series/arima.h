/* ARIMA: an ARMA model of a series that was differenced until it is stationary. */
#pragma once

#include "granule/series/arma.h"
#include "granule/series/unit-root.h"
#include "numeric/scale.h"

#define GR_ARIMA_MOST_DIFFERENCES 2

typedef struct {
    guint p, d, q;
} GrArimaOrder;

typedef struct {
    guint d;
    GrScale scale;   /* of the differenced series, as `arma` sees it */
    GrArma arma;     /* its mean is a drift after one difference */
    GrUnitRoot test; /* of the series before any difference */
} GrArima;

/* From "p,d,q". */
gboolean gr_arima_order_parse(const char *text, GrArimaOrder *order, GError **error);

/* NAN is a gap, and at least one value is known. Without an order, the unit-root test chooses d and
 * the AIC chooses the rest; with one, there is a mean only if d is 0. */
gboolean gr_arima_fit(GrArima *arima, GrReals series, const GrArimaOrder *order, const GrJob *job,
                      GError **error);

/* Estimates the coefficients again, for the same orders. */
gboolean gr_arima_refit(GrArima *arima, GrReals series, const GrJob *job, GError **error);

/* For each of the rising origins, the values from there on as forecast from those before it. */
void gr_arima_forecast(const GrArima *arima, GrReals series, GrIndices origins, guint n_steps,
                       double *paths);

/* In the series' own units. */
double gr_arima_mean(const GrArima *arima);
