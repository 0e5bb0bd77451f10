#include "document/document.h"

#include "base/error.h"
#include "base/language.h"
#include "document/export/figures.h"
#include "figure/edit.h"

#include <glib/gi18n.h>

const GrField gr_outcome_fields[] = {GR_FIELD(GrOutcome, result),
                                     GR_FIELD(GrOutcome, settings),
                                     GR_FIELD(GrOutcome, recipe),
                                     GR_FIELD(GrOutcome, data_version),
                                     {0}};

/* `alike`, if given, was read from the source in a way that the recipe only edits. */
static GrDocument *read_document(const GrRecord *source, const GrRecord *recipe,
                                 const GrImport *alike, GrJob *job, GError **error)
{
    g_autoptr(GrDocument) document = g_atomic_rc_box_new0(GrDocument);

    for (GrPart part = 0; part < GR_N_PARTS; part++)
        document->parts[part] = gr_record_ref(part == GR_PART_SOURCE   ? source
                                              : part == GR_PART_RECIPE ? recipe
                                                                       : NULL);
    if (gr_settings_check(recipe, gr_recipe_groups, &document->unreadable))
        document->import = alike ? gr_import_edit(alike, recipe, job, &document->unreadable)
                                 : gr_import_new(source, recipe, job, &document->unreadable);
    return gr_job_check(job, error) ? g_steal_pointer(&document) : NULL;
}

GrDocument *gr_document_new(const GrRecord *source, const GrRecord *recipe, GrJob *job,
                            GError **error)
{
    return read_document(source, recipe, NULL, job, error);
}

GrDocument *gr_document_read_again(const GrDocument *document, const GrRecord *recipe, GrJob *job,
                                   GError **error)
{
    const gboolean alike = gr_import_reads_alike(document->parts[GR_PART_RECIPE], recipe);
    return read_document(document->parts[GR_PART_SOURCE], recipe, alike ? document->import : NULL,
                         job, error);
}

GrDocument *gr_document_ref(const GrDocument *document)
{
    return g_atomic_rc_box_acquire((GrDocument *)document);
}

static void document_clear(gpointer data)
{
    GrDocument *document = data;

    for (GrPart part = 0; part < GR_N_PARTS; part++)
        gr_record_unref(document->parts[part]);
    g_clear_pointer(&document->import, gr_import_unref);
    g_clear_error(&document->unreadable);
}

void gr_document_unref(GrDocument *document)
{
    g_atomic_rc_box_release_full(document, document_clear);
}

const char *gr_document_name(const GrDocument *document)
{
    return gr_record_get(document->parts[GR_PART_SOURCE], "name").text;
}

const GrTable *gr_document_table(const GrDocument *document)
{
    return document->import ? document->import->table : NULL;
}

GrDocument *gr_document_with_data(const GrDocument *document, const GrDocument *data)
{
    GrDocument *changed = g_atomic_rc_box_new0(GrDocument);

    for (GrPart part = 0; part < GR_N_PARTS; part++) {
        const gboolean of_data = part == GR_PART_SOURCE || part == GR_PART_RECIPE;
        changed->parts[part] = gr_record_ref((of_data ? data : document)->parts[part]);
    }
    /* Not a count, which after an undo would give another file the same number. */
    changed->data_version = document->parts[GR_PART_SOURCE] == data->parts[GR_PART_SOURCE]
                                ? document->data_version
                                : (guint)g_random_int_range(1, G_MAXINT);
    changed->import = data->import ? gr_import_ref(data->import) : NULL;
    changed->unreadable = data->unreadable ? g_error_copy(data->unreadable) : NULL;
    return changed;
}

/* One to change before anyone else sees it. */
static GrDocument *copy_document(const GrDocument *document)
{
    return gr_document_with_data(document, document);
}

GrDocument *gr_document_with_part(const GrDocument *document, GrPart part, const GrRecord *record)
{
    GrDocument *changed = copy_document(document);

    g_assert(part != GR_PART_SOURCE && part != GR_PART_RECIPE);
    gr_record_unref(changed->parts[part]);
    changed->parts[part] = gr_record_ref(record);
    return changed;
}

