#include "base/parallel.h"
#include "cases.h"
#include "granule/clusters/clouds.h"

#define ID "stability"

static double first_mean(const GrTable *data, const char *options)
{
    g_autoptr(GrReport) report = analyse(ID, data, options);
    g_autoptr(GrTable) table = test_report_table(report, "stability");
    return test_cell(table, "mean", 0);
}

static void test_as_published(gconstpointer file)
{
    g_autoptr(GrTable) table = test_table_from_data(file);
    if (!table)
        return;

    g_assert_cmpfloat(first_mean(table, "paper repeats=2 max-clusters=2"), >, 0.9);
    g_assert_cmpfloat(first_mean(table, "paper repeats=1 min-clusters=50"), <, 0.5);
}

static GrTable *three_groups(void)
{
    const double centres[] = {0, 10, 20, 0, 10, 10, 20, 0, 20, 0, 20, 0, 10, 10, 20};
    g_autofree double *values = test_groups((GrPoints){centres, 3, 5}, 20, 1, 1);
    return table_of_points((GrPoints){values, 60, 5});
}

static void test_groups_are_stable(void)
{
    const char *options = "min-clusters=3 max-clusters=7 repeats=2 subsets=3 sweep=yes starts=2";
    g_autoptr(GrTable) data = three_groups();

    gr_parallel_set_threads(1);
    g_autoptr(GrReport) report = analyse(ID, data, options);
    gr_parallel_set_threads(8);
    g_autoptr(GrReport) again = analyse(ID, data, options);
    gr_parallel_set_threads(0);
    g_autoptr(GrTable) table = test_report_table(report, "stability");
    g_autoptr(GrTable) rates = test_report_table(report, "rates");

    g_assert_true(gr_record_equal(report->result, again->result));
    g_assert_cmpfloat(test_cell(table, "mean", 0), ==, 1);
    g_assert_cmpfloat(test_cell(table, "sd", 0), ==, 0);
    g_assert_cmpfloat(test_cell(table, "shuffled", 0), <, 0.9);
    g_assert_cmpfloat(test_cell(table, "mean", 4), <, 0.9);
    g_assert_cmpfloat(test_cell(rates, "rows", 0), ==, 6);
    g_assert_cmpfloat(test_cell(rates, "stable", 9), >=, 1);
    assert_says(report, "The prototypes are stable with 3");
    assert_says(report, "Each subset has 48 rows");
    assert_notices_damage(ID, report);
}

static void test_one_attribute_proves_nothing(void)
{
    g_autofree double *values = test_noise(50, 1, 1);
    g_autoptr(GrTable) table = table_of_points((GrPoints){values, 50, 1});
    g_autoptr(GrReport) report = analyse(ID, table, "max-clusters=4 repeats=1");

    assert_says(report,
                "With 2–4 clusters the table is about as stable when each column is shuffled");
}

typedef struct {
    GrTable *table;
    GrJob *job;
    GError *error;
} Run;

static gpointer run_long_study(gpointer data)
{
    Run *run = data;
    g_autoptr(GrRecord) settings = parse_options(ID, "max-clusters=40 repeats=1000");
    return gr_analysis_compute(gr_analysis_find(ID), run->table, settings, run->job, &run->error);
}

static void test_fills_in_and_cancels(void)
{
    g_autoptr(GrTable) data = three_groups();
    g_autoptr(GrJob) job = gr_job_new();
    Run run = {data, job};
    GThread *thread = g_thread_new("study", run_long_study, &run);

    while (gr_job_progress(job).steps_done < 3)
        g_usleep(1000);
    g_autoptr(GrRecord) snapshot = gr_job_snapshot(job);
    gr_job_cancel(job);
    g_assert_null(g_thread_join(thread));
    g_assert_error(run.error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    g_error_free(run.error);

    g_autoptr(GrReport) report = gr_analysis_present(gr_analysis_find(ID), snapshot, NULL, NULL);
    g_autoptr(GrTable) table = test_report_table(report, "stability");
    assert_says(report, "Comparing subsets");
    g_assert_true(isnan(test_cell(table, "mean", 38)));
    g_assert_false(isnan(test_cell(table, "mean", 0)) && isnan(test_cell(table, "shuffled", 0)));
}

static void test_limits(void)
{
    const char *csv = "a,b\n1,5\n1,5\n2,7\n2,7\n3,1\n";
    g_autoptr(GrTable) data = test_table_from_text(csv);
    g_autoptr(GrReport) report = analyse(ID, data, "");
    g_autoptr(GrTable) table = test_report_table(report, "stability");

    g_assert_cmpuint(table->n_rows, ==, 1);
    assert_refuses(ID, csv, "max-clusters=4", "only 3 distinct rows");
    assert_refuses(ID, csv, "rate=0.2", "A subset would have 1 row");
    assert_refuses(ID, csv, "min-clusters=3 max-clusters=2", "cannot be more than");
    assert_refuses(ID, "a,b\nx,p\ny,q\nx,q\n", "", "no column of numbers");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_data_func("/stability/stock", "stock.csv", test_as_published);
    g_test_add_data_func("/stability/naval", "naval-cbm.txt", test_as_published);
    g_test_add_func("/stability/groups", test_groups_are_stable);
    g_test_add_func("/stability/one-attribute", test_one_attribute_proves_nothing);
    g_test_add_func("/stability/fills-in", test_fills_in_and_cancels);
    g_test_add_func("/stability/limits", test_limits);
    return g_test_run();
}
