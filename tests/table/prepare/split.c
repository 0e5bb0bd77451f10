#include "table/prepare/split.h"
#include "support/support.h"

#define N 120

static void assert_apart(const GrFold *fold, const guint *units, gboolean by_time)
{
    g_assert_cmpuint(fold->train.n, >, 0);
    g_assert_cmpuint(fold->test.n, >, 0);
    for (gsize i = 0; i < fold->train.n; i++) {
        for (gsize j = 0; j < fold->test.n; j++) {
            g_assert_cmpuint(units[fold->train.at[i]], !=, units[fold->test.at[j]]);
            g_assert_true(!by_time || units[fold->train.at[i]] < units[fold->test.at[j]]);
        }
    }
}

static void test_units_stay_whole(void)
{
    for (GrSeed seed = 0; seed < 60; seed++) {
        g_autoptr(gsl_rng) random = gr_random_new(seed);
        g_autofree guint *rows = gr_random_permutation(seed, N);
        const gboolean by_time = seed % 2;
        guint units[N];
        guint tested[N] = {0};

        for (guint i = 0; i < N; i++)
            units[i] = i < 2 ? i : gsl_rng_uniform_int(random, 2 + seed);

        const GrSplit split = {by_time ? GR_SPLIT_TIME : GR_SPLIT_GROUP, units};
        g_autoptr(GrFolds) one = gr_split_hold_out(&split, (GrIndices){rows, N}, 0.1, seed);
        g_autoptr(GrFolds) folds = gr_split_folds(&split, (GrIndices){rows, N}, 5, seed);

        assert_apart(&one->at[0], units, by_time);
        g_assert_cmpuint(one->at[0].train.n + one->at[0].test.n, ==, N);
        for (guint k = 0; k < folds->n; k++) {
            assert_apart(&folds->at[k], units, by_time);
            for (gsize i = 0; i < folds->at[k].test.n; i++)
                tested[folds->at[k].test.at[i]]++;
        }
        for (gsize i = 0; by_time && i < folds->at[0].train.n; i++)
            tested[folds->at[0].train.at[i]]++;
        for (guint i = 0; i < N; i++)
            g_assert_cmpuint(tested[i], ==, 1);
    }
}

static void test_shares(void)
{
    g_autofree guint *rows = gr_random_permutation(1, N);
    const GrIndices all = {rows, N};
    g_autoptr(GrFolds) newest = gr_split_hold_out(&(GrSplit){GR_SPLIT_TIME}, all, 0.1, 1);
    g_autoptr(GrFolds) folds = gr_split_folds(&(GrSplit){GR_SPLIT_RANDOM}, all, 10, 1);
    g_autoptr(GrFolds) one_group =
        gr_split_hold_out(&(GrSplit){GR_SPLIT_GROUP, (guint[N]){0}}, all, 0.25, 1);

    g_assert_cmpuint(newest->at[0].test.n, ==, 12);
    for (gsize i = 0; i < 12; i++)
        g_assert_cmpuint(newest->at[0].test.at[i], >=, N - 12);
    g_assert_cmpuint(folds->n, ==, 10);
    for (guint k = 0; k < folds->n; k++)
        g_assert_cmpuint(folds->at[k].test.n, ==, 12);
    g_assert_cmpuint(one_group->at[0].test.n, ==, 30);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/split/units-stay-whole", test_units_stay_whole);
    g_test_add_func("/split/shares", test_shares);
    return g_test_run();
}