/* Copies the values, set or not, of the analysis's parameters that have a flag, or that lack it. */
static void copy_settings(GrRecord **to, const GrRecord *from, const GrAnalysis *analysis,
                          GrParamFlags flag, gboolean flagged)
{
    for (const GrParamGroup *const *group = gr_analysis_groups(analysis); *group; group++)
        for (const GrParam *param = (*group)->params; param->key; param++)
            if (((param->flags & flag) != 0) == flagged)
                gr_record_put(to, param->key, gr_record_get(from, param->key));
}

GrRecord *gr_document_settings(const GrDocument *document, const GrAnalysis *analysis)
{
    GrRecord *settings =
        gr_record_ref(gr_record_get_record(document->parts[GR_PART_SETTINGS], analysis->id));

    copy_settings(&settings, document->parts[GR_PART_SHARED], analysis, GR_PARAM_SHARED, TRUE);
    return settings;
}

GrDocument *gr_document_with_settings(const GrDocument *document, const GrAnalysis *analysis,
                                      const GrRecord *settings)
{
    GrDocument *changed = copy_document(document);
    g_autoptr(GrRecord) own = gr_record_new();

    copy_settings(&own, settings, analysis, GR_PARAM_SHARED, FALSE);
    copy_settings(&changed->parts[GR_PART_SHARED], settings, analysis, GR_PARAM_SHARED, TRUE);
    gr_record_put(&changed->parts[GR_PART_SETTINGS], analysis->id,
                  gr_record_size(own) > 0 ? GR_RECORD(own) : GR_NO_VALUE);
    return changed;
}

static void bind_columns(GrRecord **settings, const GrParam *param, const GrTable *table,
                         GPtrArray *missing)
{
    const GrValue value = gr_record_get(*settings, param->key);
    const GrTexts names = value.type == GR_VALUE_TEXT ? (GrTexts){&value.text, 1} : value.texts;
    g_autoptr(GPtrArray) ids = g_ptr_array_new();

    for (gsize i = 0; i < names.n; i++) {
        const GrColumn *column = gr_table_find(table, names.at[i], NULL);
        if (column)
            g_ptr_array_add(ids, column->id);
        else if (!gr_texts_contain(gr_texts_of(missing), names.at[i]))
            g_ptr_array_add(missing, g_strdup(names.at[i]));
    }
    gr_record_put(settings, param->key,
                  ids->len == 0                 ? GR_NO_VALUE
                  : value.type == GR_VALUE_TEXT ? GR_TEXT(ids->pdata[0])
                                                : GR_TEXTS(ids->pdata, ids->len));
}

GrDocument *gr_document_bind_columns(const GrDocument *document, GPtrArray *missing)
{
    GrDocument *bound = gr_document_ref(document);

    for (const GrAnalysis *const *analysis = gr_analyses; document->import && *analysis;
         analysis++) {
        g_autoptr(GrDocument) before = bound;
        g_autoptr(GrRecord) settings = gr_document_settings(before, *analysis);
        for (const GrParamGroup *const *group = gr_analysis_groups(*analysis); *group; group++)
            for (const GrParam *param = (*group)->params; param->key; param++)
                if ((param->type == GR_PARAM_COLUMN || param->type == GR_PARAM_COLUMNS) &&
                    gr_record_get(settings, param->key).type != GR_VALUE_NONE)
                    bind_columns(&settings, param, document->import->table, missing);
        bound = gr_document_with_settings(before, *analysis, settings);
    }
    return bound;
}

gboolean gr_document_same_work(const GrDocument *a, const GrDocument *b)
{
    for (GrPart part = 0; part < GR_N_PARTS; part++)
        if (part != GR_PART_RESULTS && !gr_record_equal(a->parts[part], b->parts[part]))
            return FALSE;
    for (const GrAnalysis *const *analysis = gr_analyses; *analysis; analysis++)
        if (!(*analysis)->instant &&
            gr_document_outcome(a, *analysis) != gr_document_outcome(b, *analysis))
            return FALSE;
    return TRUE;
}

