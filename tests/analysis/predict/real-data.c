/* What the bands hold on public data sets. */

#include "numeric/sort.h"
#include "sample.h"

/* The interval score of one width for all rows, calibrated on the other folds as the bands are. */
static double split_conformal_score(const GrTable *rows)
{
    const GrColumn *folds = gr_table_find(rows, "fold", NULL);
    g_autofree double *sizes = g_new(double, rows->n_rows);
    g_autofree double *others = g_new(double, rows->n_rows);
    double score = 0;

    for (guint row = 0; row < rows->n_rows; row++)
        sizes[row] = fabs(test_cell(rows, "true", row) - test_cell(rows, "prediction", row));
    for (guint fold = 1; fold <= folds->summary.max; fold++) {
        gsize n = 0;
        for (guint row = 0; row < rows->n_rows; row++)
            if (folds->values[row] != fold)
                others[n++] = sizes[row];
        gr_sort(others, n);

        const double half = others[(9 * (n + 1) + 9) / 10 - 1];
        for (guint row = 0; row < rows->n_rows; row++)
            if (folds->values[row] == fold)
                score += 2 * half + 20 * fmax(sizes[row] - half, 0);
    }
    return score / rows->n_rows;
}

typedef struct {
    const char *file, *target, *ignored;
    double most_score; /* beside split conformal's */
} Data;

static void test_random_folds(gconstpointer given)
{
    const Data *data = given;
    g_autoptr(GrTable) table = test_table_from_data(data->file);
    g_autoptr(GrRecord) settings =
        sample_settings("models", "bfgrt", "split", "random", "target", data->target,
                        data->ignored ? "ignore" : NULL, data->ignored);

    if (!table)
        return;

    g_autoptr(GrReport) report = test_analyse("predict", table, settings, NULL);
    g_autoptr(GrTable) rows = test_report_table(report, "held-out");
    const double coverage = sample_score(report, "scores", "bfgrt", "coverage");
    const double score = sample_score(report, "scores", "bfgrt", "interval_score");
    const double plain = split_conformal_score(rows);

    g_test_message("Coverage %.4f; score %.2f against %.2f", coverage, score, plain);
    g_assert_cmpfloat_with_epsilon(coverage, 0.91, 0.03);
    g_assert_cmpfloat(score, <, data->most_score * plain);
}

/* Both files are in the order of time. */
static void test_newest_fifth(gconstpointer given)
{
    const Data *data = given;
    g_autofree char *path = test_data_path(data->file);
    g_autofree char *text = NULL;

    if (!path)
        return;
    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));

    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    const guint n_lines = g_strv_length(lines);
    g_autoptr(GString) past = g_string_new(NULL);
    g_autoptr(GString) newest = g_string_new(NULL);
    g_string_append_printf(newest, "%s\n", lines[0]);
    for (guint i = 0; i < n_lines; i++)
        g_string_append_printf(i < n_lines * 4 / 5 ? past : newest, "%s\n", lines[i]);

    g_autoptr(GrTable) table = test_table_from_text(past->str);
    g_autoptr(GrRecord) settings = sample_settings("models", "bfgrt", "target", data->target);
    sample_set_file(&settings, "test", newest->str);

    g_autoptr(GrReport) report = test_analyse("predict", table, settings, NULL);
    const double coverage = sample_score(report, "scores", "bfgrt", "coverage");
    g_test_message("Coverage %.4f", coverage);
    g_assert_cmpfloat(coverage, >=, 0.85);
}

int main(int argc, char **argv)
{
    static const Data concrete = {"concrete.csv", "9", NULL, 0.9};
    static const Data power = {"power-plant.csv", "PE", NULL, 1};
    static const Data bikes = {"seoul-bike.csv", "Rented Bike Count", "Date", 0.9};
    static const Data traffic = {"metro-traffic.csv", "traffic_volume"};

    test_init(&argc, &argv);
    g_test_add_data_func("/predict/random-folds/concrete", &concrete, test_random_folds);
    g_test_add_data_func("/predict/random-folds/power-plant", &power, test_random_folds);
    g_test_add_data_func("/predict/random-folds/bikes", &bikes, test_random_folds);
    g_test_add_data_func("/predict/newest-fifth/bikes", &bikes, test_newest_fifth);
    g_test_add_data_func("/predict/newest-fifth/traffic", &traffic, test_newest_fifth);
    return g_test_run();
}
