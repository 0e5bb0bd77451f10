/* What the tree models must do beyond what every model does. */
#include "../sample.h"

#include "base/parallel.h"
#include "model/trees/small-forest.h"
#include "numeric/kernels.h"
#include "support/support.h"

#include <math.h>

extern const GrModel gr_forest_model, gr_fgrt_forest_model, gr_bfgrt_model;

static double score(const Sample *sample, const GrModel *model, const GrRecord *settings)
{
    g_autoptr(GrRecord) trained = sample_train(sample, model, settings, 1);
    return sample_rmse(sample, model, trained);
}

static gsize count_trees(const GrRecord *trained)
{
    return gr_record_get(trained, "sizes").indices.n;
}

/* On samples like this LightGBM scores 1.42 and scikit-learn's forest 1.86. The noise is 1. */
static void test_accuracy(void)
{
    g_autoptr(Sample) sample = sample_new(1350, 3000, 10, 1, 1);

    g_assert_cmpfloat(score(sample, &gr_bfgrt_model, NULL), <, 1.35);
    g_assert_cmpfloat(score(sample, &gr_forest_model, NULL), <, 2);
    g_assert_cmpfloat(score(sample, &gr_fgrt_forest_model, NULL), <, 2.1);
}

/* Five inputs in 3,000 matter, and the target's standard deviation is 5. */
static void test_wide(void)
{
    g_autoptr(Sample) sample = sample_new(200, 200, 3000, 1, 1);
    g_autoptr(GrRecord) settings =
        model_settings(&gr_bfgrt_model, "bfgrt-trees", "20", "bfgrt-centres", "2");

    g_assert_cmpfloat(score(sample, &gr_bfgrt_model, settings), <, 4.3);
}

/* For y = x uniform, the cardinal about one centre c confuses c − d with c + d. */
static void test_cardinals_alone(void)
{
    const GrModel *model = &gr_fgrt_forest_model;
    g_autoptr(Sample) sample = sample_new(500, 500, 1, 0, 2);
    g_autoptr(GrRecord) literal =
        model_settings(model, "fgrt-forest-signed", "no", "fgrt-forest-centres", "100");

    for (guint row = 0; row < sample->data.n_rows; row++)
        sample->targets[row] = sample->inputs[row];
    g_assert_cmpfloat(score(sample, model, literal), >, 0.2);
    g_assert_cmpfloat(score(sample, model, NULL), <, 0.03);

    /* A target that is symmetric about the centres loses nothing. */
    for (guint row = 0; row < sample->data.n_rows; row++)
        sample->targets[row] = fabs(sample->inputs[row] - 0.5);
    g_assert_cmpfloat(score(sample, model, literal), <, 0.03);
}

static void test_number_of_trees(void)
{
    g_autoptr(Sample) sample = sample_new(2000, 500, 3, 1000, 3);
    g_autoptr(GrRecord) seven = model_settings(&gr_bfgrt_model, "bfgrt-trees", "7");
    g_autoptr(GrRecord) nine = model_settings(&gr_forest_model, "forest-trees", "9");
    g_autoptr(GrRecord) boosted = sample_train(sample, &gr_bfgrt_model, seven, 1);
    g_autoptr(GrRecord) forest = sample_train(sample, &gr_forest_model, nine, 1);
    g_autoptr(GrRecord) stopped = sample_train(sample, &gr_bfgrt_model, NULL, 1);

    g_assert_cmpuint(count_trees(boosted), ==, 1 + 7); /* the mean comes first */
    g_assert_cmpuint(count_trees(forest), ==, 9);
    /* There is next to nothing to learn in so much noise. */
    g_assert_cmpuint(count_trees(stopped), <, 100);
}

