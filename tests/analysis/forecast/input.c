/* From tables as people keep them to a series, or to a clear refusal. */
#include "analysis/forecast/run.h"

typedef void (*RowFunc)(GString *text, guint row);

static GrTable *table_of(const char *header, guint n_rows, RowFunc write)
{
    g_autoptr(GString) text = g_string_new(header);

    for (guint row = 0; row < n_rows; row++)
        write(g_string_append_c(text, '\n'), row);
    return test_table_from_text(text->str);
}

/* These all tell the same 20 days of hourly readings, which count the hours. */
static void stamped(GString *text, guint row)
{
    g_string_append_printf(text, "2024-03-%02u %02u:00,%u.5", 1 + row / 24, row % 24, row);
}

static void newest_first(GString *text, guint row)
{
    stamped(text, 479 - row);
}

static void shuffled_and_repeated(GString *text, guint row)
{
    const guint hour = row * 77 % 480;
    g_string_append_printf(text, "2024-03-%02u %02u:00,%u", 1 + hour / 24, hour % 24,
                           hour + row / 480);
}

static void with_clock(GString *text, guint row)
{
    g_string_append_printf(text, "2024-03-%02u,%02u:00:00,%u.5", 1 + row / 24, row % 24, row);
}

static void with_hour(GString *text, guint row)
{
    g_string_append_printf(text, "2024-03-%02u,%u.5,%u", 1 + row / 24, row, row % 24);
}

static void in_parts(GString *text, guint row)
{
    g_string_append_printf(text, "2024,3,%u,%u,%u.5", 1 + row / 24, row % 24, row);
}

static void test_ways_to_tell_the_time(void)
{
    static const struct {
        const char *header, *options;
        guint n_rows;
        RowFunc write;
    } cases[] = {
        {"when,y", "", 480, stamped},
        {"when,y", "", 480, newest_first},
        {"when,y", "", 960, shuffled_and_repeated},
        {"day,at,y", "", 480, with_clock},
        {"day,at,y", "time=at time=day ", 480, with_clock},
        {"day,y,Hour", "", 480, with_hour},
        {"day,y,Stunde", "time=day time=Stunde ", 480, with_hour},
        {"year,month,day,hour,y", "", 480, in_parts},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GrTable) table = table_of(cases[i].header, cases[i].n_rows, cases[i].write);
        g_autofree char *options =
            g_strconcat(cases[i].options, "window=1d rule=range models=last", NULL);
        g_autoptr(GrTable) granules = forecast_table(table, options, "granules");

        g_assert_cmpuint(granules->n_rows, ==, 20);
        g_assert_cmpstr(gr_time_text(test_cell(granules, "start", 19)).text, ==, "2024-03-20");
        g_assert_cmpfloat(test_cell(granules, "low", 19), ==, 456.5);
        g_assert_cmpfloat(test_cell(granules, "high", 19), ==, 479.5);
    }
}

static void through_midnight(GString *text, guint row)
{
    g_string_append_printf(text, "%02u:%02u:00,%u.5", (20 + row / 60) % 24, row % 60, row);
}

static void test_clock_alone(void)
{
    g_autoptr(GrTable) table = table_of("time,y", 600, through_midnight);
    assert_forecast_says(table, "window=30min models=arima", "For 06:00 to 06:29");
}

static void in_turn(GString *text, guint row)
{
    g_string_append_printf(text, "%u,%u", row < 30 ? 17 : 42, (row < 30 ? 0 : 1000) + row % 7);
}

static void side_by_side(GString *text, guint row)
{
    g_string_append_printf(text, "2024-03-%02u,%s,%u", 1 + row / 2, row % 2 ? "Leeds" : "York",
                           row % 2 * 1000 + row / 2 % 7);
}

static void test_subjects_are_not_mixed(void)
{
    g_autoptr(GrTable) patients = table_of("Patient,y", 70, in_turn);
    g_autoptr(GrTable) towns = table_of("date,town,y", 60, side_by_side);
    g_autoptr(GrTable) one = forecast_table(patients, "window=1 models=last", "granules");
    g_autoptr(GrTable) pooled =
        forecast_table(towns, "window=1 models=last pool-subjects=yes", "granules");

    g_assert_cmpuint(one->n_rows, ==, 40);
    g_assert_cmpfloat(gr_table_find(one, "mid", NULL)->summary.min, ==, 1000);
    g_assert_cmpfloat(test_cell(pooled, "mid", 0), ==, 500);
    assert_forecast_says(patients, "models=last", "“y” (Patient 42)");
    assert_forecast_says(towns, "models=last", "--filter \"town=");
}

static void with_flag(GString *text, guint row)
{
    g_string_append_printf(text, "%u,%u,%u", row % 5, row % 7, row / 40);
}

static void test_default_column(void)
{
    g_autoptr(GrTable) table = table_of("a,b,visit", 80, with_flag);

    assert_forecast_says(table, "models=last", "“b”");
    assert_forecast_says(table, "models=last ignore=b", "“a”");
}

static void awkward(GString *text, guint row)
{
    g_string_append_printf(text, "%c,3,,%ue300,%ue-300,%u", 'a' + row % 3, row % 5, row % 5,
                           row % 7);
}

static void test_refusals(void)
{
    static const char header[] = "kind,flat,blank,huge,tiny,y";
    g_autoptr(GrTable) table = table_of(header, 100, awkward);
    g_autoptr(GrTable) eleven = table_of(header, 11, awkward);
    g_autoptr(GrTable) one = test_table_from_text("y\n3\n");
    g_autoptr(GrTable) days = table_of("when,y", 480, stamped);
    g_autoptr(GrTable) years = test_table_from_text("when,y\n2000-01-01,1\n2024-01-01,2\n");

    assert_forecast_refuses(table, "column=flat", "every reading is 3");
    assert_forecast_refuses(table, "column=kind", "does not hold numbers");
    assert_forecast_refuses(table, "column=huge", "too large or too small");
    assert_forecast_refuses(table, "column=tiny", "too large or too small");
    assert_forecast_refuses(table, "column=blank", "“blank”");
    assert_forecast_refuses(table, "time=kind", "neither times nor numbers");
    assert_forecast_refuses(table, "time=flat time=huge", "do not complete one another");
    assert_forecast_refuses(table, "window=1d", "only with a column of dates");
    assert_forecast_refuses(table, "window=soon", "not “soon”");
    assert_forecast_refuses(table, "window=1000", "it fills 0. A window of “3” would do");
    assert_forecast_refuses(table, "models=arima arima-order=2", "p,d,q");
    assert_forecast_refuses(eleven, "", "it has 11 readings");
    assert_forecast_refuses(one, "", "too few readings");
    assert_forecast_refuses(days, "window=1w", "A window of “12h” would do");
    assert_forecast_refuses(years, "window=1s", "more than 2,000,000 windows");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/forecast/input/time", test_ways_to_tell_the_time);
    g_test_add_func("/forecast/input/clock-alone", test_clock_alone);
    g_test_add_func("/forecast/input/subjects", test_subjects_are_not_mixed);
    g_test_add_func("/forecast/input/default-column", test_default_column);
    g_test_add_func("/forecast/input/refusals", test_refusals);
    return g_test_run();
}
