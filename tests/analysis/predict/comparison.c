#include "analysis/predict/comparison.h"
#include "base/error.h"
#include "base/parallel.h"
#include "sample.h"

static GrReport *analyse(const GrTable *table, GrRecord *taken)
{
    g_autoptr(GrRecord) settings = taken;
    return test_analyse("predict", table, settings, NULL);
}

static GrReport *analyse_text(const char *text, GrRecord *taken)
{
    g_autoptr(GrTable) table = test_table_from_text(text);
    return analyse(table, taken);
}

static GrReport *analyse_sample(guint n_rows, GrRecord *taken)
{
    g_autoptr(GrTable) table = sample_table(n_rows);
    return analyse(table, taken);
}

static void build_every_table(const GrReport *report)
{
    for (guint i = 0; i < report->tables->len; i++)
        gr_table_unref(
            test_report_table(report, g_array_index(report->tables, GrReportTable, i).id));
}

static void test_default_run(void)
{
    g_autoptr(GrReport) report = analyse_sample(120, gr_record_new());
    g_autoptr(GrTable) scores = test_report_table(report, "scores");
    g_autoptr(GrTable) importance = test_report_table(report, "importance");

    g_assert_cmpuint(scores->n_rows, ==, 5);
    g_assert_cmpfloat_with_epsilon(sample_score(report, "scores", "linear", "rmse"), 1, 0.2);
    g_assert_cmpfloat(sample_score(report, "scores", "bfgrt", "rmse"), <, 3);
    g_assert_cmpfloat(sample_score(report, "spreads", "mean", "p_value"), <, 1e-4);
    sample_assert_says(report, "Linear predicts “y” best");
    sample_assert_says(report, "10 random folds of 120 rows");
    sample_assert_says(report, "relies most on “a” and “kind”");

    /* Shuffling adds twice the variance of 3a, which is 75, to a squared error of 1. */
    g_assert_cmpfloat_with_epsilon(test_cell(importance, "importance", 0), sqrt(151) - 1, 2);
    g_assert_cmpfloat_with_epsilon(test_cell(importance, "importance", 2), 0, 0.05);
    for (const char *const *id = (const char *const[]){"models", "in-order", "against-true",
                                                       "residuals", "coverage", "importance", NULL};
         *id; id++)
        g_assert_nonnull(gr_report_find_figure(report, *id));
}

/* Gives the coverage. */
static double check_scores_by_rows(const GrReport *report, const char *model, double level)
{
    g_autoptr(GrTable) rows = test_report_table(report, "held-out");
    double squares = 0;
    double inside = 0;
    double score = 0;

    for (guint row = 0; row < rows->n_rows; row++) {
        const double truth = test_cell(rows, "true", row);
        const double lower = test_cell(rows, "lower", row);
        const double upper = test_cell(rows, "upper", row);
        squares += pow(truth - test_cell(rows, "prediction", row), 2) / rows->n_rows;
        inside += (lower <= truth && truth <= upper) / (double)rows->n_rows;
        score += (upper - lower + 2 / (1 - level) * fmax(fmax(lower - truth, truth - upper), 0)) /
                 rows->n_rows;
    }
    g_assert_cmpfloat_with_epsilon(sample_score(report, "scores", model, "rmse"), sqrt(squares),
                                   1e-9);
    g_assert_cmpfloat_with_epsilon(sample_score(report, "scores", model, "coverage"), inside, 1e-9);
    g_assert_cmpfloat_with_epsilon(sample_score(report, "scores", model, "interval_score"), score,
                                   1e-9);
    return inside;
}

