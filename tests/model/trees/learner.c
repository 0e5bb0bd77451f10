/* Bins and single trees, against brute force. */
#include "../sample.h"

#include "model/trees/ensemble.h"
#include "model/trees/grower.h"
#include "numeric/kernels.h"
#include "support/support.h"

#include <math.h>

#define N_ROWS 400
#define N_ATTRIBUTES 8

/* Three continuous attributes, one of five values, the three indicators of a category, and an
 * indicator that cannot be bundled with them. */
static Sample *mixed_sample(GrSeed seed)
{
    Sample *sample = sample_new(N_ROWS, 0, N_ATTRIBUTES, 1, seed);

    for (gsize row = 0; row < N_ROWS; row++) {
        double *x = sample->inputs + N_ATTRIBUTES * row;
        const guint level = (guint)(3 * x[4]);

        x[3] = floor(5 * x[3]);
        for (guint i = 0; i < 3; i++)
            x[4 + i] = i == level;
        x[7] = x[7] > 0.7;
        sample->targets[row] += 6 * x[5] - 8 * x[7];
    }
    return sample;
}

static GrEnsemble *prepare(const Sample *sample, guint n_shifts)
{
    const GrTraining training = {&sample->data, sample->train, .seed = 1};
    return gr_ensemble_new(&training, (GrViews){.signed_cardinals = TRUE, .n_shifts = n_shifts},
                           NULL);
}

static void test_bins_keep_order(void)
{
    g_autoptr(Sample) sample = mixed_sample(1);
    g_autoptr(GrEnsemble) ensemble = prepare(sample, 2);

    g_assert_cmpuint(ensemble->binned.n_columns, ==, N_ATTRIBUTES + 3);
    for (guint column = 0; column < ensemble->binned.n_columns; column++) {
        const guint attribute = ensemble->features.at[column] / GR_N_VIEWS;
        const GrBin *bins = gr_binned_column(&ensemble->binned, column);

        for (guint i = 0; i < N_ROWS; i++) {
            g_assert_cmpuint(bins[i], <, ensemble->binned.sizes[column]);
            for (guint j = 0; j < N_ROWS; j += 7) {
                const double gap = gr_dataset_row(&sample->data, i)[attribute] -
                                   gr_dataset_row(&sample->data, j)[attribute];
                g_assert_true(gap > 0 || bins[i] <= bins[j]);
                g_assert_true(attribute < 3 || (gap == 0) == (bins[i] == bins[j]));
            }
        }
    }
}

static void test_no_cardinal_of_two_values(void)
{
    g_autoptr(Sample) sample = mixed_sample(1);
    const GrTraining training = {&sample->data, sample->train, .seed = 1};
    g_autoptr(GrEnsemble) both = gr_ensemble_new(&training, (GrViews){TRUE, TRUE}, NULL);
    g_autoptr(GrEnsemble) literal = gr_ensemble_new(&training, (GrViews){FALSE, TRUE}, NULL);

    g_assert_cmpuint(both->binned.n_columns, ==, N_ATTRIBUTES + 4);
    g_assert_cmpuint(literal->binned.n_columns, ==, N_ATTRIBUTES);
}

/* Nine rows in ten are 0. The other 1,000 share out the bins, and four shifts part nearly all. */
static void test_common_value(void)
{
    g_autoptr(Sample) sample = sample_new(10000, 0, 1, 1, 2);
    guint n_parted = 0;

    for (guint row = 0; row < 10000; row++)
        sample->inputs[row] = row < 9000 ? 0 : row;
    g_autoptr(GrEnsemble) ensemble = prepare(sample, 4);

    g_assert_cmpuint(ensemble->binned.n_columns, ==, 4);
    g_assert_cmpuint(ensemble->binned.sizes[0], >, 245);
    for (guint row = 1; row < 10000; row++) {
        gboolean parted = FALSE;
        for (guint column = 0; column < 4; column++) {
            const GrBin *bins = gr_binned_column(&ensemble->binned, column);
            parted |= bins[row] != bins[row - 1];
        }
        n_parted += parted;
    }
    g_assert_cmpuint(n_parted, >, 950);
}

/* A grown tree, and by node which rows reach it. */
typedef struct {
    const GrEnsemble *ensemble;
    GrTreeShape shape;
    GrNodes tree;
    gboolean reaches[2 * N_ROWS][N_ROWS];
} Grown;

typedef struct {
    double n, sum;
} Side;

static gboolean goes_right(const Grown *grown, guint test, guint row)
{
    return gr_binned_column(&grown->ensemble->binned, test / GR_BINS)[row] > test % GR_BINS;
}

static void part_rows(const Grown *grown, guint node, guint test, Side sides[2])
{
    sides[0] = sides[1] = (Side){0};
    for (guint row = 0; row < N_ROWS; row++) {
        if (grown->reaches[node][row]) {
            Side *side = &sides[goes_right(grown, test, row)];
            side->n++;
            side->sum += grown->ensemble->targets[row];
        }
    }
}

/* The fall in the sum of squares; 0 for a split that the shape forbids. */
static double gain_by_hand(const Grown *grown, guint node, guint test)
{
    Side sides[2];

    part_rows(grown, node, test, sides);
    if (MIN(sides[0].n, sides[1].n) < grown->shape.least_leaf)
        return 0;
    return pow(sides[0].sum, 2) / sides[0].n + pow(sides[1].sum, 2) / sides[1].n -
           pow(sides[0].sum + sides[1].sum, 2) / (sides[0].n + sides[1].n);
}

static double best_gain_by_hand(const Grown *grown, guint node)
{
    double best = 0;

    for (guint column = 0; column < N_ATTRIBUTES; column++)
        for (guint bin = 0; bin < grown->ensemble->binned.sizes[column]; bin++)
            best = fmax(best, gain_by_hand(grown, node, column * GR_BINS + bin));
    return best;
}

