/* What Class Intervals reports, on real tables and on awkward ones. */

#include "support/analysis.h"

#include <math.h>

#define SETTINGS(...)                                                                              \
    test_settings(gr_analysis_groups(gr_analysis_find("intervals")), __VA_ARGS__, NULL)

static GrReport *analyse_text(const char *text, const GrRecord *settings, GError **error)
{
    g_autoptr(GrTable) table = test_table_from_text(text);
    return test_analyse("intervals", table, settings, error);
}

/* The rows ten times over. */
static char *repeated(const char *header, const char *rows)
{
    GString *text = g_string_new(header);
    for (guint i = 0; i < 10; i++)
        g_string_append(text, rows);
    return g_string_free(text, FALSE);
}

static void assert_says(const GrReport *report, const char *part)
{
    g_autofree char *text = test_report_text(report);
    assert_contains(text, part);
}

static GrReport *present_with(const GrReport *report, const char *key, GrValue value)
{
    g_autoptr(GrRecord) settings = gr_record_with(report->settings, key, value);
    return gr_analysis_present(gr_analysis_find("intervals"), report->result, settings, NULL);
}

static void test_worked_values(void)
{
    g_autoptr(GrReport) report = analyse_text(
        "x,y\n1,A\n2,A\n2,A\n3,A\n4,B\n5,B\n6,B\n7,A\n8,B\n9,B\n10,A\n11,A\n", NULL, NULL);
    g_autoptr(GrTable) intervals = test_report_table(report, "intervals");
    g_autoptr(GrTable) features = test_report_table(report, "features");
    const double memberships[] = {0, 0.875, 0, 1, 0.125, 1};

    g_assert_cmpuint(intervals->n_rows, ==, 6);
    for (guint row = 0; row < 6; row++) {
        g_assert_cmpstr(test_cell_text(intervals, "class", row), ==, row < 3 ? "B" : "A");
        g_assert_cmpfloat(test_cell(intervals, "membership", row), ==, memberships[row]);
    }
    g_assert_cmpfloat(test_cell(intervals, "lower", 4), ==, 4);
    g_assert_cmpfloat(test_cell(intervals, "upper", 4), ==, 9);
    g_assert_cmpfloat(test_cell(intervals, "count", 4), ==, 6);
    g_assert_cmpfloat(test_cell(features, "stability", 1), ==, 0.9375);
    g_assert_cmpfloat_with_epsilon(test_cell(features, "compactness", 1), 0.350230, 5e-7);
    g_assert_cmpfloat(test_cell(features, "cut", 1), ==, 3.5);
}

static void test_breast_cancer(void)
{
    g_autoptr(GrTable) table = test_table_from_example("breast-cancer.csv");
    g_autoptr(GrReport) report = test_analyse("intervals", table, NULL, NULL);
    g_autoptr(GrTable) features = test_report_table(report, "features");
    g_autoptr(GrTable) rows = test_report_table(report, "rows");

    assert_says(report, "worst perimeter of 106 or more: malignant in 87% of 224 rows");
    g_assert_cmpfloat_with_epsilon(test_cell(features, "stability", 0), 0.919383, 5e-7);
    g_assert_cmpfloat_with_epsilon(test_cell(features, "compactness", 0), 0.724458, 5e-7);
    g_assert_cmpfloat_with_epsilon(test_cell(features, "cut", 0), 105.95, 1e-9);
    g_assert_nonnull(gr_report_find_figure(report, "latent"));

    g_assert_cmpuint(rows->n_rows, ==, 569);
    for (guint row = 0; row < rows->n_rows; row++)
        g_assert_cmpstr(test_cell_text(rows, "worst perimeter interval", row), ==,
                        test_cell(table, "worst perimeter", row) < 106 ? "50.41 to 105.9"
                                                                       : "106 to 251.2");

    /* Only worst perimeter is this stable, and only its benign interval this pure. */
    g_autoptr(GrReport) stable = present_with(report, "min-stability", GR_REAL(0.918));
    g_assert_cmpuint(gr_report_find_figure(stable, "intervals")->panels->len, ==, 1);
    g_autoptr(GrReport) pure = present_with(stable, "min-membership", GR_REAL(0.9193));
    g_autoptr(GrTable) intervals = test_report_table(pure, "intervals");
    assert_says(pure, "No sign of malignant reaches");
    g_assert_cmpfloat(test_cell(intervals, "kept", 0), ==, TRUE);
    g_assert_cmpfloat(test_cell(intervals, "kept", 1), ==, FALSE);
}

