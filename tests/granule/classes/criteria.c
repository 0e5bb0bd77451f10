/* Both criteria against worked values and against searches that try everything. */

#include "granule/classes/criteria.h"

#include "base/random.h"
#include "granule/classes/multiway.h"
#include "support/support.h"

#include <math.h>

#define MOST_ROWS 3000

typedef struct {
    guint n;
    double values[MOST_ROWS];
    guint8 classes[MOST_ROWS];
} Data;

static GrLineup *line_up(const Data *data, guint n_levels)
{
    g_autofree guint *rows = gr_random_permutation(data->n, data->n);
    GrLineup *lineup =
        gr_lineup_new((GrMeasure){data->values, n_levels}, (GrIndices){rows, data->n});

    gr_lineup_count(lineup, data->classes, 0);
    return lineup;
}

static void test_worked_values(void)
{
    const Data data = {
        12, {1, 2, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11}, {0, 0, 0, 0, 1, 1, 1, 0, 1, 1, 0, 0}};
    const double expected[][4] = {{1, 3, 4, 1}, {4, 9, 6, 0.125}, {10, 11, 2, 1}};
    g_autoptr(GrLineup) lineup = line_up(&data, 0);
    GrRanges ranges = gr_dominance_intervals(lineup);
    double compactness = 0;

    g_assert_cmpuint(ranges.lower.n, ==, 3);
    for (gsize i = 0; i < 3; i++) {
        g_assert_cmpfloat(ranges.lower.at[i], ==, expected[i][0]);
        g_assert_cmpfloat(ranges.upper.at[i], ==, expected[i][1]);
        g_assert_cmpfloat(ranges.rows.at[i], ==, expected[i][2]);
        g_assert_cmpfloat(gr_ranges_membership(&ranges, i), ==, expected[i][3]);
    }
    g_assert_cmpfloat(gr_ranges_stability(&ranges), ==, 0.9375);

    const double values[] = {-5, 3, 3.5, 3.6, 9.5, 9.6, 1e300, NAN};
    const int places[] = {0, 0, 0, 1, 1, 2, 2, -1};
    for (gsize i = 0; i < G_N_ELEMENTS(values); i++)
        g_assert_cmpint(gr_ranges_find(&ranges, values[i]), ==, places[i]);

    ranges = gr_compact_intervals(lineup, &compactness);
    g_assert_cmpfloat_with_epsilon(compactness, 0.350230, 5e-7);
    g_assert_cmpfloat(gr_ranges_boundary(&ranges, 0), ==, 3.5);
}

/* Whole values below `span`, with many ties. Every class has a row. */
static void draw(Data *data, gsl_rng *random, guint most_rows, guint span, guint n_classes)
{
    data->n = n_classes + 1 + gsl_rng_uniform_int(random, most_rows);
    for (guint i = 0; i < data->n; i++) {
        data->values[i] = gsl_rng_uniform_int(random, span);
        data->classes[i] = i < n_classes ? i : gsl_rng_uniform_int(random, n_classes);
    }
}

/* The rows of a class, or with −1 of all, from one value to another. */
static int count(const Data *data, int class, double lower, double upper)
{
    int n = 0;
    for (guint i = 0; i < data->n; i++)
        n += (class < 0 || data->classes[i] == class) && data->values[i] >= lower &&
             data->values[i] <= upper;
    return n;
}

static void dominate_by_force(const Data *data, int first, int last, GArray *ends)
{
    const int all_p = count(data, 0, 0, INFINITY), all_r = (int)data->n - all_p;
    int best = -1, best_rows = 0;
    double run[2] = {0};

    for (int lower = first; lower <= last; lower++) {
        for (int upper = lower; upper <= last; upper++) {
            const int rows = count(data, -1, lower, upper), p = count(data, 0, lower, upper);
            const int lean = abs(p * all_r - (rows - p) * all_p);
            if (count(data, -1, lower, lower) == 0 || count(data, -1, upper, upper) == 0 ||
                lean < best || (lean == best && rows <= best_rows))
                continue;
            best = lean;
            best_rows = rows;
            run[0] = lower;
            run[1] = upper;
        }
    }
    if (best < 0)
        return;
    dominate_by_force(data, first, run[0] - 1, ends);
    g_array_append_vals(ends, run, 2);
    dominate_by_force(data, run[1] + 1, last, ends);
}