static void test_bands_are_live(void)
{
    g_autoptr(GrReport) report = analyse_sample(500, sample_settings("models", "linear,knn"));
    g_autoptr(GrRecord) half = sample_settings("level", "0.5", "show", "knn");
    g_autoptr(GrRecord) loose = sample_settings("band", "alpha", "alpha", "0.5");
    g_autoptr(GrRecord) tight = sample_settings("band", "alpha", "alpha", "5");
    g_autoptr(GrReport) by_half = sample_present(report, half);
    g_autoptr(GrReport) by_loose = sample_present(report, loose);
    g_autoptr(GrReport) by_tight = sample_present(report, tight);

    g_assert_cmpfloat_with_epsilon(check_scores_by_rows(report, "linear", 0.9), 0.9, 0.03);
    g_assert_cmpfloat_with_epsilon(check_scores_by_rows(by_half, "knn", 0.5), 0.5, 0.04);
    g_assert_cmpfloat(check_scores_by_rows(by_loose, "linear", 0.9), >,
                      check_scores_by_rows(by_tight, "linear", 0.9) + 0.2);
    sample_assert_says(by_tight, "At α = 5");
}

/* Ever wider swings, so that the past always promises too little. The newest row comes first. */
static void test_bands_by_time_know_only_the_past(void)
{
    g_autoptr(GString) text = g_string_new("day,x,y\n");

    for (int day = 299; day >= 0; day--)
        g_string_append_printf(text, "%s,%d,%.3f\n", gr_time_text(86400.0 * (day + 9000)).text,
                               day * 7 % 11, exp(day / 25.0) * (day % 2 ? 1 : -1));

    g_autoptr(GrReport) report = analyse_text(text->str, sample_settings("models", "knn"));
    g_autoptr(GrTable) rows = test_report_table(report, "held-out");

    g_assert_cmpfloat(test_cell(rows, "row", rows->n_rows - 1), ==, 1);
    for (guint row = 0; row < rows->n_rows; row++)
        g_assert_cmpint(isnan(test_cell(rows, "lower", row)) != 0, ==,
                        test_cell(rows, "fold", row) == 1);
    g_assert_cmpfloat(sample_score(report, "scores", "knn", "coverage"), <, 0.6);
    sample_assert_says(report, "split by time (“day”)");
    sample_assert_says(report, "too narrow");
}

static void test_too_few_rows_for_a_band(void)
{
    g_autoptr(GrReport) eight = analyse_sample(8, sample_settings("models", "linear"));
    g_autoptr(GrReport) nine = analyse_sample(9, sample_settings("models", "linear"));

    sample_assert_says(eight, "a level of 0.9 needs at least 9");
    g_assert_true(isnan(sample_score(eight, "scores", "linear", "coverage")));
    sample_assert_says(nine, "New cases get a band");
}

static void test_no_better_than_the_baseline(void)
{
    g_autoptr(GrReport) report = analyse_sample(
        200, sample_settings("target", "b", "ignore", "y", "models", "knn", "knn-k", "1"));

    assert_contains(g_array_index(report->sentences, GrSentence, 0).text,
                    "KNN predicts “b” no better than always guessing the mean");
}

static void test_experiments(void)
{
    g_autoptr(GrReport) report = analyse_sample(
        150, sample_settings("models", "linear,fgrt-forest", "fgrt-forest-trees", "10",
                             "fgrt-forest-signed", "no", "folds", "3", "noise", "yes",
                             "noise-share", "20", "sweep", "yes", "time-granulation", "yes"));
    g_autoptr(GrReport) silent = analyse_sample(
        150, sample_settings("models", "linear", "noise", "yes", "noise-share", "0"));
    g_autoptr(GrTable) sweep = test_report_table(report, "centres");
    g_autoptr(GrTable) times = test_report_table(report, "granulation");

    g_assert_cmpfloat(sample_score(report, "noise", "linear", "rise"), >, 1);
    g_assert_cmpfloat(sample_score(silent, "noise", "linear", "rise"), ==, 0);
    g_assert_cmpuint(sweep->n_rows, ==, 3);
    g_assert_cmpfloat(test_cell(sweep, "centres", 2), ==, 32);
    g_assert_cmpfloat(test_cell(sweep, "rmse", 0), !=, test_cell(sweep, "rmse", 2));
    g_assert_cmpstr(test_cell_text(times, "threads", 1), ==, "all");
    g_assert_nonnull(gr_report_find_figure(report, "centres"));
}

