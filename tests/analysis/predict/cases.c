#include "analysis/predict/cases.h"
#include "base/error.h"
#include "sample.h"

static GrReport *train(const char *models)
{
    g_autoptr(GrTable) table = sample_table(200);
    g_autoptr(GrRecord) settings = sample_settings("models", models, "folds", "4");
    return test_analyse("predict", table, settings, NULL);
}

static GrTable *apply(const GrReport *trained, const char *text, GError **error)
{
    g_autoptr(GrRecord) settings = gr_record_new();

    sample_set_file(&settings, "apply", text);
    g_autoptr(GrReport) report = sample_present(trained, settings);
    return gr_report_find_table(report, "predictions")->build(report, error);
}

static GrCaseAnswer *answer(const GrReport *trained, GrRecord *taken, GError **error)
{
    g_autoptr(GrRecord) settings = taken;
    g_autoptr(GrReport) report = sample_present(trained, settings);
    return gr_case_answer_new(report, error);
}

static void assert_same_row(const GrTable *a, guint row_a, const GrTable *b, guint row_b)
{
    for (const char *const *key = (const char *const[]){"prediction", "lower", "upper", NULL}; *key;
         key++)
        g_assert_cmpfloat(test_cell(a, *key, row_a), ==, test_cell(b, *key, row_b));
}

static void test_a_training_row_anew(void)
{
    g_autofree char *text = sample_text(200, 1);
    g_auto(GStrv) cells = g_strsplit_set(text, ",\n", -1);
    char **row = cells + 12; /* the third */
    g_autofree char *reordered = g_strdup_printf("kind,b,a\n%s,%s,%s\n", row[2], row[1], row[0]);
    g_autofree char *a = g_strconcat("a=", row[0], NULL);
    g_autofree char *b = g_strconcat("b=", row[1], NULL);
    g_autofree char *kind = g_strconcat("kind=", row[2], NULL);
    g_autoptr(GrRecord) typed = sample_settings("case", b, "case", kind, "case", a);

    for (const char *const *model = (const char *const[]){"linear", "knn", "bfgrt", NULL}; *model;
         model++) {
        g_autoptr(GrReport) trained = train(*model);
        g_autoptr(GrReport) with_case = sample_present(trained, typed);
        g_autoptr(GrTable) all = apply(trained, text, NULL);
        g_autoptr(GrTable) one = apply(trained, reordered, NULL);
        g_autoptr(GrTable) by_hand = test_report_table(with_case, "case");
        g_autoptr(GrTable) similar = test_report_table(with_case, "similar");

        assert_same_row(all, 2, one, 0);
        assert_same_row(all, 2, by_hand, 0);
        g_assert_cmpfloat_with_epsilon(test_cell(all, "prediction", 2), test_cell(all, "y", 2), 4);
        g_assert_cmpfloat(test_cell(similar, "row", 0), ==, 3);
        g_assert_cmpfloat_with_epsilon(test_cell(similar, "distance", 0), 0, 1e-12);
        g_assert_cmpfloat(test_cell(similar, "y", 0), ==, test_cell(all, "y", 2));
        g_assert_cmpfloat(test_cell(similar, "distance", 1), >, 0);
    }
}

static void assert_names(GError **error, const char *part)
{
    g_assert_error(*error, GR_ERROR, GR_ERROR_DATA);
    assert_contains((*error)->message, part);
    g_clear_error(error);
}

static void test_faults_name_the_column(void)
{
    g_autoptr(GrReport) trained = train("linear");
    GError *error = NULL;

    g_assert_null(apply(trained, "kind,a\nlow,1\n", &error));
    assert_names(&error, "“b” is missing");
    g_assert_null(apply(trained, "kind,b,a\nlow,many,1\n", &error));
    assert_names(&error, "“b”");
    g_assert_null(answer(trained, sample_settings("case", "b=many"), &error));
    assert_names(&error, "“b” needs a number");
    g_assert_null(answer(trained, sample_settings("case", "c=1"), &error));
    assert_names(&error, "“c=1” names no column");
}

