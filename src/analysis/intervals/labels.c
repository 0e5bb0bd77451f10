#include "analysis/intervals/labels.h"

#include <float.h>
#include <glib/gi18n.h>

#define LEAST_DIGITS 4
#define DATA_DIGITS 6 /* a value with no more is shown as it is */
#define MOST_LEVELS 6
#define LONGEST_CODE 3

static char *operand_name(const GrColumn *column)
{
    return column->formula ? g_strdup_printf("(%s)", column->name) : g_strdup(column->name);
}

char *gr_formula_name(GrFormula formula, const GPtrArray *columns)
{
    static const char *const signs[] = {
        [GR_FORMULA_PRODUCT] = "×", [GR_FORMULA_RATIO] = "/", [GR_FORMULA_DIFFERENCE] = "−"};
    const GrColumn *first = columns->pdata[formula.first];

    if (formula.kind == GR_FORMULA_PLAIN)
        return g_strdup(first->name);

    g_autofree char *left = operand_name(first);
    g_autofree char *right = operand_name(columns->pdata[formula.second]);
    return g_strjoin(" ", left, signs[formula.kind], right, NULL);
}

char *gr_class_label(const char *column, GrTexts classes, guint class)
{
    for (gsize i = 0; i < classes.n; i++) {
        const char *name = classes.at[i];
        if (g_utf8_strlen(name, -1) > LONGEST_CODE && !gr_text_is_number(name) &&
            g_ascii_strcasecmp(name, "true") != 0 && g_ascii_strcasecmp(name, "false") != 0)
            return g_strdup(classes.at[class]);
    }
    /* Translators: a column, and the class that is its value */
    return g_strdup_printf(_("%s = %s"), column, classes.at[class]);
}

static double rounded(double value, int digits)
{
    char format[8], text[G_ASCII_DTOSTR_BUF_SIZE];

    g_snprintf(format, sizeof format, "%%.%dg", digits);
    return g_ascii_strtod(g_ascii_formatd(text, sizeof text, format, value), NULL);
}

/* A short number from `value` toward `limit`, which it stays short of. */
static double round_toward(double value, double limit)
{
    if (rounded(value, DATA_DIGITS) == value)
        return value;

    const double direction = limit > value ? 1 : -1;
    for (int digits = LEAST_DIGITS; digits <= DBL_DIG; digits++) {
        const double unit = pow(10, floor(log10(fabs(value))) + 1 - digits);
        const double moved = rounded(value + direction * unit / 2, digits);
        if (direction * moved >= direction * value && direction * moved < direction * limit)
            return moved;
    }
    return value;
}

static char *end_text(const GrColumn *column, const GrRanges *ranges, gsize i, gboolean upper)
{
    const double value = upper ? ranges->upper.at[i] : ranges->lower.at[i];
    const gboolean outermost = upper ? i + 1 == ranges->lower.n : i == 0;
    const double limit =
        outermost ? (upper ? INFINITY : -INFINITY) : gr_ranges_boundary(ranges, upper ? i : i - 1);

    if (column && column->type == GR_COLUMN_TIME)
        return gr_column_value_text(column, value);

    const gboolean exact =
        ranges->lower.at[i] == ranges->upper.at[i] && rounded(value, DBL_DIG - 3) == value;
    const double shown = exact ? value : round_toward(value, limit);
    return g_strdup(gr_text_number_apart(shown, limit, DBL_DIG).text);
}

static char *levels_text(const GrColumn *column, const GrRanges *ranges, gsize i, gsize until)
{
    g_autoptr(GPtrArray) levels = g_ptr_array_new();

    for (gsize level = 0; level < MIN(ranges->places.n, column->n_levels); level++)
        if (ranges->places.at[level] >= ranges->lower.at[i] &&
            ranges->places.at[level] <= ranges->upper.at[until])
            g_ptr_array_add(levels, column->levels[level]);
    return gr_text_list(gr_texts_of(levels), MOST_LEVELS);
}

char *gr_interval_label(const GrColumn *column, const GrRanges *ranges, gsize i)
{
    if (column && column->levels)
        return levels_text(column, ranges, i, i);

    g_autofree char *lower = end_text(column, ranges, i, FALSE);
    g_autofree char *upper = end_text(column, ranges, i, TRUE);
    /* Translators: an interval */
    return g_str_equal(lower, upper) ? g_strdup(lower)
                                     : g_strdup_printf(_("%s to %s"), lower, upper);
}

char *gr_interval_phrase(const char *feature, const GrColumn *column, const GrRanges *ranges,
                         gsize i, gsize until)
{
    if (column && column->levels && until > i) {
        g_autofree char *levels = levels_text(column, ranges, i, until);
        /* Translators: a feature and a list of its values */
        return g_strdup_printf(_("%s among %s"), feature, levels);
    }

    const gboolean first = i == 0, last = i + 1 == ranges->lower.n;
    g_autofree char *label = gr_interval_label(column, ranges, i);

    if ((column && column->levels) || ranges->lower.at[i] == ranges->upper.at[i])
        /* Translators: a feature and its value */
        return g_strdup_printf(_("%s = %s"), feature, label);
    if (first == last || (column && column->type == GR_COLUMN_TIME))
        /* Translators: a feature and an interval, such as "3 to 5" */
        return g_strdup_printf(_("%s from %s"), feature, label);

    g_autofree char *end = end_text(column, ranges, i, first);
    return g_strdup_printf(first ? _("%s of %s or less") : _("%s of %s or more"), feature, end);
}
