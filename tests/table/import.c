#include "reading.h"

#include "base/parallel.h"
#include "table/warnings.h"

#include <locale.h>
#include <unistd.h>

static GrImport *import_bytes(const char *start, gsize size, const char *options, GError **error)
{
    g_autoptr(GBytes) bytes = g_bytes_new(start, size);
    g_autoptr(GrRecord) source = gr_record_pack(gr_source_fields, &(GrSource){"data.csv", bytes});
    g_autoptr(GrRecord) recipe = test_recipe(options);
    return gr_import_new(source, recipe, NULL, error);
}

static void assert_refused(const char *text, const char *options, const char *reason)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(import_bytes(text, strlen(text), options, &error));
    assert_contains(error->message, reason);
}

static char *repeat(const char *start, const char *part, guint n, const char *end)
{
    GString *text = g_string_new(start);
    for (guint i = 0; i < n; i++)
        g_string_append(text, part);
    return g_string_free(g_string_append(text, end), FALSE);
}

static void test_refusals(void)
{
    assert_refused("", NULL, "is empty");
    assert_refused("\n \n", NULL, "is empty");
    assert_refused("a,b\n", NULL, "no rows of data");
    assert_refused("a,b\n1,2\n3,\"4\n5,6\n", NULL, "opens on line 3");
    assert_refused("a,b\n1,\"x\n2,\"y\"\n3,\"z\"\n", NULL, "opens on line 2");
    assert_refused("PK\3\4...[Content_Types].xml", NULL, "is a workbook");
    assert_refused("\x1F\x8B\x08", NULL, "is an archive");
    assert_refused("\x89PNG\r\n\x1A\n\1\2\3", NULL, "binary");
    assert_refused("<!DOCTYPE html>\n<html>", NULL, "web page");
    assert_refused("[{\"a\": 1}]", NULL, "JSON");
    assert_refused("@relation r\n@attribute a real\n@data\n{0 1}\n", NULL, "sparse");
    assert_refused("a\n1\n\xFF\n", "encoding=UTF-8", "Line 3");
    assert_refused("a\n1\n", "encoding=Klingon", "--encoding");
    assert_refused("a,b\n1,2\n", "type=c=text", "a and b");
    assert_refused("a,b\n1,2\n", "type=a=colour", "number-point");
    assert_refused("a,b\n1,2\n", "filter=a>5", "No row passes");
    assert_refused("a,b\n1,u\n", "filter=b=v", "has no value “v”");
    assert_refused("a,b\n1,2\n", "rename=a=b", "Two columns");
}

static void test_limits(void)
{
    g_autofree char *widest = repeat("1", ",1", 49999, "\n");
    g_autoptr(GrImport) import = test_import(widest, NULL);
    g_assert_cmpuint(import->table->n_columns, ==, 50000);

    g_autofree char *too_wide = repeat("1", ",1", 50000, "\n");
    assert_refused(too_wide, NULL, "50,001 columns");
    g_autofree char *too_many_cells = repeat(widest, "1\n", 20001, "");
    assert_refused(too_many_cells, "separator=comma", "1,000,000,000 cells");
    g_autofree char *hollow = repeat(widest, "1\n", 1000, "");
    assert_refused(hollow, "separator=comma", "far fewer");
    g_autofree char *too_long = repeat("a,b\n1,2\n", "0123456789", 1600001, "\n");
    assert_refused(too_long, NULL, "Line 3 is longer");
}

static void assert_load_refused(const char *path, const char *reason)
{
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(GError) error = NULL;
    g_assert_null(gr_source_load(file, NULL, &error));
    assert_contains(error->message, reason);
}

static void test_loading(void)
{
    g_autofree char *path = test_scratch_path("holes.csv");

    assert_load_refused(test_scratch_folder(), "is a folder");
    assert_load_refused(path, "There is no file “holes.csv”");
    g_assert_true(g_file_set_contents(path, "a,b\n", -1, NULL));
    g_assert_no_errno(truncate(path, 1000000000));
    assert_load_refused(path, "line longer than");
    g_assert_no_errno(truncate(path, GR_SOURCE_LARGEST + 1));
    assert_load_refused(path, "4 GB");
}