GrRecord *gr_document_wrap_result(const GrDocument *document, const GrAnalysis *analysis,
                                  const GrRecord *result)
{
    g_autoptr(GrRecord) chosen = gr_document_settings(document, analysis);
    g_autoptr(GrRecord) settings =
        gr_settings_resolve(chosen, gr_analysis_groups(analysis), GR_PARAM_LIVE);

    return gr_record_pack(gr_outcome_fields,
                          &(GrOutcome){(GrRecord *)result, settings,
                                       document->parts[GR_PART_RECIPE], document->data_version});
}

GrRecord *gr_document_compute(const GrDocument *document, const GrAnalysis *analysis, GrJob *job,
                              GError **error)
{
    if (document->unreadable) {
        g_propagate_error(error, g_error_copy(document->unreadable));
        return NULL;
    }
    if (document->import->doubts->len > 0) {
        g_set_error_literal(error, GR_ERROR, GR_ERROR_DATA, document->import->doubts->pdata[0]);
        return NULL;
    }

    g_autoptr(GrRecord) settings = gr_document_settings(document, analysis);
    g_autoptr(GrRecord) result =
        gr_analysis_compute(analysis, gr_document_table(document), settings, job, error);
    return result ? gr_document_wrap_result(document, analysis, result) : NULL;
}

const GrRecord *gr_document_outcome(const GrDocument *document, const GrAnalysis *analysis)
{
    return gr_record_get_record(document->parts[GR_PART_RESULTS], analysis->id);
}

GrDocument *gr_document_with_outcome(const GrDocument *document, const GrAnalysis *analysis,
                                     const GrRecord *outcome)
{
    GrDocument *changed = copy_document(document);
    gr_record_put(&changed->parts[GR_PART_RESULTS], analysis->id, GR_RECORD((GrRecord *)outcome));
    return changed;
}

gboolean gr_document_is_stale(const GrDocument *document, const GrAnalysis *analysis)
{
    const GrRecord *outcome = gr_document_outcome(document, analysis);

    if (!outcome)
        return FALSE;
    g_autoptr(GrRecord) now =
        gr_document_wrap_result(document, analysis, gr_record_get_record(outcome, "result"));
    return !gr_record_equal(now, outcome);
}

/* Edits go by a figure's English words, whatever language it is shown in. */
static void set_english(GrReport *report, const GrAnalysis *analysis)
{
    if (g_str_equal(_(analysis->question), analysis->question))
        return;

    g_autoptr(GrReport) english =
        GR_UNTRANSLATED(gr_analysis_present(analysis, report->result, report->settings, NULL));
    for (guint i = 0; english && i < MIN(report->figures->len, english->figures->len); i++)
        gr_figure_set_english(report->figures->pdata[i], english->figures->pdata[i]);
}

GrReport *gr_document_present(const GrDocument *document, const GrAnalysis *analysis,
                              const GrRecord *outcome, GError **error)
{
    GrOutcome unpacked;

    if (!gr_record_unpack(outcome, gr_outcome_fields, &unpacked, error))
        return NULL;

    g_autoptr(GrRecord) now = gr_document_settings(document, analysis);
    g_autoptr(GrRecord) settings = gr_record_ref(unpacked.settings);
    copy_settings(&settings, now, analysis, GR_PARAM_LIVE, TRUE);

    GrReport *report = gr_analysis_present(analysis, unpacked.result, settings, error);
    if (!report)
        return NULL;
    set_english(report, analysis);
    gr_document_edit_report(document, analysis, report);
    return report;
}

GrReport *gr_document_report(const GrDocument *document, const GrAnalysis *analysis, GError **error)
{
    return gr_document_present(document, analysis, gr_document_outcome(document, analysis), error);
}
