#include "base/random.h"
#include "granule/series/suggest.h"
#include "support/support.h"

#include <gsl/gsl_randist.h>
#include <math.h>

#define MOST 4000
#define MONDAY 1704067200.0 /* 1 January 2024 */

typedef struct {
    GrReadings readings;
    double times[MOST], values[MOST];
} Series;

static Series *series_new(GrTimelineKind kind)
{
    Series *series = g_new0(Series, 1);

    series->readings =
        (GrReadings){.kind = kind, .times = {series->times}, .values = {series->values}};
    return series;
}

static void add(Series *series, double time, double value)
{
    series->times[series->readings.times.n++] = time;
    series->values[series->readings.values.n++] = value;
}

/* Each value is its own number in the series. */
static void add_run(Series *series, double first, double spacing, guint n)
{
    for (guint i = 0; i < n; i++)
        add(series, first + i * spacing, series->readings.times.n);
}

static GrWindows *cut(const Series *series, const char *text, GrFill fill)
{
    GrWindowSize size;

    g_assert_true(gr_window_size_parse(text, &size, NULL));
    GrWindows *windows = gr_windows_cut(&series->readings, size, NULL);
    gr_windows_granulate(windows, GR_RULE_FUZZY, fill);
    return windows;
}

static void assert_triangle(GrTriangle triangle, double low, double mid, double high)
{
    g_assert_cmpfloat_with_epsilon(triangle.low, low, 1e-12);
    g_assert_cmpfloat_with_epsilon(triangle.mid, mid, 1e-12);
    g_assert_cmpfloat_with_epsilon(triangle.high, high, 1e-12);
}

static void test_worked_granules(void)
{
    static const double pressures[] = {9, 120, 135, 128, 142, 118, 131, 150, 122, 126, 139};
    static const double few[] = {1, 2, 3, 4, 5};
    g_autofree Series *series = series_new(GR_TIMELINE_ROWS);

    assert_triangle(gr_triangle_of((GrReals){few, 5}, GR_RULE_FUZZY), 0, 3, 6);
    assert_triangle(gr_triangle_of((GrReals){few, 4}, GR_RULE_FUZZY), 0.5, 2.5, 4.5);
    assert_triangle(gr_triangle_of((GrReals){few + 1, 1}, GR_RULE_FUZZY), 2, 2, 2);
    assert_triangle(gr_triangle_of((GrReals){(double[]){1, 2, 9}, 3}, GR_RULE_RANGE), 1, 4, 9);
    g_assert_cmpfloat(gr_triangle_grade((GrTriangle){{0, 2, 6}}, 5), ==, 0.25);

    for (guint i = 0; i < G_N_ELEMENTS(pressures); i++)
        add(series, i + 1, pressures[i]);
    g_autoptr(GrWindows) windows = cut(series, "5", GR_FILL_NEAREST);
    g_assert_cmpuint(windows->n, ==, 2);
    g_assert_cmpuint(windows->n_oldest, ==, 1);
    assert_triangle(windows->granules[0], 110, 128, 149);
    assert_triangle(windows->granules[1], 117, 131, 158);
}

static void test_sizes_as_text(void)
{
    static const char *const good[][2] = {{"5", "5"},         {"30min", "30min"},
                                          {" 2 Weeks", "2w"}, {"month", "1mo"},
                                          {"1y", "1y"},       {"7 readings", "7"}};
    static const char *const bad[] = {
        "", "0", "-1", "1.5d", "5m", "3 fortnights", "99999999999999999999", "5000y"};
    GrWindowSize size;

    for (gsize i = 0; i < G_N_ELEMENTS(good); i++) {
        g_assert_true(gr_window_size_parse(good[i][0], &size, NULL));
        g_autofree char *code = gr_window_size_code(size);
        g_assert_cmpstr(code, ==, good[i][1]);
    }
    for (gsize i = 0; i < G_N_ELEMENTS(bad); i++)
        g_assert_false(gr_window_size_parse(bad[i], &size, NULL));
}