/* From the definition: pair by pair. Values up to a cut lie before it. */
static double compactness_by_force(const Data *data, const double *cuts, guint n_cuts)
{
    double pairs[2][2] = {{0}}; /* by alike and together */

    for (guint i = 0; i < data->n; i++) {
        for (guint j = 0; j < i; j++) {
            gboolean together = TRUE;
            for (guint cut = 0; cut < n_cuts; cut++)
                together &= (data->values[i] <= cuts[cut]) == (data->values[j] <= cuts[cut]);
            pairs[data->classes[i] == data->classes[j]][together]++;
        }
    }
    return pairs[1][1] * pairs[0][0] / ((pairs[1][0] + pairs[1][1]) * (pairs[0][0] + pairs[0][1]));
}

static void check_cut(const Data *data, GrLineup *lineup, guint span)
{
    double compactness = 0, best = -1, best_cut = NAN;
    const GrRanges sides = gr_compact_intervals(lineup, &compactness);

    for (guint value = 0; value < span; value++) {
        const double own = compactness_by_force(data, &(double){value}, 1);
        if (count(data, -1, value, value) > 0 && count(data, -1, value + 1, span) > 0 &&
            own > best) {
            best = own;
            best_cut = value;
        }
    }
    g_assert_cmpuint(sides.lower.n, ==, best < 0 ? 0 : 2);
    if (best >= 0) {
        g_assert_cmpfloat_with_epsilon(compactness, best, 1e-12);
        g_assert_cmpfloat(sides.upper.at[0], ==, best_cut);
    }
}

static void test_brute_force(void)
{
    g_autoptr(gsl_rng) random = gr_random_new(1);
    static Data data;

    for (guint round = 0; round < 3000; round++) {
        const guint span = 1 + round % 18;
        draw(&data, random, 4 + round % 37, span, 2);
        g_autoptr(GrLineup) lineup = line_up(&data, 0);
        g_autoptr(GArray) ends = g_array_new(FALSE, FALSE, sizeof(double));
        const GrRanges ranges = gr_dominance_intervals(lineup);

        dominate_by_force(&data, 0, span, ends);
        g_assert_cmpuint(2 * ranges.lower.n, ==, ends->len);
        for (gsize i = 0; i < ranges.lower.n; i++) {
            const double lower = ranges.lower.at[i], upper = ranges.upper.at[i];
            g_assert_cmpfloat(lower, ==, g_array_index(ends, double, 2 * i));
            g_assert_cmpfloat(upper, ==, g_array_index(ends, double, 2 * i + 1));
            g_assert_cmpint(ranges.rows.at[i], ==, count(&data, -1, lower, upper));
            g_assert_cmpint(ranges.inside.at[i], ==, count(&data, 0, lower, upper));
        }
        check_cut(&data, lineup, span);
    }
}

static void test_invariance(void)
{
    g_autoptr(gsl_rng) random = gr_random_new(2);
    static Data data, changed;

    for (guint round = 0; round < 200; round++) {
        draw(&data, random, 300, 200, 2);
        g_autofree guint *order = gr_random_permutation(round, data.n);
        changed.n = data.n;
        for (guint i = 0; i < data.n; i++) {
            changed.values[i] = exp(data.values[order[i]]) - 1000;
            changed.classes[i] = data.classes[order[i]];
        }

        g_autoptr(GrLineup) first = line_up(&data, 0);
        g_autoptr(GrLineup) second = line_up(&changed, 0);
        GrRanges a = gr_dominance_intervals(first), b = gr_dominance_intervals(second);
        g_assert_cmpmem(a.rows.at, a.rows.n * sizeof(guint), b.rows.at, b.rows.n * sizeof(guint));
        g_assert_cmpfloat(gr_ranges_stability(&a), ==, gr_ranges_stability(&b));

        double compactness[2];
        a = gr_compact_intervals(first, &compactness[0]);
        b = gr_compact_intervals(second, &compactness[1]);
        g_assert_cmpfloat(compactness[0], ==, compactness[1]);
        g_assert_cmpuint(a.rows.at[0], ==, b.rows.at[0]);
    }
}