/* Each group's rows are alike, and its target is noise: learning it helps only on its own rows. */
static void test_stopping_follows_split(void)
{
    g_autoptr(Sample) sample = sample_new(2000, 0, 3, 1000, 4);
    guint units[2000];

    for (gsize row = 0; row < G_N_ELEMENTS(units); row++) {
        units[row] = row % 400;
        memmove(sample->inputs + 3 * row, gr_dataset_row(&sample->data, units[row]),
                sizeof(double[3]));
        sample->targets[row] = sample->targets[units[row]];
    }
    g_autoptr(GrRecord) by_row = sample_train(sample, &gr_bfgrt_model, NULL, 1);
    sample->data.split = (GrSplit){GR_SPLIT_GROUP, units};
    g_autoptr(GrRecord) by_group = sample_train(sample, &gr_bfgrt_model, NULL, 1);

    g_assert_cmpuint(count_trees(by_row), >, 1000);
    g_assert_cmpuint(count_trees(by_group), <, 200);
}

/* The level steps from 0 to 10, and the last five training rows are freaks. */
static void test_future(void)
{
    const GrModel *const models[] = {&gr_forest_model, &gr_fgrt_forest_model, &gr_bfgrt_model};
    g_autoptr(Sample) sample = sample_new(2000, 100, 1, 0, 5);

    sample->data.kinds = (GrFeatureKind[]){GR_FEATURE_TREND};
    sample->data.split.kind = GR_SPLIT_TIME;
    for (guint row = 0; row < sample->data.n_rows; row++) {
        sample->inputs[row] = row;
        sample->targets[row] = row < 1000 || (row >= 1995 && row < 2000) ? 0 : 10;
    }
    for (guint i = 0; i < G_N_ELEMENTS(models); i++)
        g_assert_cmpfloat(score(sample, models[i], NULL), <, 0.6);
}

/* One wild target, in a corner of its own, must not blur a forest elsewhere. */
static void test_wild_target(void)
{
    g_autoptr(Sample) sample = sample_new(500, 200, 1, 0, 6);

    for (guint row = 0; row < sample->data.n_rows; row++)
        sample->targets[row] = sample->inputs[row];
    sample->inputs[0] = 50;
    sample->targets[0] = 1e15;
    g_assert_cmpfloat(score(sample, &gr_forest_model, NULL), <, 0.01);
}

/* Large enough for a histogram to be shared out among threads. */
static void test_same_trees_everywhere(void)
{
    const GrModel *const models[] = {&gr_fgrt_forest_model, &gr_bfgrt_model};
    const char *const keys[] = {"fgrt-forest-trees", "bfgrt-trees"};
    g_autoptr(Sample) sample = sample_new(14000, 0, 20, 1, 7);

    for (guint i = 0; i < G_N_ELEMENTS(models); i++) {
        g_autoptr(GrRecord) settings = model_settings(models[i], keys[i], "3");

        gr_parallel_set_threads(1);
        g_autoptr(GrRecord) expected = sample_train(sample, models[i], settings, 1);
        gr_parallel_set_threads(8);
        for (GrIsa isa = GR_ISA_BASELINE; isa <= GR_ISA_AVX512; isa++) {
            gr_isa_limit(isa);
            g_autoptr(GrRecord) trained = sample_train(sample, models[i], settings, 1);
            g_assert_true(gr_record_equal(trained, expected));
        }
    }
    gr_parallel_set_threads(0);
}

/* Whatever is done to its nodes, a model is refused or predicts within the targets' range. */
static void test_scrambled_nodes(void)
{
    const GrModel *model = &gr_bfgrt_model;
    g_autoptr(Sample) sample = sample_new(200, 30, 3, 1, 8);
    g_autoptr(GrRecord) settings = model_settings(model, "bfgrt-trees", "4");
    g_autoptr(GrRecord) trained = sample_train(sample, model, settings, 1);
    g_autoptr(gsl_rng) random = gr_random_new(8);
    const GrIndices nodes = gr_record_get(trained, "nodes").indices;
    guint n_refused = 0;

    for (guint trial = 0; trial < 500; trial++) {
        g_autofree guint *words = g_memdup2(nodes.at, nodes.n * sizeof(guint));
        double predictions[30];

        words[gsl_rng_uniform_int(random, nodes.n)] = gsl_rng_get(random) >> trial % 32;
        g_autoptr(GrRecord) damaged = gr_record_with(
            trained, "nodes", (GrValue){GR_VALUE_INDICES, .indices = {words, nodes.n}});
        if (!model->predict(damaged, &sample->data, sample->test, predictions, NULL, NULL))
            n_refused++;
        else
            g_assert_cmpfloat_with_epsilon(predictions[trial % 30], 15, 17);
    }
    g_assert_cmpuint(n_refused, >, 100);
}

