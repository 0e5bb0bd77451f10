#include "granule/justifiable.h"
#include "base/random.h"
#include "numeric/sort.h"
#include "support/support.h"

#include <gsl/gsl_randist.h>
#include <math.h>

static GrInterval interval_of(GrReals sorted, GrCentre centre, double alpha)
{
    g_autoptr(GrRecord) record = gr_granule_fit(sorted, centre);
    GrGranule granule;

    g_assert_true(gr_granule_unpack(record, &granule, NULL));
    return gr_granule_interval(&granule, alpha);
}

static void test_worked_values(void)
{
    const GrReals z = {(const double[]){1, 4, 5, 6, 7, 8, 9, 10, 12, 13, 16, 29}, 12};
    const struct {
        double alpha;
        GrCentre centre;
        double lower, upper, coverage, specificity;
    } cases[] = {
        {0, GR_CENTRE_MEAN, 1, 29, 1, 0},
        {0.5, GR_CENTRE_MEAN, 4, 16, 10. / 12, 16. / 28},
        {2, GR_CENTRE_MEAN, 6, 13, 7. / 12, 21. / 28},
        {5, GR_CENTRE_MEAN, 9, 13, 4. / 12, 24. / 28},
        {2, GR_CENTRE_MEDIAN, 5, 13, 8. / 12, 20. / 28},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        const GrInterval interval = interval_of(z, cases[i].centre, cases[i].alpha);
        g_assert_cmpfloat(interval.lower, ==, cases[i].lower);
        g_assert_cmpfloat(interval.upper, ==, cases[i].upper);
        g_assert_cmpfloat_with_epsilon(gr_interval_coverage(interval, z), cases[i].coverage, 1e-12);
        g_assert_cmpfloat_with_epsilon(gr_interval_specificity(interval, 1, 29),
                                       cases[i].specificity, 1e-12);
    }
}

/* V by its definition, for a bound on the side of `extreme`. */
static double v_at(GrReals values, double centre, double extreme, double bound, double alpha)
{
    double count = 0;

    for (gsize i = 0; i < values.n; i++)
        count += values.at[i] >= fmin(centre, bound) && values.at[i] <= fmax(centre, bound);
    return count * (extreme == centre ? 1 : exp(-alpha * (bound - centre) / (extreme - centre)));
}

static void test_agrees_with_brute_force(void)
{
    for (GrSeed seed = 0; seed < 400; seed++) {
        g_autoptr(gsl_rng) random = gr_random_new(seed);
        double values[80];
        double others[30];
        const GrReals sorted = {values, 1 + seed % 80};
        const double alpha = 12 * pow(gsl_rng_uniform(random), 2);
        GrGranule granule;
        double coverage = 0;

        for (gsize i = 0; i < sorted.n; i++)
            values[i] = seed % 3 ? gsl_ran_lognormal(random, 0, 1) : gsl_ran_poisson(random, 4);
        for (gsize i = 0; i < 30; i++)
            others[i] = gsl_ran_poisson(random, 2);
        gr_sort(values, sorted.n);
        gr_sort(others, 30);

        g_autoptr(GrRecord) record =
            gr_granule_fit(sorted, seed % 2 ? GR_CENTRE_MEAN : GR_CENTRE_MEDIAN);
        g_assert_true(gr_granule_unpack(record, &granule, NULL));
        const GrInterval interval = gr_granule_interval(&granule, alpha);

        for (gsize i = 0; i < sorted.n; i++) {
            const gboolean above = values[i] >= granule.centre;
            const double extreme = values[above ? sorted.n - 1 : 0];
            g_assert_cmpfloat(v_at(sorted, granule.centre, extreme, values[i], alpha), <=,
                              v_at(sorted, granule.centre, extreme,
                                   above ? interval.upper : interval.lower, alpha) +
                                  1e-12);
        }

        g_autoptr(GrRecord) tally = gr_granule_tally(record, (GrReals){others, 30});
        double inside = 0;
        for (gsize i = 0; i < 30; i++)
            inside += others[i] >= interval.lower && others[i] <= interval.upper;
        g_assert_true(gr_tally_coverage(tally, interval, &coverage, NULL));
        g_assert_cmpfloat(coverage, ==, inside / 30);
    }
}

static void test_edge_cases(void)
{
    const GrInterval flat =
        interval_of((GrReals){(const double[]){0.1, 0.1, 0.1}, 3}, GR_CENTRE_MEAN, 2);
    const GrInterval tie =
        interval_of((GrReals){(const double[]){-1, 0, 1}, 3}, GR_CENTRE_MEAN, log(2));
    const GrInterval rounded =
        interval_of((GrReals){(const double[]){0.1, 0.2, 0.3}, 3}, GR_CENTRE_MEAN, 2);
    const GrInterval huge =
        interval_of((GrReals){(const double[]){-1.7e308, 1e308, 1.7e308}, 3}, GR_CENTRE_MEAN, 0);

    g_assert_cmpfloat(interval_of((GrReals){(const double[]){1, NAN}, 2}, GR_CENTRE_MEAN, 2).lower,
                      ==, 1);
    g_assert_true(flat.lower == 0.1 && flat.upper == 0.1);
    g_assert_true(tie.lower == 0 && tie.upper == 0);
    g_assert_true(rounded.lower == 0.2 && rounded.upper == 0.2);
    g_assert_true(huge.lower == -1.7e308 && huge.upper == 1.7e308);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/justifiable/worked-values", test_worked_values);
    g_test_add_func("/justifiable/agrees-with-brute-force", test_agrees_with_brute_force);
    g_test_add_func("/justifiable/edge-cases", test_edge_cases);
    return g_test_run();
}