static void test_churn(void)
{
    g_autoptr(GrTable) table = test_table_from_data("iranian-churn.csv");
    if (!table)
        return;

    g_autoptr(GrReport) report = test_analyse("intervals", table, NULL, NULL);
    assert_says(report, "Status = 2: Churn = 1 in 47% of 782 rows");
    assert_says(report, "Complains = 1: Churn = 1 in 83% of 241 rows");
}

static void test_three_classes(void)
{
    g_autoptr(GrTable) table = test_table_from_example("wine.csv");
    g_autoptr(GrReport) report = test_analyse("intervals", table, NULL, NULL);
    g_autoptr(GrTable) features = test_report_table(report, "features");
    g_autoptr(GrTable) splits = test_report_table(report, "splits");
    g_autoptr(GrReport) second = present_with(report, "show-class", GR_TEXT("B"));

    g_assert_cmpuint(features->n_rows, ==, 39);
    g_assert_cmpuint(splits->n_rows, ==, 39);
    g_assert_cmpfloat(gr_record_get(report->result, "estimate_accuracy").real, >, 0.85);
    assert_contains(g_array_index(second->sentences, GrSentence, 0).text, "sign of cultivar = B");

    g_autoptr(GrRecord) settings = SETTINGS("positive", "c");
    g_autoptr(GrReport) one = test_analyse("intervals", table, settings, NULL);
    g_autoptr(GrTable) own = test_report_table(one, "features");
    g_autoptr(GrTable) rows = test_report_table(one, "rows");
    g_assert_cmpuint(own->n_rows, ==, 13);
    g_assert_cmpfloat(test_cell(own, "stability", 0), ==, test_cell(features, "stability", 26));
    g_assert_cmpstr(test_cell_text(rows, "prediction", 0), ==, "not C");
}

/* Neither changes a digit of the p-values either. */
static void test_row_order_and_scale(void)
{
    g_autoptr(GrTable) table = test_table_from_example("wine.csv");
    g_autoptr(GPtrArray) columns = g_ptr_array_new_with_free_func((GDestroyNotify)gr_column_unref);
    guint reversed[178];

    for (guint row = 0; row < 178; row++)
        reversed[row] = 177 - row;
    for (guint i = 0; i < table->n_columns; i++) {
        GrColumn *column = gr_column_select(table->columns[i], (GrIndices){reversed, 178});
        for (guint row = 0; !column->levels && row < 178; row++)
            column->values[row] = log(column->values[row]);
        g_ptr_array_add(columns, column);
    }

    g_autoptr(GrTable) changed = gr_table_new((GrColumn **)columns->pdata, columns->len);
    g_autoptr(GrReport) first = test_analyse("intervals", table, NULL, NULL);
    g_autoptr(GrReport) second = test_analyse("intervals", changed, NULL, NULL);
    g_autoptr(GrTable) a = test_report_table(first, "features");
    g_autoptr(GrTable) b = test_report_table(second, "features");
    for (const char *const *key =
             (const char *[]){"stability", "compactness", "chance", "p_value", NULL};
         *key; key++)
        for (guint row = 0; row < a->n_rows; row++)
            g_assert_cmpfloat(test_cell(a, *key, row), ==, test_cell(b, *key, row));
}

static void test_close_values(void)
{
    g_autofree char *text = repeated("x,class\n", "1.00001,a\n1.00002,b\n1.00003,c\n");
    g_autoptr(GrReport) report = analyse_text(text, NULL, NULL);

    assert_says(report, "x = 1.00001: class = a in 100% of 10 rows");
    assert_says(report, "x = 1.00002: class = b in 100% of 10 rows");
    assert_says(report, "x = 1.00003: class = c in 100% of 10 rows");
}

static void test_rounded_ends(void)
{
    g_autofree char *text =
        repeated("x,class\n", "-1.23456789,a\n2.34567891,a\n2.34571234,b\n9.87654321,b\n");
    g_autoptr(GrReport) report = analyse_text(text, NULL, NULL);
    g_autoptr(GrTable) intervals = test_report_table(report, "intervals");

    g_assert_cmpstr(test_cell_text(intervals, "interval", 0), ==, "−1.235 to 2.34568");
    g_assert_cmpstr(test_cell_text(intervals, "interval", 1), ==, "2.3457 to 9.877");
}

static const char *const shop = "red,1,sold\nred,2,sold\nblue,,kept\ngreen,2,kept\nblue,1,kept\n";

