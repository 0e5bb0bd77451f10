#include "table/prepare/sampler.h"
#include "support/support.h"

#include <math.h>

#define N 100

static guint in_order[N];
static const GrIndices rows = {in_order, N};
static const GrIndices sizes = {(const guint[]){7, 10, 11, 33, 99, 100}, 6};

static void test_subsets_nest(void)
{
    for (GrSeed seed = 0; seed < 100; seed++) {
        g_autoptr(gsl_rng) random = gr_random_new(seed);
        guint strata[N];
        gboolean drawn[N] = {0};

        for (guint i = 0; i < N; i++)
            strata[i] = gsl_rng_uniform_int(random, 1 + seed / 4);
        g_autoptr(GrLadder) ladder = gr_ladder_new(
            seed % 2 ? GR_SAMPLER_STRATIFIED : GR_SAMPLER_UNIFORM, rows, strata, sizes, seed);

        for (guint step = 0; step < sizes.n; step++) {
            g_autofree guint *subset = gr_ladder_subset(ladder, step);
            guint n_ever_drawn = 0;
            for (guint i = 0; i < sizes.at[step]; i++) {
                g_assert_true(i == 0 || subset[i] > subset[i - 1]);
                drawn[subset[i]] = TRUE;
            }
            for (guint i = 0; i < N; i++)
                n_ever_drawn += drawn[i];
            g_assert_cmpuint(n_ever_drawn, ==, sizes.at[step]);
        }
    }
}

/* Strata of 56, 31 and 13 rows are owed 3.92, 2.17 and 0.91 of 7; then 5.6, 3.1 and 1.3 of 10. */
static void test_largest_remainders(void)
{
    const guint expected[][3] = {{4, 2, 1}, {6, 3, 1}, {6, 3, 2}, {19, 10, 4}};
    guint strata[N];

    for (guint i = 0; i < N; i++)
        strata[i] = i < 56 ? 0 : i < 87 ? 1 : 2;
    g_autoptr(GrLadder) ladder = gr_ladder_new(GR_SAMPLER_STRATIFIED, rows, strata, sizes, 1);

    for (guint step = 0; step < G_N_ELEMENTS(expected); step++) {
        g_autofree guint *subset = gr_ladder_subset(ladder, step);
        guint counts[3] = {0};
        for (guint i = 0; i < sizes.at[step]; i++)
            counts[strata[subset[i]]]++;
        g_assert_cmpmem(counts, sizeof counts, expected[step], sizeof counts);
    }
}

static void test_systematic_formula(void)
{
    for (GrSeed seed = 0; seed < 20; seed++) {
        g_autoptr(gsl_rng) random = gr_random_new(seed);
        g_autoptr(GrLadder) ladder = gr_ladder_new(GR_SAMPLER_SYSTEMATIC, rows, NULL, sizes, seed);
        const double u = gsl_rng_uniform(random);

        for (guint step = 0; step < sizes.n; step++) {
            g_autofree guint *subset = gr_ladder_subset(ladder, step);
            for (guint i = 0; i < sizes.at[step]; i++)
                g_assert_cmpuint(subset[i], ==, (guint)floor((i + u) * N / sizes.at[step]));
        }
    }
}

static void test_uniform_is_fair(void)
{
    guint counts[N] = {0};

    for (GrSeed seed = 0; seed < 2000; seed++) {
        g_autoptr(GrLadder) ladder = gr_ladder_new(GR_SAMPLER_UNIFORM, rows, NULL, sizes, seed);
        g_autofree guint *subset = gr_ladder_subset(ladder, 1);
        for (guint i = 0; i < 10; i++)
            counts[subset[i]]++;
    }
    /* 200 are expected, with a standard deviation of 13.4. */
    for (guint i = 0; i < N; i++)
        g_assert_cmpfloat_with_epsilon(counts[i], 200.0, 55);
}

static void test_strata(void)
{
    double values[N];

    for (guint i = 0; i < N; i++)
        values[i] = exp(i);
    g_autofree guint *deciles = gr_strata_new(values, rows, 20);
    for (guint i = 0; i < N; i++) {
        g_assert_cmpuint(deciles[i], ==, i / 10);
        values[i] = i % 15;
    }
    g_autofree guint *by_value = gr_strata_new(values, rows, 20);
    for (guint i = 0; i < N; i++)
        g_assert_cmpuint(by_value[i], ==, i % 15);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    for (guint i = 0; i < N; i++)
        in_order[i] = i;
    g_test_add_func("/sampler/subsets-nest", test_subsets_nest);
    g_test_add_func("/sampler/largest-remainders", test_largest_remainders);
    g_test_add_func("/sampler/systematic-formula", test_systematic_formula);
    g_test_add_func("/sampler/uniform-is-fair", test_uniform_is_fair);
    g_test_add_func("/sampler/strata", test_strata);
    return g_test_run();
}
