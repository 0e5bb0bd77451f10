#include "base/settings.h"

#include "base/error.h"
#include "base/source.h"
#include "base/text.h"

#include <glib/gi18n.h>
#include <math.h>

const GrParam *gr_settings_find_param(const GrParamGroup *const *groups, const char *key)
{
    for (; *groups; groups++)
        for (const GrParam *param = (*groups)->params; param->key; param++)
            if (g_str_equal(param->key, key))
                return param;
    return NULL;
}

static gboolean put_checked(GrRecord **settings, const GrParam *param, GrValue value,
                            GError **error)
{
    if (!gr_param_check(param, value, error))
        return FALSE;
    gr_record_put(settings, param->key, value);
    return TRUE;
}

static gboolean parse_flag(GrRecord **settings, const GrParam *param, const char *text,
                           GError **error)
{
    const gboolean yes = g_strv_contains((const char *[]){"yes", "true", "on", "1", NULL}, text);
    const gboolean no = g_strv_contains((const char *[]){"no", "false", "off", "0", NULL}, text);

    if (!yes && !no)
        return gr_fail(error, GR_ERROR_SETTING, _("%s must be “yes” or “no”, not “%s”."),
                       _(param->label), text);
    return put_checked(settings, param, GR_INTEGER(yes), error);
}

static gboolean parse_number(GrRecord **settings, const GrParam *param, const char *text,
                             GError **error)
{
    const double number = g_ascii_strtod(text, NULL);

    if (!gr_text_is_number(text))
        return gr_fail(error, GR_ERROR_SETTING, _("%s must be a number such as 0.5, not “%s”."),
                       _(param->label), text);
    if (param->type == GR_PARAM_REAL)
        return put_checked(settings, param, GR_REAL(number), error);
    if (number != floor(number) || fabs(number) > G_MAXINT)
        return gr_fail(error, GR_ERROR_SETTING,
                       _("%s must be a whole number from %s to %s, not “%s”."), _(param->label),
                       gr_text_exact(param->range.min).text, gr_text_exact(param->range.max).text,
                       text);
    return put_checked(settings, param, GR_INTEGER((int)number), error);
}

static gboolean parse_choices(GrRecord **settings, const GrParam *param, const char *text,
                              GError **error)
{
    g_auto(GStrv) ids = g_strsplit(text, ",", -1);
    for (char **id = ids; *id; id++)
        g_strstrip(*id);
    return put_checked(settings, param, GR_TEXTS(ids, g_strv_length(ids)), error);
}

void gr_settings_set_listed(GrRecord **settings, const char *key, const char *text, gboolean listed)
{
    const GrValue before = gr_record_get(*settings, key);
    g_autoptr(GPtrArray) texts = g_ptr_array_new();

    for (gsize i = 0; before.type == GR_VALUE_TEXTS && i < before.texts.n; i++)
        if (!g_str_equal(before.texts.at[i], text))
            g_ptr_array_add(texts, (char *)before.texts.at[i]);
    if (listed)
        g_ptr_array_add(texts, (char *)text);
    gr_record_put(settings, key, texts->len > 0 ? GR_TEXTS(texts->pdata, texts->len) : GR_NO_VALUE);
}

static gboolean parse_file(GrRecord **settings, const GrParam *param, const char *path,
                           GError **error)
{
    g_autoptr(GFile) file = g_file_new_for_commandline_arg(path);
    g_autoptr(GrRecord) source = gr_source_load(file, NULL, error);
    return source && put_checked(settings, param, GR_RECORD(source), error);
}

gboolean gr_settings_parse(GrRecord **settings, const GrParam *param, const char *text,
                           GError **error)
{
    switch (param->type) {
    case GR_PARAM_FLAG:
        return parse_flag(settings, param, text, error);
    case GR_PARAM_COUNT:
    case GR_PARAM_REAL:
        return parse_number(settings, param, text, error);
    case GR_PARAM_CHOICES:
        return parse_choices(settings, param, text, error);
    case GR_PARAM_TEXTS:
    case GR_PARAM_COLUMNS:
        gr_settings_set_listed(settings, param->key, text, TRUE);
        return TRUE;
    case GR_PARAM_FILE:
        return parse_file(settings, param, text, error);
    default:
        return put_checked(settings, param, GR_TEXT(text), error);
    }
}