static void test_calendar(void)
{
    g_autofree Series *series = series_new(GR_TIMELINE_DATES);

    add_run(series, MONDAY, GR_DAY, 31 + 29 + 10);
    g_autoptr(GrWindows) months = cut(series, "1mo", GR_FILL_NEAREST);
    g_assert_cmpuint(months->n, ==, 2);
    g_assert_cmpuint(months->at[1].count, ==, 29);
    g_assert_cmpuint(months->n_newest, ==, 10);
    g_assert_cmpstr(gr_time_text(gr_windows_coming(months, 1).start).text, ==, "2024-03-01");
    g_assert_cmpstr(gr_time_text(gr_windows_coming(months, 2).end).text, ==, "2024-04-30");

    g_autoptr(GrWindows) weeks = cut(series, "1w", GR_FILL_NEAREST);
    g_assert_cmpuint(weeks->n, ==, 10);
    g_assert_cmpfloat(weeks->at[0].start, ==, MONDAY);
}

static void test_month_ends_stay_month_ends(void)
{
    g_autofree Series *series = series_new(GR_TIMELINE_DATES);

    for (guint i = 1; i <= 14; i++)
        add(series, gr_month_start(gr_month_of(MONDAY) + i) - GR_DAY, i);
    g_autoptr(GrWindows) windows = cut(series, "2", GR_FILL_NEAREST);
    g_assert_cmpstr(gr_time_text(gr_windows_coming(windows, 1).start).text, ==, "2025-03-31");
    g_assert_cmpstr(gr_time_text(gr_windows_coming(windows, 1).end).text, ==, "2025-04-30");
}

static void test_hole_in_durations(void)
{
    g_autofree Series *series = series_new(GR_TIMELINE_DATES);

    add_run(series, MONDAY, GR_HOUR, 2 * 24 + 3);
    add_run(series, MONDAY + 4 * GR_DAY, GR_HOUR, 24);
    g_autoptr(GrWindows) nearest = cut(series, "1d", GR_FILL_NEAREST);
    g_autoptr(GrWindows) mean = cut(series, "1d", GR_FILL_MEAN);
    g_assert_cmpuint(nearest->n, ==, 5);
    g_assert_cmpuint(nearest->n_observed, ==, 3);
    g_assert_cmpfloat(nearest->granules[3].mid, ==, 35.5);
    g_assert_cmpfloat(mean->granules[3].mid, ==, 23.5);
}

static void test_hole_in_counts(void)
{
    g_autofree Series *series = series_new(GR_TIMELINE_NUMBERS);

    add_run(series, 1, 1, 20);
    add_run(series, 119, 1, 22);
    g_autoptr(GrWindows) windows = cut(series, "5", GR_FILL_NEAREST);
    g_assert_cmpuint(windows->n, ==, 28);
    g_assert_cmpuint(windows->n_observed, ==, 8);
    for (guint i = 0; i < windows->n; i++) {
        g_assert_cmpfloat(windows->at[i].start, ==, 1 + 5 * i);
        g_assert_cmpfloat(windows->at[i].end, ==, 5 + 5 * i);
    }
}

static void test_weekends_are_no_holes(void)
{
    g_autofree Series *series = series_new(GR_TIMELINE_DATES);

    for (guint week = 0; week < 30; week++)
        add_run(series, MONDAY + week * GR_WEEK, GR_DAY, 5);
    for (const char *const *size = (const char *[]){"1", "3", "5", "1w", NULL}; *size; size++) {
        g_autoptr(GrWindows) windows = cut(series, *size, GR_FILL_NEAREST);
        g_assert_cmpuint(windows->n_observed, ==, windows->n);
        g_assert_cmpuint(windows->n_newest, ==, 0);
    }
}

