#include "cli/rerun.h"

#include "base/error.h"
#include "cli/progress.h"
#include "document/compare.h"

#include <glib/gi18n.h>

const GrAnalysis gr_rerun_command = {
    .id = "run",
    .question = N_("Do a project’s analyses give the same results again?"),
    .groups = (const GrParamGroup *const[]){NULL},
};

static gboolean compare(const GrDocument *stored, const GrDocument *fresh,
                        const GrAnalysis *analysis, GrPrintout *printout, GPtrArray *differences,
                        GError **error)
{
    if (gr_document_is_stale(stored, analysis)) {
        g_ptr_array_add(printout->sentences,
                        g_strdup_printf(_("%s: the stored result came from earlier data or "
                                          "settings, so it was not compared."),
                                        _(analysis->title)));
        return TRUE;
    }

    g_autoptr(GrReport) before = gr_document_report(stored, analysis, error);
    g_autoptr(GrReport) after = before ? gr_document_report(fresh, analysis, error) : NULL;
    g_autoptr(GPtrArray) found = after ? gr_reports_compare(before, after, error) : NULL;
    if (!found)
        return FALSE;

    if (found->len == 0)
        g_ptr_array_add(
            printout->sentences,
            g_strdup_printf(_("%s: the results equal the stored ones."), _(analysis->title)));
    for (guint i = 0; i < found->len; i++) {
        /* Translators: an analysis, and a sentence about it */
        char *sentence =
            g_strdup_printf(_("%s: %s"), _(analysis->title), (const char *)found->pdata[i]);
        g_ptr_array_add(differences, sentence);
        g_ptr_array_add(printout->sentences, g_strdup(sentence));
    }
    return TRUE;
}

GrDocument *gr_rerun(const GrDocument *stored, GrPrintout *printout, GPtrArray *differences,
                     GError **error)
{
    const guint n_results = gr_record_size(stored->parts[GR_PART_RESULTS]);
    g_autoptr(GrDocument) fresh = gr_document_ref(stored);

    if (n_results == 0) {
        g_set_error(
            error, GR_ERROR, GR_ERROR_DATA,
            _("There is no result to compute again. Name a project in which an analysis has run."));
        return NULL;
    }

    for (const GrAnalysis *const *each = gr_analyses; *each; each++) {
        const GrAnalysis *analysis = *each;
        g_autofree char *prefix =
            n_results > 1 ? g_strconcat(analysis->id, ".", NULL) : g_strdup("");
        if (!gr_document_outcome(stored, analysis))
            continue;

        g_autoptr(GrDocument) before = fresh;
        fresh = gr_compute_with_progress(before, analysis, error);
        if (!fresh || !compare(stored, fresh, analysis, printout, differences, error) ||
            !gr_printout_add_analysis(printout, prefix, fresh, analysis, error))
            return NULL;
    }
    return g_steal_pointer(&fresh);
}
