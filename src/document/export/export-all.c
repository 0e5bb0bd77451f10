#include "document/export/export-all.h"

#include "base/error.h"
#include "document/export/booklet.h"
#include "document/export/figures.h"
#include "document/export/methods.h"
#include "document/export/numbers.h"
#include "figure/page.h"

#include <glib/gi18n.h>

#define MOST_TYPESET_ROWS 1000 /* a longer table is only data, and goes into no paper */

typedef struct {
    const GrDocument *document;
    GFile *folder, *numbers;
    const GrJob *job;
    GrBooklet *booklet;
    GString *methods, *checks;
} Export;

/* Takes the bytes, which are NULL if making them failed. */
static gboolean write_in(const Export *export, GFile *folder, const char *name, GBytes *taken,
                         GError **error)
{
    g_autoptr(GBytes) bytes = taken;
    g_autoptr(GFile) file = g_file_get_child(folder, name);
    return bytes && gr_export_write(file, bytes, export->job, error);
}

static void check_figure(const Export *export, const char *name, const GrFigure *figure,
                         const GrRecord *settings)
{
    const GrExportOptions options = gr_export_options(settings);
    g_autoptr(GrScene) page = gr_page_new(figure, &options);
    g_auto(GStrv) objections = gr_page_check(page, &options);
    g_autofree char *verdict =
        *objections ? g_strjoinv(" ", objections) : g_strdup(_("No faults found."));

    g_string_append_printf(export->checks, "%s: %s\n", name, verdict);
}

static gboolean export_figure(const Export *export, const char *page, const GrFigure *figure,
                              GError **error)
{
    g_autoptr(GrRecord) settings =
        gr_document_export_settings(export->document, (GrFigureName){page, figure->id});
    g_autofree char *name = gr_export_file_name(page, figure->id, gr_export_extension(settings));
    g_autofree char *numbers_name = gr_export_file_name(page, figure->id, "csv");

    if (!write_in(export, export->folder, name,
                  gr_export_figure(figure, settings, export->job, error), error))
        return FALSE;
    check_figure(export, name, figure, settings);
    gr_booklet_add_figure(export->booklet, figure);

    g_autoptr(GrTable) numbers = gr_figure_numbers(figure);
    return write_in(export, export->numbers, numbers_name,
                    gr_table_write(numbers, NULL, GR_TABLE_CSV, export->job, error), error);
}

static gboolean export_table(const Export *export, const char *page, const GrReport *report,
                             const GrReportTable *entry, GError **error)
{
    g_autoptr(GrTable) table = entry->build(report, error);
    if (!table)
        return FALSE;

    const GrTableFormat last =
        table->n_rows <= MOST_TYPESET_ROWS ? GR_TABLE_MARKDOWN : GR_TABLE_CSV;
    for (GrTableFormat format = GR_TABLE_CSV; format <= last; format++) {
        g_autofree char *name = gr_export_file_name(page, entry->id, gr_table_extensions[format]);
        if (!write_in(export, export->folder, name,
                      gr_table_write(table, entry->title, format, export->job, error), error))
            return FALSE;
    }
    if (entry->main)
        gr_booklet_add_table(export->booklet, table, entry->title);
    return TRUE;
}

static void add_words(const Export *export, const GrAnalysis *analysis, const GrReport *report)
{

    g_autofree char *methods = gr_methods_text(export->document, analysis, report);
    g_auto(GStrv) paragraphs = g_strsplit(methods, "\n", -1);

    gr_booklet_add_text(export->booklet, GR_PROSE_CHAPTER, _(analysis->title));
    gr_booklet_add_text(export->booklet, GR_PROSE_SMALL, _(analysis->question));
    for (guint i = 0; i < report->sentences->len; i++) {
        const GrSentence *sentence = &g_array_index(report->sentences, GrSentence, i);
        if (sentence->kind != GR_SENTENCE_NOTE) /* those are among the methods */
            gr_booklet_add_text(export->booklet,
                                sentence->kind == GR_SENTENCE_ANSWER ? GR_PROSE_ANSWER
                                                                     : GR_PROSE_BODY,
                                sentence->text);
    }
    gr_booklet_add_text(export->booklet, GR_PROSE_HEADING, _("Methods"));
    for (char **paragraph = paragraphs; *paragraph; paragraph++)
        gr_booklet_add_text(export->booklet, GR_PROSE_BODY, *paragraph);
    g_string_append_printf(export->methods, "%s%s\n\n%s\n", export->methods->len ? "\n" : "",
                           _(analysis->title), methods);
}

