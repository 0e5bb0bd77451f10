#include "document/export/table-text.h"

#include "document/export/cells.h"
#include "document/export/latex.h"

#include <math.h>

#define MOST_ROWS_ON_A_PAGE 40

const char *const gr_table_extensions[] = {"csv", "tex", "md", "html", "tsv"};

int gr_table_format_of(const char *extension)
{
    for (int i = 0; i < GR_N_TABLE_FORMATS; i++)
        if (g_ascii_strcasecmp(extension, gr_table_extensions[i]) == 0)
            return i;
    return -1;
}

/* A spreadsheet would run such a cell as a formula. */
static const char *formula_guard(const char *text)
{
    return *text && strchr("=+-@\t\r", *text) && !gr_text_is_number(text) ? "'" : "";
}

static void append_quoted(GString *out, const char *text, const char *needing_quotes)
{
    g_autoptr(GString) cell = g_string_new(text);

    g_string_replace(cell, "\"", "\"\"", 0);
    g_string_append_printf(out, strpbrk(text, needing_quotes) ? "\"%s%s\"" : "%s%s",
                           formula_guard(text), cell->str);
}

static void append_csv(GString *out, const char *text)
{
    append_quoted(out, text, ",;\"\t\r\n");
}

static void append_tsv(GString *out, const char *text)
{
    append_quoted(out, text, "\"\t\r\n");
}

static void append_html(GString *out, const char *text)
{
    g_autofree char *escaped = g_markup_escape_text(text, -1);
    g_string_append_printf(out, "%s%s", formula_guard(text + strspn(text, " \n")), escaped);
}

static void append_markdown(GString *out, const char *text)
{
    for (; *text; text++) {
        if (strchr("\\`*_[]<>|&~$^#@", *text))
            g_string_append_c(out, '\\');
        g_string_append_c(out, g_ascii_iscntrl(*text) ? ' ' : *text);
    }
}

/* Spreadsheets take a number with a real minus sign for text. */
static void append_plain_number(GString *out, const char *number)
{
    g_autoptr(GString) plain = g_string_new(number);

    g_string_replace(plain, "−", "-", 0);
    g_string_append(out, plain->str);
}

typedef struct {
    const char *begin, *between, *end; /* of a row */
    void (*text)(GString *out, const char *text);
    void (*number)(GString *out, const char *number);
} Syntax;

static const Syntax syntaxes[] = {
    [GR_TABLE_CSV] = {"", ",", "\n", append_csv, NULL},
    [GR_TABLE_LATEX] = {"    ", " & ", " \\\\\n", gr_latex_append, gr_latex_append_number},
    [GR_TABLE_MARKDOWN] = {"| ", " | ", " |\n", append_markdown, append_markdown},
    [GR_TABLE_HTML] = {"<tr>", "", "</tr>\n", append_html, append_plain_number},
    [GR_TABLE_TSV] = {"", "\t", "\n", append_tsv, append_plain_number},
};

static void append_exact(GString *csv, const GrColumn *column, double value)
{
    if (isnan(value))
        return;
    if (column->levels) {
        append_csv(csv, column->levels[(guint)value]);
    } else if (column->type == GR_COLUMN_TIME) {
        g_autofree char *time = gr_column_value_text(column, value);
        g_string_append(csv, time);
    } else if (column->format == GR_FORMAT_FLAG) {
        g_string_append(csv, value != 0 ? "true" : "false");
    } else {
        g_string_append(csv, gr_text_exact(value).text);
    }
}

