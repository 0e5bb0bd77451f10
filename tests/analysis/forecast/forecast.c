/* What forecasts promise, on series whose truth is known. */
#include "analysis/forecast/run.h"
#include "base/parallel.h"
#include "base/random.h"

#include <gsl/gsl_randist.h>

#define NEW_YEAR 1704067200.0 /* 2024 */
#define DAY 86400.0

static const char *const models[] = {"gc-svm", "last", "seasonal", "arima", "svr", "ann"};

/* Takes the values. */
static GrTable *series_table(double *values, guint n, GrColumnType type, double first,
                             double spacing)
{
    double *times = g_new(double, n);

    for (guint i = 0; i < n; i++)
        times[i] = first + i * spacing;

    g_autoptr(GrColumn) time = gr_column_new("time", type, n, times, NULL);
    g_autoptr(GrColumn) readings = gr_column_new("y", GR_COLUMN_NUMBER, n, values, NULL);
    return gr_table_new((GrColumn *[]){time, readings}, 2);
}

static GrTable *numbered(double *values, guint n)
{
    return series_table(values, n, GR_COLUMN_NUMBER, 1, 1);
}

/* Standard normal noise around 100, which keeps this share of its last deviation. */
static double *noise(guint n, double memory, guint seed)
{
    g_autoptr(gsl_rng) random = gr_random_new(seed);
    double *values = g_new(double, n);

    for (guint i = 0; i < n; i++)
        values[i] = 100 + (i > 0 ? memory * (values[i - 1] - 100) : 0) + gsl_ran_ugaussian(random);
    return values;
}

static const GrLayer *layer_of(const GrReport *report, const char *figure, const char *id)
{
    const GrPanel *panel = gr_report_find_figure(report, figure)->panels->pdata[0];

    for (guint i = 0; i < panel->layers->len; i++)
        if (g_str_equal(((const GrLayer *)panel->layers->pdata[i])->id, id))
            return panel->layers->pdata[i];
    g_error("There is no layer “%s”", id);
}

static void test_closing_triangles_stay_ordered(void)
{
    double *values = g_new(double, 150);

    for (guint i = 0; i < 150; i++)
        values[i] = 100 + (i % 5 - 2.0) * (30.1 - floor(i / 5.0) - 1);

    g_autoptr(GrTable) table = numbered(values, 150);
    for (gsize i = 0; i < G_N_ELEMENTS(models); i++) {
        g_autofree char *options = g_strconcat("window=5 horizon=4 models=", models[i], NULL);
        g_autoptr(GrTable) coming = forecast_table(table, options, "forecast");

        g_assert_cmpuint(coming->n_rows, ==, 4);
        for (guint row = 0; row < 4; row++) {
            g_assert_cmpfloat(test_cell(coming, "low", row), <=, test_cell(coming, "mid", row));
            g_assert_cmpfloat(test_cell(coming, "mid", row), <=, test_cell(coming, "high", row));
        }
    }
}

static void check_ramp(GrColumnType type, double zero, double spacing, const char *answer)
{
    static const double times[] = {251, 255, 256, 260};
    double *values = g_new(double, 150);

    for (guint i = 0; i < 150; i++)
        values[i] = i + 1;

    g_autoptr(GrTable) table = series_table(values, 150, type, zero + 101 * spacing, spacing);
    g_autoptr(GrReport) report = forecast(table, "window=5 horizon=2");
    g_autoptr(GrTable) coming = test_report_table(report, "forecast");
    g_autofree char *text = test_report_text(report);
    const GrLayer *drawn = layer_of(report, "forecast", "forecast");

    assert_contains(text, answer);
    g_assert_cmpuint(drawn->n, ==, 4);
    for (guint i = 0; i < 4; i++) {
        g_assert_cmpfloat(drawn->x[i], ==, zero + times[i] * spacing);
        g_assert_cmpfloat(test_cell(coming, i % 2 ? "end" : "start", i / 2), ==, drawn->x[i]);
        g_assert_cmpfloat_with_epsilon(drawn->y[i], i < 2 ? 153 : 158, 1e-6);
    }
}

static void test_ramp_goes_on(void)
{
    check_ramp(GR_COLUMN_NUMBER, 0, 1, "For time 251 to 255");
    check_ramp(GR_COLUMN_TIME, NEW_YEAR - DAY, DAY, "For 7 September 2024 to 11 September 2024");
}

