#include "cli/options.h"

#include "base/error.h"
#include "cli/inspect.h"
#include "cli/rerun.h"
#include "figure/export.h"
#include "table/import.h"

#include <glib/gi18n.h>

#define NEGATION "no-"

/* The options that fill one settings record. */
typedef struct {
    const GrParamGroup *const *groups;
    GrRecord **settings;
} Destination;

static gboolean on_option(const char *option, const char *text, gpointer data, GError **error)
{
    const Destination *destination = data;
    const char *key = option + strlen("--");
    const GrParam *param = gr_settings_find_param(destination->groups, key);

    if (!param) {
        param = gr_settings_find_param(destination->groups, key + strlen(NEGATION));
        text = "no";
    }
    if (text && param->type != GR_PARAM_FILE && !g_utf8_validate(text, -1, NULL))
        return gr_fail(error, GR_ERROR_SETTING, _("The value of %s is not UTF-8 text."), option);
    if (gr_settings_parse(destination->settings, param, text ? text : "yes", error))
        return TRUE;
    g_prefix_error(error, "%s: ", option);
    return FALSE;
}

static const char *describe(const GrParam *param)
{
    g_autoptr(GString) text = g_string_new(_(param->help ? param->help : param->label));
    const GrChoice *choices = gr_param_choices(param);

    for (guint i = 0; choices && choices[i].id; i++)
        g_string_append_printf(text, "%s%s%s", i == 0 ? " (" : ", ", choices[i].id,
                               choices[i + 1].id ? "" : ")");
    if (param->fallback || param->unset)
        g_string_append_printf(text, " [%s]", param->fallback ? param->fallback : _(param->unset));
    return g_intern_string(text->str);
}

static void add_option(GOptionGroup *group, const GrParam *param)
{
    static const char *const placeholders[] = {
        [GR_PARAM_COUNT] = "N",       [GR_PARAM_REAL] = "X",         [GR_PARAM_CHOICE] = "NAME",
        [GR_PARAM_CHOICES] = "LIST",  [GR_PARAM_TEXT] = "TEXT",      [GR_PARAM_TEXTS] = "TEXT",
        [GR_PARAM_COLUMN] = "COLUMN", [GR_PARAM_COLUMNS] = "COLUMN", [GR_PARAM_FILE] = "FILE",
    };
    const gboolean is_flag = param->type == GR_PARAM_FLAG;
    g_autofree char *negated = g_strconcat(NEGATION, param->key, NULL);
    const GOptionEntry entries[] = {
        /* As file names, values arrive unconverted, so that "°C" works in the C locale too. */
        {param->key, 0, is_flag ? G_OPTION_FLAG_NO_ARG : G_OPTION_FLAG_FILENAME,
         G_OPTION_ARG_CALLBACK, on_option, describe(param), placeholders[param->type]},
        {is_flag ? g_intern_string(negated) : NULL, 0, G_OPTION_FLAG_NO_ARG, G_OPTION_ARG_CALLBACK,
         on_option, _("The opposite.")},
        {0},
    };
    g_option_group_add_entries(group, entries);
}

static GOptionGroup *option_group_new(const char *name, const char *title,
                                      const GrParamGroup *const *groups, GrRecord **settings)
{
    GOptionGroup *group = g_option_group_new(
        name, title, title, g_memdup2(&(Destination){groups, settings}, sizeof(Destination)),
        g_free);

    for (; *groups; groups++)
        for (const GrParam *param = (*groups)->params; param->key; param++)
            add_option(group, param);
    return group;
}

/* Whatever the user gave wins over the preset, wherever it stood on the line. */
static gboolean apply_preset(GrRequest *request, const char *preset, GError **error)
{
    GrRecord *settings = NULL;

    if (!g_str_equal(preset, "paper"))
        return gr_fail(error, GR_ERROR_SETTING, _("There is no preset “%s”. Use “paper”."), preset);
    if (request->analysis->published)
        gr_settings_apply_preset(&settings, gr_analysis_groups(request->analysis),
                                 request->analysis->published);
    gr_record_overlay(&settings, request->settings);
    gr_record_unref(request->settings);
    request->settings = settings;
    return TRUE;
}

