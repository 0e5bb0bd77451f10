#include "document/command-line.h"

static void append_word(GString *line, const char *word)
{
    const gboolean plain = g_regex_match_simple("\\A[A-Za-z0-9_.,/+-]+\\z", word, 0, 0);
    g_autofree char *quoted = plain ? g_strdup(word) : g_shell_quote(word);
    g_string_append(line, quoted);
}

static void append_option(GString *line, const GrParam *param, const char *text)
{
    g_string_append_printf(line, " --%s=", param->key);
    append_word(line, text);
}

static void append_options(GString *line, const GrRecord *settings,
                           const GrParamGroup *const *groups)
{
    for (; *groups; groups++) {
        for (const GrParam *param = (*groups)->params; param->key; param++) {
            const GrValue value = gr_record_get(settings, param->key);
            g_autofree char *text = gr_param_format(param, value);

            if (!text || g_strcmp0(text, param->fallback) == 0)
                continue;
            if (param->type == GR_PARAM_FLAG)
                g_string_append_printf(line, " --%s%s", value.integer ? "" : "no-", param->key);
            else if (param->type == GR_PARAM_TEXTS || param->type == GR_PARAM_COLUMNS)
                for (gsize i = 0; i < value.texts.n; i++)
                    append_option(line, param, value.texts.at[i]);
            else
                append_option(line, param, text);
        }
    }
}

char *gr_document_command_line(const GrDocument *document, const GrAnalysis *analysis)
{
    g_autoptr(GrRecord) settings = gr_document_settings(document, analysis);
    const char *name = gr_document_name(document);
    GString *line = g_string_new(NULL);

    g_string_printf(line, "granary-cli %s %s", analysis->id, name[0] == '-' ? "./" : "");
    append_word(line, name);
    append_options(line, document->parts[GR_PART_RECIPE], gr_recipe_groups);
    append_options(line, settings, gr_analysis_groups(analysis));
    return g_string_free(line, FALSE);
}