static void test_categories_and_gaps(void)
{
    g_autofree char *text = repeated("colour,size,fate\nred,1,\n", shop);
    g_autoptr(GrReport) report = analyse_text(text, NULL, NULL);
    g_autoptr(GrTable) compact = test_report_table(report, "compact");

    assert_says(report, "colour = red: sold in 100% of 20 rows");
    g_autoptr(GrRecord) settings = SETTINGS("positive", "kept");
    g_autoptr(GrReport) other = analyse_text(text, settings, NULL);
    assert_says(other, "colour among blue and green: kept in 100% of 30 rows, against 0%");
    assert_says(report, "1 row without a class");
    assert_says(report, "A feature with gaps");
    g_assert_cmpstr(test_cell_text(compact, "interval", 0), ==, "blue and green");
    g_assert_true(isnan(test_cell(compact, "lower", 0)));
    g_assert_cmpfloat(test_cell(compact, "count", 2) + test_cell(compact, "count", 3), ==, 40);
}

static GrTable *classify(const GrReport *report, const char *text, GError **error)
{
    g_autoptr(GrRecord) file = test_source(text);
    g_autoptr(GrReport) applied = present_with(report, "apply", GR_RECORD(file));
    return gr_report_find_table(applied, "predictions")->build(applied, error);
}

static void test_new_rows(void)
{
    g_autofree char *text = repeated("colour,size,fate\n", shop);
    g_autoptr(GrReport) report = analyse_text(text, NULL, NULL);
    g_autoptr(GrTable) given = classify(report, "size,colour\n1,green\n1,Red\n2,pink\n", NULL);
    g_autoptr(GError) error = NULL;

    g_assert_cmpstr(test_cell_text(given, "prediction", 0), ==, "kept");
    g_assert_cmpstr(test_cell_text(given, "prediction", 1), ==, "sold");
    g_assert_true(isnan(test_cell(given, "estimate", 2)));
    g_assert_null(classify(report, "size,weight\n1,2\n", &error));
    assert_contains(error->message, "“colour” is missing");
}

static void test_test_file(void)
{
    g_autofree char *text = repeated("colour,size,fate\n", shop);
    g_autoptr(GrRecord) file =
        test_source("colour,size,fate\nred,1,sold\nblue,1,sold\nblue,1,kept\nred,1,lost\n");
    g_autoptr(GrRecord) settings = gr_record_with(NULL, "test", GR_RECORD(file));
    g_autoptr(GrReport) report = analyse_text(text, settings, NULL);
    g_autoptr(GrTable) features = test_report_table(report, "features");

    g_assert_cmpfloat(test_cell(features, "stability", 0), ==, 1);
    g_assert_cmpfloat(test_cell(features, "accuracy", 0), ==, 0.75);
}

/* A rare class survives the sampling, and the intervals still count every row. */
static void test_sample(void)
{
    g_autoptr(GString) text = g_string_new("x,class\n");
    for (guint row = 0; row < 20000; row++)
        g_string_append_printf(text, "%u,%s\n", row * 7 % 20000,
                               row * 7 % 20000 < 20 ? "rare" : "usual");

    g_autoptr(GrRecord) settings = SETTINGS("sample", "500");
    g_autoptr(GrReport) report = analyse_text(text->str, settings, NULL);
    assert_says(report, "x of 19 or less: rare in 100% of 20 rows");
    assert_says(report, "a sample of 520");

    const GrPanel *panel = gr_report_find_figure(report, "intervals")->panels->pdata[0];
    g_assert_cmpfloat(gr_panel_find(panel, GR_LAYER_SPAN_X)->low[0], ==, 19.5);
}

static void test_refusals(void)
{
    const char *const cases[][3] = {
        {"x,y\n1,a\n3,a\n2,a\n5,a\n", "y", "only one class"},
        {"x,class\n1,a\n3,a\n2,a\n5,a\n", NULL, "only one class"},
        {"x,y\n1,a\n3,b\n2,c\n5,d\n", "y", "too many for classes"},
        {"x,y\n1,0.1\n3,0.2\n2,0.7\n5,0.9\n", NULL, "No column looks like classes"},
        {"x,y\n1,\n3,\n", "y", "has no values"},
        {"x,y\n7,a\n", "y", "only one class"},
        {"x,y\n7,a\n7,a\n7,b\n7,b\n", "y", "No feature is left"},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GrRecord) settings = cases[i][1] ? SETTINGS("class", cases[i][1]) : NULL;
        g_autoptr(GError) error = NULL;
        g_assert_null(analyse_text(cases[i][0], settings, &error));
        assert_contains(error->message, cases[i][2]);
    }

    g_autoptr(GrRecord) settings = SETTINGS("positive", "z");
    g_autoptr(GError) error = NULL;
    g_assert_null(analyse_text("x,y\n1,a\n3,a\n2,b\n5,b\n", settings, &error));
    assert_contains(error->message, "no class “z”");
}

