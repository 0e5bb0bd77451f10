#include "cli/printout.h"

#include "base/error.h"
#include "cli/print.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <stdio.h>

static void named_table_clear(gpointer data)
{
    GrNamedTable *named = data;
    g_free(named->name);
    gr_table_unref(named->table);
}

static void named_setting_clear(gpointer data)
{
    GrNamedSetting *named = data;
    g_free(named->name);
    gr_record_unref(named->settings);
}

GrPrintout gr_printout_new(gboolean json, const char *const *wanted)
{
    const GrPrintout printout = {
        .json = json,
        .wanted = wanted,
        .offered = g_ptr_array_new_with_free_func(g_free),
        .settings = g_array_new(FALSE, FALSE, sizeof(GrNamedSetting)),
        .sentences = g_ptr_array_new_with_free_func(g_free),
        .tables = g_array_new(FALSE, FALSE, sizeof(GrNamedTable)),
    };

    g_array_set_clear_func(printout.settings, named_setting_clear);
    g_array_set_clear_func(printout.tables, named_table_clear);
    return printout;
}

void gr_printout_clear(GrPrintout *printout)
{
    g_ptr_array_unref(printout->offered);
    g_array_unref(printout->settings);
    g_ptr_array_unref(printout->sentences);
    g_array_unref(printout->tables);
}

void gr_printout_add_settings(GrPrintout *printout, const char *prefix, const GrRecord *settings,
                              const GrParamGroup *const *groups)
{
    for (; *groups; groups++) {
        for (const GrParam *param = (*groups)->params; param->key; param++) {
            const GrNamedSetting named = {g_strconcat(prefix, param->key, NULL), param,
                                          gr_record_ref(settings)};
            g_array_append_val(printout->settings, named);
        }
    }
}

void gr_printout_add_sentences(GrPrintout *printout, GrTexts sentences)
{
    for (gsize i = 0; i < sentences.n; i++)
        g_ptr_array_add(printout->sentences, g_strdup(sentences.at[i]));
}

gboolean gr_printout_wants(GrPrintout *printout, const char *name, gboolean main)
{
    g_ptr_array_add(printout->offered, g_strdup(name));
    return printout->wanted ? g_strv_contains(printout->wanted, name) : printout->json || main;
}

void gr_printout_add_table(GrPrintout *printout, const char *name, const char *title,
                           GrTable *table)
{
    g_array_append_vals(printout->tables, &(GrNamedTable){g_strdup(name), title, table}, 1);
}

gboolean gr_printout_add_analysis(GrPrintout *printout, const char *prefix,
                                  const GrDocument *document, const GrAnalysis *analysis,
                                  GError **error)
{
    g_autoptr(GrReport) report = gr_document_report(document, analysis, error);

    if (!report)
        return FALSE;

    gr_printout_add_settings(printout, prefix, report->settings, gr_analysis_groups(analysis));
    for (guint i = 0; i < report->sentences->len; i++)
        g_ptr_array_add(printout->sentences,
                        g_strdup(g_array_index(report->sentences, GrSentence, i).text));

    for (guint i = 0; i < report->tables->len; i++) {
        const GrReportTable *entry = &g_array_index(report->tables, GrReportTable, i);
        g_autofree char *name = g_strconcat(prefix, entry->id, NULL);
        if (!gr_printout_wants(printout, name, entry->main) ||
            (entry->by_name_only && !printout->wanted))
            continue;
        GrTable *table = entry->build(report, error);
        if (!table)
            return FALSE;
        gr_printout_add_table(printout, name, entry->title, table);
    }
    return TRUE;
}

gboolean gr_printout_print(const GrPrintout *printout, GError **error)
{
    for (const char *const *name = printout->wanted; name && *name; name++) {
        if (gr_texts_contain(gr_texts_of(printout->offered), *name))
            continue;
        g_autofree char *list = gr_text_join(gr_texts_of(printout->offered), ", ");
        return gr_fail(error, GR_ERROR_SETTING, _("There is no table “%s”. Choose from: %s."),
                       *name, list);
    }

    if (printout->json)
        gr_print_json(printout);
    else if (printout->wanted)
        gr_print_csv(printout);
    else
        gr_print_for_people(printout);
    return (fflush(stdout) == 0 && !ferror(stdout)) ||
           gr_fail(error, GR_ERROR_FILE, _("The output could not be written: %s."),
                   g_strerror(errno));
}
