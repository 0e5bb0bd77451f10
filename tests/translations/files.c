/* What is saved, or written for scripts, is the same in every language, and figures still fit. */

#include "document/compare.h"
#include "document/export/awkward.h"
#include "document/export/figures.h"
#include "document/export/table-text.h"
#include "document/project/project.h"
#include "figure/edit.h"
#include "figure/labels.h"
#include "support/analysis.h"
#include "translations/language.h"

static const char *const locales[] = {TEST_GERMAN, TEST_SPANISH};

static void assert_same_record(const GrRecord *a, const GrRecord *b);

static void assert_same_value(const char *name, GrValue a, GrValue b)
{
    g_assert_cmpint(a.type, ==, b.type);
    if (a.type == GR_VALUE_RECORD) {
        assert_same_record(a.record, b.record);
    } else if (a.type == GR_VALUE_RECORDS) {
        g_assert_cmpuint(a.records.n, ==, b.records.n);
        for (gsize i = 0; i < a.records.n; i++)
            assert_same_record(a.records.at[i], b.records.at[i]);
    } else if (!strstr(name, "seconds") && !gr_value_equal(a, b)) {
        g_error("“%s” depends on the language", name);
    }
}

/* But for timings. */
static void assert_same_record(const GrRecord *a, const GrRecord *b)
{
    g_assert_cmpuint(gr_record_size(a), ==, gr_record_size(b));
    for (guint i = 0; i < gr_record_size(a); i++) {
        g_assert_cmpstr(gr_record_name_at(a, i), ==, gr_record_name_at(b, i));
        assert_same_value(gr_record_name_at(a, i), gr_record_value_at(a, i),
                          gr_record_value_at(b, i));
    }
}

/* Renames all that can be renamed in a figure, each to its place in the list. */
static GrRecord *rename_everything(const GrFigure *figure)
{
    g_autoptr(GArray) targets = gr_figure_targets(figure);
    GrRecord *edits = gr_record_new();

    for (guint i = 0; i < targets->len; i++) {
        g_autoptr(GrRecord) before = edits;
        edits = gr_edits_with(before, g_array_index(targets, GrTarget, i).key, "text",
                              GR_TEXT(gr_text_exact(i).text));
    }
    return edits;
}

/* Runs the analysis, checks and edits its figures, and saves the project. */
static GBytes *work_and_save(const GrAnalysis *analysis)
{
    g_autoptr(GrDocument) data = test_awkward_document();
    g_autoptr(GrDocument) document = test_document_run(data, analysis, NULL);
    g_autoptr(GrReport) report = gr_document_report(document, analysis, NULL);

    for (guint i = 0; i < report->figures->len; i++) {
        const GrFigure *figure = report->figures->pdata[i];
        g_autoptr(GrRecord) edits = rename_everything(figure);
        g_autoptr(GrDocument) before = document;

        test_assert_legible(figure);
        document = gr_document_with_edits(before, (GrFigureName){analysis->id, figure->id}, edits);
    }
    return gr_project_pack(document, NULL, NULL);
}

/* Each table as CSV, and the edited titles of each panel. */
static char *describe(const GrDocument *document, const GrAnalysis *analysis)
{
    g_autoptr(GrReport) report = gr_document_report(document, analysis, NULL);
    GString *text = g_string_new(NULL);

    for (guint i = 0; i < report->tables->len; i++) {
        g_autoptr(GrTable) table =
            test_report_table(report, g_array_index(report->tables, GrReportTable, i).id);
        g_autoptr(GBytes) csv = gr_table_to_csv(table);
        g_string_append_len(text, g_bytes_get_data(csv, NULL), (gssize)g_bytes_get_size(csv));
    }
    for (guint i = 0; i < report->figures->len; i++) {
        g_autoptr(GPtrArray) leaves = gr_figure_leaves(report->figures->pdata[i]);
        const GrPanel *panel = ((const GrFigure *)leaves->pdata[0])->panels->pdata[0];
        g_string_append_printf(text, "%s %s %s\n", panel->title, panel->x.title, panel->y.title);
    }
    return g_string_free(text, FALSE);
}

static void assert_same_results(const GrDocument *a, const GrDocument *b,
                                const GrAnalysis *analysis)
{
    g_autoptr(GrReport) one = gr_document_report(a, analysis, NULL);
    g_autoptr(GrReport) other = gr_document_report(b, analysis, NULL);
    g_autoptr(GPtrArray) differences = gr_reports_compare(one, other, NULL);

    g_assert_cmpuint(differences->len, ==, 0);
    g_assert_false(gr_document_is_stale(a, analysis));
}

