/* Centres, cardinals and the distance, against granules that are written out in full. */
#include "../sample.h"

#include "model/trees/centres.h"
#include "model/trees/distance.h"
#include "support/support.h"

#include <gsl/gsl_randist.h>
#include <math.h>

#define N_ATTRIBUTES 3

static GrRecord *learn(const Sample *sample, guint n_centres, GrGranules *granules)
{
    const GrTraining training = {&sample->data, sample->train, .seed = 1};
    GrRecord *record = gr_granules_learn(&training, n_centres, NULL);

    g_assert_true(gr_granules_unpack(record, sample->data.n_features, granules, NULL));
    return record;
}

/* Its attributes are continuous, of a few values, and constant. Test rows leave their ranges. */
static Sample *mixed_sample(GrSeed seed)
{
    Sample *sample = sample_new(60, 20, N_ATTRIBUTES, 1, seed);

    for (gsize row = 0; row < sample->data.n_rows; row++) {
        double *x = sample->inputs + N_ATTRIBUTES * row;
        x[0] = (x[0] - 0.5) * (row < sample->train.n ? 100 : 300);
        x[1] = floor(4 * x[1]);
        x[2] = 7;
    }
    return sample;
}

static double scale_by_hand(const Sample *sample, guint attribute, double value)
{
    double least = INFINITY;
    double most = -INFINITY;

    for (guint row = 0; row < sample->train.n; row++) {
        least = fmin(least, gr_dataset_row(&sample->data, row)[attribute]);
        most = fmax(most, gr_dataset_row(&sample->data, row)[attribute]);
    }
    return most > least ? (value - least) / (most - least) : 0;
}

static GrOverlap overlap_by_hand(const Sample *sample, const GrGranules *granules, guint attribute,
                                 double x, double y)
{
    GrOverlap sums = {0};

    for (guint j = 0; j < granules->n_centres; j++) {
        const double centre = granules->centres.at[attribute * granules->n_centres + j];
        const double g = fabs(scale_by_hand(sample, attribute, x) - centre);
        const double h = fabs(scale_by_hand(sample, attribute, y) - centre);

        sums.united += fmax(g, h);
        sums.intersection += fmin(g, h);
        sums.difference += fmax(g - h, 0);
        sums.symmetric_difference += fabs(g - h);
    }
    return sums;
}

/* With centres at 0, 0.5 and 1, the granules of 0.2 and 0.9 are (0.2, 0.3, 0.8), (0.9, 0.4, 0.1).
 */
static void test_worked_example(void)
{
    g_autoptr(Sample) sample = sample_new(3, 0, 1, 1, 1);
    GrGranules granules;

    memcpy(sample->inputs, (double[]){20, 10, 15}, sizeof(double[3]));
    g_autoptr(GrRecord) record = learn(sample, 3, &granules);
    const GrOverlap overlap = gr_granules_overlap(&granules, 0, 12, 19);

    g_assert_cmpfloat_with_epsilon(gr_granules_cardinal(&granules, 0, 12), 1.3, 1e-12);
    g_assert_cmpfloat_with_epsilon(gr_granules_cardinal(&granules, 0, 19), 1.4, 1e-12);
    g_assert_cmpfloat_with_epsilon(overlap.united, 2.1, 1e-12);
    g_assert_cmpfloat_with_epsilon(overlap.intersection, 0.6, 1e-12);
    g_assert_cmpfloat_with_epsilon(overlap.difference, 0.7, 1e-12);
    g_assert_cmpfloat_with_epsilon(overlap.symmetric_difference, 1.5, 1e-12);
    g_assert_cmpfloat_with_epsilon(gr_granules_distance(&granules, (double[]){12}, (double[]){19}),
                                   1.5 / 2.1, 1e-12);
}

static void test_cardinals(void)
{
    const guint counts[] = {1, 2, 7, 60, 500};

    for (guint i = 0; i < G_N_ELEMENTS(counts); i++) {
        g_autoptr(Sample) sample = mixed_sample(i);
        const GrIndices rows = {sample->numbers, sample->data.n_rows};
        g_autofree double *alone = g_new(double, rows.n *N_ATTRIBUTES);
        g_autofree double *together = g_new(double, rows.n *N_ATTRIBUTES);
        GrGranules granules;
        g_autoptr(GrRecord) record = learn(sample, counts[i], &granules);

        g_assert_cmpuint(granules.n_centres, ==, MIN(counts[i], sample->train.n));
        g_assert_true(gr_granulate(&granules, &sample->data, rows, 1, alone, NULL, NULL));
        g_assert_true(gr_granulate(&granules, &sample->data, rows, 7, together, NULL, NULL));
        for (gsize cell = 0; cell < rows.n * N_ATTRIBUTES; cell++) {
            const double x = sample->inputs[cell];
            const GrOverlap own = overlap_by_hand(sample, &granules, cell % N_ATTRIBUTES, x, x);

            g_assert_cmpfloat_with_epsilon(alone[cell], own.united, 1e-11);
            g_assert_cmpfloat(together[cell], ==, alone[cell]);
        }
    }
}