static void test_encodings(void)
{
    static const char *const encodings[] = {"UTF-8", "UTF-16", "UTF-32", "WINDOWS-1252"};
    const char *text = "Température (°C);Qualité\r\n1,5;très élevée\r\n2,5;médiocre\r\n";

    for (gsize i = 0; i < G_N_ELEMENTS(encodings); i++) {
        gsize size = 0;
        g_autofree char *bytes = g_convert(text, -1, encodings[i], "UTF-8", NULL, &size, NULL);
        g_autoptr(GrImport) import = import_bytes(bytes, size, NULL, NULL);
        assert_table(import->table, "Température (°C):N=1.5|2.5\nQualité:C=très élevée|médiocre");
    }

    const char padded[] = "name,value\nab\0\0,1.25\nabcd,2.25\n";
    g_autoptr(GrImport) import = import_bytes(padded, sizeof padded - 1, NULL, NULL);
    assert_table(import->table, "name:C=ab|abcd\nvalue:N=1.25|2.25");
}

static void test_german_locale(void)
{
    if (!setlocale(LC_ALL, "de_DE.UTF-8")) {
        g_test_skip("There is no German locale");
        return;
    }
    g_autoptr(GrImport) import = test_import("x,y\n0.375,1.5e-300\n12.250,2\n", NULL);
    assert_table(import->table, "x:N=0.375|12.25\ny:N=1.5e-300|2");
    setlocale(LC_ALL, "C.UTF-8");
}

static void test_nearly_blank_columns(void)
{
    g_autoptr(GString) text = g_string_new("n,sparse,blank\n");
    for (guint row = 0; row < 40; row++)
        g_string_append_printf(text, "%u,%s,\n", row, row == 7 ? "1.5" : row == 39 ? "2.5" : "");

    g_autoptr(GrImport) import = test_import(text->str, NULL);
    const GrColumn *sparse = import->table->columns[1];
    g_assert_cmpint(sparse->type, ==, GR_COLUMN_NUMBER);
    g_assert_cmpuint(sparse->summary.missing, ==, 38);
    g_assert_cmpfloat(sparse->summary.mean, ==, 2);

    g_autoptr(GPtrArray) warnings = gr_table_warnings(import->table, NULL, NULL, NULL);
    g_assert_cmpuint(warnings->len, ==, 1);
    g_assert_cmpstr(warnings->pdata[0], ==, "“blank” is empty.");
}

static void test_account(void)
{
    g_autoptr(GrImport) import =
        test_import("Title\n\nn,x\n\"a\nb\",1\n# note\nc,x7\nd,2\ne,3\nTotal,6\n", NULL);

    assert_table(import->skipped, "Line:N=1|2|6|10\nReason:X=Above the table|Empty|Comment|Totals\n"
                                  "Text:X=Title||# note|Total,6");
    assert_table(import->unread, "Line:N=7\nColumn:X=x\nText:X=x7");
    g_assert_cmpstr(gr_record_get(import->found, "separator").text, ==, "comma");
    g_assert_cmpint(gr_record_get(import->found, "first-line").integer, ==, 3);
    g_assert_cmpint(gr_record_get(import->found, "last-line").integer, ==, 9);
}

/* The sample misses the last row, which alone shows what the columns are. */
static void test_late_evidence(void)
{
    g_autofree char *text =
        repeat("x\tt\tlate\n", "1,500\t01/02/2024\t\n", 100000, "2,5\t01/13/2024\tword\n");

    for (guint n_threads = 1; n_threads <= 4; n_threads += 3) {
        gr_parallel_set_threads(n_threads);
        g_autoptr(GrImport) import = test_import(text, NULL);
        GrColumn *const *columns = import->table->columns;
        g_assert_cmpuint(import->notes->len, ==, 0);
        g_assert_cmpfloat(columns[0]->values[0], ==, 1.5);
        g_assert_cmpstr(gr_time_text(columns[1]->values[0]).text, ==, "2024-01-02");
        g_assert_cmpstr(columns[2]->levels[0], ==, "word");
    }
    gr_parallel_set_threads(0);
}