static void test_analysis(gconstpointer analysis)
{
    test_use_locale(TEST_ENGLISH);
    g_autoptr(GBytes) english_file = work_and_save(analysis);
    g_autoptr(GrDocument) english = gr_project_unpack(english_file, "english", NULL, NULL);
    g_autofree char *expected = describe(english, analysis);

    for (gsize i = 0; i < G_N_ELEMENTS(locales) && test_use_locale(locales[i]); i++) {
        g_autoptr(GBytes) file = work_and_save(analysis);
        g_autoptr(GrDocument) brought = gr_project_unpack(english_file, "english", NULL, NULL);
        g_autofree char *described = describe(brought, analysis);
        g_assert_cmpstr(described, ==, expected);

        test_use_locale(TEST_ENGLISH);
        g_autoptr(GrDocument) translated = gr_project_unpack(file, locales[i], NULL, NULL);
        for (GrPart part = 0; part < GR_N_PARTS; part++)
            assert_same_record(translated->parts[part], english->parts[part]);
        assert_same_results(translated, english, analysis);
    }
}

/* The standard output of the real granary-cli, which must succeed. */
static char *run_cli(const char *locale, const char *arguments)
{
    g_autofree char *program = g_shell_quote(g_getenv("GRANARY_CLI"));
    g_autofree char *line = g_strdup_printf("env LC_ALL=%s %s %s", locale, program, arguments);
    g_auto(GStrv) argv = NULL;
    char *out = NULL;
    int status = 0;

    g_assert_true(g_shell_parse_argv(line, NULL, &argv, NULL));
    g_assert_true(g_spawn_sync(test_scratch_folder(), argv, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL,
                               &out, NULL, &status, NULL));
    g_assert_cmpint(status, ==, 0);
    return out;
}

static void assert_prints(const char *locale, const char *arguments, const char *part)
{
    g_autofree char *out = run_cli(locale, arguments);
    assert_contains(out, part);
}

static void test_command_line(void)
{
    static const char *const for_scripts[] = {
        "inspect a.csv --json",
        "inspect a.csv --table skipped",
        "granule a.csv --json",
        "prototypes a.csv --table summaries",
        "intervals a.csv --class kind --table rows",
    };
    g_autofree char *path = test_scratch_path("a.csv");
    g_autoptr(GString) csv = g_string_new("# A remark\nkind,x,y\n");

    if (!test_use_locale(TEST_GERMAN) || !test_use_locale(TEST_SPANISH))
        return;
    for (int row = 0; row < 40; row++)
        g_string_append_printf(csv, "%s,%d.5,%d\n", row % 2 ? "odd" : "even",
                               row % 2 * 50 + row % 7, row % 2 * 9 + row % 5);
    g_assert_true(g_file_set_contents(path, csv->str, -1, NULL));

    for (gsize i = 0; i < G_N_ELEMENTS(for_scripts); i++) {
        g_autofree char *english = run_cli(TEST_ENGLISH, for_scripts[i]);
        for (gsize j = 0; j < G_N_ELEMENTS(locales); j++) {
            g_autofree char *out = run_cli(locales[j], for_scripts[i]);
            g_assert_cmpstr(out, ==, english);
        }
    }
    assert_prints(TEST_GERMAN, "intervals a.csv --class kind --save de.granary",
                  "Das deutlichste Anzeichen");
    assert_prints(TEST_ENGLISH, "run de.granary",
                  "Class Intervals: the results equal the stored ones.");
    assert_prints(TEST_ENGLISH, "prototypes a.csv --save en.granary", "The rows fall into");
    assert_prints(TEST_GERMAN, "run en.granary",
                  "Prototypen: Die Ergebnisse gleichen den gespeicherten.");
    assert_prints(TEST_SPANISH, "run en.granary",
                  "Prototipos: los resultados son iguales a los guardados.");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    for (const GrAnalysis *const *analysis = gr_analyses; *analysis; analysis++) {
        g_autofree char *path = g_strconcat("/files/", (*analysis)->id, NULL);
        g_test_add_data_func(path, *analysis, test_analysis);
    }
    g_test_add_func("/files/command-line", test_command_line);
    return g_test_run();
}
