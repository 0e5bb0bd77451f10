#include "analysis/sampling/plan.h"
#include "base/parallel.h"
#include "support/analysis.h"

#define SETTINGS(...)                                                                              \
    test_settings(gr_analysis_groups(gr_analysis_find("sampling")), __VA_ARGS__, NULL)

static GrRecord *published(GrRecord *settings)
{
    const GrAnalysis *analysis = gr_analysis_find("sampling");
    gr_settings_apply_preset(&settings, gr_analysis_groups(analysis), analysis->published);
    return settings;
}

static GrTable *cells_on_waves(const GrRecord *settings)
{
    g_autoptr(GrTable) table = test_table_from_example("waves.csv");
    g_autoptr(GrReport) report = test_analyse("sampling", table, settings, NULL);
    return test_report_table(report, "cells");
}

/* y = slope · x + noise from 0 to 1, with a date if asked. */
static GrTable *line_table(guint n_rows, double slope, gboolean dated)
{
    g_autoptr(gsl_rng) random = gr_random_new(n_rows);
    g_autoptr(GString) text = g_string_new(dated ? "day,x,y\n" : "x,y\n");

    for (guint row = 0; row < n_rows; row++) {
        const double x = gsl_rng_uniform(random);
        if (dated)
            g_string_append_printf(text, "%s,", gr_time_text(86400.0 * (n_rows - row)).text);
        g_string_append_printf(text, "%.5f,%.5f\n", x, slope * x + gsl_rng_uniform(random));
    }
    return test_table_from_text(text->str);
}

static void test_knn_as_published(void)
{
    g_autoptr(GrTable) table = test_table_from_example("waves.csv");
    g_autoptr(GrRecord) settings = published(SETTINGS("models", "knn"));
    g_autoptr(GrReport) report = test_analyse("sampling", table, settings, NULL);
    g_autoptr(GrTable) cells = test_report_table(report, "cells");
    g_autoptr(GrTable) knees = test_report_table(report, "knees");

    g_assert_cmpuint(cells->n_rows, ==, 30);
    g_assert_cmpfloat(test_cell(cells, "rows", 0), ==, 270);
    g_assert_cmpfloat_with_epsilon(gr_table_find(cells, "q", NULL)->summary.max, 0.30, 0.03);
    for (guint sampler = 0; sampler < 3; sampler++)
        g_assert_cmpfloat_with_epsilon(test_cell(knees, "q_ratio", sampler), 0.3, 0.11);
}

/* Q and RMSE at 10%, 30% and 100%, as scikit-learn gives them for one draw of other rows. */
static void test_agrees_with_scikit_learn(void)
{
    GrRecord *settings[] = {
        SETTINGS("models", "knn", "samplers", "uniform", "knn-k", "10"),
        published(SETTINGS("models", "svr", "samplers", "uniform", "repeats", "2")),
        SETTINGS("models", "svr", "samplers", "uniform", "repeats", "2", "svr-gamma", "30", "svr-c",
                 "10"),
    };
    const double qs[][3] = {{0.26, 0.32, 0.32}, {0.23, 0.17, 0.18}, {0.29, 0.31, 0.32}};
    const double errors[][3] = {{0.45, 0.34, 0.17}, {0.49, 0.47, 0.46}, {0.30, 0.14, 0.08}};
    const guint steps[] = {0, 2, 9};

    for (gsize model = 0; model < G_N_ELEMENTS(settings); model++) {
        g_autoptr(GrTable) cells = cells_on_waves(settings[model]);
        for (guint i = 0; i < 3; i++) {
            g_assert_cmpfloat_with_epsilon(test_cell(cells, "q", steps[i]), qs[model][i], 0.05);
            g_assert_cmpfloat_with_epsilon(test_cell(cells, "rmse", steps[i]), errors[model][i],
                                           0.05);
        }
        gr_record_unref(settings[model]);
    }
}