static void test_progress_and_cancel(void)
{
    g_autoptr(GrRecord) source = test_source("a,b\n1,2\n");
    g_autoptr(GrJob) job = gr_job_new();
    g_autoptr(GError) error = NULL;
    g_autoptr(GrImport) import = gr_import_new(source, NULL, job, NULL);

    g_assert_cmpfloat(gr_job_progress(job).fraction, ==, 1);
    gr_job_cancel(job);
    g_assert_null(gr_import_new(source, NULL, job, &error));
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static void test_second_file(void)
{
    g_autoptr(GrImport) first =
        test_import("t;x;k\n01/13/2024;1,5;Red\n01/14/2024;-99;7\n01/15/2024;-99;Blue\n",
                    "rename=x=mass derive=x*x");
    g_autoptr(GrRecord) second = test_source("k\tmass\tt\nRED\t1,250\t01/02/2024\n7\t-99\t\n");
    g_autoptr(GrTable) table = gr_import_like(second, first->table, NULL, NULL);
    assert_table(table, "k:C=Red|7\nx:N=1.25|\nt:T=2024-01-02|\nx × x:N=1.5625|");

    g_autoptr(GrRecord) faulty = test_source("k,x\nRed,heavy\n");
    g_autoptr(GError) error = NULL;
    g_assert_null(gr_import_like(faulty, first->table, NULL, &error));
    assert_contains(error->message, "“mass” has “heavy” on line 2");
}

static void test_editing_again(void)
{
    g_autoptr(GrImport) import = test_import("a,b\nu,1\nv,2\n", "filter=a=u");
    g_autoptr(GrRecord) edits = test_recipe("filter=a=v unit=b=kg");
    g_autoptr(GrRecord) reading = test_recipe("header=no");
    g_autoptr(GrImport) edited = gr_import_edit(import, edits, NULL, NULL);

    g_assert_true(gr_import_reads_alike(NULL, edits));
    g_assert_false(gr_import_reads_alike(NULL, reading));
    assert_table(edited->table, "a:C=v\nb[kg]:N=2");
    g_assert_cmpuint(edited->table->columns[0]->n_levels, ==, 1);
    assert_table(import->table, "a:C=u\nb:N=1");
}

static void test_edits_share_values(void)
{
    g_autoptr(GrImport) import = test_import("a,b\nu,1\nv,2\nv,3\n", "filter=b>1");
    g_autoptr(GrRecord) renaming = test_recipe("filter=b>1 rename=b=c derive=b*b");
    g_autoptr(GrImport) renamed = gr_import_edit(import, renaming, NULL, NULL);
    assert_table(renamed->table, "a:C=v|v\nc:N=2|3\nb × b:N=4|9");
    g_assert_true(renamed->table->columns[1]->values == import->table->columns[1]->values);

    g_autoptr(GrRecord) as_many = test_recipe("filter=b<3");
    g_autoptr(GrImport) other = gr_import_edit(renamed, as_many, NULL, NULL);
    assert_table(other->table, "a:C=u|v\nb:N=1|2");

    g_autoptr(GrRecord) idle = test_recipe("filter=b>0");
    g_autoptr(GrImport) all = gr_import_edit(other, idle, NULL, NULL);
    g_assert_true(all->table->columns[1] == import->whole->columns[1]);
}

static void test_warnings(void)
{
    g_autoptr(GString) text = g_string_new("same,other,fahrenheit,celsius\n");
    for (guint row = 0; row < 23; row++)
        g_string_append_printf(text, "7,%u,%u,%u\n", row % 20 * 7 % 11, 32 + row % 20 * 9,
                               row % 20 * 5);

    g_autoptr(GrImport) import = test_import(text->str, NULL);
    g_autoptr(GPtrArray) warnings =
        gr_table_warnings(import->table, import->table->columns[3], NULL, NULL);
    g_assert_cmpuint(warnings->len, ==, 3);
    assert_contains((char *)warnings->pdata[0], "“fahrenheit” nearly equals the target");
    assert_contains((char *)warnings->pdata[1], "“same” has the same value");
    assert_contains((char *)warnings->pdata[2], "3 rows repeat");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/import/refusals", test_refusals);
    g_test_add_func("/import/limits", test_limits);
    g_test_add_func("/import/loading", test_loading);
    g_test_add_func("/import/encodings", test_encodings);
    g_test_add_func("/import/german-locale", test_german_locale);
    g_test_add_func("/import/nearly-blank-columns", test_nearly_blank_columns);
    g_test_add_func("/import/account", test_account);
    g_test_add_func("/import/late-evidence", test_late_evidence);
    g_test_add_func("/import/progress-and-cancel", test_progress_and_cancel);
    g_test_add_func("/import/second-file", test_second_file);
    g_test_add_func("/import/editing-again", test_editing_again);
    g_test_add_func("/import/edits-share-values", test_edits_share_values);
    g_test_add_func("/import/warnings", test_warnings);
    return g_test_run();
}
