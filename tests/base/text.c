#include "base/text.h"
#include "base/random.h"
#include "support/support.h"

#include <math.h>

static void test_numbers(void)
{
    g_assert_cmpstr(gr_text_number(35.81796, 3).text, ==, "35.8");
    g_assert_cmpstr(gr_text_number(-0.012345, 3).text, ==, "−0.0123");
    g_assert_cmpstr(gr_text_number(123456.7, 3).text, ==, "123457");
    g_assert_cmpstr(gr_text_number(999.7, 3).text, ==, "1000");
    g_assert_cmpstr(gr_text_number(-0.0, 3).text, ==, "0");
    g_assert_cmpstr(gr_text_number(1e300, 3).text, ==, "1e+300");
    g_assert_cmpstr(gr_text_number(NAN, 3).text, ==, "–");
    g_assert_cmpstr(gr_text_number_apart(1.00001, 1.00002, 3).text, ==, "1.00001");
    g_assert_cmpstr(gr_text_count(1030).text, ==, "1,030");
    g_assert_cmpstr(gr_text_count(12000005).text, ==, "12,000,005");
}

static void test_percent(void)
{
    g_assert_cmpstr(gr_text_percent(0.424).text, ==, "42%");
    g_assert_cmpstr(gr_text_percent(1).text, ==, "100%");
    g_assert_cmpstr(gr_text_percent(0.9996).text, ==, "99.96%");
    g_assert_cmpstr(gr_text_percent(0.002).text, ==, "0.2%");
}

static void test_exact_reads_back(void)
{
    g_autoptr(gsl_rng) random = gr_random_new(1);

    g_assert_cmpstr(gr_text_exact(0.1).text, ==, "0.1");
    for (guint i = 0; i < 1000; i++) {
        const double number = (gsl_rng_uniform(random) - 0.5) * exp(600 * gsl_rng_uniform(random));
        g_assert_cmpfloat(g_ascii_strtod(gr_text_exact(number).text, NULL), ==, number);
    }
}

static void test_dates(void)
{
    g_autoptr(GDateTime) time = gr_date_time_new(-0.5);

    g_assert_cmpint(g_date_time_get_year(time), ==, 1969);
    g_assert_null(gr_date_time_new(2e269));
    g_assert_null(gr_date_time_new(NAN));
}

static void test_lists(void)
{
    const char *const words[] = {"a", "b", "c", "d"};
    g_autofree char *one = gr_text_list((GrTexts){words, 1}, 3);
    g_autofree char *three = gr_text_list((GrTexts){words, 3}, 3);
    g_autofree char *many = gr_text_list((GrTexts){words, 4}, 2);

    g_assert_cmpstr(one, ==, "a");
    g_assert_cmpstr(three, ==, "a, b and c");
    g_assert_cmpstr(many, ==, "a, b and 2 more");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/text/numbers", test_numbers);
    g_test_add_func("/text/percent", test_percent);
    g_test_add_func("/text/exact-reads-back", test_exact_reads_back);
    g_test_add_func("/text/dates", test_dates);
    g_test_add_func("/text/lists", test_lists);
    return g_test_run();
}
