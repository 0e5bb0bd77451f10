/* Class Intervals finds what was planted, and nothing else. `-m thorough` tries ten times as many
 * seeds. */

#include "base/parallel.h"
#include "base/random.h"
#include "support/analysis.h"

#include <gsl/gsl_randist.h>
#include <math.h>

#define N_FEATURES 12

/* Gives a row its class, and may change its features, which start as noise from 1 to 5. */
typedef guint (*Plant)(double *x, gsl_rng *random);

/* Each case fills `copies` rows, which differ by `jitter`. */
typedef struct {
    Plant plant;
    guint n_cases, n_features, copies;
    double jitter;
} Design;

static GrTable *generate(Design design, guint seed)
{
    g_autoptr(gsl_rng) random = gr_random_new(seed);
    g_autoptr(GString) text = g_string_new(design.jitter > 0 ? "subject," : "");
    double x[N_FEATURES];

    for (guint i = 0; i < design.n_features; i++)
        g_string_append_printf(text, "x%u,", i);
    g_string_append(text, "class\n");
    for (guint number = 0; number < design.n_cases; number++) {
        for (guint i = 0; i < N_FEATURES; i++)
            x[i] = gsl_ran_flat(random, 1, 5);
        const guint class = design.plant(x, random);
        for (guint copy = 0; copy < MAX(design.copies, 1); copy++) {
            if (design.jitter > 0)
                g_string_append_printf(text, "%u,", number);
            for (guint i = 0; i < design.n_features; i++)
                g_string_append_printf(text, "%.6f,",
                                       x[i] + design.jitter * gsl_rng_uniform(random));
            g_string_append_printf(text, "kind %u\n", class);
        }
    }
    return test_table_from_text(text->str);
}

static GrReport *analyse(Design design, guint seed)
{
    g_autoptr(GrTable) table = generate(design, seed);
    g_autoptr(GrRecord) settings =
        test_settings(gr_analysis_groups(gr_analysis_find("intervals")), "shuffles", "199", NULL);

    if (design.jitter > 0)
        gr_record_put(&settings, "group", GR_TEXT("subject"));
    return test_analyse("intervals", table, settings, NULL);
}

static guint n_seeds(guint usually)
{
    return g_test_thorough() ? 10 * usually : usually;
}

// NOLINTNEXTLINE(readability-non-const-parameter): it is a Plant
static guint plant_ratio(double *x, gsl_rng *random)
{
    return x[3] / x[8] + gsl_ran_gaussian(random, 0.05) > 1.2;
}

// NOLINTNEXTLINE(readability-non-const-parameter): it is a Plant
static guint plant_difference(double *x, gsl_rng *random)
{
    return x[3] - x[8] > 1.5;
}

/* Neither parent says anything alone. */
static guint plant_signs(double *x, gsl_rng *random)
{
    x[3] -= 3;
    x[8] -= 3;
    return x[3] * x[8] > 0.5;
}

static void test_planted_pairs(void)
{
    const Plant plants[] = {plant_ratio, plant_difference, plant_signs};
    const char *const names[] = {"x3 / x8", "x3 − x8", "x3 × x8"};

    for (guint seed = 0; seed < n_seeds(9); seed++) {
        g_autoptr(GrReport) report = analyse((Design){plants[seed % 3], 300, N_FEATURES}, seed);
        g_autoptr(GrTable) latent = test_report_table(report, "latent");
        g_autofree char *text = test_report_text(report);

        g_assert_cmpuint(latent->n_rows, >, 0);
        g_assert_cmpstr(test_cell_text(latent, "feature", 0), ==, names[seed % 3]);
        g_assert_cmpfloat(test_cell(latent, "p_value", 0), <, 0.05);
        assert_contains(text, names[seed % 3]);
    }
}

static guint plant_one_good(double *x, gsl_rng *random)
{
    const guint class = gsl_rng_uniform_int(random, 2);
    x[0] = 10 + 2 * class + gsl_ran_gaussian(random, 1);
    x[1] = 1 + x[1] / 1000; /* so quiet that pairing with it hardly changes the order */
    return class;
}

static void test_noise_is_no_partner(void)
{
    for (guint seed = 0; seed < n_seeds(15); seed++) {
        g_autoptr(GrReport) report = analyse((Design){plant_one_good, 300, N_FEATURES}, seed);
        g_autoptr(GrTable) latent = test_report_table(report, "latent");
        g_autoptr(GrTable) features = test_report_table(report, "features");

        g_assert_cmpuint(latent->n_rows, ==, 0);
        g_assert_cmpstr(test_cell_text(features, "feature", 0), ==, "x0");
        /* The best possible is Φ(1). */
        g_assert_cmpfloat_with_epsilon(test_cell(features, "accuracy", 0), 0.841, 0.09);
    }
}

