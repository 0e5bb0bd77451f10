/* A table with more values than a default run holds at once. */

#include "support/analysis.h"
#include "table/prepare/dataset.h"

#include <math.h>

#define N_INPUTS 250
#define N_HELD (GR_MOST_HELD_VALUES / N_INPUTS)
#define N_ROWS (N_HELD + 5000)

static gboolean in_small_group(guint row)
{
    return row % 4 == 3;
}

/* Every input tells the two groups apart. The target tells the row. */
static GrTable *make_table(void)
{
    GrColumn *columns[N_INPUTS + 1];

    for (guint i = 0; i <= N_INPUTS; i++) {
        g_autofree char *id = i < N_INPUTS ? g_strdup_printf("x%u", i) : g_strdup("y");
        double *values = g_new(double, N_ROWS);

        for (guint row = 0; row < N_ROWS; row++) {
            const double noise = (double)(gr_scramble(row * 1000ULL + i) >> 11) * 0x1p-53;
            values[row] = i < N_INPUTS ? 5 * in_small_group(row) + noise : row + 0.5;
        }
        columns[i] = gr_column_new(id, GR_COLUMN_NUMBER, N_ROWS, values, NULL);
    }

    GrTable *table = gr_table_new(columns, N_INPUTS + 1);
    for (guint i = 0; i <= N_INPUTS; i++)
        gr_column_unref(columns[i]);
    return table;
}

static GrRecord *settings_for(const char *analysis, const char *const *pairs)
{
    return test_settings(gr_analysis_groups(gr_analysis_find(analysis)), pairs[0], pairs[1],
                         pairs[2], pairs[3], pairs[4], pairs[5], NULL);
}

static void test_every_row_gets_a_cluster(gconstpointer table)
{
    g_autoptr(GrRecord) settings =
        settings_for("prototypes", (const char *[]){"clusters", "2", "starts", "1", "ignore", "y"});
    g_autoptr(GrReport) report = test_analyse("prototypes", table, settings, NULL);
    g_autoptr(GrTable) memberships = test_report_table(report, "memberships");
    g_autofree char *text = test_report_text(report);

    assert_contains(text, "sought in 100,000 of the 105,000 rows");
    for (guint row = 0; row < N_ROWS; row++)
        g_assert_cmpfloat(test_cell(memberships, "cluster", row), ==, 1 + in_small_group(row));
}

static void test_held_out_rows_keep_their_numbers(gconstpointer table)
{
    g_autoptr(GrRecord) settings =
        settings_for("predict", (const char *[]){"models", "mean", "level", "0", "seed", "1"});
    g_autoptr(GrReport) report = test_analyse("predict", table, settings, NULL);
    g_autoptr(GrTable) held_out = test_report_table(report, "held-out");
    g_autofree char *text = test_report_text(report);

    assert_contains(text, "compared on 100,000 of the 105,000 rows");
    assert_contains(text, "learnt from 100,000 of the 105,000 rows");
    g_assert_cmpuint(held_out->n_rows, ==, N_HELD);
    for (guint i = 0; i < held_out->n_rows; i++)
        g_assert_cmpfloat(test_cell(held_out, "true", i), ==, test_cell(held_out, "row", i) - 0.5);
}

static void test_a_study_counts_all_rows_as_available(gconstpointer table)
{
    g_autoptr(GrRecord) settings = settings_for(
        "sampling", (const char *[]){"models", "mean", "step", "50", "max-rows", "900"});
    g_autoptr(GrReport) report = test_analyse("sampling", table, settings, NULL);
    g_autofree char *text = test_report_text(report);

    /* It keeps 8 million values, and holds out a tenth of those 32,000 rows. */
    assert_contains(text, "900 rows, drawn at random from the 101,800 available");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);

    g_autoptr(GrTable) table = make_table();
    g_test_add_data_func("/large-tables/every-row-gets-a-cluster", table,
                         test_every_row_gets_a_cluster);
    g_test_add_data_func("/large-tables/held-out-rows-keep-their-numbers", table,
                         test_held_out_rows_keep_their_numbers);
    g_test_add_data_func("/large-tables/a-study-counts-all-rows-as-available", table,
                         test_a_study_counts_all_rows_as_available);
    return g_test_run();
}