/* The readings from the index-th on are wild, and negative too. */
static GrTable *past_forecasts(const char *options, guint first_changed)
{
    double *values = noise(400, 0.8, 1);

    for (guint i = 0; i < 400; i++) {
        values[i] =
            i >= first_changed ? 1e6 * sin(i) : MAX(values[i] - 100 + 2 * sin(i * G_PI / 14), 0);
        values[i] = i / 12 == 29 || i / 12 == 10 ? NAN : values[i];
    }

    g_autoptr(GrTable) table = numbered(values, 400);
    return forecast_table(table, options, "backtest");
}

static void test_no_forecast_sees_its_future(void)
{
    static const char *const keys[] = {"low", "mid", "high", "lower", "upper"};

    for (gsize model = 0; model <= G_N_ELEMENTS(models); model++) {
        g_autofree char *options =
            model < G_N_ELEMENTS(models)
                ? g_strconcat("window=4 horizon=2 models=", models[model], NULL)
                : g_strdup("window=4 horizon=2 fill=mean");
        g_autoptr(GrTable) plain = past_forecasts(options, 400);

        /* At the start of the scored period, and just after a hole in it. */
        for (guint row = 0; row <= 10; row += 10) {
            g_autoptr(GrTable) changed =
                past_forecasts(options, test_cell(plain, "start", row) - 1);

            for (guint earlier = 0; earlier <= row; earlier++)
                for (gsize i = 0; i < G_N_ELEMENTS(keys); i++)
                    g_assert_cmpfloat(test_cell(changed, keys[i], earlier), ==,
                                      test_cell(plain, keys[i], earlier));
            g_assert_cmpfloat(test_cell(changed, "high", 17), !=, test_cell(plain, "high", 17));
        }
    }
}

static void test_scores_by_hand(void)
{
    double *values = g_new(double, 20);

    for (guint i = 0; i < 20; i++)
        values[i] = i < 16 ? 10 : (double[]){12, 8, 8, 10}[i - 16];

    g_autoptr(GrTable) table = numbered(values, 20);
    g_autoptr(GrTable) scores =
        forecast_table(table, "window=1 season=2 models=seasonal", "scores");
    g_assert_cmpfloat(score_of(scores, "last", "mae"), ==, (2 + 4 + 0 + 2) / 4.0);
    g_assert_cmpfloat_with_epsilon(score_of(scores, "last", "rmse"), sqrt(24 / 4.0), 1e-12);
    g_assert_cmpfloat_with_epsilon(score_of(scores, "last", "mape"), (2 / 12.0 + 0.5 + 0.2) / 4,
                                   1e-12);
    g_assert_cmpfloat(score_of(scores, "seasonal", "relative_mae"), ==, (2 + 2 + 4 + 2) / 8.0);
    assert_forecast_says(table, "window=1 season=2 models=seasonal", "No model did clearly better");
    assert_forecast_says(table, "window=1 models=last", "too few past windows to calibrate");
}

/* After k steps a random walk has moved by √k standard normals. */
static void test_ranges_widen_as_a_walk_does(void)
{
    g_autoptr(GrTable) table = numbered(noise(5000, 1, 2), 5000);
    g_autoptr(GrReport) report = forecast(table, "window=1 horizon=9 models=last lowest=-1e9");
    g_autoptr(GrTable) coming = test_report_table(report, "forecast");
    g_autoptr(GrTable) steps = test_report_table(report, "steps");

    for (guint row = 0; row < 9; row++) {
        const double width = test_cell(coming, "upper", row) - test_cell(coming, "lower", row);
        g_assert_cmpfloat_with_epsilon(width / (2 * 1.645 * sqrt(row + 1)), 1, 0.15);
        g_assert_cmpfloat_with_epsilon(test_cell(steps, "coverage", row), 0.9, 0.05);
    }
}

