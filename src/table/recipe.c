#include "table/recipe.h"

#include "base/error.h"
#include "base/text.h"

#include <glib/gi18n.h>

// clang-format off
#define AUTOMATIC {"auto", N_("Automatic"), NULL}
// clang-format on

static const GrChoice answers[] = {
    AUTOMATIC, {"yes", N_("Yes"), NULL}, {"no", N_("No"), NULL}, {0}};

static const GrChoice separators[] = {
    AUTOMATIC,
    {"tab", N_("Tab"), NULL},
    {"semicolon", N_("Semicolon"), NULL},
    {"bar", N_("Bar"), NULL},
    {"comma", N_("Comma"), NULL},
    {"spaces", N_("Spaces"), NULL},
    {"none", N_("None"), N_("The file has one column")},
    {0},
};

static const GrChoice quotes[] = {
    AUTOMATIC,
    {"double", N_("Double"), NULL},
    {"single", N_("Single"), NULL},
    {"none", N_("None"), N_("Quotes are letters like any other")},
    {0},
};

static const GrChoice ragged[] = {
    AUTOMATIC,
    {"pad", N_("Keep short rows"), N_("Short rows get gaps, and long rows are skipped")},
    {"skip", N_("Skip all"), NULL},
    {"keep", N_("Keep all"), N_("Short rows get gaps, and long rows lose their last cells")},
    {0},
};

static const GrChoice decimals[] = {
    AUTOMATIC,
    {"point", N_("Point"), N_("As in 1,234.5")},
    {"comma", N_("Comma"), N_("As in 1.234,5")},
    {0},
};

static const GrChoice dates[] = {
    AUTOMATIC,
    {"dmy", N_("Day first"), N_("As in 31/12/2024")},
    {"mdy", N_("Month first"), N_("As in 12/31/2024")},
    {"ymd", N_("Year first"), N_("As in 24/12/31")},
    {0},
};

const GrChoice gr_read_as_choices[] = {
    AUTOMATIC,
    {"number", N_("Number"), NULL},
    {"number-point", N_("Number, as in 1,234.5"), NULL},
    {"number-comma", N_("Number, as in 1.234,5"), NULL},
    {"time", N_("Date or time"), NULL},
    {"time-dmy", N_("Date, day first"), NULL},
    {"time-mdy", N_("Date, month first"), NULL},
    {"time-ymd", N_("Date, year first"), NULL},
    {"category", N_("Category"), NULL},
    {"text", N_("Text"), NULL},
    {0},
};

#define CHOICE(member, list)                                                                       \
    .type = GR_PARAM_CHOICE, .offset = offsetof(GrRecipe, member), .choices = (list),              \
    .fallback = "auto"
#define LINE(member)                                                                               \
    .type = GR_PARAM_COUNT, .offset = offsetof(GrRecipe, member), .range = {1, G_MAXINT},          \
    .unset = N_("Automatic")
#define LIST(member)                                                                               \
    .type = GR_PARAM_TEXTS, .offset = offsetof(GrRecipe, member), .flags = GR_PARAM_HIDDEN

static const GrParam reading_params[] = {
    {"separator", N_("Separator"), N_("What stands between the cells of a row"),
     CHOICE(separator, separators)},
    {"header", N_("Header row"), N_("Whether the table starts with the names of its columns"),
     CHOICE(header, answers)},
    {"units-row", N_("Units row"), N_("Whether the row under the names holds units"),
     CHOICE(units_row, answers)},
    {"first-line", N_("First line"),
     N_("The line where the table starts, with its header if it has one"), LINE(first_line)},
    {"last-line", N_("Last line"), N_("The line of the table’s last row"), LINE(last_line)},
    {"decimal", N_("Decimal mark"), N_("What stands between the whole part and the fraction"),
     CHOICE(decimal, decimals)},
    {"dates", N_("Date order"), N_("How to read a date such as 01/02/03"), CHOICE(dates, dates)},
    {"ragged", N_("Uneven rows"), N_("What to do with rows that have too few or too many cells"),
     CHOICE(ragged, ragged)},
    {"quote", N_("Quotes"), N_("What encloses a cell that holds a separator or a line break"),
     CHOICE(quote, quotes)},
    {"encoding", N_("Encoding"), N_("How the file stores letters, such as UTF-8 or WINDOWS-1252"),
     .type = GR_PARAM_TEXT, .offset = offsetof(GrRecipe, encoding), .unset = N_("Automatic")},
    {"missing", N_("Missing marks"),
     N_("A further text or number that means a gap: MARK in every column, or COLUMN=MARK"),
     LIST(missing)},
    {"keep-codes", N_("Keep codes"),
     N_("A column where a value such as −999 is a real value, not a code for a gap"),
     LIST(keep_codes)},
    {"type", N_("Column type"),
     N_("COLUMN=TYPE, where TYPE is number, number-point, number-comma, time, time-dmy, time-mdy, "
        "time-ymd, category or text"),
     LIST(types)},
    {0},
};

