#include "analysis/sampling/summary.h"
#include "support/support.h"

/* The residuals are −1 0 1 4 in the first half and −4 −1 0 1 in the second. At α = 1, the first's
 * interval about its mean 1 is [0, 1]; the second's about −1 is [−1, 0]; each holds half of the
 * other. The predictions' interval about 10 is [8, 12]. */
static void test_trial_by_hand(void)
{
    const GrYardstick yardstick = {
        .all_sorted = {(const double[]){0, 1, 8, 8, 10, 10, 12, 12, 19, 20}, 10},
        .targets = {(const double[]){1, 8, 10, 14, 6, 10, 12, 19}, 8},
        .sorted = {(const double[]){1, 6, 8, 10, 10, 12, 14, 19}, 8},
        .n_first_half = 4,
        .match_distance = 1,
        .guess = 10,
    };
    g_autoptr(GrRecord) record = gr_trial_pack(
        (GrStudyTrial){.predictions = {(const double[]){2, 8, 9, 10, 10, 11, 12, 18}, 8}},
        &yardstick, FALSE);
    const GrTrialScores expected = {{
        [GR_MEASURE_COVERAGE] = 0.6,
        [GR_MEASURE_SPECIFICITY] = 0.8,
        [GR_MEASURE_Q] = 0.48,
        [GR_MEASURE_BAND_COVERAGE] = 0.5,
        [GR_MEASURE_BAND_SPECIFICITY] = 0.95,
        [GR_MEASURE_BAND_Q] = 0.475,
        [GR_MEASURE_RMSE] = sqrt(36.0 / 8),
        [GR_MEASURE_GPRE] = 0.5,
        [GR_MEASURE_NPRE] = 0.75,
        /* The rows lead by 8 2 −1 0 0 −1 2 8, with mean 2.25 and variance 97.5 / 7. */
        [GR_MEASURE_LEAD] = 2.25 / sqrt(97.5 / 7 / 8),
    }};
    GrStudyTrial trial;
    GrTrialScores scores;

    g_assert_true(gr_record_unpack(record, gr_trial_fields, &trial, NULL));
    g_assert_true(gr_trial_score(&trial, 1, (GrRange){0, 20}, &scores, NULL));
    for (GrStudyMeasure measure = 0; measure < GR_N_MEASURES; measure++)
        g_assert_cmpfloat_with_epsilon(scores.of[measure], expected.of[measure], 1e-12);
}

static void test_knees(void)
{
    const GrReals errors = {(const double[]){9, 6.4, 6.2, 6, 6.1}, 5};
    const GrReals qs = {(const double[]){NAN, 0.28, 0.29, 0.3, NAN}, 5};
    guint best = 0;

    g_assert_cmpuint(gr_knee_of(errors, TRUE, 0.05, &best), ==, 2);
    g_assert_cmpuint(best, ==, 3);
    g_assert_cmpuint(gr_knee_of(errors, TRUE, 0, &best), ==, 3);
    g_assert_cmpuint(gr_knee_of(qs, FALSE, 0.05, &best), ==, 2);
    g_assert_cmpuint(best, ==, 3);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/sampling/trial-by-hand", test_trial_by_hand);
    g_test_add_func("/sampling/knees", test_knees);
    return g_test_run();
}