static gboolean parse_options(GrRequest *request, GStrv *arguments, GError **error)
{
    static const GrParamGroup *const export_groups[] = {&gr_export_params, NULL};
    const GrParamGroup *const *groups = gr_analysis_groups(request->analysis);
    g_autofree char *synopsis = g_strdup_printf("%s FILE", request->analysis->id);
    g_autoptr(GOptionContext) context = g_option_context_new(synopsis);
    g_autofree char *preset = NULL;
    g_auto(GStrv) unused = NULL;
    const GOptionEntry common[] = {
        {"preset", 0, 0, G_OPTION_ARG_STRING, &preset, _("Start from the paper’s settings."),
         "paper"},
        {"json", 0, 0, G_OPTION_ARG_NONE, &request->json, _("Print JSON, with every digit.")},
        {"table", 0, 0, G_OPTION_ARG_STRING_ARRAY, &request->tables,
         _("Print only this table, as CSV unless with --json. Repeatable."), "NAME"},
        {"out", 0, 0, G_OPTION_ARG_FILENAME, &request->out,
         _("Write every figure and table into this folder."), "DIR"},
        {"save", 0, 0, G_OPTION_ARG_FILENAME, &request->save,
         _("Write a project that the window opens."), "FILE"},
        {"threads", 0, 0, G_OPTION_ARG_INT, &request->threads,
         _("Threads to use; results do not depend on it. [one for each core]"), "N"},
        /* Every command takes these two, so that one script can serve for all. The analysis's own
         * options come first, and win where it has a use for them. */
        {"seed", 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_FILENAME_ARRAY, &unused},
        {"ignore", 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_FILENAME_ARRAY, &unused},
        {0},
    };
    GOptionGroup *own = option_group_new("", "", groups, &request->settings);

    for (const GOptionEntry *entry = common; entry->long_name; entry++)
        if (!gr_settings_find_param(groups, entry->long_name))
            g_option_group_add_entries(own, (GOptionEntry[]){*entry, {0}});
    g_option_context_set_summary(context, _(request->analysis->question));
    g_option_context_set_main_group(context, own);
    g_option_context_add_group(context, option_group_new("input", _("Options for reading the file"),
                                                         gr_recipe_groups, &request->recipe));
    g_option_context_add_group(context, option_group_new("export", _("Options for figures"),
                                                         export_groups, &request->export_settings));

    return g_option_context_parse_strv(context, arguments, error) &&
           (!preset || apply_preset(request, preset, error));
}

gboolean gr_request_parse(GrRequest *request, char **argv, GError **error)
{
    const char *command = argv[1];
    g_auto(GStrv) arguments = g_strdupv(argv + 1);

    request->analysis = g_str_equal(command, gr_inspect_command.id) ? &gr_inspect_command
                        : g_str_equal(command, gr_rerun_command.id) ? &gr_rerun_command
                                                                    : gr_analysis_find(command);
    if (!request->analysis)
        return gr_fail(error, GR_ERROR_SETTING,
                       _("There is no command “%s”. See “granary-cli --help”."), command);
    if (!parse_options(request, &arguments, error))
        return FALSE;

    char **files = arguments + (g_strcmp0(arguments[1], "--") == 0 ? 2 : 1);
    if (g_strv_length(files) != 1)
        return gr_fail(error, GR_ERROR_SETTING, _("Name one file: granary-cli %s FILE"), command);
    if (request->threads < 0 || request->threads > 1024)
        return gr_fail(error, GR_ERROR_SETTING, _("--threads must be from 1 to 1024."));
    request->file = g_file_new_for_path(files[0]);
    return TRUE;
}

void gr_request_clear(GrRequest *request)
{
    g_clear_object(&request->file);
    gr_record_unref(request->settings);
    gr_record_unref(request->recipe);
    gr_record_unref(request->export_settings);
    g_strfreev(request->tables);
    g_free(request->out);
    g_free(request->save);
}

static void append_command(GString *usage, const GrAnalysis *analysis)
{
    g_string_append_printf(usage, "  %-12s%s\n", analysis->id, _(analysis->question));
}

char *gr_usage(void)
{
    GString *usage = g_string_new(_("Usage: granary-cli COMMAND FILE [OPTION…]\n\nCommands:\n"));

    append_command(usage, &gr_inspect_command);
    for (const GrAnalysis *const *analysis = gr_analyses; *analysis; analysis++)
        append_command(usage, *analysis);
    append_command(usage, &gr_rerun_command);
    g_string_append(usage, _("\n“granary-cli COMMAND --help” lists a command’s options.\n"));
    return g_string_free(usage, FALSE);
}