static guint plant_nothing(double *x, gsl_rng *random)
{
    return gsl_rng_uniform_int(random, 2);
}

static guint plant_nothing_unevenly(double *x, gsl_rng *random)
{
    x[0] = x[0] > 4.5;
    x[1] = round(x[1]);
    return gsl_rng_uniform(random) < 0.15 ? 2 : gsl_rng_uniform_int(random, 2);
}

static void test_noise(gconstpointer design)
{
    const guint n = n_seeds(100);
    guint n_findings = 0;

    for (guint seed = 0; seed < n; seed++) {
        g_autoptr(GrReport) report = analyse(*(const Design *)design, seed);
        g_autofree char *text = test_report_text(report);
        n_findings += strstr(text, " sign") != NULL;
    }
    g_test_message("findings in %u of %u seeds", n_findings, n);
    /* Three standard deviations above 5%. */
    g_assert_cmpfloat(n_findings, <=, 0.05 * n + 3 * sqrt(0.05 * 0.95 * n));
}

/* Daily rows in which the feature and the class both change slowly. */
static double p_value_of_drift(guint seed, gboolean related)
{
    g_autoptr(gsl_rng) random = gr_random_new(seed);
    g_autoptr(GString) text = g_string_new("day,x,class\n");
    g_autoptr(GrRecord) settings = test_settings(gr_analysis_groups(gr_analysis_find("intervals")),
                                                 "shuffles", "199", "ignore", "day", NULL);
    double x = 0;
    double hidden = 0;

    for (guint day = 0; day < 400; day++) {
        x = 0.95 * x + gsl_ran_gaussian(random, 1);
        hidden = 0.95 * hidden + gsl_ran_gaussian(random, 1);
        g_string_append_printf(text, "%s,%.4f,%s\n", gr_time_text(86400.0 * day).text, x,
                               (related ? x + hidden / 3 : hidden) > 0 ? "wet" : "dry");
    }

    g_autoptr(GrTable) table = test_table_from_text(text->str);
    g_autoptr(GrReport) report = test_analyse("intervals", table, settings, NULL);
    g_autoptr(GrTable) features = test_report_table(report, "features");
    return test_cell(features, "p_value", 0);
}

static void test_drift(void)
{
    guint n_false = 0;
    guint n_true = 0;

    for (guint seed = 0; seed < 60; seed++) {
        n_false += p_value_of_drift(seed, FALSE) < 0.05;
        n_true += p_value_of_drift(seed, TRUE) < 0.05;
    }
    g_test_message("%u false and %u true findings in 60 seeds", n_false, n_true);
    g_assert_cmpuint(n_false, <=, 8);
    g_assert_cmpuint(n_true, >=, 50);
}

/* Were the search outside the folds, the winner among so many would score far above a half. */
static void test_validation_does_not_flatter(void)
{
    const guint n = n_seeds(20);
    double sum = 0;

    for (guint seed = 0; seed < n; seed++) {
        g_autoptr(GrReport) report = analyse((Design){plant_nothing, 147, N_FEATURES}, seed);
        g_autoptr(GrTable) features = test_report_table(report, "features");
        sum += gr_record_get(report->result, "estimate_accuracy").real;
        g_assert_cmpfloat_with_epsilon(test_cell(features, "chance", 0), 0.64, 0.01);
    }
    g_assert_cmpfloat_with_epsilon(sum / n, 0.5, 0.04);
}

static void test_threads(void)
{
    const Design design = {plant_ratio, 300, N_FEATURES};

    gr_parallel_set_threads(1);
    g_autoptr(GrReport) alone = analyse(design, 1);
    gr_parallel_set_threads(8);
    g_autoptr(GrReport) together = analyse(design, 1);
    gr_parallel_set_threads(0);
    g_assert_true(gr_record_equal(alone->result, together->result));
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/intervals/planted-pairs", test_planted_pairs);
    g_test_add_func("/intervals/noise-is-no-partner", test_noise_is_no_partner);
    g_test_add_data_func("/intervals/noise/plain", &(Design){plant_nothing, 147, N_FEATURES},
                         test_noise);
    g_test_add_data_func("/intervals/noise/uneven", &(Design){plant_nothing_unevenly, 90, 4},
                         test_noise);
    g_test_add_data_func("/intervals/noise/copies", &(Design){plant_nothing, 50, 4, 3}, test_noise);
    g_test_add_data_func("/intervals/noise/groups", &(Design){plant_nothing, 30, 4, 6, 0.01},
                         test_noise);
    g_test_add_func("/intervals/validation-does-not-flatter", test_validation_does_not_flatter);
    g_test_add_func("/intervals/drift", test_drift);
    g_test_add_func("/intervals/threads", test_threads);
    return g_test_run();
}
