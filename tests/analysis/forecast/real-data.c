/* Accuracy and coverage on public series. */
#include "analysis/forecast/run.h"
#include "table/import.h"

/* The relative MAE that scikit-learn's SVR reached with relative lags, and the best of that and
 * statsmodels' ARIMA(2,1,2). Other reasonable choices move them by up to LEEWAY. */
#define LEEWAY 0.05

typedef struct {
    const char *file, *filter, *options;
    double lags, best;
} Peer;

static const Peer peers[] = {
    {"metro-traffic.csv", "date_time>=2016-06-01", "window=1d", 0.45, 0.45},
    {"seoul-bike.csv", NULL, "column=4 window=1d", 0.88, 0.88},
    {"seoul-bike.csv", NULL, "column=2 window=1d", 0.92, 0.84},
    {"stock.csv", NULL, "column=1 window=5", 0.99, 0.99},
};

/* NULL, with the test skipped, without the data. */
static GrTable *read_rows(const char *name, const char *filter)
{
    g_autofree char *path = test_data_path(name);
    if (!path)
        return NULL;

    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(GrRecord) source = gr_source_load(file, NULL, NULL);
    g_autoptr(GrRecord) recipe =
        filter ? test_settings(gr_recipe_groups, "filter", filter, NULL) : NULL;
    g_autoptr(GrImport) import = gr_import_new(source, recipe, NULL, NULL);
    return gr_table_ref(import->table);
}

static void test_as_accurate_as_peers(void)
{
    for (const Peer *peer = peers; peer < peers + G_N_ELEMENTS(peers); peer++) {
        g_autoptr(GrTable) table = read_rows(peer->file, peer->filter);
        if (!table)
            return;

        g_autoptr(GrTable) scores = forecast_table(table, peer->options, "scores");
        g_assert_cmpfloat(score_of(scores, "gc-svm", "relative_mae"), <=, peer->lags + LEEWAY);
        g_assert_cmpfloat(score_of(scores, NULL, "relative_mae"), <=, peer->best + LEEWAY);
    }
}

static void test_ranges_hold_their_share(void)
{
    static const char *const files[] = {"melbourne-temperatures.csv", "metro-traffic.csv",
                                        "glucose.csv", "air-quality.csv"};

    for (gsize i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autoptr(GrTable) table = read_rows(files[i], NULL);
        if (!table)
            return;

        g_autoptr(GrTable) scores = forecast_table(table, "horizon=1", "scores");
        g_assert_cmpfloat_with_epsilon(score_of(scores, NULL, "coverage"), 0.9, 0.05);
        g_assert_cmpfloat(score_of(scores, NULL, "relative_mae"), <, 1 + LEEWAY);
    }
}

/* The triangles' feet lie far below zero, by more on weekdays; the nights are all alike. */
static void test_feet_below_zero_do_not_move_the_range(void)
{
    g_autoptr(GrTable) table = read_rows("metro-traffic.csv", NULL);
    if (!table)
        return;

    g_autoptr(GrTable) coming = forecast_table(table, "horizon=7 models=seasonal", "forecast");
    for (guint row = 0; row < coming->n_rows; row++)
        g_assert_cmpfloat_with_epsilon(test_cell(coming, "lower", row), 340, 60);
}

static void test_one_patient(void)
{
    g_autoptr(GrTable) all = read_rows("blood-pressure.csv", NULL);
    g_autoptr(GrTable) one = read_rows("blood-pressure.csv", "ID=70417");

    if (!all)
        return;
    assert_forecast_says(all, "column=SYST", "“ID” tells 5 subjects apart");
    assert_forecast_refuses(one, "column=SYST window=1d", "A window of “2h” would do");

    g_autoptr(GrTable) coming = forecast_table(one, "column=SYST", "forecast");
    g_assert_cmpfloat_with_epsilon(test_cell(coming, "lower", 0), 115, 20);
    g_assert_cmpfloat_with_epsilon(test_cell(coming, "upper", 0), 155, 20);
}

/* The window's number cannot follow a trend, which is why it is not the default. */
static void test_example_in_both_forms(void)
{
    g_autoptr(GrTable) table = test_table_from_example("carbon-dioxide.csv");
    g_autoptr(GrReport) report = forecast(table, "models=gc-svm");
    g_autoptr(GrTable) ours = test_report_table(report, "scores");
    g_autoptr(GrTable) published = forecast_table(table, "preset=paper models=gc-svm", "scores");
    g_autofree char *text = test_report_text(report);

    assert_contains(text, "For January 2002");
    assert_contains(text, "The season is 12 windows long.");
    g_assert_cmpfloat(score_of(ours, "gc-svm", "relative_mae"), <, 0.5);
    g_assert_cmpfloat(score_of(published, "gc-svm", "relative_mae"), >, 2);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/forecast/real/accuracy", test_as_accurate_as_peers);
    g_test_add_func("/forecast/real/coverage", test_ranges_hold_their_share);
    g_test_add_func("/forecast/real/feet", test_feet_below_zero_do_not_move_the_range);
    g_test_add_func("/forecast/real/one-patient", test_one_patient);
    g_test_add_func("/forecast/real/example", test_example_in_both_forms);
    return g_test_run();
}
