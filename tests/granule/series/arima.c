#include "granule/series/arima.h"
#include "base/random.h"
#include "support/support.h"

#include <math.h>

typedef struct {
    guint seed, n;
    GrArimaOrder order;
    double ar[2], ma[2];
    guint gaps;
} Process;

/* Printed by reference.py, with statsmodels 0.13.5. */
static const struct {
    Process process;
    double ar[2], ma[2], mean, log_likelihood, ahead[3];
    GrUnitRoot test;
} cases[] = {
    {{1, 300, {1, 0, 0}, {0.7}, {0}, 0},
     {0.6804878},
     {0},
     9.876335,
     -419.6412,
     {9.970426, 9.940363, 9.919905},
     {-7.49169484694, -2.87125541273, 0}},
    {{2, 300, {0, 0, 2}, {0}, {0.6, 0.3}, 0},
     {0},
     {0.6314277, 0.3104982},
     9.94938,
     -424.957,
     {9.980173, 9.903265, 9.94938},
     {-5.20454750689, -2.87145541608, 6}},
    {{3, 500, {2, 0, 2}, {0.6, -0.5}, {0.3, -0.4}, 0},
     {0.5043344, -0.5130051},
     {0.4512562, -0.3759931},
     9.995289,
     -683.3461,
     {9.231298, 9.438035, 10.10618},
     {-5.01136402945, -2.86754256248, 16}},
    {{4, 400, {1, 1, 1}, {0.5}, {0.4}, 0},
     {0.506453},
     {0.3803929},
     0,
     -541.7916,
     {3.429968, 3.154229, 3.01458},
     {-1.37522354809, -2.86884785651, 2}},
    {{5, 60, {1, 0, 1}, {0.8}, {-0.3}, 0},
     {0.6632849},
     {-0.2141819},
     9.519293,
     -81.4629,
     {10.06797, 9.883224, 9.760683},
     {-3.16608589842, -2.91677034344, 5}},
    {{6, 400, {2, 0, 1}, {0.5, 0.2}, {0.5}, 7},
     {0.3638565, 0.3070161},
     {0.7847539},
     10.10831,
     -506.743,
     {10.8905, 10.6086, 10.53049},
     {0, 0, 0}},
    {{7, 300, {1, 2, 0}, {-0.4}, {0}, 0},
     {-0.3962181},
     {0},
     0,
     -437.3168,
     {2693.686, 2705.042, 2716.442},
     {0.714096299767, -2.87132117783, 2}},
};

static double *simulate(const Process *process)
{
    g_autoptr(gsl_rng) random = gsl_rng_alloc(gsl_rng_minstd);
    g_autofree double *noise = g_new0(double, process->n);
    double *series = g_new0(double, process->n);

    gsl_rng_set(random, process->seed);
    for (guint t = 0; t < process->n; t++) {
        for (guint draw = 0; draw < 12; draw++)
            noise[t] += gsl_rng_uniform(random) - 0.5;
        series[t] = noise[t];
        for (guint lag = 1; lag <= MIN(t, 2); lag++)
            series[t] +=
                process->ar[lag - 1] * series[t - lag] + process->ma[lag - 1] * noise[t - lag];
    }
    for (guint d = 0; d < process->order.d; d++)
        for (guint t = 1; t < process->n; t++)
            series[t] += series[t - 1];
    for (guint t = 0; t < process->n; t++)
        series[t] = process->gaps && t % process->gaps == 3 ? NAN : series[t] + 10;
    return series;
}

static void test_estimates_agree_with_statsmodels(void)
{
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        const Process *process = &cases[i].process;
        g_autofree double *values = simulate(process);
        const GrReals series = {values, process->n};
        guint n_known = 0;
        double ahead[3];
        GrArima arima;

        g_assert_true(gr_arima_fit(&arima, series, &process->order, NULL, NULL));
        for (guint lag = 0; lag < 2; lag++) {
            g_assert_cmpfloat_with_epsilon(arima.arma.ar[lag], cases[i].ar[lag], 2e-3);
            g_assert_cmpfloat_with_epsilon(arima.arma.ma[lag], cases[i].ma[lag], 2e-3);
        }
        g_assert_cmpfloat_with_epsilon(gr_arima_mean(&arima), cases[i].mean, 2e-3);

        for (guint t = process->order.d; t < series.n; t++)
            n_known += !isnan(values[t]);
        g_assert_cmpfloat_with_epsilon(arima.arma.log_likelihood -
                                           n_known * log(arima.scale.spread),
                                       cases[i].log_likelihood, 1e-3);

        gr_arima_forecast(&arima, series, (GrIndices){&process->n, 1}, 3, ahead);
        for (guint step = 0; step < 3; step++)
            g_assert_cmpfloat_with_epsilon(ahead[step], cases[i].ahead[step], 5e-3);
    }
}

static void test_unit_root_agrees_with_statsmodels(void)
{
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        if (cases[i].process.gaps)
            continue;

        g_autofree double *values = simulate(&cases[i].process);
        const GrUnitRoot test = gr_unit_root_test((GrReals){values, cases[i].process.n});
        g_assert_cmpuint(test.lags, ==, cases[i].test.lags);
        g_assert_cmpfloat_with_epsilon(test.statistic, cases[i].test.statistic, 1e-8);
        g_assert_cmpfloat_with_epsilon(test.critical, cases[i].test.critical, 1e-8);
    }
}

static void test_chosen_order(void)
{
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        const Process *process = &cases[i].process;
        g_autofree double *values = simulate(process);
        GrArima chosen;
        GrArima given;

        if (process->n < 100)
            continue;
        g_assert_true(gr_arima_fit(&chosen, (GrReals){values, process->n}, NULL, NULL, NULL));
        g_assert_true(
            gr_arima_fit(&given, (GrReals){values, process->n}, &process->order, NULL, NULL));
        g_assert_cmpuint(chosen.d, ==, process->order.d);
        g_assert_cmpfloat(chosen.arma.aic, <=, given.arma.aic + 0.01);
    }
}

static void test_series_without_noise(void)
{
    for (guint slope = 0; slope <= 2; slope += 2) {
        double values[40];
        double ahead[2];
        GrArima arima;

        for (guint t = 0; t < G_N_ELEMENTS(values); t++)
            values[t] = 5 + slope * t;
        g_assert_true(gr_arima_fit(&arima, (GrReals){values, 40}, NULL, NULL, NULL));
        gr_arima_forecast(&arima, (GrReals){values, 40}, (GrIndices){(guint[]){40}, 1}, 2, ahead);
        g_assert_cmpfloat_with_epsilon(ahead[1], 5 + slope * 41, 1e-6);
    }
}

static void test_order_as_text(void)
{
    GrArimaOrder order;

    g_assert_true(gr_arima_order_parse("2, 1,3", &order, NULL));
    g_assert_true(order.p == 2 && order.d == 1 && order.q == 3);
    for (const char *const *text = (const char *[]){"", "1,1", "1,3,1", "13,0,0", "a,b,c", NULL};
         *text; text++)
        g_assert_false(gr_arima_order_parse(*text, &order, NULL));
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/arima/estimates", test_estimates_agree_with_statsmodels);
    g_test_add_func("/arima/unit-root", test_unit_root_agrees_with_statsmodels);
    g_test_add_func("/arima/chosen-order", test_chosen_order);
    g_test_add_func("/arima/without-noise", test_series_without_noise);
    g_test_add_func("/arima/order-as-text", test_order_as_text);
    return g_test_run();
}
