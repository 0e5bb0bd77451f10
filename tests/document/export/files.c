#include "base/error.h"
#include "document/export/awkward.h"
#include "document/export/export-all.h"
#include "document/export/figures.h"
#include "document/export/folder.h"
#include "document/export/methods.h"
#include "figure/edit.h"
#include "figure/export.h"
#include "figure/gallery.h"
#include "support/support.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <sys/resource.h>

#define NOBODY 65534

static gboolean save(GFile *folder, const char *name, const char *format, GError **error)
{
    g_autoptr(GrFigure) figure = test_figure("histogram");
    g_autoptr(GrRecord) settings = test_settings((const GrParamGroup *[]){&gr_export_params, NULL},
                                                 "format", format, "dpi", "72", NULL);
    g_autoptr(GFile) file = g_file_get_child(folder, name);
    g_autoptr(GFile) saved = gr_save_figure(figure, settings, file, NULL, error);

    return saved != NULL;
}

static void assert_begins(GFile *folder, const char *name, const char *start)
{
    g_autofree char *contents = test_folder_read(folder, name);
    g_assert_true(g_str_has_prefix(contents, start));
}

static void test_content_matches_name(void)
{
    static const char *const starts[] = {"%PDF", "<?xml", "%!PS", "\x89PNG",
                                         G_BYTE_ORDER == G_BIG_ENDIAN ? "MM" : "II*"};

    for (int chosen = 0; gr_format_choices[chosen].id; chosen++) {
        g_autoptr(GFile) folder = test_folder_new();
        g_autofree char *completed = g_strconcat("run.2.", gr_format_choices[chosen].id, NULL);

        g_assert_true(save(folder, "run.2", gr_format_choices[chosen].id, NULL));
        assert_begins(folder, completed, starts[chosen]);
        for (int named = 0; gr_format_choices[named].id; named++) {
            g_autofree char *name = g_strconcat("résultat #1.", gr_format_choices[named].id, NULL);
            g_assert_true(save(folder, name, gr_format_choices[chosen].id, NULL));
            assert_begins(folder, name, starts[named]);
        }
    }
}

static void test_nothing_is_replaced_unasked(void)
{
    g_autoptr(GFile) folder = test_folder_new();
    g_autoptr(GError) error = NULL;

    save(folder, "figure.pdf", "pdf", NULL);
    save(folder, "figure", "pdf", NULL);
    g_assert_false(save(folder, "figure.jpg", "png", &error));
    assert_contains(error->message, ".jpg");
    g_autofree char *names = test_folder_list(folder);
    g_assert_cmpstr(names, ==, "figure figure.pdf");
}

static void test_links_stay(void)
{
    g_autoptr(GFile) folder = test_folder_new();
    g_autoptr(GFile) link = g_file_get_child(folder, "link.svg");

    save(folder, "real", "pdf", NULL);
    g_file_make_symbolic_link(link, "real.pdf", NULL, NULL);
    g_assert_true(save(folder, "link.svg", "pdf", NULL));
    assert_begins(folder, "real.pdf", "<?xml");
}

/* A limit on the size of files stops the writing part of the way, as a full disk does. */
static void test_failure_leaves_the_old_file(void)
{
    g_autoptr(GFile) folder = test_folder_new();
    g_autoptr(GFile) file = g_file_get_child(folder, "kept");
    g_autoptr(GBytes) old = g_bytes_new_static("old", 3),
                      large = g_bytes_new_take(g_malloc0(20000), 20000);
    g_autoptr(GError) error = NULL;
    struct rlimit before;

    g_assert_true(gr_export_write(file, old, NULL, NULL));
    signal(SIGXFSZ, SIG_IGN);
    getrlimit(RLIMIT_FSIZE, &before);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){10000, before.rlim_max});
    const gboolean written = gr_export_write(file, large, NULL, &error);
    setrlimit(RLIMIT_FSIZE, &before);

    g_assert_false(written);
    assert_contains(error->message, "was not saved");
    assert_begins(folder, "kept", "old");
    g_autofree char *names = test_folder_list(folder);
    g_assert_cmpstr(names, ==, "kept");
}

static void test_read_only_folder(void)
{
    g_autoptr(GFile) folder = test_folder_new();
    g_autoptr(GFile) file = g_file_get_child(folder, "new");
    g_autoptr(GBytes) bytes = g_bytes_new_static("new", 3);
    g_autoptr(GError) error = NULL;
    const gboolean root = geteuid() == 0; /* whom permissions do not bind */

    g_chmod(g_file_peek_path(folder), 0555);
    if (root && seteuid(NOBODY) != 0) {
        g_test_skip("There is no ordinary user to test as");
        return;
    }
    gr_export_write(file, bytes, NULL, &error);
    g_assert_true(!root || seteuid(0) == 0);
    g_assert_error(error, GR_ERROR, GR_ERROR_FILE);
    assert_contains(error->message, "read-only");
}

static void test_file_names(void)
{
    g_autofree char *plain = gr_export_file_name("sampling", "band-q", "pdf");
    g_autofree char *one = gr_export_file_name("a", "../b c", "pdf"),
                    *other = gr_export_file_name("a", "../b/c", "pdf");

    g_assert_cmpstr(plain, ==, "sampling-band-q.pdf");
    g_assert_true(g_str_has_prefix(other, "a----b-c-"));
    g_assert_cmpstr(one, !=, other);
}

