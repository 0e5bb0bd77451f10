#include "table/prepare/roles.h"

#include "base/error.h"

#include <glib/gi18n.h>
#include <math.h>

typedef struct {
    const char *target;
    GrTexts ignore, include;
} Choices;

static const GrParam target_params[] = {
    {
        .key = "target",
        .label = N_("Target"),
        .help = N_("The column to predict from the others."),
        .type = GR_PARAM_COLUMN,
        .offset = offsetof(Choices, target),
        .flags = GR_PARAM_SHARED | GR_PARAM_SUBJECT,
        .unset = N_("The last number column"),
        .column_types = GR_COLUMN_BIT(GR_COLUMN_NUMBER),
    },
    {0},
};

// clang-format off
#define INPUT_PARAMS(types)                                                                        \
    {                                                                                              \
        {                                                                                          \
            .key = "ignore",                                                                       \
            .label = N_("Ignored columns"),                                                        \
            .help = N_("A column to leave out of the inputs."),                                    \
            .type = GR_PARAM_COLUMNS,                                                              \
            .offset = offsetof(Choices, ignore),                                                   \
            .flags = GR_PARAM_SHARED,                                                              \
            .column_types = (types),                                                               \
        },                                                                                         \
        {                                                                                          \
            .key = "include",                                                                      \
            .label = N_("Kept columns"),                                                           \
            .help = N_("A column to use as an input although it looks like an identifier."),       \
            .type = GR_PARAM_COLUMNS,                                                              \
            .offset = offsetof(Choices, include),                                                  \
            .flags = GR_PARAM_SHARED | GR_PARAM_HIDDEN,                                            \
        },                                                                                         \
        {0},                                                                                       \
    }
// clang-format on

static const GrParam input_params[] = INPUT_PARAMS(0);
static const GrParam number_input_params[] = INPUT_PARAMS(GR_COLUMN_BIT(GR_COLUMN_NUMBER));

const GrParamGroup gr_target_params = {.params = target_params};
const GrParamGroup gr_input_params = {.params = input_params};
const GrParamGroup gr_number_input_params = {.params = number_input_params};

static gboolean has_word(const char *name, const char *words)
{
    g_autofree char *pattern = g_strdup_printf("(?<![a-z])(%s)(?![a-z])", words);
    return g_regex_match_simple(pattern, name, G_REGEX_CASELESS, 0);
}

/* 1, 2, 3 … or 0, 1, 2 …; or any rising whole numbers under a name that says so. */
static gboolean numbers_the_rows(const GrColumn *column)
{
    const double *values = column->values;

    for (guint row = 0; row < column->n_rows; row++)
        if (values[row] != floor(values[row]) || (row > 0 && values[row] <= values[row - 1]))
            return FALSE;
    return ((values[0] == 0 || values[0] == 1) &&
            column->summary.max - column->summary.min == column->n_rows - 1) ||
           has_word(column->id, "id|index|row|no");
}

static GrRole default_role(const GrColumn *column)
{
    if (column->summary.count == 0)
        return GR_ROLE_EMPTY;
    if (column->summary.min == column->summary.max)
        return GR_ROLE_CONSTANT;
    if (column->type == GR_COLUMN_TEXT ||
        (column->levels && column->n_levels == column->summary.count) ||
        (column->type == GR_COLUMN_NUMBER && numbers_the_rows(column)))
        return GR_ROLE_IDENTIFIER;
    return GR_ROLE_INPUT;
}

static gboolean overrule(const GrTable *table, GrTexts names, GrRole role, GrRole *roles,
                         GError **error)
{
    for (gsize i = 0; i < names.n; i++) {
        const GrColumn *column = gr_table_find(table, names.at[i], error);
        if (!column)
            return FALSE;
        for (guint j = 0; j < table->n_columns; j++)
            if (table->columns[j] == column && roles[j] != GR_ROLE_EMPTY)
                roles[j] = role;
    }
    return TRUE;
}

GrRole *gr_roles_assign(const GrTable *table, const GrRecord *settings, const GrColumn *target,
                        GError **error)
{
    g_autofree GrRole *roles = g_new0(GrRole, table->n_columns);
    Choices choices;

    gr_settings_read(settings, &gr_input_params, &choices);
    for (guint i = 0; i < table->n_columns; i++)
        roles[i] = default_role(table->columns[i]);
    if (!overrule(table, choices.include, GR_ROLE_INPUT, roles, error) ||
        !overrule(table, choices.ignore, GR_ROLE_IGNORED, roles, error))
        return NULL;
    for (guint i = 0; i < table->n_columns; i++)
        if (table->columns[i] == target)
            roles[i] = GR_ROLE_TARGET;
    return g_steal_pointer(&roles);
}

const GrColumn *gr_roles_target(const GrTable *table, const GrRecord *settings, GError **error)
{
    Choices choices;

    gr_settings_read(settings, &gr_target_params, &choices);
    if (choices.target)
        return gr_table_find(table, choices.target, error);

    g_autofree GrRole *roles = gr_roles_assign(table, settings, NULL, error);
    if (!roles)
        return NULL;

    const GrColumn *last_number = NULL;
    for (guint i = table->n_columns; i-- > 0;) {
        if (table->columns[i]->type != GR_COLUMN_NUMBER || roles[i] == GR_ROLE_IGNORED ||
            table->columns[i]->formula)
            continue;
        if (roles[i] == GR_ROLE_INPUT)
            return table->columns[i];
        if (!last_number)
            last_number = table->columns[i];
    }
    if (!last_number)
        g_set_error(error, GR_ERROR, GR_ERROR_DATA,
                    _("The table has no column of numbers. If one should be, set its type in the "
                      "import settings."));
    return last_number;
}

void gr_roles_set_input(GrRecord **settings, const GrColumn *column, gboolean input)
{
    const gboolean by_default = default_role(column) == GR_ROLE_INPUT;

    gr_settings_set_listed(settings, "ignore", column->id, !input && by_default);
    gr_settings_set_listed(settings, "include", column->id, input && !by_default);
}

const char *gr_role_label(GrRole role)
{
    static const char *const labels[] = {
        [GR_ROLE_INPUT] = N_("Input"),       [GR_ROLE_TARGET] = N_("Target"),
        [GR_ROLE_IGNORED] = N_("Left out"),  [GR_ROLE_EMPTY] = N_("Empty"),
        [GR_ROLE_CONSTANT] = N_("Constant"), [GR_ROLE_IDENTIFIER] = N_("Identifier"),
    };
    return _(labels[role]);
}

gboolean gr_roles_looks_like_group(const GrColumn *column)
{
    if (default_role(column) != GR_ROLE_INPUT || column->type == GR_COLUMN_TIME ||
        !has_word(column->id, "id|subject|patient|participant|batch|site|station|session"))
        return FALSE;

    g_autoptr(GHashTable) seen = g_hash_table_new(g_double_hash, g_double_equal);
    for (guint row = 0; row < column->n_rows; row++) {
        if (isnan(column->values[row]))
            continue;
        if (column->values[row] != floor(column->values[row]))
            return FALSE;
        g_hash_table_add(seen, &column->values[row]);
    }
    return g_hash_table_size(seen) >= 3 && g_hash_table_size(seen) <= column->summary.count / 2;
}
