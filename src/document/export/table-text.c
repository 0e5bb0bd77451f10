#include "document/export/table-text.h"

#include <math.h>

static void append_text(GString *csv, const char *text)
{
    /* A spreadsheet would run such a cell as a formula. */
    const gboolean guarded = *text && strchr("=+-@\t\r", *text) && !gr_text_is_number(text);
    const gboolean quoted = strpbrk(text, ",;\"\r\n") != NULL;
    g_autoptr(GString) cell = g_string_new(text);

    g_string_replace(cell, "\"", "\"\"", 0);
    g_string_append_printf(csv, quoted ? "\"%s%s\"" : "%s%s", guarded ? "'" : "", cell->str);
}

static void append_cell(GString *csv, const GrColumn *column, double value)
{
    if (isnan(value))
        return;
    if (column->levels)
        append_text(csv, column->levels[(guint)value]);
    else if (column->type == GR_COLUMN_TIME)
        g_string_append(csv, gr_time_text(value).text);
    else if (column->format == GR_FORMAT_FLAG)
        g_string_append(csv, value != 0 ? "true" : "false");
    else
        g_string_append(csv, gr_text_exact(value).text);
}

GBytes *gr_table_to_csv(const GrTable *table)
{
    GString *csv = g_string_new(NULL);

    for (guint i = 0; i < table->n_columns; i++) {
        append_text(csv, table->columns[i]->id);
        g_string_append_c(csv, i + 1 < table->n_columns ? ',' : '\n');
    }
    for (guint row = 0; row < table->n_rows; row++) {
        for (guint i = 0; i < table->n_columns; i++) {
            append_cell(csv, table->columns[i], table->columns[i]->values[row]);
            g_string_append_c(csv, i + 1 < table->n_columns ? ',' : '\n');
        }
    }
    return g_string_free_to_bytes(csv);
}