static double rmse(const double *a, const double *b, gsize n)
{
    double sum = 0;

    for (gsize i = 0; i < n; i++)
        sum += pow(a[i] - b[i], 2);
    return sqrt(sum / (double)n);
}

/* Out-of-bag estimates are as far off as predictions for new rows, not as fits to seen ones. */
static void test_small_forest(void)
{
    enum {
        N = 1500
    };
    g_autoptr(Sample) sample = sample_new(N, N, 5, 3, 9);
    const GrPoints all = {sample->inputs, sample->data.n_rows, 5};
    g_autofree double *out_of_bag = g_new(double, N);
    g_autofree double *predictions = g_new(double, all.n);
    g_autofree double *again = g_new(double, all.n);
    g_autoptr(GrRecord) forest =
        gr_small_forest_fit(gr_points_slice(all, 0, N), sample->targets,
                            (GrIndices){(guint[]){2}, 1}, 1, out_of_bag, NULL, NULL);

    g_assert_true(gr_small_forest_predict(forest, all, predictions, NULL, NULL));
    const double on_new = rmse(predictions + N, sample->targets + N, N);
    g_assert_cmpfloat(on_new, <, 4);
    g_assert_cmpfloat_with_epsilon(rmse(out_of_bag, sample->targets, N), on_new, 0.2);
    g_assert_cmpfloat(rmse(predictions, sample->targets, N), <, on_new - 0.5);

    for (gsize row = 0; row < all.n; row++)
        sample->inputs[5 * row + 2] = -1;
    g_assert_true(gr_small_forest_predict(forest, all, again, NULL, NULL));
    g_assert_cmpfloat(rmse(predictions, again, all.n), ==, 0);
}

static void test_small_forest_without_inputs(void)
{
    const double values[] = {1, 2, 6};
    double estimates[3];

    for (gsize n = 1; n <= 3; n++) {
        const GrPoints inputs = {values, n, 1};
        g_autoptr(GrRecord) forest = gr_small_forest_fit(
            inputs, values, (GrIndices){(guint[]){0}, 1}, 1, estimates, NULL, NULL);

        g_assert_cmpfloat_with_epsilon(estimates[0], ((double[]){1, 2, 4})[n - 1], 0.8);
        g_assert_true(gr_small_forest_predict(forest, inputs, estimates, NULL, NULL));
        g_assert_cmpfloat_with_epsilon(estimates[0], ((double[]){1, 1.5, 3})[n - 1], 0.5);
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/ensembles/accuracy", test_accuracy);
    g_test_add_func("/ensembles/wide", test_wide);
    g_test_add_func("/ensembles/cardinals-alone", test_cardinals_alone);
    g_test_add_func("/ensembles/number-of-trees", test_number_of_trees);
    g_test_add_func("/ensembles/stopping-follows-split", test_stopping_follows_split);
    g_test_add_func("/ensembles/future", test_future);
    g_test_add_func("/ensembles/wild-target", test_wild_target);
    g_test_add_func("/ensembles/same-trees-everywhere", test_same_trees_everywhere);
    g_test_add_func("/ensembles/scrambled-nodes", test_scrambled_nodes);
    g_test_add_func("/small-forest/learns", test_small_forest);
    g_test_add_func("/small-forest/without-inputs", test_small_forest_without_inputs);
    return g_test_run();
}