/* Counted again from the readings and the ranges that the report gives. */
static void test_level_is_live_and_coverage_true(void)
{
    g_autoptr(GrTable) table = numbered(noise(3000, 0.5, 3), 3000);
    g_autoptr(GrReport) first = forecast(table, "window=6 models=arima");

    for (guint percent = 50; percent < 100; percent += 15) {
        g_autoptr(GrRecord) settings =
            gr_record_with(first->settings, "level", GR_REAL(percent / 100.0));
        g_autoptr(GrReport) report =
            gr_analysis_present(gr_analysis_find("forecast"), first->result, settings, NULL);
        g_autoptr(GrTable) past = test_report_table(report, "backtest");
        g_autoptr(GrTable) scores = test_report_table(report, "scores");
        double held = 0;

        for (guint row = 0; row < past->n_rows; row++)
            for (guint i = test_cell(past, "start", row) - 1; i < test_cell(past, "end", row); i++)
                held += test_cell(table, "y", i) >= test_cell(past, "lower", row) &&
                        test_cell(table, "y", i) <= test_cell(past, "upper", row);
        g_assert_cmpuint(past->n_rows, ==, 100);
        g_assert_cmpfloat_with_epsilon(score_of(scores, NULL, "coverage"), held / 600, 1e-12);
        g_assert_cmpfloat_with_epsilon(held / 600, percent / 100.0, 0.06);
    }
}

/* One of five standard normals is above 1 with chance 1 − 0.8413⁵, and below −2 with 1 − 0.9772⁵.
 */
static void test_limits(void)
{
    g_autoptr(GrTable) table = numbered(noise(8000, 0, 4), 8000);
    g_autoptr(GrReport) report =
        forecast(table, "window=5 horizon=1 models=arima upper-limit=100.8 lower-limit=98");
    g_autoptr(GrTable) coming =
        forecast_table(table, "window=5 models=arima upper-limit=101 lower-limit=98", "forecast");
    g_autofree char *text = test_report_text(report);

    g_assert_cmpfloat_with_epsilon(test_cell(coming, "chance_above", 5), 0.578, 0.06);
    g_assert_cmpfloat_with_epsilon(test_cell(coming, "chance_below", 5), 0.109, 0.04);
    assert_contains(text, "A reading above 100.8 is likely in each window of time 8001 to 8005.");
    assert_contains(text, "No coming window is likely to have a reading below 98.");
    g_assert_cmpfloat(layer_of(report, "forecast", "limits")->y[0], ==, 98);
}

static void test_cut_to_what_is_possible(void)
{
    double *values = noise(600, 0, 5);

    for (guint i = 0; i < 600; i++)
        values[i] = MAX(values[i] - 100, 0);

    g_autoptr(GrTable) table = numbered(values, 600);
    g_autoptr(GrReport) report = forecast(table, "window=5 models=last highest=1.5");
    g_autoptr(GrTable) past = test_report_table(report, "backtest");
    const GrLayer *granules = layer_of(report, "series", "granules");

    g_assert_cmpfloat(gr_table_find(past, "true_low", NULL)->summary.min, <, 0);
    g_assert_cmpfloat(gr_table_find(past, "low", NULL)->summary.min, ==, 0);
    g_assert_cmpfloat(gr_table_find(past, "lower", NULL)->summary.min, ==, 0);
    g_assert_cmpfloat(gr_table_find(past, "upper", NULL)->summary.max, ==, 1.5);
    g_assert_cmpfloat(granules->measured.y.min, ==, 0);
    assert_forecast_refuses(table, "models=last lowest=2 highest=1", "must be below");
}

static void test_far_ahead(void)
{
    g_autoptr(GrTable) table = numbered(noise(200, 0.5, 6), 200);
    g_autoptr(GrReport) report = forecast(table, "window=2 horizon=1000 models=arima");
    g_autoptr(GrTable) coming = test_report_table(report, "forecast");
    g_autofree char *text = test_report_text(report);

    g_assert_cmpfloat_with_epsilon(test_cell(coming, "mid", 999), 100, 3);
    g_assert_true(isnan(test_cell(coming, "lower", 999)) && !isnan(test_cell(coming, "lower", 9)));
    assert_contains(text, "later windows have the triangle alone");
}

/* The last window is the best guide to the next, and the last season to the one half a season on.
 */
static void test_each_step_gets_its_best_model(void)
{
    double *values = noise(600, 0.95, 9);

    for (guint i = 0; i < 600; i++)
        values[i] += 10 * sin(2 * G_PI * i / 40);

    g_autoptr(GrTable) table = numbered(values, 600);
    g_autoptr(GrTable) steps =
        forecast_table(table, "window=1 season=40 horizon=20 models=last,seasonal", "steps");
    g_assert_cmpstr(test_cell_text(steps, "models", 0), ==, "Last window");
    g_assert_cmpstr(test_cell_text(steps, "models", 19), ==, "Last season");
    g_assert_cmpfloat(test_cell(steps, "relative_mae", 19), <, 0.5);
}

