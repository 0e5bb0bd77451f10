#include "base/param.h"

#include "base/error.h"
#include "base/source.h"
#include "base/text.h"

#include <glib/gi18n.h>

static const GrValueType value_types[] = {
    [GR_PARAM_FLAG] = GR_VALUE_INTEGER,  [GR_PARAM_COUNT] = GR_VALUE_INTEGER,
    [GR_PARAM_REAL] = GR_VALUE_REAL,     [GR_PARAM_CHOICE] = GR_VALUE_TEXT,
    [GR_PARAM_CHOICES] = GR_VALUE_TEXTS, [GR_PARAM_TEXT] = GR_VALUE_TEXT,
    [GR_PARAM_TEXTS] = GR_VALUE_TEXTS,   [GR_PARAM_COLUMN] = GR_VALUE_TEXT,
    [GR_PARAM_COLUMNS] = GR_VALUE_TEXTS, [GR_PARAM_FILE] = GR_VALUE_RECORD,
};

const GrChoice *gr_param_choices(const GrParam *param)
{
    return param->list_choices ? param->list_choices() : param->choices;
}

int gr_param_find_choice(const GrParam *param, const char *id)
{
    const GrChoice *choices = gr_param_choices(param);
    for (int i = 0; choices[i].id; i++)
        if (g_str_equal(choices[i].id, id))
            return i;
    return -1;
}

static gboolean check_choices(const GrParam *param, GrTexts ids, GError **error)
{
    if (ids.n == 0)
        return gr_fail(error, GR_ERROR_SETTING, _("%s: choose at least one."), _(param->label));

    for (gsize i = 0; i < ids.n; i++) {
        if (gr_param_find_choice(param, ids.at[i]) >= 0)
            continue;
        g_autoptr(GString) known = g_string_new(NULL);
        for (const GrChoice *choice = gr_param_choices(param); choice->id; choice++)
            g_string_append_printf(known, "%s%s", known->len ? ", " : "", choice->id);
        return gr_fail(error, GR_ERROR_SETTING, _("%s: there is no “%s”. Choose from: %s."),
                       _(param->label), ids.at[i], known->str);
    }
    return TRUE;
}

static gboolean check_range(const GrParam *param, double number, GError **error)
{
    if (number >= param->range.min && number <= param->range.max)
        return TRUE;
    return gr_fail(error, GR_ERROR_SETTING, _("%s must be from %s to %s, not %s."), _(param->label),
                   gr_text_exact(param->range.min).text, gr_text_exact(param->range.max).text,
                   gr_text_exact(number).text);
}

gboolean gr_param_check(const GrParam *param, GrValue value, GError **error)
{
    if (value.type == GR_VALUE_NONE)
        return TRUE;
    if (value.type != value_types[param->type])
        return gr_fail(error, GR_ERROR_SETTING, _("%s has a value of the wrong kind."),
                       _(param->label));

    switch (param->type) {
    case GR_PARAM_COUNT:
        return check_range(param, value.integer, error);
    case GR_PARAM_REAL:
        return check_range(param, value.real, error);
    case GR_PARAM_CHOICE:
        return check_choices(param, (GrTexts){&value.text, 1}, error);
    case GR_PARAM_CHOICES:
        return check_choices(param, value.texts, error);
    case GR_PARAM_FILE:
        return gr_record_unpack(value.record, gr_source_fields, &(GrSource){0}, error);
    default:
        return TRUE;
    }
}

char *gr_param_format(const GrParam *param, GrValue value)
{
    switch (value.type) {
    case GR_VALUE_INTEGER:
        if (param->type == GR_PARAM_FLAG)
            return g_strdup(value.integer ? "yes" : "no");
        return g_strdup_printf("%d", value.integer);
    case GR_VALUE_REAL:
        return g_strdup(gr_text_exact(value.real).text);
    case GR_VALUE_TEXT:
        return g_strdup(value.text);
    case GR_VALUE_TEXTS:
        return gr_text_join(value.texts, ",");
    case GR_VALUE_RECORD:
        return g_strdup(gr_record_get(value.record, "name").text);
    default:
        return NULL;
    }
}