/* For text that we declared ourselves. */
static void put_declared(GrRecord **settings, const GrParam *param, const char *text)
{
    g_autoptr(GError) error = NULL;
    gr_settings_parse(settings, param, text, &error);
    g_assert_no_error(error);
}

static gboolean is_switched_off(const GrParam *param, GrValue value)
{
    return param->flags & GR_PARAM_OFF_AT_ZERO && gr_value_equal(value, GR_REAL(0));
}

GrRecord *gr_settings_resolve(const GrRecord *settings, const GrParamGroup *const *groups,
                              GrParamFlags without)
{
    GrRecord *resolved = gr_record_new();

    for (; *groups; groups++) {
        for (const GrParam *param = (*groups)->params; param->key; param++) {
            const GrValue value = gr_record_get(settings, param->key);
            if (param->flags & without && !is_switched_off(param, value))
                continue;
            if (value.type != GR_VALUE_NONE)
                gr_record_put(&resolved, param->key, value);
            else if (param->fallback)
                put_declared(&resolved, param, param->fallback);
        }
    }
    return resolved;
}

gboolean gr_settings_check(const GrRecord *settings, const GrParamGroup *const *groups,
                           GError **error)
{
    for (; *groups; groups++)
        for (const GrParam *param = (*groups)->params; param->key; param++)
            if (!gr_param_check(param, gr_record_get(settings, param->key), error))
                return FALSE;
    return TRUE;
}

static guint choice_bits(const GrParam *param, GrTexts ids)
{
    guint bits = 0;
    for (gsize i = 0; i < ids.n; i++) {
        const int choice = gr_param_find_choice(param, ids.at[i]);
        g_assert(choice >= 0);
        bits |= 1U << choice;
    }
    return bits;
}

static void read_param(const GrRecord *settings, const GrParam *param, gpointer member)
{
    g_autoptr(GrRecord) defaults = NULL;
    GrValue value = gr_record_get(settings, param->key);
    const gboolean chosen = value.type != GR_VALUE_NONE;

    if (!chosen && param->fallback) {
        put_declared(&defaults, param, param->fallback);
        value = gr_record_get(defaults, param->key);
    }
    const gboolean set = value.type != GR_VALUE_NONE;

    switch (param->type) {
    case GR_PARAM_FLAG:
    case GR_PARAM_COUNT:
        *(int *)member = set ? value.integer : 0;
        break;
    case GR_PARAM_REAL:
        *(double *)member = set ? value.real : NAN;
        break;
    case GR_PARAM_CHOICE:
        *(int *)member = set ? gr_param_find_choice(param, value.text) : 0;
        break;
    case GR_PARAM_CHOICES:
        *(guint *)member = set ? choice_bits(param, value.texts) : 0;
        break;
    case GR_PARAM_TEXT:
    case GR_PARAM_COLUMN:
        *(const char **)member = chosen ? value.text : param->fallback;
        break;
    case GR_PARAM_TEXTS:
    case GR_PARAM_COLUMNS:
        *(GrTexts *)member = chosen ? value.texts : (GrTexts){0};
        break;
    case GR_PARAM_FILE:
        *(GrRecord **)member = chosen ? value.record : NULL;
        break;
    }
}

void gr_settings_read(const GrRecord *settings, const GrParamGroup *group, gpointer target)
{
    for (const GrParam *param = group->params; param->key; param++)
        read_param(settings, param, (char *)target + param->offset);
}

gboolean gr_settings_show(const GrRecord *resolved, const GrParam *param)
{
    if (!param->shown_when.key)
        return TRUE;

    const GrValue value = gr_record_get(resolved, param->shown_when.key);
    if (value.type == GR_VALUE_TEXTS)
        return gr_texts_contain(value.texts, param->shown_when.id);
    return value.type == GR_VALUE_TEXT && g_str_equal(value.text, param->shown_when.id);
}

void gr_settings_apply_preset(GrRecord **settings, const GrParamGroup *const *groups,
                              const GrPresetValue *preset)
{
    for (; preset->key; preset++)
        put_declared(settings, gr_settings_find_param(groups, preset->key), preset->text);
}
