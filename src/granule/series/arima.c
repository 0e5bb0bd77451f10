#include "granule/series/arima.h"

#include "base/error.h"

#include <glib/gi18n.h>
#include <math.h>

#define MOST_CHOSEN_ORDER 2
#define VALUES_A_COEFFICIENT 8

gboolean gr_arima_order_parse(const char *text, GrArimaOrder *order, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(text, ",", -1);
    const guint most[] = {GR_ARMA_MOST_ORDER, GR_ARIMA_MOST_DIFFERENCES, GR_ARMA_MOST_ORDER};
    guint64 numbers[3] = {0};
    gboolean sound = g_strv_length(parts) == 3;

    for (guint i = 0; sound && i < 3; i++)
        sound = g_ascii_string_to_unsigned(g_strstrip(parts[i]), 10, 0, most[i], &numbers[i], NULL);
    *order = (GrArimaOrder){numbers[0], numbers[1], numbers[2]};
    return sound || gr_fail(error, GR_ERROR_SETTING,
                            _("The ARIMA order must be p,d,q such as 2,1,2, with p and q at most "
                              "%d and d at most %d, not “%s”."),
                            GR_ARMA_MOST_ORDER, GR_ARIMA_MOST_DIFFERENCES, text);
}

/* As long as the series, with NAN where a difference is not known. */
static double *differenced(GrReals series, guint d)
{
    double *values = g_memdup2(series.at, series.n * sizeof(double));

    for (; d > 0; d--)
        for (gsize t = series.n; t-- > 0;)
            values[t] = t > 0 ? values[t] - values[t - 1] : NAN;
    return values;
}

static GrMoments known_moments(GrReals series, gsize *n_known)
{
    g_autofree guint *rows = g_new(guint, series.n);

    *n_known = 0;
    for (gsize t = 0; t < series.n; t++)
        if (!isnan(series.at[t]))
            rows[(*n_known)++] = t;
    if (*n_known == 0)
        return (GrMoments){0};

    g_autofree GrMoments *moments =
        gr_moments_new((GrPoints){series.at, series.n, 1}, (GrIndices){rows, *n_known});
    return *moments;
}

static double *scaled_differences(const GrArima *arima, GrReals series)
{
    double *values = differenced(series, arima->d);

    for (gsize t = 0; t < series.n; t++)
        values[t] = (values[t] - arima->scale.centre) / arima->scale.spread;
    return values;
}

/* Sets d and the scale that goes with it, and gives the number of known differences. */
static gsize set_differences(GrArima *arima, GrReals series, guint d)
{
    g_autofree double *values = differenced(series, d);
    gsize n_known;
    const GrMoments moments = known_moments((GrReals){values, series.n}, &n_known);
    const double spread = d == 0 ? moments.deviation : hypot(moments.deviation, moments.mean);

    arima->d = d;
    arima->scale = (GrScale){d == 0 ? moments.mean : 0, spread > 0 ? spread : 1};
    return n_known;
}

static GrUnitRoot test_differences(const GrArima *arima, GrReals series)
{
    g_autofree double *values = scaled_differences(arima, series);
    return gr_unit_root_test((GrReals){values, series.n});
}

/* A short series fails the test whatever it is, so a second difference must also calm it. */
static guint choose_differences(GrArima *arima, GrReals series)
{
    if (arima->test.statistic < arima->test.critical)
        return 0;

    set_differences(arima, series, 1);
    const GrUnitRoot again = test_differences(arima, series);
    const double spread = arima->scale.spread;

    set_differences(arima, series, 2);
    return again.statistic >= again.critical && arima->scale.spread < spread / 2 ? 2 : 1;
}

/* Fits every order up to the given one, each from the likelier of the two just below it: so no
 * model is less likely than one that it contains. Gives the highest, or that of least AIC. */
static gboolean climb(GrArima *arima, GrReals values, GrArimaOrder most, guint most_coefficients,
                      gboolean choose, const GrJob *job, GError **error)
{
    GrArma fits[GR_ARMA_MOST_ORDER + 1] = {arima->arma};

    for (guint p = 0; p <= most.p; p++) {
        for (guint q = 0; q <= most.q && p + q <= most_coefficients; q++) {
            if (q > 0 && (p == 0 || fits[q - 1].log_likelihood > fits[q].log_likelihood))
                fits[q] = fits[q - 1];
            fits[q].p = p;
            fits[q].q = q;
            if (!gr_arma_fit(&fits[q], values, job, error))
                return FALSE;
            if (p + q == 0 || fits[q].aic < (choose ? arima->arma.aic : INFINITY))
                arima->arma = fits[q];
        }
    }
    return TRUE;
}

static gboolean drop_idle_drift(GrArima *arima, GrReals values, const GrJob *job, GError **error)
{
    GrArma without = arima->arma;

    without.has_mean = FALSE;
    if (!gr_arma_fit(&without, values, job, error))
        return FALSE;
    if (without.aic <= arima->arma.aic)
        arima->arma = without;
    return TRUE;
}

gboolean gr_arima_fit(GrArima *arima, GrReals series, const GrArimaOrder *order, const GrJob *job,
                      GError **error)
{
    *arima = (GrArima){0};
    set_differences(arima, series, 0);
    arima->test = test_differences(arima, series);

    const guint d = order ? order->d : choose_differences(arima, series);
    const gsize n_known = set_differences(arima, series, d);
    g_autofree double *scaled = scaled_differences(arima, series);
    const GrReals values = {scaled, series.n};

    arima->arma.has_mean = d == 0 || (d == 1 && !order);
    if (order)
        return climb(arima, values, *order, G_MAXUINT, FALSE, job, error);
    return climb(arima, values, (GrArimaOrder){MOST_CHOSEN_ORDER, d, MOST_CHOSEN_ORDER},
                 n_known / VALUES_A_COEFFICIENT, TRUE, job, error) &&
           (d != 1 || drop_idle_drift(arima, values, job, error));
}

gboolean gr_arima_refit(GrArima *arima, GrReals series, const GrJob *job, GError **error)
{
    g_autofree double *scaled = scaled_differences(arima, series);
    return gr_arma_fit(&arima->arma, (GrReals){scaled, series.n}, job, error);
}

void gr_arima_forecast(const GrArima *arima, GrReals series, GrIndices origins, guint n_steps,
                       double *paths)
{
    g_autofree double *scaled = scaled_differences(arima, series);
    double newest[GR_ARIMA_MOST_DIFFERENCES] = {0}; /* the last known value and difference */
    GrArmaFilter filter;

    gr_arma_filter_init(&filter, &arima->arma);
    for (gsize i = 0, t = 0; i < origins.n; i++) {
        double *path = paths + i * n_steps;

        for (; t < origins.at[i]; t++) {
            gr_arma_filter_take(&filter, scaled[t]);
            if (t > 0 && !isnan(series.at[t] - series.at[t - 1]))
                newest[1] = series.at[t] - series.at[t - 1];
            if (!isnan(series.at[t]))
                newest[0] = series.at[t];
        }
        gr_arma_filter_forecast(&filter, path, n_steps);
        for (guint step = 0; step < n_steps; step++)
            path[step] = gr_scale_undo(arima->scale, path[step]);
        for (guint level = arima->d; level-- > 0;)
            for (guint step = 0; step < n_steps; step++)
                path[step] += step > 0 ? path[step - 1] : newest[level];
    }
}

double gr_arima_mean(const GrArima *arima)
{
    return gr_scale_undo(arima->scale, arima->arma.mean);
}