/* Row −1 is the header. */
static void append_cell(GString *out, GrTableFormat format, const GrColumn *column, int decimals,
                        gint64 row)
{
    if (format == GR_TABLE_CSV) {
        if (row < 0)
            append_csv(out, column->id);
        else
            append_exact(out, column, column->values[row]);
        return;
    }

    g_autofree char *text =
        row < 0 ? gr_column_title(column) : gr_cells_text(column, decimals, row);
    const gboolean number =
        row >= 0 && gr_cells_are_numbers(column) && *text &&
        (!column->levels || gr_text_is_number(column->levels[(guint)column->values[row]]));
    const char *tag = row < 0 ? "th" : "td";

    if (format == GR_TABLE_HTML)
        g_string_append_printf(out, "<%s align=\"%s\">", tag,
                               gr_cells_are_numbers(column) ? "right" : "left");
    (number ? syntaxes[format].number : syntaxes[format].text)(out, text);
    if (format == GR_TABLE_HTML)
        g_string_append_printf(out, "</%s>", tag);
}

static void append_row(GString *out, GrTableFormat format, const GrTable *table,
                       const int *decimals, gint64 row)
{
    g_string_append(out, syntaxes[format].begin);
    for (guint i = 0; i < table->n_columns; i++) {
        append_cell(out, format, table->columns[i], decimals[i], row);
        g_string_append(out,
                        i + 1 < table->n_columns ? syntaxes[format].between : syntaxes[format].end);
    }
}

static void append_alignments(GString *out, const GrTable *table, const char *left,
                              const char *right)
{
    for (guint i = 0; i < table->n_columns; i++)
        g_string_append(out, gr_cells_are_numbers(table->columns[i]) ? right : left);
}

static void open_latex(GString *out, const GrTable *table, const char *title, gboolean is_long)
{
    g_autoptr(GString) caption = g_string_new(NULL);

    if (title) {
        g_string_append(caption, "  \\caption{");
        gr_latex_append(caption, title);
        g_string_append(caption, is_long ? "} \\\\\n" : "}\n");
    }
    if (is_long)
        g_string_append(out, "% \\usepackage{booktabs,longtable}\n\\begin{longtable}{");
    else
        g_string_append_printf(
            out, "%% \\usepackage{booktabs}\n\\begin{table}\n  \\centering\n%s  \\begin{tabular}{",
            caption->str);
    append_alignments(out, table, "l", "r");
    g_string_append_printf(out, "}\n%s    \\toprule\n", is_long ? caption->str : "");
}

GBytes *gr_table_write(const GrTable *table, const char *title, GrTableFormat format,
                       const GrJob *job, GError **error)
{
    const gboolean is_long = table->n_rows > MOST_ROWS_ON_A_PAGE;
    g_autoptr(GString) out = g_string_new(NULL);
    g_autofree int *decimals = g_new0(int, table->n_columns);

    for (guint i = 0; format != GR_TABLE_CSV && i < table->n_columns; i++)
        decimals[i] = gr_cells_decimals(table->columns[i]);

    if (format == GR_TABLE_LATEX)
        open_latex(out, table, title, is_long);
    if (format == GR_TABLE_HTML)
        g_string_append(out, "<!DOCTYPE html>\n<meta charset=\"utf-8\">\n<table>\n");
    append_row(out, format, table, decimals, -1);
    if (format == GR_TABLE_LATEX)
        g_string_append(out, is_long ? "    \\midrule\n  \\endhead\n" : "    \\midrule\n");
    if (format == GR_TABLE_MARKDOWN) {
        append_alignments(out, table, "| :-- ", "| --: ");
        g_string_append(out, "|\n");
    }

    for (guint row = 0; row < table->n_rows; row++) {
        if (row % 256 == 0 && !gr_job_check(job, error))
            return NULL;
        append_row(out, format, table, decimals, row);
    }

    if (format == GR_TABLE_LATEX)
        g_string_append(out, is_long ? "    \\bottomrule\n\\end{longtable}\n"
                                     : "    \\bottomrule\n  \\end{tabular}\n\\end{table}\n");
    if (format == GR_TABLE_HTML)
        g_string_append(out, "</table>\n");
    return g_string_free_to_bytes(g_steal_pointer(&out));
}

GBytes *gr_table_to_csv(const GrTable *table)
{
    return gr_table_write(table, NULL, GR_TABLE_CSV, NULL, NULL);
}