static const GrParam editing_params[] = {
    {"derive", N_("Derived column"),
     N_("A*B, A/B or A-B adds a column made from the columns A and B"), LIST(derived)},
    {"filter", N_("Row filter"),
     N_("Keeps the rows where COLUMN=VALUE, or likewise with !=, <, <=, > or >="), LIST(filter)},
    {"rename", N_("Column name"), N_("COLUMN=NAME gives a column another name"), LIST(names)},
    {"unit", N_("Column unit"), N_("COLUMN=UNIT gives a column its unit"), LIST(units)},
    {0},
};

const GrParamGroup gr_reading_group = {N_("Reading the File"), reading_params};
const GrParamGroup gr_editing_group = {N_("Rows and Columns"), editing_params};
const GrParamGroup *const gr_recipe_groups[] = {&gr_reading_group, &gr_editing_group, NULL};

gboolean gr_recipe_read(const GrRecord *settings, GrRecipe *recipe, GError **error)
{
    if (!gr_settings_check(settings, gr_recipe_groups, error))
        return FALSE;
    gr_settings_read(settings, &gr_reading_group, recipe);
    gr_settings_read(settings, &gr_editing_group, recipe);
    return TRUE;
}

int gr_recipe_find_column(const char *name, GrTexts columns)
{
    g_autofree char *trimmed = g_strstrip(g_strdup(name));
    guint64 number = 0;

    for (gsize i = 0; i < columns.n; i++)
        if (g_str_equal(columns.at[i], trimmed))
            return (int)i;
    if (columns.n > 0 && g_ascii_string_to_unsigned(trimmed, 10, 1, columns.n, &number, NULL))
        return (int)number - 1;
    return -1;
}

int gr_recipe_split(const char *entry, const char *sign, GrTexts columns, const char **value)
{
    for (const char *at = strstr(entry, sign); at; at = strstr(at + 1, sign)) {
        g_autofree char *name = g_strndup(entry, at - entry);
        const int column = gr_recipe_find_column(name, columns);
        if (column >= 0) {
            *value = at + strlen(sign);
            *value += strspn(*value, " ");
            return column;
        }
    }
    return -1;
}

GrTexts gr_recipe_list(const GrRecord *settings, const char *key)
{
    const GrValue list = gr_record_get(settings, key);
    return list.type == GR_VALUE_TEXTS ? list.texts : (GrTexts){0};
}

void gr_recipe_assign(GrRecord **settings, const char *key, GrTexts columns, guint column,
                      const char *value)
{
    const GrTexts before = gr_recipe_list(*settings, key);
    g_autoptr(GPtrArray) after = g_ptr_array_new();
    g_autofree char *entry = value ? g_strconcat(columns.at[column], "=", value, NULL) : NULL;
    const char *old_value = NULL;

    for (gsize i = 0; i < before.n; i++)
        if (gr_recipe_split(before.at[i], "=", columns, &old_value) != (int)column)
            g_ptr_array_add(after, (char *)before.at[i]);
    if (entry)
        g_ptr_array_add(after, entry);
    gr_record_put(settings, key, after->len > 0 ? GR_TEXTS(after->pdata, after->len) : GR_NO_VALUE);
}

const char *gr_recipe_lookup(const GrRecord *settings, const char *key, GrTexts columns,
                             guint column)
{
    const GrTexts entries = gr_recipe_list(settings, key);
    const char *value = NULL;

    for (gsize i = entries.n; i-- > 0;)
        if (gr_recipe_split(entries.at[i], "=", columns, &value) == (int)column)
            return value;
    return NULL;
}

gboolean gr_recipe_fail_unmatched(const char *key, const char *entry, GrTexts columns,
                                  GError **error)
{
    const GrParam *param = gr_settings_find_param(gr_recipe_groups, key);
    g_autofree char *list = gr_text_list(columns, 12);

    return gr_fail(error, GR_ERROR_DATA,
                   _("“%s” (--%s) does not fit this table, whose columns are %s. %s."), entry, key,
                   list, _(param->help));
}

char *gr_recipe_without_options(const char *message)
{
    g_autoptr(GRegex) option = g_regex_new(" \\(--[a-z][a-z, -]+\\)", G_REGEX_RAW, 0, NULL);
    return g_regex_replace_literal(option, message, -1, 0, "", 0, NULL);
}
