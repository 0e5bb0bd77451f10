#include "document/export/methods.h"

#include "config.h"
#include "table/prepare/holdout.h"

#include <glib/gi18n.h>

static const char *choice_label(const GrParam *param, const char *id)
{
    return _(gr_param_choices(param)[gr_param_find_choice(param, id)].label);
}

static char *value_in_words(const GrParam *param, GrValue value)
{
    if (value.type == GR_VALUE_NONE)
        return g_strdup(_(param->unset));
    if (param->type == GR_PARAM_FLAG)
        return g_strdup(value.integer ? _("yes") : _("no"));
    if (param->type == GR_PARAM_CHOICE)
        return g_strdup(choice_label(param, value.text));
    if (value.type != GR_VALUE_TEXTS) {
        g_autofree char *text = gr_param_format(param, value);
        const char *unit = param->unit ? _(param->unit) : NULL;
        return g_strcmp0(param->unit, "%") == 0 ? g_strdup_printf(_("%s%%"), text)
                                                : g_strjoin(" ", text, unit, NULL);
    }

    g_autoptr(GPtrArray) items = g_ptr_array_new();
    for (gsize i = 0; i < value.texts.n; i++)
        g_ptr_array_add(items, (char *)(param->type == GR_PARAM_CHOICES
                                            ? choice_label(param, value.texts.at[i])
                                            : value.texts.at[i]));
    return gr_text_list(gr_texts_of(items), G_MAXSIZE);
}

/* A model's own parameter is named after it. */
static char *name_in_words(const GrParam *param, const GrParamGroup *const *groups)
{
    const GrParam *models = g_strcmp0(param->shown_when.key, "models") == 0
                                ? gr_settings_find_param(groups, "models")
                                : NULL;

    if (models && gr_param_find_choice(models, param->shown_when.id) >= 0)
        /* Translators: a model, and one of its settings */
        return g_strdup_printf(_("%s, %s"), choice_label(models, param->shown_when.id),
                               _(param->label));
    return g_strdup(_(param->label));
}

/* Each setting that applied, as "Label: value". With `only_set`, defaults are left unsaid. */
static char *list_settings(const GrRecord *settings, const GrParamGroup *const *groups,
                           gboolean only_set)
{
    g_autoptr(GrRecord) resolved = gr_settings_resolve(settings, groups, 0);
    g_autoptr(GrRecord) defaults = gr_settings_resolve(NULL, groups, 0);
    g_autoptr(GPtrArray) items = g_ptr_array_new_with_free_func(g_free);

    for (; *groups; groups++) {
        for (const GrParam *param = (*groups)->params; param->key; param++) {
            const GrValue value = gr_record_get(resolved, param->key);
            const gboolean is_default = gr_value_equal(value, gr_record_get(defaults, param->key));
            if (!gr_settings_show(resolved, param) || !gr_param_check(param, value, NULL) ||
                (!value.type && !param->unset) ||
                (is_default && (only_set || param->flags & GR_PARAM_HIDDEN)))
                continue;
            g_autofree char *name = name_in_words(param, groups);
            g_autofree char *words = value_in_words(param, value);
            g_ptr_array_add(items, g_strdup_printf(_("%s: %s"), name, words));
        }
    }
    return gr_text_join(gr_texts_of(items), "; ");
}

/* Says which columns and which split the defaults came to mean for this table. */
static GrRecord *spell_out(const GrRecord *settings, const GrAnalysis *analysis,
                           const GrTable *table)
{
    static const char *const splits[] = {
        [GR_SPLIT_RANDOM] = "random", [GR_SPLIT_TIME] = "time", [GR_SPLIT_GROUP] = "group"};
    GrRecord *spelled = gr_record_ref(settings);
    GrHoldout holdout;

    for (const GrParamGroup *const *groups = gr_analysis_groups(analysis); table && *groups;
         groups++) {
        if (*groups == &gr_holdout_params && gr_holdout_choose(table, settings, &holdout, NULL))
            gr_record_put(&spelled, "split", GR_TEXT(splits[holdout.kind]));

        for (const GrParam *param = (*groups)->params; param->key; param++) {
            const GrValue value = gr_record_get(settings, param->key);
            const GrColumn *column = NULL;
            if (param->type == GR_PARAM_COLUMN && value.type)
                column = gr_table_find(table, value.text, NULL);
            else if (param->flags & GR_PARAM_SUBJECT)
                column = analysis->find_subject(table, settings, NULL);
            if (column)
                gr_record_put(&spelled, param->key, GR_TEXT(column->name));
        }
    }
    return spelled;
}