static void test_defaults_learn_the_waves(void)
{
    g_autoptr(GrRecord) settings =
        SETTINGS("models", "svr,lstm", "samplers", "uniform", "repeats", "1", "step", "70");
    g_autoptr(GrTable) cells = cells_on_waves(settings);

    g_assert_cmpstr(test_cell_text(cells, "model", 1), ==, "svr");
    g_assert_cmpfloat(test_cell(cells, "rmse", 1), <, 0.1);
    g_assert_cmpfloat(test_cell(cells, "rmse", 3), <, 0.4);
}

/* 1,377 rows are left to learn from: one more than 43 batches of 32. */
static void test_a_stray_row_spoils_no_network(void)
{
    g_autoptr(GrRecord) settings =
        SETTINGS("models", "lstm", "samplers", "uniform", "step", "100", "max-rows", "1620");
    g_autoptr(GrTable) cells = cells_on_waves(settings);

    g_assert_cmpfloat(test_cell(cells, "rmse", 0), <, 0.22);
}

static void test_threads_change_no_digit(void)
{
    g_autoptr(GrTable) table = line_table(150, 3, FALSE);
    g_autoptr(GrRecord) settings = SETTINGS("repeats", "2", "step", "34", "lstm-epochs", "5");
    GrTable *cells[2];

    for (guint i = 0; i < 2; i++) {
        gr_parallel_set_threads(i == 0 ? 1 : 8);
        g_autoptr(GrReport) report = test_analyse("sampling", table, settings, NULL);
        cells[i] = test_report_table(report, "cells");
    }
    gr_parallel_set_threads(0);

    for (guint i = 0; i < cells[0]->n_columns; i++)
        if (!g_str_equal(cells[0]->columns[i]->id, "seconds"))
            g_assert_cmpmem(cells[0]->columns[i]->values, cells[0]->n_rows * sizeof(double),
                            cells[1]->columns[i]->values, cells[1]->n_rows * sizeof(double));
    gr_table_unref(cells[0]);
    gr_table_unref(cells[1]);
}

static void test_alpha_needs_no_training(void)
{
    g_autoptr(GrTable) table = line_table(300, 3, FALSE);
    g_autoptr(GrRecord) settings = SETTINGS("models", "knn");
    g_autoptr(GrRecord) moved =
        SETTINGS("models", "knn", "alpha", "0.5", "cell", "stratified,knn,30");
    g_autoptr(GrReport) report = test_analyse("sampling", table, settings, NULL);
    g_autoptr(GrReport) again =
        gr_analysis_present(gr_analysis_find("sampling"), report->result, moved, NULL);
    g_autoptr(GrTable) before = test_report_table(report, "cells");
    g_autoptr(GrTable) after = test_report_table(again, "cells");

    for (guint row = 0; row < before->n_rows; row++) {
        g_assert_cmpfloat(test_cell(after, "coverage", row), >, test_cell(before, "coverage", row));
        g_assert_cmpfloat(test_cell(after, "rmse", row), ==, test_cell(before, "rmse", row));
    }
    assert_contains(gr_report_find_figure(again, "cell-bounds")->title, "KNN, Stratified, 30%");
}

static void test_held_out_rows_are_unseen(void)
{
    g_autoptr(GrTable) table = line_table(200, 3, TRUE);
    g_autoptr(GrRecord) settings = SETTINGS("models", "knn");
    g_autoptr(GrPlan) plan = gr_plan_new(table, settings, NULL, NULL);

    /* The file runs from the newest row to the oldest. */
    for (guint i = 0; i < plan->n_repeats; i++) {
        const GrRepeat *repeat = &plan->repeats[i];
        g_assert_cmpuint(repeat->scored.n, ==, 20);
        g_assert_cmpuint(repeat->pool.n, ==, 180);
        g_assert_cmpuint(repeat->pool.at[0], ==, 20);
        for (gsize j = 0; j < repeat->scored.n; j++)
            g_assert_cmpuint(repeat->scored.at[j], <, 20);
    }
    g_assert_cmpmem(plan->tuned_steps, sizeof plan->tuned_steps, ((guint[]){0, 2, 6}),
                    sizeof plan->tuned_steps);
}

static char *sentences_for(GrTable *table)
{
    g_autoptr(GrRecord) settings = SETTINGS("models", "knn");
    g_autoptr(GrReport) report = test_analyse("sampling", table, settings, NULL);

    gr_table_unref(table);
    return test_report_text(report);
}

