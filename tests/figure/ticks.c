#include "figure/ticks.h"
#include "base/random.h"
#include "figure/edit.h"
#include "figure/label.h"
#include "support/support.h"

static void assert_ticks(GrAxisScale scale, double min, double max, guint most,
                         const char *expected)
{
    g_autoptr(GArray) ticks = gr_ticks_new(&(GrMap){.scale = scale, min, max}, most);
    g_autoptr(GString) all = g_string_new(NULL);

    for (guint i = 0; i < ticks->len; i++) {
        g_autofree char *text = gr_text_to_typed(g_array_index(ticks, GrTick, i).text);
        if (*text)
            g_string_append_printf(all, "%s%s", all->len ? "|" : "", text);
    }
    g_string_replace(all, GR_NEW_LINE, "/", 0);
    g_assert_cmpstr(all->str, ==, expected);
}

static void test_numbers(void)
{
    assert_ticks(GR_SCALE_LINEAR, -0.31, 0.31, 5, "−0.2|0.0|0.2");
    assert_ticks(GR_SCALE_LINEAR, 0, 0.3, 4, "0.0|0.1|0.2|0.3");
    assert_ticks(GR_SCALE_LINEAR, 1.000009, 1.000031, 3, "1.00001|1.00002|1.00003");
    assert_ticks(GR_SCALE_LINEAR, 1990, 2021, 4, "1990|2000|2010|2020");
    assert_ticks(GR_SCALE_LINEAR, 0, 45000, 3, "0|20,000|40,000");
    assert_ticks(GR_SCALE_LINEAR, -1e300, 1e300, 3, "−1×10^{300}|0|1×10^{300}");
    assert_ticks(GR_SCALE_WHOLE, 1.8, 4.2, 9, "2|3|4");
    assert_ticks(GR_SCALE_PERCENT, 0, 1, 3, "0%|50%|100%");
    assert_ticks(GR_SCALE_PERCENT, 0.99, 1, 3, "99.0%|99.5%|100.0%");
}

static void test_logarithmic(void)
{
    assert_ticks(GR_SCALE_LOG, 0.009, 120, 6, "0.01|0.1|1|10|100");
    assert_ticks(GR_SCALE_LOG, 1, 25, 6, "1|2|5|10|20");
    assert_ticks(GR_SCALE_LOG, 6, 9, 4, "6|7|8|9");
    assert_ticks(GR_SCALE_LOG, 1e-6, 1e6, 4, "10^{−5}|10^{0}|10^{5}");
}

static void test_calendar(void)
{
    const double new_year_2021 = 1609459200, day = 86400;

    assert_ticks(GR_SCALE_TIME, new_year_2021 - 70 * day, new_year_2021 + 40 * day, 5,
                 "Nov/2020|Dec|Jan/2021|Feb");
    assert_ticks(GR_SCALE_TIME, new_year_2021 - 0.3 * day, new_year_2021 + 0.3 * day, 3,
                 "18:00/31 Dec 2020|00:00/1 Jan 2021|06:00");
    assert_ticks(GR_SCALE_TIME, new_year_2021 + 20 * day, new_year_2021 + 46 * day, 4,
                 "22 Jan/2021|1 Feb|8 Feb|15 Feb");
    assert_ticks(GR_SCALE_TIME, -4e8, new_year_2021, 4, "1960|1980|2000|2020");
}

static void test_labels_differ_and_lie_in_range(void)
{
    g_autoptr(gsl_rng) random = gr_random_new(4);

    for (int trial = 0; trial < 3000; trial++) {
        const double min = pow(10, 24 * gsl_rng_uniform(random) - 12);
        const GrMap map = {.scale = trial % 2 ? GR_SCALE_LOG : GR_SCALE_LINEAR,
                           .min = min,
                           .max = min * (1 + pow(10, 16 * gsl_rng_uniform(random) - 10))};
        g_autoptr(GArray) ticks = gr_ticks_new(&map, 6);
        g_autoptr(GHashTable) texts = g_hash_table_new(g_str_hash, g_str_equal);

        for (guint i = 0; i < ticks->len; i++) {
            GrTick *tick = &g_array_index(ticks, GrTick, i);
            g_assert_true(tick->value > map.min * (1 - 1e-8) && tick->value < map.max * (1 + 1e-8));
            g_assert_true(!*tick->text || g_hash_table_add(texts, tick->text));
        }
        g_assert_cmpuint(g_hash_table_size(texts), >=, 2);
        g_assert_cmpuint(g_hash_table_size(texts), <=, 6);
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/ticks/numbers", test_numbers);
    g_test_add_func("/ticks/logarithmic", test_logarithmic);
    g_test_add_func("/ticks/calendar", test_calendar);
    g_test_add_func("/ticks/labels-differ-and-lie-in-range", test_labels_differ_and_lie_in_range);
    return g_test_run();
}