static void check_pair(const Sample *sample, const GrGranules *granules, const double *x,
                       const double *y)
{
    double distance = 0;

    for (guint a = 0; a < N_ATTRIBUTES; a++) {
        const GrOverlap found = gr_granules_overlap(granules, a, x[a], y[a]);
        const GrOverlap right = overlap_by_hand(sample, granules, a, x[a], y[a]);

        g_assert_cmpfloat_with_epsilon(found.united, right.united, 1e-11);
        g_assert_cmpfloat_with_epsilon(found.intersection, right.intersection, 1e-11);
        g_assert_cmpfloat_with_epsilon(found.difference, right.difference, 1e-11);
        g_assert_cmpfloat_with_epsilon(found.symmetric_difference, right.symmetric_difference,
                                       1e-11);
        distance += right.united > 0 ? right.symmetric_difference / right.united / N_ATTRIBUTES : 0;
    }
    g_assert_cmpfloat_with_epsilon(gr_granules_distance(granules, x, y), distance, 1e-12);
}

static void test_operators(void)
{
    for (guint k = 1; k < 20; k += 3) {
        g_autoptr(Sample) sample = mixed_sample(k);
        GrGranules granules;
        g_autoptr(GrRecord) record = learn(sample, k, &granules);

        for (guint i = 50; i < 70; i++)
            for (guint j = 55; j < 65; j++)
                check_pair(sample, &granules, gr_dataset_row(&sample->data, i),
                           gr_dataset_row(&sample->data, j));
    }
}

static void test_nearest(void)
{
    g_autoptr(Sample) sample = mixed_sample(3);
    const GrPoints rows = {sample->inputs, sample->train.n, N_ATTRIBUTES};
    GrNeighbour nearest[5];
    GrGranules granules;

    memcpy(sample->inputs + (gsize)40 * N_ATTRIBUTES, sample->inputs, sizeof(double[N_ATTRIBUTES]));
    g_autoptr(GrRecord) record = learn(sample, 6, &granules);

    for (guint query = 0; query < sample->data.n_rows; query++) {
        const double *row = gr_dataset_row(&sample->data, query);

        gr_granules_nearest(&granules, rows, row, G_N_ELEMENTS(nearest), nearest);
        for (guint rank = 0; rank < G_N_ELEMENTS(nearest); rank++) {
            const GrNeighbour found = nearest[rank];
            guint n_nearer = 0;

            for (guint i = 0; i < rows.n; i++) {
                const double distance = gr_granules_distance(&granules, row, gr_point(rows, i));
                n_nearer +=
                    distance < found.distance || (distance == found.distance && i < found.point);
            }
            g_assert_cmpuint(n_nearer, ==, rank);
        }
    }
}

/* Within: 4 on 2 degrees of freedom. Between: 100 on 1. */
static void test_loss(void)
{
    const GrPoints points = {(double[]){0, 2, 10, 12}, 4, 1};

    g_assert_cmpfloat_with_epsilon(gr_centres_loss(points, (guint[]){0, 0, 1, 1}, 2), 0.02, 1e-15);
    g_assert_true(isinf(gr_centres_loss(points, (guint[]){0, 0, 0, 0}, 1)));
    g_assert_true(isinf(gr_centres_loss(points, (guint[]){0, 1, 2, 3}, 4)));
}

static void test_finds_clusters(void)
{
    for (guint k = 2; k <= 8; k++) {
        g_autoptr(Sample) sample = sample_new(400, 0, 8, 1, k);
        g_autoptr(gsl_rng) random = gr_random_new(k);
        GrGranules granules;

        for (gsize cell = 0; cell < sample->train.n * 8; cell++)
            sample->inputs[cell] =
                cell % 8 >= k ? 0 : (cell / 8 % k == cell % 8) + gsl_ran_gaussian(random, 0.03);
        g_autoptr(GrRecord) record = learn(sample, 0, &granules);
        g_assert_cmpuint(granules.n_centres, ==, k);
    }
}

static void test_damaged(void)
{
    g_autoptr(Sample) sample = mixed_sample(4);
    GrGranules granules;
    g_autoptr(GrRecord) record = learn(sample, 4, &granules);

    g_assert_false(gr_granules_unpack(record, N_ATTRIBUTES + 1, &granules, NULL));
    for (guint i = 0; i < gr_record_size(record); i++) {
        GrValue value = gr_record_value_at(record, i);

        if (value.type == GR_VALUE_REALS)
            value.reals.n--;
        else
            value.integer++;
        g_autoptr(GrRecord) damaged = gr_record_with(record, gr_record_name_at(record, i), value);
        g_assert_false(gr_granules_unpack(damaged, N_ATTRIBUTES, &granules, NULL));
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/granules/worked-example", test_worked_example);
    g_test_add_func("/granules/cardinals", test_cardinals);
    g_test_add_func("/granules/operators", test_operators);
    g_test_add_func("/granules/nearest", test_nearest);
    g_test_add_func("/granules/damaged", test_damaged);
    g_test_add_func("/centres/loss", test_loss);
    g_test_add_func("/centres/finds-clusters", test_finds_clusters);
    return g_test_run();
}