/* `table` is NULL unless it is the one that gave the result. */
static void add_data(GString *text, const GrDocument *document, const GrAnalysis *analysis,
                     const GrTable *table)
{
    const GrRecord *recipe =
        gr_record_get_record(gr_document_outcome(document, analysis), "recipe");
    g_autofree char *reading = list_settings(recipe, gr_recipe_groups, TRUE);

    if (!table)
        g_string_append_printf(
            text,
            _("The analysis was run in Granary %s. Its data or settings have changed since; those "
              "given here are the ones that it was run with."),
            GR_VERSION);
    else
        g_string_append_printf(
            text,
            ngettext("The data, %s row of “%s”, were analysed in Granary %s.",
                     "The data, %s rows of “%s”, were analysed in Granary %s.", table->n_rows),
            gr_text_count(table->n_rows).text, gr_document_name(document), GR_VERSION);
    if (*reading) {
        g_string_append_c(text, ' ');
        g_string_append_printf(text, _("The file was prepared as follows. %s."), reading);
    }
}

static void add_published(GString *text, const GrAnalysis *analysis, const GrRecord *settings)
{
    const GrParamGroup *const *groups = gr_analysis_groups(analysis);
    g_autoptr(GrRecord) published = gr_record_new();
    g_autoptr(GPtrArray) assumed = g_ptr_array_new();

    gr_settings_apply_preset(&published, groups, analysis->published);
    for (const GrPresetValue *value = analysis->published; value->key; value++) {
        const GrParam *param = gr_settings_find_param(groups, value->key);
        if (!gr_settings_show(settings, param))
            continue;
        if (!gr_value_equal(gr_record_get(settings, value->key),
                            gr_record_get(published, value->key)))
            return;
        if (value->assumed)
            g_ptr_array_add(assumed, _(param->label));
    }

    g_autofree char *list = gr_text_list(gr_texts_of(assumed), G_MAXSIZE);
    g_string_append_c(text, ' ');
    if (assumed->len > 0)
        g_string_append_printf(text,
                               _("These follow the paper, but for the following, which it does not "
                                 "state and which were assumed: %s."),
                               list);
    else
        g_string_append(text, _("These follow the paper."));
}

char *gr_methods_text(const GrDocument *document, const GrAnalysis *analysis,
                      const GrReport *report)
{
    const GrTable *table =
        gr_document_is_stale(document, analysis) ? NULL : gr_document_table(document);
    g_autoptr(GrRecord) spelled = spell_out(report->settings, analysis, table);
    g_autofree char *settings = list_settings(spelled, gr_analysis_groups(analysis), FALSE);
    GString *text = g_string_new(NULL);

    add_data(text, document, analysis, table);
    if (analysis->method)
        g_string_append_printf(text, " %s", _(analysis->method));
    for (guint i = 0; i < report->sentences->len; i++) {
        const GrSentence *sentence = &g_array_index(report->sentences, GrSentence, i);
        if (sentence->kind == GR_SENTENCE_NOTE)
            g_string_append_printf(text, " %s", sentence->text);
    }
    g_string_append_c(text, '\n');
    g_string_append_printf(text, _("The settings were as follows. %s."), settings);
    if (analysis->published)
        add_published(text, analysis, report->settings);
    if (analysis->citation) {
        g_string_append_c(text, '\n');
        g_string_append_printf(text, _("Reference: %s"), analysis->citation);
    }
    return g_string_free(text, FALSE);
}