static void test_uneven_times(void)
{
    static const char *const sizes[] = {"1", "4", "25", "3h", "1d", "1w"};

    for (guint seed = 0; seed < 60; seed++) {
        g_autoptr(gsl_rng) random = gr_random_new(seed);
        g_autofree Series *series = series_new(GR_TIMELINE_DATES);
        double time = MONDAY;

        for (guint n = 2 + gsl_rng_uniform_int(random, 600); n > 0; n--)
            add(series, time += ceil(gsl_ran_lognormal(random, 7, 1.8)), gsl_ran_ugaussian(random));

        g_autoptr(GrWindows) windows = cut(series, sizes[seed % G_N_ELEMENTS(sizes)], GR_FILL_MEAN);
        for (guint i = 0; i < windows->n; i++) {
            const GrPeriod period = windows->at[i];
            const GrPeriod next =
                i + 1 < windows->n ? windows->at[i + 1] : gr_windows_coming(windows, 1);

            g_assert_true(period.start <= period.end && period.end < next.start);
            g_assert_true(windows->granules[i].low <= windows->granules[i].mid &&
                          windows->granules[i].mid <= windows->granules[i].high);
            for (guint j = period.first; j < period.first + period.count; j++)
                g_assert_true(series->times[j] >= period.start && series->times[j] <= period.end);
        }
    }
}

static void test_suggested_windows(void)
{
    static const struct {
        GrTimelineKind kind;
        guint n;
        double spacing;
        const char *window;
    } cases[] = {
        {GR_TIMELINE_DATES, 3000, 300, "1h"},    {GR_TIMELINE_DATES, 3000, GR_HOUR, "1d"},
        {GR_TIMELINE_DATES, 3000, GR_DAY, "1w"}, {GR_TIMELINE_DATES, 500, GR_WEEK, "1mo"},
        {GR_TIMELINE_DATES, 60, GR_HOUR, "2h"},  {GR_TIMELINE_DATES, 12, GR_DAY, "1"},
        {GR_TIMELINE_ROWS, 950, 1, "5"},         {GR_TIMELINE_ROWS, 50, 1, "2"},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree Series *series = series_new(cases[i].kind);

        add_run(series, MONDAY, cases[i].spacing, cases[i].n);
        g_autofree char *code = gr_window_size_code(gr_suggest_window(&series->readings));
        g_assert_cmpstr(code, ==, cases[i].window);
    }
}

/* Of daily readings that wander, with a wave of this length unless it is 0. */
static guint season_found(GrTimelineKind kind, guint season, double wander, guint seed)
{
    g_autoptr(gsl_rng) random = gr_random_new(seed);
    g_autofree Series *series = series_new(kind);
    double level = 0;

    for (guint i = 0; i < 300; i++) {
        level += gsl_ran_gaussian(random, wander);
        add(series, MONDAY + i * GR_DAY,
            level + gsl_ran_gaussian(random, 0.5) + (season ? 3 * sin(2 * G_PI * i / season) : 0));
    }
    g_autoptr(GrWindows) windows = cut(series, "1", GR_FILL_NEAREST);
    return gr_suggest_season(windows, windows->n);
}

static void test_seasons(void)
{
    guint n_false = 0;

    for (guint seed = 0; seed < 10; seed++) {
        g_assert_cmpuint(season_found(GR_TIMELINE_DATES, 7, 0.5, seed), ==, 7);
        g_assert_cmpuint(season_found(GR_TIMELINE_NUMBERS, 11, 0.2, seed), ==, 11);
    }
    for (guint seed = 0; seed < 100; seed++)
        n_false += season_found(GR_TIMELINE_DATES, 0, seed % 2 ? 2 : 0, seed) != 0;
    g_assert_cmpuint(n_false, <=, 3);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/windows/worked-granules", test_worked_granules);
    g_test_add_func("/windows/sizes-as-text", test_sizes_as_text);
    g_test_add_func("/windows/calendar", test_calendar);
    g_test_add_func("/windows/month-ends", test_month_ends_stay_month_ends);
    g_test_add_func("/windows/hole-in-durations", test_hole_in_durations);
    g_test_add_func("/windows/hole-in-counts", test_hole_in_counts);
    g_test_add_func("/windows/weekends", test_weekends_are_no_holes);
    g_test_add_func("/windows/uneven-times", test_uneven_times);
    g_test_add_func("/windows/suggested", test_suggested_windows);
    g_test_add_func("/windows/seasons", test_seasons);
    return g_test_run();
}
