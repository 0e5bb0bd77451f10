#include "base/error.h"
#include "support/support.h"

#include <math.h>

typedef struct {
    guint count, fruits;
    double level, open;
    GrTexts columns;
} Chosen;

static const GrParam params[] = {
    {"count", "Count", "", GR_PARAM_COUNT, offsetof(Chosen, count), .fallback = "5",
     .range = {1, 9}},
    {"fruits", "Fruits", "", GR_PARAM_CHOICES, offsetof(Chosen, fruits), .fallback = "fig",
     .choices = (const GrChoice[]){{"date"}, {"fig"}, {"plum"}, {0}}},
    {"level", "Level", "", GR_PARAM_REAL, offsetof(Chosen, level),
     GR_PARAM_LIVE | GR_PARAM_OFF_AT_ZERO, "0.9", .range = {0, 1}},
    {"open", "Open", "", GR_PARAM_REAL, offsetof(Chosen, open), .range = {0, 1},
     .shown_when = {"fruits", "plum"}},
    {"column", "Column", "", GR_PARAM_COLUMNS, offsetof(Chosen, columns)},
    {0},
};
static const GrParamGroup group = {.params = params};
static const GrParamGroup *const groups[] = {&group, NULL};

static void test_defaults_and_choices(void)
{
    g_autoptr(GrRecord) settings =
        test_settings(groups, "fruits", "plum, date", "column", "a,b", "column", "c", NULL);
    Chosen chosen;

    gr_settings_read(settings, &group, &chosen);
    g_assert_cmpuint(chosen.count, ==, 5);
    g_assert_cmpuint(chosen.fruits, ==, 1 + 4);
    g_assert_cmpfloat(chosen.level, ==, 0.9);
    g_assert_true(isnan(chosen.open));
    g_assert_cmpstrv(chosen.columns.at, ((const char *[]){"a,b", "c", NULL}));
    g_assert_true(gr_settings_show(settings, &params[3]));
    g_assert_false(gr_settings_show(NULL, &params[3]));
}

static void test_bad_values_are_named(void)
{
    const char *const cases[][3] = {
        {"count", "10", "from 1 to 9"},        {"count", "2.5", "whole number"},
        {"count", "1e99", "whole number"},     {"level", "0,5", "a number"},
        {"level", "nan", "a number"},          {"level", "", "a number"},
        {"fruits", "pear", "date, fig, plum"}, {"fruits", "", "at least one"},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GrRecord) settings = NULL;
        g_autoptr(GError) error = NULL;
        g_assert_false(gr_settings_parse(&settings, gr_settings_find_param(groups, cases[i][0]),
                                         cases[i][1], &error));
        g_assert_error(error, GR_ERROR, GR_ERROR_SETTING);
        assert_contains(error->message, cases[i][2]);
    }
}

static void test_live_values_do_not_reach_compute(void)
{
    g_autoptr(GrRecord) moved = test_settings(groups, "level", "0.5", "count", "5", NULL);
    g_autoptr(GrRecord) off = test_settings(groups, "level", "0", NULL);
    g_autoptr(GrRecord) by_default = gr_settings_resolve(NULL, groups, GR_PARAM_LIVE);
    g_autoptr(GrRecord) when_moved = gr_settings_resolve(moved, groups, GR_PARAM_LIVE);
    g_autoptr(GrRecord) when_off = gr_settings_resolve(off, groups, GR_PARAM_LIVE);

    g_assert_true(gr_record_equal(by_default, when_moved));
    g_assert_false(gr_record_equal(by_default, when_off));
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/settings/defaults-and-choices", test_defaults_and_choices);
    g_test_add_func("/settings/bad-values-are-named", test_bad_values_are_named);
    g_test_add_func("/settings/live-values-do-not-reach-compute",
                    test_live_values_do_not_reach_compute);
    return g_test_run();
}
