#include "analysis/sheet.h"
#include "document/export/folder.h"
#include "document/export/numbers.h"
#include "document/export/save.h"
#include "figure/gallery.h"
#include "support/support.h"

static GrTable *table_of(const char *const *names, const double *values, gsize n, int repeats)
{
    static const GrHeading headings[] = {
        GR_TEXT_HEADING("name", "Name"), GR_ESTIMATE_HEADING("rmse", "R² & α"), {0}};
    GrSheet *sheet = gr_sheet_new(headings);

    for (gsize i = 0; i < repeats * n; i++) {
        gr_sheet_text(sheet, names[i % n]);
        gr_sheet_number(sheet, values[i % n]);
    }
    return gr_sheet_finish(sheet);
}

static char *text_of(const GrTable *table, GrTableFormat format)
{
    g_autoptr(GBytes) bytes = gr_table_write(table, "50% of_it", format, NULL, NULL);
    return g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

static void assert_written(const GrTable *table, GrTableFormat format, const char *expected)
{
    g_autofree char *text = text_of(table, format);
    assert_contains(text, expected);
}

static void test_formats(void)
{
    g_autoptr(GrTable) table = table_of((const char *[]){"=1+1", "a|<b>,\"c\"", "_%&#\\"},
                                        (double[]){12.3456, -0.5, NAN}, 3, 1);

    assert_written(table, GR_TABLE_CSV,
                   "name,rmse\n'=1+1,12.3456\n\"a|<b>,\"\"c\"\"\",-0.5\n_%&#\\,\n");
    assert_written(table, GR_TABLE_TSV, "Name\tR² & α\n'=1+1\t12.35\n\"a|<b>,\"\"c\"\"\"\t-0.50\n");
    assert_written(table, GR_TABLE_MARKDOWN,
                   "| :-- | --: |\n| =1+1 | 12.35 |\n| a\\|\\<b\\>,\"c\" | −0.50 |\n");
    assert_written(
        table, GR_TABLE_HTML,
        "<td align=\"left\">a|&lt;b&gt;,&quot;c&quot;</td><td align=\"right\">-0.50</td>");
    assert_written(table, GR_TABLE_HTML, ">'=1+1<");
    assert_written(table, GR_TABLE_LATEX,
                   "{lr}\n    \\toprule\n    Name & R² \\& $\\alpha$ \\\\\n");
    assert_written(table, GR_TABLE_LATEX,
                   "\\_\\%\\&\\#\\textbackslash{} &  \\\\\n    \\bottomrule");
}

static void assert_digits(double first, double second, const char *expected)
{
    g_autoptr(GrTable) table =
        table_of((const char *[]){"a", "b"}, (double[]){first, second}, 2, 1);
    assert_written(table, GR_TABLE_TSV, expected);
}

static void test_digits(void)
{
    assert_digits(6.1, 15.987, "a\t6.1\nb\t16.0\n");
    assert_digits(0.91234, 0.91391, "a\t0.9123\nb\t0.9139\n");
    assert_digits(12345.678, 20000.2, "a\t12346\nb\t20000\n");
    assert_digits(3, 40, "a\t3\nb\t40\n");
    assert_digits(1.5e-9, 2.25, "a\t1.5e-09\nb\t2.25\n");
}

static void test_latex_compiles(void)
{
    static const char *const names[] = {"a_b 5% c&d #1 e\\f",
                                        "[x] *y {z} $ ~ ^ <|> \" -- `",
                                        "*star",
                                        "\\input{missing}",
                                        "ΑΓΔΩ ας γ ο µ ≤ ≥ − × ± °C m³ CO₂ x⁻⁴ “é” – …",
                                        "two\n\nlines"};
    static const double values[] = {1.5e-9, -2e20, 3, 4, NAN, 6};
    static const char paper[] = "\\documentclass{article}\\usepackage{booktabs,longtable}"
                                "\\begin{document}\\input{1.tex}\\input{12.tex}\\end{document}";
    g_autoptr(GFile) folder = test_folder_new();

    for (int repeats = 1; repeats <= 12; repeats += 11) {
        g_autoptr(GrTable) table = table_of(names, values, G_N_ELEMENTS(names), repeats);
        g_autofree char *name = g_strdup_printf("%d.tex", repeats);
        g_autoptr(GFile) file = g_file_get_child(folder, name);
        g_autoptr(GFile) saved = gr_save_table(table, names[0], GR_TABLE_CSV, file, NULL, NULL);
        assert_written(table, GR_TABLE_LATEX, "1.5${}\\times10^{-9}$");
    }
    g_autofree char *log = test_folder_run(folder, (const char *[]){"pdflatex", "-halt-on-error",
                                                                    "-interaction=nonstopmode",
                                                                    "-jobname=paper", paper, NULL});
    if (log)
        assert_contains(log, "Output written on paper.pdf");
}

static void assert_numbers(const char *id, guint n_rows, const char *expected)
{
    g_autoptr(GrFigure) figure = test_figure(id);
    g_autoptr(GrTable) table = gr_figure_numbers(figure);

    g_assert_cmpuint(table->n_rows, ==, n_rows);
    assert_written(table, GR_TABLE_CSV, expected);
}

static void test_numbers_behind_figures(void)
{
    assert_numbers("curves", 3 * 3 * 11,
                   "panel,series,Share of rows,RMSE (MPa),low,high\nKNN,Uniform,0.1,");
    assert_numbers("histogram", 22, "Interval at α = 2,,,21,48\nMean,35.8,,,\n");
    assert_numbers("band", 1200, "series,x,CO2 (ppm),low,high\nMeasured,2020-09-13T12:26:40,");
    assert_numbers("heat", 36, "RMSE,64,0.1,6\n");
    assert_numbers("radars", 32, "\nPrototype 4,Prototype 4,Feature 8,Medium\n");
    assert_numbers("composed", 99 + 22 + 1200 + 36 + 12, "\nError: SVR,Knee,0.4,");
}

static void test_cancelling(void)
{
    g_autoptr(GrTable) table = table_of((const char *[]){"a"}, (double[]){1}, 1, 1);
    g_autoptr(GrJob) job = gr_job_new();
    g_autoptr(GError) error = NULL;

    gr_job_cancel(job);
    g_assert_null(gr_table_write(table, NULL, GR_TABLE_CSV, job, &error));
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/tables/formats", test_formats);
    g_test_add_func("/tables/digits", test_digits);
    g_test_add_func("/tables/latex-compiles", test_latex_compiles);
    g_test_add_func("/tables/numbers-behind-figures", test_numbers_behind_figures);
    g_test_add_func("/tables/cancelling", test_cancelling);
    return g_test_run();
}
