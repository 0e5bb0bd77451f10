#include "support/analysis.h"

#include "table/import.h"

static GrTable *table_from_source(const GrRecord *source)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GrImport) import = gr_import_new(source, NULL, NULL, &error);

    g_assert_no_error(error);
    return gr_table_ref(import->table);
}

static GrTable *table_from_path(const char *path)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(GrRecord) source = gr_source_load(file, NULL, &error);

    g_assert_no_error(error);
    return table_from_source(source);
}

GrTable *test_table_from_text(const char *text)
{
    g_autoptr(GrRecord) source = test_source(text);
    return table_from_source(source);
}

GrTable *test_table_from_example(const char *name)
{
    return table_from_path(test_example_path(name));
}

GrTable *test_table_from_data(const char *name)
{
    g_autofree char *path = test_data_path(name);
    return path ? table_from_path(path) : NULL;
}

GrReport *test_analyse(const char *analysis, const GrTable *table, const GrRecord *settings,
                       GError **error)
{
    const GrAnalysis *found = gr_analysis_find(analysis);
    g_autoptr(GError) unexpected = NULL;
    GError **failure = error ? error : &unexpected;
    g_autoptr(GrRecord) result = gr_analysis_compute(found, table, settings, NULL, failure);
    GrReport *report = result ? gr_analysis_present(found, result, settings, failure) : NULL;

    g_assert_no_error(unexpected);
    return report;
}

GrTable *test_report_table(const GrReport *report, const char *id)
{
    const GrReportTable *entry = gr_report_find_table(report, id);
    g_autoptr(GError) error = NULL;

    g_assert_nonnull(entry);
    GrTable *table = entry->build(report, &error);
    g_assert_no_error(error);
    return table;
}

char *test_report_text(const GrReport *report)
{
    GString *text = g_string_new(NULL);

    for (guint i = 0; i < report->sentences->len; i++)
        g_string_append_printf(text, "%s\n", g_array_index(report->sentences, GrSentence, i).text);
    return g_string_free(text, FALSE);
}

static const GrColumn *column_with_row(const GrTable *table, const char *key, guint row)
{
    g_autoptr(GError) error = NULL;
    const GrColumn *column = gr_table_find(table, key, &error);

    g_assert_no_error(error);
    g_assert_cmpuint(row, <, table->n_rows);
    return column;
}

double test_cell(const GrTable *table, const char *key, guint row)
{
    return column_with_row(table, key, row)->values[row];
}

const char *test_cell_text(const GrTable *table, const char *key, guint row)
{
    const GrColumn *column = column_with_row(table, key, row);
    return isnan(column->values[row]) ? NULL : column->levels[(guint)column->values[row]];
}