static void test_levels_gaps_and_absent_rows(void)
{
    const Data data = {9, {0, 0, 1, 1, 2, 2, 2, NAN, 3}, {0, 0, 1, 1, 0, 1, 1, 0, GR_NO_CLASS}};
    g_autoptr(GrLineup) lineup = line_up(&data, 4);
    GrRanges ranges = gr_dominance_intervals(lineup);
    double compactness = 0;

    g_assert_cmpuint(ranges.n_rows, ==, 7);
    g_assert_cmpfloat(gr_ranges_membership(&ranges, gr_ranges_find(&ranges, 0)), ==, 1);
    g_assert_cmpfloat(gr_ranges_membership(&ranges, gr_ranges_find(&ranges, 1)), ==, 0);
    g_assert_cmpfloat(gr_ranges_membership(&ranges, gr_ranges_find(&ranges, 2)), ==, 0.4);
    g_assert_cmpint(gr_ranges_find(&ranges, 3), ==, -1);
    g_assert_cmpint(gr_ranges_find(&ranges, 4), ==, -1);

    /* Level 0 against 1 and 2: seven of nine pairs stay together, and eight of twelve part. */
    ranges = gr_compact_intervals(lineup, &compactness);
    g_assert_cmpfloat_with_epsilon(compactness, 7.0 / 9 * 8 / 12, 1e-15);
    g_assert_cmpint(gr_ranges_find(&ranges, 1), ==, gr_ranges_find(&ranges, 2));
}

static void test_neighbouring_doubles(void)
{
    const double pairs[][2] = {
        {1 + DBL_EPSILON, 1 + 2 * DBL_EPSILON}, {1e308, 1.7e308}, {0, 5e-324}};

    for (gsize i = 0; i < G_N_ELEMENTS(pairs); i++) {
        g_assert_cmpfloat(gr_midway(pairs[i][0], pairs[i][1]), >=, pairs[i][0]);
        g_assert_cmpfloat(gr_midway(pairs[i][0], pairs[i][1]), <, pairs[i][1]);
    }
}

static void test_three_intervals(void)
{
    g_autoptr(gsl_rng) random = gr_random_new(3);
    static Data data;

    for (guint round = 0; round < 200; round++) {
        draw(&data, random, 30, 10, 3);
        g_autoptr(GrLineup) lineup = line_up(&data, 0);
        g_autoptr(GrRecord) record = gr_multiway_split(lineup, data.classes, 3);
        GrMultiway split;
        double best = NAN;

        for (guint a = 0; a < 10; a++)
            for (guint b = a + 1; b < 10; b++)
                if (count(&data, -1, 0, a) && count(&data, -1, a + 1, b) &&
                    count(&data, -1, b + 1, 10))
                    best = fmax(best, compactness_by_force(&data, (double[]){a, b}, 2));
        g_assert_true(gr_multiway_unpack(record, 3, &split, NULL));
        g_assert_cmpuint(split.lower.n, ==, isnan(best) ? 0 : 3);
        if (!isnan(best)) {
            g_assert_cmpfloat_with_epsilon(split.compactness, best, 1e-12);
            g_assert_cmpfloat_with_epsilon(compactness_by_force(&data, split.upper.at, 2), best,
                                           1e-12);
        }
    }
}

/* Too many values to try every set of cuts, and classes that end between the grid's places. */
static void test_many_intervals(void)
{
    static Data data = {MOST_ROWS};

    for (guint n_classes = 3; n_classes <= 50; n_classes += 1 + n_classes / 4) {
        for (guint i = 0; i < data.n; i++) {
            data.values[i] = i;
            data.classes[i] = n_classes * pow((double)i / data.n, 2.5);
        }
        g_autoptr(GrLineup) lineup = line_up(&data, 0);
        g_autoptr(GrRecord) record = gr_multiway_split(lineup, data.classes, n_classes);
        GrMultiway split;

        g_assert_true(gr_multiway_unpack(record, n_classes, &split, NULL));
        g_assert_cmpfloat(split.compactness, ==, 1);
        for (guint i = 0; i < n_classes; i++)
            g_assert_cmpuint(split.commonest.at[i], ==, i);
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/classes/worked-values", test_worked_values);
    g_test_add_func("/classes/brute-force", test_brute_force);
    g_test_add_func("/classes/invariance", test_invariance);
    g_test_add_func("/classes/levels-gaps-and-absent-rows", test_levels_gaps_and_absent_rows);
    g_test_add_func("/classes/neighbouring-doubles", test_neighbouring_doubles);
    g_test_add_func("/classes/three-intervals", test_three_intervals);
    g_test_add_func("/classes/many-intervals", test_many_intervals);
    return g_test_run();
}
