#include "cli/print.h"

#include "document/export/table-text.h"

#include <stdio.h>

static int text_width(const char *text)
{
    int width = 0;

    for (; *text; text = g_utf8_next_char(text)) {
        const gunichar letter = g_utf8_get_char(text);
        width += g_unichar_iszerowidth(letter) ? 0 : g_unichar_iswide(letter) ? 2 : 1;
    }
    return width;
}

/* A file's text must not steer the terminal. */
static void print_safely(const char *text)
{
    for (; *text; text = g_utf8_next_char(text)) {
        if (g_unichar_iscntrl(g_utf8_get_char(text)))
            putchar(' ');
        else
            fwrite(text, 1, g_utf8_next_char(text) - text, stdout);
    }
}

/* Line 0 is the header. */
static char *text_on_line(const GrColumn *column, guint line)
{
    return line == 0 ? gr_column_title(column) : gr_column_cell_text(column, line - 1);
}

static void print_aligned(const GrTable *table)
{
    g_autofree int *widths = g_new0(int, table->n_columns);

    for (guint i = 0; i < table->n_columns; i++) {
        for (guint line = 0; line <= table->n_rows; line++) {
            g_autofree char *text = text_on_line(table->columns[i], line);
            widths[i] = MAX(widths[i], text_width(text));
        }
    }
    for (guint line = 0; line <= table->n_rows; line++) {
        for (guint i = 0; i < table->n_columns; i++) {
            const GrColumn *column = table->columns[i];
            const gboolean flush_left = column->levels && column->format == GR_FORMAT_DATA;
            g_autofree char *text = text_on_line(column, line);
            const int padding = widths[i] - text_width(text);
            printf("  %*s", flush_left ? 0 : padding, "");
            print_safely(text);
            printf("%*s", flush_left && i + 1 < table->n_columns ? padding : 0, "");
        }
        putchar('\n');
    }
}

void gr_print_for_people(const GrPrintout *printout)
{
    for (gsize i = 0; i < printout->sentences->len; i++) {
        print_safely(printout->sentences->pdata[i]);
        putchar('\n');
    }
    for (gsize i = 0; i < printout->tables->len; i++) {
        printf("\n%s\n", g_array_index(printout->tables, GrNamedTable, i).title);
        print_aligned(g_array_index(printout->tables, GrNamedTable, i).table);
    }
}

void gr_print_csv(const GrPrintout *printout)
{
    for (gsize i = 0; i < printout->tables->len; i++) {
        g_autoptr(GBytes) csv =
            gr_table_to_csv(g_array_index(printout->tables, GrNamedTable, i).table);
        if (i > 0)
            putchar('\n');
        fwrite(g_bytes_get_data(csv, NULL), 1, g_bytes_get_size(csv), stdout);
    }
}