static void test_flags_and_own_columns(void)
{
    g_autoptr(GrReport) trained = train("linear");
    g_autoptr(GrTable) rows =
        apply(trained, "lower,a,b,kind\n7,5,5,HIGH\n8,500,-1,low\n9,5,,odd\n", NULL);

    g_assert_cmpfloat_with_epsilon(test_cell(rows, "prediction", 0), 30, 0.5);
    g_assert_cmpfloat_with_epsilon(test_cell(rows, "lower", 0), 30 - 1.645, 1);
    g_assert_cmpfloat(test_cell(rows, "lower (2)", 0), ==, 7);
    g_assert_null(test_cell_text(rows, "outside", 0));
    g_assert_cmpstr(test_cell_text(rows, "outside", 1), ==, "a; b");
    g_assert_cmpstr(test_cell_text(rows, "outside", 2), ==, "kind");
    g_assert_cmpstr(test_cell_text(rows, "filled", 2), ==, "b");

    g_autoptr(GrCaseAnswer) far =
        answer(trained, sample_settings("case", "a=50,5", "case", "y=3"), NULL);
    assert_contains(far->sentence, "with a 90% band from 1");
    assert_contains(far->warning, "of: a.");
    assert_contains(far->note, "not given");
}

static void test_test_rows_teach_nothing(void)
{
    g_autoptr(GrTable) table = sample_table(200);
    g_autofree char *test = sample_text(40, 2);
    g_autoptr(GrRecord) settings = sample_settings("models", "linear,knn,bfgrt", "folds", "4");
    GrTable *rows[2][2];

    for (guint spoilt = 0; spoilt < 2; spoilt++) {
        g_autofree char *text = g_strconcat(
            test, "1,,low,8\n", spoilt ? "1000000,5,new,1000000\n" : "5,5,low,20\n", NULL);
        sample_set_file(&settings, "test", text);
        sample_set_file(&settings, "apply", text);

        g_autoptr(GrReport) report = test_analyse("predict", table, settings, NULL);
        rows[spoilt][0] = test_report_table(report, "held-out");
        rows[spoilt][1] = test_report_table(report, "predictions");
        sample_assert_says(report, "42 rows of the test file");
        g_assert_cmpint(sample_score(report, "scores", "knn", "rmse") > 1e4, ==, spoilt);
    }
    for (guint row = 0; row <= 40; row++) {
        assert_same_row(rows[0][0], row, rows[1][0], row);
        assert_same_row(rows[0][1], row, rows[1][1], row);
        assert_same_row(rows[0][0], row, rows[0][1], row);
    }
    for (guint i = 0; i < 4; i++)
        gr_table_unref(rows[i / 2][i % 2]);
}

static void test_without_folds_or_bands(void)
{
    g_autoptr(GrTable) table = sample_table(200);
    g_autoptr(GrRecord) settings = sample_settings("models", "knn", "folds", "0", "level", "0");
    g_autoptr(GrReport) bare = test_analyse("predict", table, settings, NULL);
    g_autoptr(GrReport) full = train("knn");
    g_autoptr(GrReport) wanting_bands = sample_present(bare, NULL);
    g_autoptr(GrTable) quick = apply(bare, "a,b,kind\n2,3,low\n", NULL);
    g_autoptr(GrTable) slow = apply(full, "a,b,kind\n2,3,low\n", NULL);

    g_assert_null(gr_report_find_table(bare, "scores"));
    sample_assert_says(wanting_bands, "not scored");
    g_assert_cmpfloat(test_cell(quick, "prediction", 0), ==, test_cell(slow, "prediction", 0));
    g_assert_true(isnan(test_cell(quick, "lower", 0)));
}

