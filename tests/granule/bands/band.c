#include "base/random.h"
#include "granule/bands/held.h"
#include "support/support.h"

#include <gsl/gsl_randist.h>
#include <math.h>

#define MOST_ROWS 4000

/* One feature, predictions of zero, and so residuals that are the true values. */
typedef struct {
    gsize n;
    double x[MOST_ROWS], residuals[MOST_ROWS], zeros[MOST_ROWS], scales[MOST_ROWS];
    guint rows[MOST_ROWS];
    GrDataset data;
    GrPredicted predicted;
} Rows;

static Rows *rows_new(gsize n)
{
    Rows *rows = g_new0(Rows, 1);

    for (guint i = 0; i < n; i++)
        rows->x[i] = rows->rows[i] = i;
    rows->n = n;
    rows->data = (GrDataset){n, 1, .inputs = rows->x};
    rows->predicted = (GrPredicted){&rows->data, {rows->rows, n}, rows->zeros};
    return rows;
}

/* The noise grows from nothing to `size` along x. */
static Rows *funnel_new(GrSeed seed, double size)
{
    g_autoptr(gsl_rng) random = gr_random_new(seed);
    Rows *rows = rows_new(MOST_ROWS);

    for (gsize i = 0; i < rows->n; i++) {
        rows->x[i] = gsl_rng_uniform(random);
        rows->residuals[i] = size * gsl_ran_gaussian(random, rows->x[i] * rows->x[i]);
    }
    return rows;
}

/* Fits a band to some rows, fills in the scales of others, and gives its reach. */
static GrReach band(const Rows *seen, Rows *fresh, GrBandRule rule)
{
    g_autoptr(GrRecord) fitted = gr_band_fit(&seen->predicted, seen->residuals, 1, NULL, NULL);
    GrReach reach;

    g_assert_true(gr_band_scales(fitted, &fresh->predicted, fresh->scales, NULL, NULL));
    g_assert_true(gr_band_reach(gr_band_calibration(fitted), rule, &reach, NULL));
    return reach;
}

static GrHeld held_by(const Rows *rows, GrReach reach)
{
    g_autoptr(GrRecord) ledger = gr_ledger_new((GrReals){rows->residuals, rows->n}, rows->scales);
    GrHeld held = GR_NOTHING_HELD;

    g_assert_true(gr_held_add(&held, ledger, reach, NULL));
    return held;
}

/* From residuals of the sizes 1 … n. */
static double half_width(guint n, double level)
{
    g_autofree Rows *rows = rows_new(n);

    for (guint i = 0; i < n; i++)
        rows->residuals[i] = (i + 1.0) * (i % 2 ? -1 : 1);
    return band(rows, rows, (GrBandRule){GR_BAND_BY_LEVEL, level}).upper * rows->scales[0];
}

static void test_ranks(void)
{
    g_assert_true(isnan(half_width(8, 0.9)));
    g_assert_cmpfloat_with_epsilon(half_width(9, 0.9), 9, 1e-12);
    g_assert_cmpfloat_with_epsilon(half_width(19, 0.9), 18, 1e-12);
    /* 25 · 0.56 is a little over 14 in binary. */
    g_assert_cmpfloat_with_epsilon(half_width(24, 0.56), 14, 1e-12);
    g_assert_true(isnan(half_width(40, 1)));

    for (guint percent = 50; percent < 98; percent++) {
        const guint least = gr_band_least_rows(percent / 100.0);
        g_assert_false(isnan(half_width(least, percent / 100.0)));
        g_assert_true(least == 1 || isnan(half_width(least - 1, percent / 100.0)));
    }
}

static void test_by_alpha(void)
{
    static const double values[] = {1, 4, 5, 6, 7, 8, 9, 10, 12, 13, 16, 29};
    g_autofree Rows *rows = rows_new(G_N_ELEMENTS(values));

    memcpy(rows->residuals, values, sizeof values);
    const GrReach reach = band(rows, rows, (GrBandRule){GR_BAND_BY_ALPHA, .alpha = 2});
    const GrHeld held = held_by(rows, reach);

    g_assert_cmpfloat_with_epsilon(reach.lower * rows->scales[0], 6, 1e-12);
    g_assert_cmpfloat_with_epsilon(reach.upper * rows->scales[0], 13, 1e-12);
    g_assert_cmpfloat_with_epsilon(held.coverage, 7 / 12.0, 1e-12);
    g_assert_cmpfloat_with_epsilon(gr_held_specificity(held, 1, 29), 21 / 28.0, 1e-12);
    /* Outside by 5, 2, 1, 3 and 16. */
    g_assert_cmpfloat_with_epsilon(gr_held_interval_score(held, 0.9), 7 + 20 * 27 / 12.0, 1e-12);
}