static void test_sentences(void)
{
    g_autofree char *noise = sentences_for(line_table(600, 0, TRUE));
    g_autofree char *easy = sentences_for(line_table(3000, 3, FALSE));
    g_autofree char *hungry = sentences_for(test_table_from_example("waves.csv"));

    g_assert_true(g_str_has_prefix(noise, "No model does clearly better"));
    assert_contains(noise, "on the newest 60 rows by “day”");
    g_assert_true(g_str_has_prefix(easy, "270 rows (10% of the training rows) are enough for KNN"));
    g_assert_null(strstr(easy, "more data would help"));
    assert_contains(hungry, "more data would help");
}

static void test_luck_earns_no_advice(void)
{
    guint n_advised = 0;

    for (guint n_rows = 100; n_rows < 160; n_rows++) {
        g_autofree char *text = sentences_for(line_table(n_rows, 0, n_rows % 2));
        n_advised += !g_str_has_prefix(text, "No model does clearly better");
    }
    g_test_message("advice on noise for %u of 60 tables", n_advised);
    g_assert_cmpuint(n_advised, <=, 5);
}

static void test_too_few_rows(void)
{
    g_autoptr(GrTable) few = line_table(39, 3, FALSE);
    g_autoptr(GrTable) enough = line_table(40, 3, FALSE);
    g_autoptr(GrRecord) settings =
        SETTINGS("step", "1", "repeats", "1", "samplers", "stratified", "lstm-epochs", "2");
    g_autoptr(GrReport) report = test_analyse("sampling", enough, settings, NULL);
    g_autoptr(GrTable) cells = test_report_table(report, "cells");
    g_autoptr(GError) error = NULL;

    g_assert_cmpuint(gr_table_find(cells, "rmse", NULL)->summary.count, ==, 300);
    g_assert_null(test_analyse("sampling", few, NULL, &error));
    assert_contains(error->message, "at least 40 are needed. Add rows");
}

/* On real data, every model must gain from more rows and end well below guessing the mean. */
static void test_real_data(gconstpointer name)
{
    g_autoptr(GrTable) table = test_table_from_data(name);
    g_autoptr(GrRecord) settings = SETTINGS("samplers", "uniform", "step", "25", "repeats", "3");

    if (!table)
        return;
    g_autoptr(GrReport) report = test_analyse("sampling", table, settings, NULL);
    g_autoptr(GrTable) cells = test_report_table(report, "cells");
    const GrReals baselines = gr_record_get(report->result, "baselines").reals;

    for (guint model = 0; model < 3; model++) {
        g_assert_cmpfloat(test_cell(cells, "rmse", 4 * model + 3), <,
                          test_cell(cells, "rmse", 4 * model));
        g_assert_cmpfloat(test_cell(cells, "rmse", 4 * model + 3), <,
                          0.7 * gr_root_mean_square(baselines));
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/sampling/knn-as-published", test_knn_as_published);
    g_test_add_func("/sampling/agrees-with-scikit-learn", test_agrees_with_scikit_learn);
    g_test_add_func("/sampling/defaults-learn-the-waves", test_defaults_learn_the_waves);
    g_test_add_func("/sampling/a-stray-row-spoils-no-network", test_a_stray_row_spoils_no_network);
    g_test_add_func("/sampling/threads-change-no-digit", test_threads_change_no_digit);
    g_test_add_func("/sampling/alpha-needs-no-training", test_alpha_needs_no_training);
    g_test_add_func("/sampling/held-out-rows-are-unseen", test_held_out_rows_are_unseen);
    g_test_add_func("/sampling/sentences", test_sentences);
    g_test_add_func("/sampling/luck-earns-no-advice", test_luck_earns_no_advice);
    g_test_add_func("/sampling/too-few-rows", test_too_few_rows);
    g_test_add_data_func("/sampling/concrete", "concrete.csv", test_real_data);
    g_test_add_data_func("/sampling/boston", "boston.csv", test_real_data);
    g_test_add_data_func("/sampling/iranian-churn", "iranian-churn.csv", test_real_data);
    return g_test_run();
}