static void test_threads_change_no_digit(void)
{
    static const char *const ids[] = {"held-out", "folds", "bands", "noise", "importance", "case"};
    GrReport *reports[2];

    for (guint i = 0; i < 2; i++) {
        gr_parallel_set_threads(i == 0 ? 1 : 8);
        reports[i] = analyse_sample(200, sample_settings("models", "knn,bfgrt", "folds", "3",
                                                         "noise", "yes", "case", "a=4"));
    }
    gr_parallel_set_threads(0);
    for (gsize i = 0; i < G_N_ELEMENTS(ids); i++) {
        g_autoptr(GrTable) one = test_report_table(reports[0], ids[i]);
        g_autoptr(GrTable) eight = test_report_table(reports[1], ids[i]);
        for (guint j = 0; j < one->n_columns; j++)
            g_assert_cmpmem(one->columns[j]->values, one->n_rows * sizeof(double),
                            eight->columns[j]->values, eight->n_rows * sizeof(double));
    }
    gr_report_unref(reports[0]);
    gr_report_unref(reports[1]);
}

typedef struct {
    GrTable *table;
    GrRecord *settings;
    GrJob *job;
    GError *error;
} Run;

static gpointer compute(gpointer data)
{
    Run *run = data;
    return gr_analysis_compute(gr_analysis_find("predict"), run->table, run->settings, run->job,
                               &run->error);
}

