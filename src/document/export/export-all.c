#include "document/export/export-all.h"

#include "document/export/table-text.h"
#include "figure/export.h"

gboolean gr_export_write(GFile *file, GBytes *bytes, GError **error)
{
    gsize size = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    return g_file_set_contents(g_file_peek_path(file), data, (gssize)size, error);
}

static gboolean write_in(GFile *folder, const GrAnalysis *analysis, const char *id,
                         const char *extension, GBytes *bytes, GError **error)
{
    g_autofree char *name = g_strdup_printf("%s-%s.%s", analysis->id, id, extension);
    g_autoptr(GFile) file = g_file_get_child(folder, name);
    return gr_export_write(file, bytes, error);
}

static gboolean export_report(const GrReport *report, const GrAnalysis *analysis,
                              const GrRecord *settings, GFile *folder, GError **error)
{
    for (guint i = 0; i < report->figures->len; i++) {
        const GrFigure *figure = report->figures->pdata[i];
        g_autoptr(GBytes) bytes = gr_figure_export(figure, settings, error);
        if (!bytes ||
            !write_in(folder, analysis, figure->id, gr_export_extension(settings), bytes, error))
            return FALSE;
    }
    for (guint i = 0; i < report->tables->len; i++) {
        const GrReportTable *entry = &g_array_index(report->tables, GrReportTable, i);
        g_autoptr(GrTable) table = entry->build(report, error);
        g_autoptr(GBytes) bytes = table ? gr_table_to_csv(table) : NULL;
        if (!bytes || !write_in(folder, analysis, entry->id, "csv", bytes, error))
            return FALSE;
    }
    return TRUE;
}

gboolean gr_export_all(const GrDocument *document, GFile *folder, GrJob *job, GError **error)
{
    if (!g_file_query_exists(folder, NULL) &&
        !g_file_make_directory_with_parents(folder, NULL, error))
        return FALSE;

    for (const GrAnalysis *const *analysis = gr_analyses; *analysis; analysis++) {
        const GrRecord *outcome = gr_document_outcome(document, *analysis);
        if (!outcome)
            continue;
        g_autoptr(GrReport) report = gr_document_present(document, *analysis, outcome, error);
        if (!report || !gr_job_check(job, error) ||
            !export_report(report, *analysis, document->parts[GR_PART_EXPORT], folder, error))
            return FALSE;
    }
    return TRUE;
}
