#include "analysis/report.h"

static void sentence_clear(gpointer sentence)
{
    g_free(((GrSentence *)sentence)->text);
}

GrReport *gr_report_new(const GrRecord *result, const GrRecord *settings)
{
    GrReport *report = g_atomic_rc_box_new(GrReport);

    *report = (GrReport){
        .result = gr_record_ref(result),
        .settings = gr_record_ref(settings),
        .sentences = g_array_new(FALSE, FALSE, sizeof(GrSentence)),
        .figures = g_ptr_array_new_with_free_func((GDestroyNotify)gr_figure_unref),
        .tables = g_array_new(FALSE, FALSE, sizeof(GrReportTable)),
    };
    g_array_set_clear_func(report->sentences, sentence_clear);
    return report;
}

GrReport *gr_report_ref(const GrReport *report)
{
    return g_atomic_rc_box_acquire((GrReport *)report);
}

static void report_clear(gpointer data)
{
    GrReport *report = data;

    gr_record_unref(report->result);
    gr_record_unref(report->settings);
    g_array_unref(report->sentences);
    g_ptr_array_unref(report->figures);
    g_array_unref(report->tables);
}

void gr_report_unref(GrReport *report)
{
    g_atomic_rc_box_release_full(report, report_clear);
}

void gr_report_say(GrReport *report, GrSentenceKind kind, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    const GrSentence sentence = {kind, g_strdup_vprintf(format, arguments)};
    va_end(arguments);

    guint place = report->sentences->len;
    while (place > 0 && g_array_index(report->sentences, GrSentence, place - 1).kind > kind)
        place--;
    g_array_insert_val(report->sentences, place, sentence);
}

GrFigure *gr_report_add_figure(GrReport *report, const GrFigure *description)
{
    GrFigure *figure = gr_figure_new(description);
    g_ptr_array_add(report->figures, figure);
    return figure;
}

void gr_report_add_table(GrReport *report, const GrReportTable *table)
{
    g_array_append_vals(report->tables, table, 1);
}

const GrFigure *gr_report_find_figure(const GrReport *report, const char *id)
{
    for (guint i = 0; i < report->figures->len; i++) {
        const GrFigure *figure = report->figures->pdata[i];
        if (g_str_equal(figure->id, id))
            return figure;
    }
    return NULL;
}

const GrReportTable *gr_report_find_table(const GrReport *report, const char *id)
{
    for (guint i = 0; i < report->tables->len; i++) {
        const GrReportTable *table = &g_array_index(report->tables, GrReportTable, i);
        if (g_str_equal(table->id, id))
            return table;
    }
    return NULL;
}