static GrDocument *granule_document(void)
{
    g_autoptr(GrDocument) data = test_awkward_document();
    g_autoptr(GrDocument) run = test_document_run(data, gr_analysis_find("granule"), NULL);
    g_autoptr(GrRecord) edits = gr_edits_with(NULL, "y:Rows", "text", GR_TEXT("Specimens"));
    g_autoptr(GrDocument) edited =
        gr_document_with_edits(run, (GrFigureName){"granule", "histogram"}, edits);

    return gr_document_with_composition(
        edited, (GrComposition){.parts = {(const char *[]){"granule/histogram", "forecast/unrun",
                                                           "granule/trade-off"},
                                          3}});
}

static void test_export_all(void)
{
    static const char *const expected[] = {"Results for",
                                           "Methods",
                                           "Narrowness (α): 2; Centre: Mean",
                                           "10.1177/00202940221083263",
                                           "Figure 4.",
                                           "Table 1.",
                                           "Specimens"};
    g_autoptr(GrDocument) document = granule_document();
    g_autoptr(GFile) folder = test_folder_new();

    g_assert_true(gr_export_all(document, folder, NULL, NULL));
    g_autofree char *names = test_folder_list(folder);
    g_assert_cmpstr(
        names, ==,
        "checks.txt composed-figure.pdf granule-bounds.pdf granule-granule.csv granule-granule.md "
        "granule-granule.tex "
        "granule-histogram.pdf granule-trade-off.pdf methods.txt numbers report.pdf");
    g_autofree char *checks = test_folder_read(folder, "checks.txt");
    assert_contains(checks, "granule-bounds.pdf: No faults");
    g_autofree char *numbers = test_folder_read(folder, "numbers/composed-figure.csv");
    assert_contains(numbers, "panel,series,");

    g_autofree char *report =
        test_folder_run(folder, (const char *[]){"pdftotext", "report.pdf", "-", NULL});
    g_autofree char *composed =
        test_folder_run(folder, (const char *[]){"pdftotext", "composed-figure.pdf", "-", NULL});
    if (!report)
        return;
    g_strdelimit(report, "\n", ' ');
    for (gsize i = 0; i < G_N_ELEMENTS(expected); i++)
        assert_contains(report, expected[i]);
    assert_contains(composed, "Specimens");
}

static void test_same_report(void)
{
    g_autoptr(GFile) folder = test_folder_new();
    g_autoptr(GFile) file = g_file_get_child(folder, "report.pdf");
    g_autoptr(GrDocument) one = granule_document(), other = granule_document();

    gr_export_all(one, folder, NULL, NULL);
    g_autoptr(GBytes) first = g_file_load_bytes(file, NULL, NULL, NULL);
    gr_export_all(other, folder, NULL, NULL);
    g_autoptr(GBytes) second = g_file_load_bytes(file, NULL, NULL, NULL);
    g_assert_true(g_bytes_equal(first, second));
}

static void test_nothing_to_export(void)
{
    g_autoptr(GrDocument) document = test_awkward_document();
    g_autoptr(GFile) folder = test_folder_new();
    g_autoptr(GError) error = NULL;

    g_assert_false(gr_export_all(document, folder, NULL, &error));
    assert_contains(error->message, "Run an analysis");
}

static char *methods_of(const GrDocument *document, const GrAnalysis *analysis)
{
    g_autoptr(GrReport) report =
        gr_document_present(document, analysis, gr_document_outcome(document, analysis), NULL);
    return gr_methods_text(document, analysis, report);
}

static void test_methods_tell_of_the_result(void)
{
    const GrAnalysis *granule = gr_analysis_find("granule");
    g_autoptr(GrDocument) document = granule_document();
    g_autoptr(GrRecord) settings =
        test_settings(gr_analysis_groups(granule), "column", "3", "alpha", "0.5", NULL);
    g_autoptr(GrDocument) stale = gr_document_with_settings(document, granule, settings);
    g_autofree char *fresh_text = methods_of(document, granule),
                    *stale_text = methods_of(stale, granule);

    assert_contains(fresh_text, "240 rows");
    assert_contains(fresh_text, "Column: Compressive_strength");
    assert_contains(stale_text, "have changed since");
    assert_contains(stale_text, "(α): 0.5");
    g_assert_null(strstr(stale_text, "Column: 3"));
}

static void test_methods_name_the_default_column(void)
{
    g_autoptr(GrDocument) data = test_awkward_document();

    for (const GrAnalysis *const *analysis = gr_analyses; *analysis; analysis++) {
        if (!(*analysis)->find_subject)
            continue;

        g_autoptr(GrDocument) run = test_document_run(data, *analysis, NULL);
        g_autoptr(GrRecord) settings = gr_document_settings(run, *analysis);
        g_autofree char *text = methods_of(run, *analysis);
        g_autofree char *named = g_strdup_printf(
            ": %s;", (*analysis)->find_subject(gr_document_table(run), settings, NULL)->name);

        assert_contains(text, named);
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/files/content-matches-name", test_content_matches_name);
    g_test_add_func("/files/nothing-is-replaced-unasked", test_nothing_is_replaced_unasked);
    g_test_add_func("/files/links-stay", test_links_stay);
    g_test_add_func("/files/failure-leaves-the-old-file", test_failure_leaves_the_old_file);
    g_test_add_func("/files/read-only-folder", test_read_only_folder);
    g_test_add_func("/files/names", test_file_names);
    g_test_add_func("/files/export-all", test_export_all);
    g_test_add_func("/files/same-report", test_same_report);
    g_test_add_func("/files/nothing-to-export", test_nothing_to_export);
    g_test_add_func("/files/methods-name-the-default-column", test_methods_name_the_default_column);
    g_test_add_func("/files/methods-tell-of-the-result", test_methods_tell_of_the_result);
    return g_test_run();
}
