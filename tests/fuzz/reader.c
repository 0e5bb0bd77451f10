/* libFuzzer's entry to the reader. The last byte picks a recipe, and the rest is the file. */
#include "table/import.h"
#include "table/warnings.h"

#include <math.h>

int LLVMFuzzerTestOneInput(const guint8 *data, size_t size);

static GrRecord *pick_recipe(guint pick)
{
    static const char *const choices[][2] = {
        {"separator", "spaces"}, {"separator", "none"},  {"separator", "comma"},
        {"quote", "single"},     {"quote", "none"},      {"header", "yes"},
        {"header", "no"},        {"units-row", "yes"},   {"first-line", "3"},
        {"last-line", "4"},      {"decimal", "comma"},   {"dates", "ymd"},
        {"ragged", "keep"},      {"ragged", "skip"},     {"type", "1=time"},
        {"type", "1=number"},    {"type", "1=category"}, {"missing", "0"},
        {"filter", "1>1"},       {"filter", "1!=a"},     {"derive", "1/2"},
        {"rename", "1=b"},       {"encoding", "UTF-16"}, {"encoding", "LATIN1"},
    };
    /* Half name the encoding, since guessing it takes most of the time. */
    GrRecord *recipe =
        gr_record_with(NULL, "encoding", pick & 0x80 ? GR_NO_VALUE : GR_TEXT("UTF-8"));

    pick &= 0x3F;
    if (pick < G_N_ELEMENTS(choices))
        gr_settings_parse(&recipe, gr_settings_find_param(gr_recipe_groups, choices[pick][0]),
                          choices[pick][1], NULL);
    return recipe;
}

static void check_texts(GrTexts texts)
{
    for (gsize i = 0; i < texts.n; i++)
        g_assert(g_utf8_validate(texts.at[i], -1, NULL));
}

/* What the rest of the program relies on. */
static void check_table(const GrTable *table)
{
    g_autoptr(GPtrArray) ids = gr_table_ids(table);

    g_assert(table->n_rows > 0);
    check_texts(gr_texts_of(ids));
    for (guint i = 0; i < table->n_columns; i++) {
        const GrColumn *column = table->columns[i];
        g_assert(*column->id && gr_table_find(table, column->id, NULL) == column);
        check_texts((GrTexts){(const char *const *)column->levels, column->n_levels});
        for (guint row = 0; row < table->n_rows; row++) {
            const double value = column->values[row];
            g_assert(!isinf(value) && (!column->levels || !(value >= column->n_levels)));
        }
        g_free(gr_column_cell_text(column, 0));
    }
}

int LLVMFuzzerTestOneInput(const guint8 *data, size_t size)
{
    if (size == 0)
        return 0;

    g_autoptr(GBytes) bytes = g_bytes_new(data, size - 1);
    g_autoptr(GrRecord) source = gr_record_pack(gr_source_fields, &(GrSource){"fuzz.csv", bytes});
    g_autoptr(GrRecord) recipe = pick_recipe(data[size - 1]);
    g_autoptr(GError) error = NULL;
    g_autoptr(GrImport) import = gr_import_new(source, recipe, NULL, &error);

    g_strfreev(gr_import_first_lines(source, recipe, 10));
    if (!import) {
        g_assert(g_utf8_validate(error->message, -1, NULL));
        return 0;
    }
    check_table(import->table);
    check_texts(gr_texts_of(import->notes));
    g_ptr_array_unref(gr_table_warnings(import->table, import->table->columns[0], NULL, NULL));
    if (import->doubts->len > 0) {
        g_autoptr(GrRecord) accepted = gr_import_accept_guesses(import, recipe);
        g_assert(gr_settings_check(accepted, gr_recipe_groups, NULL));
    }
    if (data[size - 1] & 0x40) {
        g_autoptr(GrTable) second = gr_import_like(source, import->table, NULL, NULL);
        if (second)
            check_table(second);
    }
    return 0;
}