static void test_awkward_values(void)
{
    const char *const cases[][2] = {
        {"1e308,1e-300,a\n-1e308,3e-300,b\n1.5e308,0,a\n", "= a in 100% of 20 rows"},
        {"1,0,a\n2,0,a\n,1,b\n", "y = 1: class = b in 100%"},
        {"5,1,a\n5,2,b\n,1,a\n6,2,\n", "class = b in 100%"},
        {"2020-01-01,1,a\n2020-02-01,2,a\n2021-01-01,1,b\n2021-02-01,2,b\n",
         "x from 2021-01-01 to 2021-02-01"},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = repeated("x,y,class\n", cases[i][0]);
        /* By time, a class that changes only once is no evidence of anything. */
        g_autoptr(GrRecord) settings =
            i == 0 ? SETTINGS("positive", "a") : SETTINGS("split", "random");
        g_autoptr(GrReport) report = analyse_text(text, settings, NULL);

        assert_says(report, cases[i][1]);
        for (guint j = 0; j < report->tables->len; j++)
            gr_table_unref(
                test_report_table(report, g_array_index(report->tables, GrReportTable, j).id));
    }
}

/* With so many shuffles that the latent search takes seconds. Gives the error. */
static gpointer run_slowly(gpointer job)
{
    g_autoptr(GrTable) table = test_table_from_example("breast-cancer.csv");
    g_autoptr(GrRecord) settings = SETTINGS("shuffles", "9999");
    GError *error = NULL;

    g_assert_null(gr_analysis_compute(gr_analysis_find("intervals"), table, settings, job, &error));
    return error;
}

static void test_snapshot_and_cancel(void)
{
    g_autoptr(GrJob) job = gr_job_new();
    GThread *thread = g_thread_new("intervals", run_slowly, job);
    g_autoptr(GrRecord) snapshot = NULL;

    while (!(snapshot = gr_job_snapshot(job)))
        g_usleep(5000);
    gr_job_cancel(job);

    g_autoptr(GError) error = g_thread_join(thread);
    g_autoptr(GrReport) report =
        gr_analysis_present(gr_analysis_find("intervals"), snapshot, NULL, NULL);
    g_autofree char *text = test_report_text(report);
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    assert_contains(text, "worst perimeter of 106 or more");
    g_assert_null(strstr(text, "latent"));
}

/* ARFF files call their target “class” even when it is a measurement. */
static void test_a_measurement_named_class_is_passed_over(void)
{
    g_autoptr(GString) text = g_string_new("origin,weight,class\n");

    for (guint row = 0; row < 200; row++)
        g_string_append_printf(text, "%u,%u.5,%u.25\n", row % 3, row * 7 % 200, row * 3 % 200);

    g_autoptr(GrTable) table = test_table_from_text(text->str);
    g_assert_cmpstr(gr_analysis_find("intervals")->find_subject(table, NULL, NULL)->id, ==,
                    "origin");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/intervals/worked-values", test_worked_values);
    g_test_add_func("/intervals/breast-cancer", test_breast_cancer);
    g_test_add_func("/intervals/churn", test_churn);
    g_test_add_func("/intervals/three-classes", test_three_classes);
    g_test_add_func("/intervals/row-order-and-scale", test_row_order_and_scale);
    g_test_add_func("/intervals/close-values", test_close_values);
    g_test_add_func("/intervals/rounded-ends", test_rounded_ends);
    g_test_add_func("/intervals/categories-and-gaps", test_categories_and_gaps);
    g_test_add_func("/intervals/new-rows", test_new_rows);
    g_test_add_func("/intervals/test-file", test_test_file);
    g_test_add_func("/intervals/sample", test_sample);
    g_test_add_func("/intervals/a-measurement-named-class-is-passed-over",
                    test_a_measurement_named_class_is_passed_over);
    g_test_add_func("/intervals/refusals", test_refusals);
    g_test_add_func("/intervals/awkward-values", test_awkward_values);
    g_test_add_func("/intervals/snapshot-and-cancel", test_snapshot_and_cancel);
    return g_test_run();
}