static void test_width_follows_the_noise(void)
{
    static const double sizes[] = {1, 1e300, 1e-300};

    for (gsize i = 0; i < G_N_ELEMENTS(sizes); i++) {
        g_autofree Rows *seen = funnel_new(1, sizes[i]);
        g_autofree Rows *fresh = funnel_new(2, sizes[i]);
        const GrHeld held = held_by(fresh, band(seen, fresh, (GrBandRule){GR_BAND_BY_LEVEL, 0.9}));

        g_assert_cmpfloat_with_epsilon(held.coverage, 0.9, 0.02);
        /* Knowing the noise scores 4.125 / 3 = 1.375; one width for all rows, about 2.2. */
        g_assert_cmpfloat_with_epsilon(gr_held_interval_score(held, 0.9) / sizes[i], 1.45, 0.15);
    }
}

static void test_trend_is_kept_out(void)
{
    g_autofree Rows *rows = funnel_new(1, 1);

    rows->data.kinds = (const GrFeatureKind[]){GR_FEATURE_TREND};
    rows->data.split.kind = GR_SPLIT_TIME;
    band(rows, rows, (GrBandRule){GR_BAND_BY_LEVEL, 0.9});
    for (gsize i = 0; i < rows->n; i++)
        g_assert_cmpfloat(rows->scales[i], ==, rows->scales[0]);
}

/* Sets of rows that share their input and their residual, which says nothing of other rows'. */
static void test_related_rows(void)
{
    g_autoptr(gsl_rng) random = gr_random_new(4);
    g_autofree Rows *seen = rows_new(MOST_ROWS);
    g_autofree Rows *fresh = funnel_new(5, 1);
    g_autofree guint *units = g_new(guint, MOST_ROWS);
    const guint n_copies = 40;

    for (guint i = 0; i < MOST_ROWS; i++) {
        const gboolean copy = i % n_copies > 0;
        units[i] = i / n_copies;
        seen->x[i] = copy ? seen->x[i - 1] : gsl_rng_uniform(random);
        seen->residuals[i] = copy ? seen->residuals[i - 1] : gsl_ran_gaussian(random, 1);
        fresh->residuals[i] = gsl_ran_gaussian(random, 1);
    }
    for (GrSplitKind kind = GR_SPLIT_RANDOM; kind <= GR_SPLIT_GROUP; kind++) {
        seen->data.split = (GrSplit){kind, units};
        const GrHeld held = held_by(fresh, band(seen, fresh, (GrBandRule){GR_BAND_BY_LEVEL, 0.9}));
        g_assert_cmpfloat_with_epsilon(held.coverage, 0.9, 0.07);
    }
}

static void test_no_error_at_all(void)
{
    g_autofree Rows *rows = rows_new(100);
    const GrHeld held = held_by(rows, band(rows, rows, (GrBandRule){GR_BAND_BY_LEVEL, 0.9}));

    g_assert_cmpfloat(held.coverage, ==, 1);
    g_assert_cmpfloat(held.width, ==, 0);
}

static void test_ledgers_against_brute_force(void)
{
    g_autoptr(gsl_rng) random = gr_random_new(3);
    GrHeld held = GR_NOTHING_HELD;
    double n = 0;
    double inside = 0;
    double score = 0;

    for (guint fold = 0; fold < 20; fold++) {
        g_autofree Rows *rows = rows_new(1 + gsl_rng_uniform_int(random, 50));
        const double lower = (double)gsl_rng_uniform_int(random, 5) - 3;
        const GrReach reach = {lower, lower + (double)gsl_rng_uniform_int(random, 5)};

        for (gsize i = 0; i < rows->n; i++) {
            const double value = rows->residuals[i] = round(gsl_ran_gaussian(random, 4));
            const double scale = rows->scales[i] = 1 + (double)gsl_rng_uniform_int(random, 3);
            const double miss =
                fmax(reach.lower * scale - value, 0) + fmax(value - reach.upper * scale, 0);
            n++;
            inside += miss == 0;
            score += (reach.upper - reach.lower) * scale + 10 * miss;
        }

        g_autoptr(GrRecord) ledger =
            gr_ledger_new((GrReals){rows->residuals, rows->n}, rows->scales);
        g_assert_true(gr_held_add(&held, ledger, reach, NULL));
        g_assert_true(gr_held_add(&held, ledger, (GrReach){NAN, NAN}, NULL));
        g_assert_cmpfloat_with_epsilon(held.coverage, inside / n, 1e-12);
        g_assert_cmpfloat_with_epsilon(gr_held_interval_score(held, 0.8), score / n, 1e-10);
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/band/ranks", test_ranks);
    g_test_add_func("/band/by-alpha", test_by_alpha);
    g_test_add_func("/band/width-follows-the-noise", test_width_follows_the_noise);
    g_test_add_func("/band/trend-is-kept-out", test_trend_is_kept_out);
    g_test_add_func("/band/related-rows", test_related_rows);
    g_test_add_func("/band/no-error-at-all", test_no_error_at_all);
    g_test_add_func("/band/ledgers-against-brute-force", test_ledgers_against_brute_force);
    return g_test_run();
}