static void check_leaf(const Grown *grown, guint node, const float *predictions)
{
    const float value = grown->tree.at[node].value;
    Side sides[2];

    part_rows(grown, node, GR_BINS - 1, sides);
    g_assert_cmpfloat(sides[0].n, >=, grown->shape.least_leaf);
    g_assert_cmpfloat_with_epsilon(
        value, grown->shape.rate * sides[0].sum / (sides[0].n + grown->shape.damping), 1e-5);
    for (guint row = 0; row < N_ROWS; row++)
        g_assert_true(!grown->reaches[node][row] || predictions[row] == value);
}

/* Each split is the best of its node, and was due before any leaf's. */
static void check_best_splits(const Grown *grown)
{
    double last_gain = 0;

    for (guint node = 0; node < grown->tree.n; node++) {
        if (grown->tree.at[node].left == 0)
            continue;
        const double gain = gain_by_hand(grown, node, grown->tree.at[node].test);
        g_assert_cmpfloat_with_epsilon(gain, best_gain_by_hand(grown, node), 1e-4 * gain);
        if (grown->shape.most_leaves && grown->tree.at[node].left == grown->tree.n - 2)
            last_gain = gain;
    }
    for (guint node = 0; node < grown->tree.n - 2; node++)
        if (grown->tree.at[node].left == 0)
            g_assert_cmpfloat(best_gain_by_hand(grown, node), <=, last_gain * (1 + 1e-4));
}

/* Gives the number of leaves. */
static gsize check_tree(GrTreeShape shape, GrSeed seed)
{
    g_autoptr(Sample) sample = mixed_sample(seed);
    g_autoptr(GrEnsemble) ensemble = prepare(sample, 1);
    g_autoptr(GrGrower) grower = gr_grower_new(&ensemble->binned, N_ROWS, shape, NULL);
    g_autoptr(gsl_rng) random = gr_random_new(seed);
    g_autofree Grown *grown = g_new0(Grown, 1);
    const GrNodes tree = gr_grower_grow(grower, ensemble->targets, sample->train,
                                        (GrIndices){sample->numbers, N_ATTRIBUTES}, random);
    float predictions[N_ROWS];

    grown->ensemble = ensemble;
    grown->shape = shape;
    grown->tree = tree;
    g_assert_true(gr_nodes_are_sound(tree, N_ATTRIBUTES));
    gr_nodes_predict(tree, &ensemble->binned, 0, 3, predictions);
    gr_nodes_predict(tree, &ensemble->binned, 3, N_ROWS, predictions + 3);

    for (guint row = 0; row < N_ROWS; row++) {
        guint node = 0;
        for (; tree.at[node].left;
             node = tree.at[node].left + goes_right(grown, tree.at[node].test, row))
            grown->reaches[node][row] = TRUE;
        grown->reaches[node][row] = TRUE;
    }
    for (guint node = 0; node < tree.n; node++)
        if (tree.at[node].left == 0)
            check_leaf(grown, node, predictions);
    if (shape.n_cuts == 0 && shape.damping == 0)
        check_best_splits(grown);
    return (tree.n + 1) / 2;
}

static void test_best_first(void)
{
    for (GrIsa isa = GR_ISA_BASELINE; isa <= GR_ISA_AVX512; isa++) {
        const GrTreeShape shape = {
            .most_leaves = 20, .least_leaf = 1 + 3 * isa, .least_split = 2 + 6 * isa, .rate = 1};

        gr_isa_limit(isa);
        g_assert_cmpuint(check_tree(shape, isa), ==, 20);
    }
}

static void test_random_cuts(void)
{
    for (guint n_cuts = 1; n_cuts <= 4; n_cuts++) {
        const GrTreeShape shape = {16, 7, 14, .damping = 5, .rate = 0.1F, .n_cuts = n_cuts};
        g_assert_cmpuint(check_tree(shape, n_cuts), ==, 16);
    }
}

static void test_full_trees(void)
{
    GrTreeShape shape = {.least_leaf = 1, .least_split = 2, .rate = 1, .n_tried = N_ATTRIBUTES};

    g_assert_cmpuint(check_tree(shape, 5), ==, N_ROWS);
    shape.least_leaf = 6;
    shape.least_split = 12;
    g_assert_cmpuint(check_tree(shape, 6), >, N_ROWS / 12);
}

static void test_unsound_trees(void)
{
    const GrNode leaf = {.value = 1};
    const GrNode roots[] = {{1, .test = 2 * GR_BINS}, {2}, {G_MAXUINT}, {.value = NAN}};

    g_assert_true(
        gr_nodes_are_sound((GrNodes){(GrNode[]){{1, .test = GR_BINS}, leaf, leaf}, 3}, 2));
    for (guint i = 0; i < G_N_ELEMENTS(roots); i++)
        g_assert_false(gr_nodes_are_sound((GrNodes){(GrNode[]){roots[i], leaf, leaf}, 3}, 2));
    g_assert_false(gr_nodes_are_sound((GrNodes){(GrNode[]){{1}, {1}, leaf}, 3}, 2));
    g_assert_false(gr_nodes_are_sound((GrNodes){&leaf, 0}, 2));
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/bins/keep-order", test_bins_keep_order);
    g_test_add_func("/bins/two-values", test_no_cardinal_of_two_values);
    g_test_add_func("/bins/common-value", test_common_value);
    g_test_add_func("/tree/best-first", test_best_first);
    g_test_add_func("/tree/random-cuts", test_random_cuts);
    g_test_add_func("/tree/full", test_full_trees);
    g_test_add_func("/tree/unsound", test_unsound_trees);
    return g_test_run();
}