static void test_dates_and_log_scale(void)
{
    g_autoptr(GString) text = g_string_new("day,x,y\n");

    for (int day = 1; day <= 28; day++)
        g_string_append_printf(text, "%02d/02/2021,%d,%.4f\n", day, day * 5 % 7,
                               exp(day * 5 % 7 + 0.2 * sin(day * 2.0)));

    g_autoptr(GrTable) table = test_table_from_text(text->str);
    g_autoptr(GrRecord) settings = sample_settings("models", "linear", "log-target", "yes", "case",
                                                   "day=03/02/2021", "case", "x=1");
    g_autoptr(GrReport) report = test_analyse("predict", table, settings, NULL);
    g_autoptr(GrTable) typed = test_report_table(report, "case");
    g_autoptr(GrTable) filed = apply(report, "x,day\n1,03/02/2021\n1,2021-03-02\n", NULL);
    g_autoptr(GrTable) similar = test_report_table(report, "similar");

    assert_same_row(typed, 0, filed, 0);
    g_assert_cmpfloat_with_epsilon(test_cell(typed, "prediction", 0), G_E, 0.3);
    g_assert_cmpfloat(test_cell(typed, "lower", 0), ==, 0);
    g_assert_cmpfloat(test_cell(similar, "row", 0), ==, 3);
    g_assert_null(test_cell_text(typed, "outside", 0));
}

static GrValue shorten(GrValue value)
{
    if (value.type == GR_VALUE_REALS)
        value.reals.n /= 2;
    else if (value.type == GR_VALUE_INDICES)
        value.indices.n /= 2;
    else if (value.type == GR_VALUE_TEXTS)
        value.texts.n /= 2;
    else if (value.type == GR_VALUE_RECORDS)
        value.records.n /= 2;
    else
        return value.type == GR_VALUE_INTEGER ? GR_INTEGER(value.integer + 1000) : GR_NO_VALUE;
    return value;
}

/* Damages the value with this number, counting depth first and only in the first of any records. */
static GrRecord *damage(const GrRecord *record, int *number)
{
    for (guint i = 0; i < gr_record_size(record); i++) {
        const char *name = gr_record_name_at(record, i);
        GrValue value = gr_record_value_at(record, i);
        const gboolean many = value.type == GR_VALUE_RECORDS && value.records.n > 0;

        if ((*number)-- == 0)
            return gr_record_with(record, name, shorten(value));
        if (!many && value.type != GR_VALUE_RECORD)
            continue;

        g_autoptr(GrRecord) inner = damage(many ? value.records.at[0] : value.record, number);
        if (!inner)
            continue;
        if (!many)
            return gr_record_with(record, name, GR_RECORD(inner));

        g_autofree GrRecord **all = g_memdup2(value.records.at, value.records.n * sizeof(gpointer));
        all[0] = inner;
        value.records.at = all;
        return gr_record_with(record, name, value);
    }
    return NULL;
}

static void test_damaged_results(void)
{
    g_autoptr(GrTable) table = sample_table(60);
    g_autoptr(GrRecord) settings =
        sample_settings("models", "linear", "folds", "2", "noise", "yes", "case", "kind=low");
    g_autoptr(GrReport) sound = test_analyse("predict", table, settings, NULL);
    guint n_refused = 0;

    for (int number = 0;; number++) {
        g_autoptr(GrRecord) result = damage(sound->result, &(int){number});
        g_autoptr(GError) error = NULL;
        if (!result)
            break;

        g_autoptr(GrReport) report =
            gr_analysis_present(gr_analysis_find("predict"), result, settings, &error);
        for (guint i = 0; !error && i < report->tables->len; i++) {
            g_autoptr(GrTable) built =
                g_array_index(report->tables, GrReportTable, i).build(report, &error);
            g_assert_true((built == NULL) == (error != NULL));
        }
        n_refused += error != NULL;
    }
    g_assert_cmpuint(n_refused, >, 40);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/predict/a-training-row-anew", test_a_training_row_anew);
    g_test_add_func("/predict/faults-name-the-column", test_faults_name_the_column);
    g_test_add_func("/predict/flags-and-own-columns", test_flags_and_own_columns);
    g_test_add_func("/predict/test-rows-teach-nothing", test_test_rows_teach_nothing);
    g_test_add_func("/predict/without-folds-or-bands", test_without_folds_or_bands);
    g_test_add_func("/predict/dates-and-log-scale", test_dates_and_log_scale);
    g_test_add_func("/predict/damaged-results", test_damaged_results);
    return g_test_run();
}