static void test_windows_compared(void)
{
    g_autoptr(GrTable) table =
        series_table(noise(1000, 0.5, 7), 1000, GR_COLUMN_TIME, NEW_YEAR, DAY);
    g_autoptr(GrTable) compared =
        forecast_table(table, "models=arima compare-windows=yes", "windows");
    g_autoptr(GrTable) alone = forecast_table(table, "models=arima window=2w", "scores");

    g_assert_cmpuint(compared->n_rows, ==, 5);
    g_assert_cmpstr(test_cell_text(compared, "window", 3), ==, "2w");
    g_assert_cmpfloat(test_cell(compared, "relative_mae", 3), ==,
                      score_of(alone, NULL, "relative_mae"));
}

static void test_any_number_of_threads(void)
{
    g_autoptr(GrTable) table = numbered(noise(300, 0.9, 8), 300);

    gr_parallel_set_threads(1);
    g_autoptr(GrReport) one = forecast(table, "");
    gr_parallel_set_threads(8);
    g_autoptr(GrReport) eight = forecast(table, "");
    gr_parallel_set_threads(0);
    g_assert_true(gr_record_equal(one->result, eight->result));
}

static void test_cancelled(void)
{
    g_autoptr(GrTable) table = numbered(noise(300, 0.9, 8), 300);
    g_autoptr(GrJob) job = gr_job_new();
    g_autoptr(GError) error = NULL;

    gr_job_cancel(job);
    g_assert_null(gr_analysis_compute(gr_analysis_find("forecast"), table, NULL, job, &error));
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

/* Short, tied, spiky and full of gaps, with settings that ask too much of them. */
static void test_awkward_series(void)
{
    static const char *const options[] = {
        "", "preset=paper", "window=1 season=9 rule=range",
        "gc-svm-lags=400 reading-lags=400 arima-order=12,2,12 season=500"};

    for (guint seed = 0; seed < 32; seed++) {
        const guint n = 12 + seed * 2;
        double *values = noise(n, seed % 3 / 2.0, seed);

        for (guint i = 0; i < n; i++) {
            values[i] = seed % 5 == 0   ? i + 2 > n
                        : seed % 5 == 1 ? pow(10, 20 * (values[i] - 100) / n)
                                        : round(values[i]);
            values[i] = seed > 12 && seed % 7 < 3 && i % 9 < seed % 7 + 1 ? NAN : values[i];
        }

        g_autoptr(GrTable) table = numbered(values, n);
        g_autoptr(GrReport) report = forecast(table, options[seed % G_N_ELEMENTS(options)]);
        g_autoptr(GrTable) scores = test_report_table(report, "scores");
        g_autoptr(GrTable) coming = test_report_table(report, "forecast");

        g_assert_cmpuint(gr_table_find(scores, "mae", NULL)->summary.missing, ==, 0);
        g_assert_cmpuint(gr_table_find(coming, "mid", NULL)->summary.missing, ==, 0);
        for (guint i = 0; i < report->tables->len; i++)
            gr_table_unref(
                test_report_table(report, g_array_index(report->tables, GrReportTable, i).id));
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/forecast/closing-triangles", test_closing_triangles_stay_ordered);
    g_test_add_func("/forecast/ramp", test_ramp_goes_on);
    g_test_add_func("/forecast/no-leak", test_no_forecast_sees_its_future);
    g_test_add_func("/forecast/scores-by-hand", test_scores_by_hand);
    g_test_add_func("/forecast/widening", test_ranges_widen_as_a_walk_does);
    g_test_add_func("/forecast/level", test_level_is_live_and_coverage_true);
    g_test_add_func("/forecast/limits", test_limits);
    g_test_add_func("/forecast/possible", test_cut_to_what_is_possible);
    g_test_add_func("/forecast/far-ahead", test_far_ahead);
    g_test_add_func("/forecast/windows-compared", test_windows_compared);
    g_test_add_func("/forecast/each-step", test_each_step_gets_its_best_model);
    g_test_add_func("/forecast/threads", test_any_number_of_threads);
    g_test_add_func("/forecast/cancelled", test_cancelled);
    g_test_add_func("/forecast/awkward", test_awkward_series);
    return g_test_run();
}