static gboolean export_report(const Export *export, const GrAnalysis *analysis,
                              const GrReport *report, GError **error)
{
    if (export->methods->len > 0)
        gr_booklet_turn_page(export->booklet);
    add_words(export, analysis, report);
    for (guint i = 0; i < report->figures->len; i++)
        if (!export_figure(export, analysis->id, report->figures->pdata[i], error))
            return FALSE;
    for (guint i = 0; i < report->tables->len; i++)
        if (!export_table(export, analysis->id, report,
                          &g_array_index(report->tables, GrReportTable, i), error))
            return FALSE;
    return TRUE;
}

static void report_free(gpointer report)
{
    if (report)
        gr_report_unref(report);
}

/* A report, or NULL, for each analysis. */
static GPtrArray *present_all(const GrDocument *document, GError **error)
{
    g_autoptr(GPtrArray) reports = g_ptr_array_new_with_free_func(report_free);
    gboolean any = FALSE;

    for (const GrAnalysis *const *analysis = gr_analyses; *analysis; analysis++) {
        const GrRecord *outcome = gr_document_outcome(document, *analysis);
        GrReport *report =
            outcome ? gr_document_present(document, *analysis, outcome, error) : NULL;
        if (outcome && !report)
            return NULL;
        g_ptr_array_add(reports, report);
        any |= report != NULL;
    }
    if (!any)
        g_set_error_literal(error, GR_ERROR, GR_ERROR_DATA,
                            _("There are no results to export yet. Run an analysis first."));
    return any ? g_steal_pointer(&reports) : NULL;
}

gboolean gr_export_all(const GrDocument *document, GFile *folder, GrJob *job, GError **error)
{
    g_autoptr(GPtrArray) reports = present_all(document, error);
    g_autoptr(GFile) numbers = g_file_get_child(folder, "numbers");
    if (!reports || !gr_export_make_folder(folder, error) || !gr_export_make_folder(numbers, error))
        return FALSE;

    g_autoptr(GrRecord) settings = gr_document_export_settings(document, GR_COMPOSED);
    const GrExportOptions options = gr_export_options(settings);
    g_autofree char *title = g_strdup_printf(_("Results for %s"), gr_document_name(document));
    g_autoptr(GrBooklet) booklet = gr_booklet_new(title, &options);
    g_autoptr(GString) methods = g_string_new(NULL);
    g_autoptr(GString) checks = g_string_new(NULL);
    const Export export = {document, folder, numbers, job, booklet, methods, checks};

    gr_booklet_add_text(booklet, GR_PROSE_TITLE, title);
    for (guint i = 0; document->import && i < document->import->notes->len; i++)
        gr_booklet_add_text(booklet, GR_PROSE_SMALL, document->import->notes->pdata[i]);
    for (guint i = 0; i < reports->len; i++)
        if (reports->pdata[i] && !export_report(&export, gr_analyses[i], reports->pdata[i], error))
            return FALSE;

    g_autoptr(GrFigure) composed = gr_document_compose(document, reports);
    return (!composed || export_figure(&export, GR_COMPOSED.page, composed, error)) &&
           write_in(&export, folder, "methods.txt", g_bytes_new(methods->str, methods->len),
                    error) &&
           write_in(&export, folder, "checks.txt", g_bytes_new(checks->str, checks->len), error) &&
           write_in(&export, folder, "report.pdf", gr_booklet_finish(booklet, error), error);
}
