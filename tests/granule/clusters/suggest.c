#include "granule/clusters/suggest.h"

#include "clouds.h"
#include "support/support.h"

#include <math.h>

static guint suggest(GrPoints rows, GrSeed seed)
{
    g_autoptr(GrRecord) record = gr_suggest_clusters(rows, seed, NULL, NULL);
    GrSuggestion suggestion;

    g_assert_true(gr_suggestion_unpack(record, &suggestion, NULL));
    return suggestion.n_clusters;
}

static void test_noise_has_no_groups(void)
{
    const guint shapes[][2] = {{2, 1}, {12, 2}, {100, 1}, {300, 2}, {150, 10}, {40, 100}};

    for (gsize i = 0; i < G_N_ELEMENTS(shapes); i++) {
        for (GrSeed seed = 0; seed < 3; seed++) {
            const GrPoints rows = {NULL, shapes[i][0], shapes[i][1]};
            g_autofree double *values = test_noise(rows.n, rows.dimensions, seed);
            g_assert_cmpuint(suggest((GrPoints){values, rows.n, rows.dimensions}, seed), ==, 0);
            for (gsize j = 0; j < rows.n * rows.dimensions; j++)
                values[j] = -log(1 - values[j]);
            g_assert_cmpuint(suggest((GrPoints){values, rows.n, rows.dimensions}, seed), ==, 0);
        }
    }
}

static void check_groups(GrPoints centres, gsize rows_each, double noise)
{
    for (GrSeed seed = 0; seed < 2; seed++) {
        g_autofree double *values = test_groups(centres, rows_each, noise, seed);
        g_assert_cmpuint(
            suggest((GrPoints){values, centres.n * rows_each, centres.dimensions}, seed), ==,
            centres.n);
    }
}

static void test_groups_are_counted(void)
{
    g_autofree double *many = test_noise(20, 30, 1);

    check_groups((GrPoints){(double[]){0, 0, 0, 8, 8, 8}, 2, 3}, 60, 1);
    check_groups((GrPoints){(double[]){0, 0, 7, 0, 3, 7}, 3, 2}, 60, 1);
    check_groups((GrPoints){many, 20, 30}, 10, 0.01);
}

/* Shuffling the columns leaves these as they were. */
static void test_groups_within_columns(void)
{
    check_groups((GrPoints){(double[]){0, 10, 20}, 3, 1}, 60, 1);
    check_groups((GrPoints){(double[]){0, 0, 0, 10, 10, 0, 10, 10}, 4, 2}, 50, 1);
}

static void test_separation(void)
{
    const GrPoints prototypes = {(double[]){1, 11}, 2, 1};
    const GrSeparation apart = gr_separation((GrPoints){(double[]){0, 2, 11}, 3, 1}, prototypes);
    double even[2000];

    /* Each of the pair is 2 from the other, and 11 or 9 from the lone row, which scores nothing. */
    g_assert_cmpfloat_with_epsilon(apart.silhouette, (1 - 2.0 / 11 + 1 - 2.0 / 9) / 3, 1e-12);
    g_assert_cmpfloat(apart.crowding, ==, 0);

    for (guint i = 0; i < G_N_ELEMENTS(even); i++)
        even[i] = -4 + i / 100.0;
    g_assert_cmpfloat_with_epsilon(gr_separation((GrPoints){even, 2000, 1}, prototypes).crowding, 1,
                                   0.02);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/suggest/noise", test_noise_has_no_groups);
    g_test_add_func("/suggest/groups", test_groups_are_counted);
    g_test_add_func("/suggest/within-columns", test_groups_within_columns);
    g_test_add_func("/suggest/separation", test_separation);
    return g_test_run();
}
