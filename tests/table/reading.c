#include "reading.h"

#include <math.h>

GrRecord *test_recipe(const char *options)
{
    g_auto(GStrv) words = g_strsplit(options ? options : "", " ", -1);
    GrRecord *recipe = gr_record_new();

    for (char **word = words; *word; word++) {
        g_auto(GStrv) parts = g_strsplit(*word, "=", 2);
        g_autoptr(GError) error = NULL;
        gr_settings_parse(&recipe, gr_settings_find_param(gr_recipe_groups, parts[0]), parts[1],
                          &error);
        g_assert_no_error(error);
    }
    return recipe;
}

GrImport *test_import(const char *text, const char *options)
{
    g_autoptr(GrRecord) source = test_source(text);
    g_autoptr(GrRecord) recipe = test_recipe(options);
    g_autoptr(GError) error = NULL;
    GrImport *import = gr_import_new(source, recipe, NULL, &error);

    if (!import)
        g_error("Refused with “%s”:\n%.2000s", error->message, text);
    return import;
}

char *test_table_text(const GrTable *table)
{
    GString *text = g_string_new(NULL);

    for (guint i = 0; i < table->n_columns; i++) {
        const GrColumn *column = table->columns[i];
        g_string_append_printf(text, "%s%s", i > 0 ? "\n" : "", column->name);
        if (column->unit)
            g_string_append_printf(text, "[%s]", column->unit);
        g_string_append_printf(text, ":%c", "NCTX"[column->type]);
        for (guint row = 0; row < table->n_rows; row++) {
            const double value = column->values[row];
            g_autofree char *cell = column->type == GR_COLUMN_NUMBER && !isnan(value)
                                        ? g_strdup(gr_text_exact(value).text)
                                        : gr_column_cell_text(column, row);
            g_string_append_printf(text, "%c%s", row > 0 ? '|' : '=', cell);
        }
    }
    return g_string_free(text, FALSE);
}

void assert_table(const GrTable *table, const char *expected)
{
    g_autofree char *text = test_table_text(table);
    g_assert_cmpstr(text, ==, expected);
}

char *test_notes(const GrImport *import)
{
    return gr_text_join(gr_texts_of(import->notes), "\n");
}