static void test_snapshots_and_cancelling(void)
{
    g_autoptr(GrTable) table = sample_table(2000);
    g_autoptr(GrRecord) settings =
        sample_settings("models", "linear,bfgrt", "folds", "100", "noise", "yes", "sweep", "yes");
    g_autoptr(GrJob) job = gr_job_new();
    Run run = {table, settings, job};
    GThread *thread = g_thread_new("run", compute, &run);

    while (gr_job_progress(job).steps_done < 12)
        g_usleep(1000);
    g_autoptr(GrRecord) snapshot = gr_job_snapshot(job);
    gr_job_cancel(job);
    g_assert_null(g_thread_join(thread));
    g_assert_error(run.error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    g_error_free(run.error);

    g_autoptr(GrReport) report =
        gr_analysis_present(gr_analysis_find("predict"), snapshot, settings, NULL);
    sample_assert_says(report, "Training models");
    g_assert_nonnull(gr_report_find_figure(report, "models"));
    build_every_table(report);
}

static void test_progress_adds_up(void)
{
    g_autoptr(GrTable) table = sample_table(100);
    g_autofree char *test = sample_text(20, 2);

    for (guint i = 0; i < 8; i++) {
        g_autoptr(GrRecord) settings =
            sample_settings("models", "knn", "noise", "yes", "folds", i & 1 ? "0" : "4", "level",
                            i & 2 ? "0" : "0.9");
        g_autoptr(GrJob) job = gr_job_new();
        if (i & 4)
            sample_set_file(&settings, "test", test);

        g_autoptr(GrRecord) result = compute(&(Run){table, settings, job});
        g_autoptr(GrReport) report =
            gr_analysis_present(gr_analysis_find("predict"), result, settings, NULL);
        g_assert_cmpuint(gr_job_progress(job).steps_done, ==, gr_job_progress(job).steps);
        g_assert_cmpfloat_with_epsilon(gr_job_progress(job).fraction, 1, 1e-9);
        g_assert_cmpint(gr_job_progress(job).steps == 1, ==, i == 3);
        build_every_table(report);
    }
}

/* Only the plan is made: to run it would take minutes. */
static void test_a_slow_model_gets_fewer_rows(void)
{
    const GrParamGroup *const *groups = gr_analysis_groups(gr_analysis_find("predict"));
    g_autoptr(GrTable) table = sample_table(300000);
    g_autoptr(GrRecord) slow = sample_settings("svr-c", "10000", "svr-gamma", "1");

    for (guint chosen = 0; chosen < 2; chosen++) {
        g_autoptr(GrRecord) asked =
            sample_settings("models", "linear", chosen ? "folds" : NULL, "10");
        g_autoptr(GrRecord) settings = gr_settings_resolve(asked, groups, GR_PARAM_LIVE);
        g_auto(GrComparison) plan = {0};

        g_assert_true(gr_comparison_plan(&plan, table, settings, NULL, NULL));
        g_assert_cmpuint(plan.n_folds, ==, chosen ? 10 : 5);
        g_assert_cmpuint(plan.n_compared, ==, chosen ? 300000 : 250000);
        g_assert_cmpuint(
            gr_comparison_affordable_rows(&plan, plan.n_folds, gr_model_find("linear"), settings),
            ==, 300000);
        g_assert_cmpint(gr_comparison_affordable_rows(&plan, 0, gr_model_find("svr"), slow) ==
                            plan.folds[0].train.n,
                        ==, chosen);
    }
}

static void assert_refused(const char *text, GrRecord *taken, GrError code, const char *part)
{
    g_autoptr(GrTable) table = test_table_from_text(text);
    g_autoptr(GrRecord) settings = taken;
    g_autoptr(GError) error = NULL;

    g_assert_null(test_analyse("predict", table, settings, &error));
    g_assert_error(error, GR_ERROR, (int)code);
    assert_contains(error->message, part);
}

static void test_refusals(void)
{
    g_autofree char *text = sample_text(20, 1);

    assert_refused(text, sample_settings("folds", "0"), GR_ERROR_SETTING, "Choose one model");
    assert_refused(text, sample_settings("folds", "1"), GR_ERROR_SETTING, "at least 2 folds");
    assert_refused("x,y\n5,2\n3,7\n", gr_record_new(), GR_ERROR_DATA, "at least 3");
}

static void test_odd_tables(void)
{
    g_autoptr(GString) text = g_string_new(NULL);
    static const char *const exponents[] = {"e300", "e-300", "e307"};

    for (gsize i = 0; i <= G_N_ELEMENTS(exponents); i++) {
        g_string_assign(text, "x,gaps,y\n5,,2\n3,1,7\n4,2,1\n");
        for (int row = 0; i < G_N_ELEMENTS(exponents) && row < 70; row++)
            g_string_append_printf(text, "%d%s,,%d%s\n", row * 7 % 31 - 15, exponents[i],
                                   row * 5 % 33 - 16, exponents[i]);

        g_autoptr(GrReport) report = analyse_text(
            text->str, sample_settings("folds", "3", "noise", "yes", "case", "x=1e308"));
        g_assert_true(isfinite(sample_score(report, "scores", "mean", "rmse")));
        build_every_table(report);
    }
}

static void test_preset(void)
{
    const GrAnalysis *analysis = gr_analysis_find("predict");
    GrRecord *settings = sample_settings("lstm-epochs", "2", "svr-c", "1", "svr-gamma", "1");

    gr_settings_apply_preset(&settings, gr_analysis_groups(analysis), analysis->published);
    g_autoptr(GrReport) report = analyse_sample(100, settings);

    /* Cardinals alone cannot tell a low `a` from a high one. */
    g_assert_cmpfloat(sample_score(report, "scores", "fgrt-forest", "rmse"), >,
                      1.5 * sample_score(report, "scores", "forest", "rmse"));
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/predict/default-run", test_default_run);
    g_test_add_func("/predict/bands-are-live", test_bands_are_live);
    g_test_add_func("/predict/bands-by-time", test_bands_by_time_know_only_the_past);
    g_test_add_func("/predict/too-few-rows-for-a-band", test_too_few_rows_for_a_band);
    g_test_add_func("/predict/no-better-than-the-baseline", test_no_better_than_the_baseline);
    g_test_add_func("/predict/experiments", test_experiments);
    g_test_add_func("/predict/threads-change-no-digit", test_threads_change_no_digit);
    g_test_add_func("/predict/snapshots-and-cancelling", test_snapshots_and_cancelling);
    g_test_add_func("/predict/progress-adds-up", test_progress_adds_up);
    g_test_add_func("/predict/a-slow-model-gets-fewer-rows", test_a_slow_model_gets_fewer_rows);
    g_test_add_func("/predict/refusals", test_refusals);
    g_test_add_func("/predict/odd-tables", test_odd_tables);
    g_test_add_func("/predict/preset", test_preset);
    return g_test_run();
}
