/* Public data sets, read with no option. */
#include "reading.h"

#include "table/warnings.h"

#include <json-glib/json-glib.h>

typedef struct {
    const char *file;
    guint n_rows, n_columns;
    const char *column;
    guint missing, n_unread;
    double mean;              /* 0 where it is not checked */
    const char *first, *last; /* of a column of dates */
    const char *warning;
} Facts;

static const Facts facts[] = {
    {"concrete.csv", 1030, 9, "9", .mean = 35.818, .warning = "25 rows repeat"},
    {"concrete-keel.dat", 1030, 9, "9", .mean = 35.818},
    {"air-quality.csv", 9357, 15, "T", .missing = 366, .mean = 18.3178},
    {"air-quality.csv", 9357, 15, "NOx(GT)", .missing = 1639},
    {"air-quality.csv", 9357, 15, "Date", .first = "2004-03-10", .last = "2005-04-04"},
    {"seoul-bike.csv", 8760, 14, "Temperature(°C)", .mean = 12.8829},
    {"seoul-bike.csv", 8760, 14, "Date", .first = "2017-12-01", .last = "2018-11-30"},
    {"melbourne-temperatures.csv", 3650, 2, "2", .missing = 3, .mean = 11.1866, .n_unread = 3},
    {"co2-mauna-loa.csv", 798, 8, "average", .mean = 359.369},
    {"naval-cbm.txt", 11934, 18, "2", .mean = 15, .warning = "“Column 9” and “Column 12” have"},
    {"clickstream.csv", 165474, 14, "price", .mean = 43.8025},
    {"temperature-bias.csv", 7752, 25, "Next_Tmin", .missing = 27, .mean = 22.9322},
    {"metro-traffic.csv", 48204, 9, "holiday", .warning = "17 rows repeat"},
    {"boston.csv", 506, 14, "rad", .missing = 0},
    {"glucose.csv", 2915, 4, "gl", .mean = 123.666},
    {"world-bank-population.csv", 264, 62, "2017", .missing = 264, .warning = "“2017” is empty"},
    {"auto-mpg.arff", 398, 8, "horsepower", .missing = 6},
    {"iranian-churn.csv", 3150, 14, "Call  Failure", .warning = "300 rows repeat"},
};

static GrImport *import_file(const char *path)
{
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(GError) error = NULL;
    g_autoptr(GrRecord) source = gr_source_load(file, NULL, &error);
    GrImport *import = source ? gr_import_new(source, NULL, NULL, &error) : NULL;

    if (!import)
        g_error("%s", error->message);
    g_assert_cmpuint(import->doubts->len, ==, 0);
    return import;
}

static void test_facts(gconstpointer data)
{
    const Facts *wanted = data;
    g_autofree char *path = test_data_path(wanted->file);
    if (!path)
        return;

    g_autoptr(GrImport) import = import_file(path);
    const GrColumnSummary summary = gr_table_find(import->table, wanted->column, NULL)->summary;
    g_assert_cmpuint(import->table->n_rows, ==, wanted->n_rows);
    g_assert_cmpuint(import->table->n_columns, ==, wanted->n_columns);
    g_assert_cmpuint(import->unread ? import->unread->n_rows : 0, ==, wanted->n_unread);
    g_assert_cmpuint(summary.missing, ==, wanted->missing);
    if (wanted->mean != 0)
        g_assert_cmpfloat_with_epsilon(summary.mean, wanted->mean, 5e-6 * wanted->mean);
    if (wanted->first) {
        g_assert_cmpstr(gr_time_text(summary.min).text, ==, wanted->first);
        g_assert_cmpstr(gr_time_text(summary.max).text, ==, wanted->last);
    }
    if (wanted->warning) {
        g_autoptr(GPtrArray) warnings = gr_table_warnings(import->table, NULL, NULL, NULL);
        g_autofree char *all = gr_text_join(gr_texts_of(warnings), "\n");
        assert_contains(all, wanted->warning);
    }
}

static void test_spectrum(gconstpointer name)
{
    g_autofree char *folder = test_data_path("csv-spectrum");
    if (!folder)
        return;

    g_autofree char *csv = g_strdup_printf("%s/csvs/%s.csv", folder, (const char *)name);
    g_autofree char *json = g_strdup_printf("%s/json/%s.json", folder, (const char *)name);
    g_autoptr(GrImport) import = import_file(csv);
    g_autoptr(JsonParser) parser = json_parser_new();
    g_assert_true(json_parser_load_from_file(parser, json, NULL));

    JsonArray *rows = json_node_get_array(json_parser_get_root(parser));
    g_assert_cmpuint(import->table->n_rows, ==, json_array_get_length(rows));
    for (guint row = 0; row < import->table->n_rows; row++) {
        JsonObject *fields = json_array_get_object_element(rows, row);
        g_assert_cmpuint(import->table->n_columns, ==, json_object_get_size(fields));
        for (guint i = 0; i < import->table->n_columns; i++) {
            const GrColumn *column = import->table->columns[i];
            g_autofree char *cell = gr_column_cell_text(column, row);
            g_assert_cmpstr(cell, ==, json_object_get_string_member(fields, column->id));
        }
    }
}

int main(int argc, char **argv)
{
    static const char *const spectrum[] = {"comma_in_quotes",
                                           "empty",
                                           "empty_crlf",
                                           "escaped_quotes",
                                           "json",
                                           "newlines",
                                           "newlines_crlf",
                                           "quotes_and_newlines",
                                           "simple",
                                           "simple_crlf",
                                           "utf8"};

    test_init(&argc, &argv);
    for (gsize i = 0; i < G_N_ELEMENTS(facts); i++) {
        g_autofree char *path = g_strdup_printf("/real/%s/%s", facts[i].file, facts[i].column);
        g_test_add_data_func(path, &facts[i], test_facts);
    }
    for (gsize i = 0; i < G_N_ELEMENTS(spectrum); i++) {
        g_autofree char *path = g_strdup_printf("/real/spectrum/%s", spectrum[i]);
        g_test_add_data_func(path, spectrum[i], test_spectrum);
    }
    return g_test_run();
}
