#include "table/edit.h"

#include "base/error.h"
#include "base/pages.h"
#include "base/parallel.h"
#include "base/spool.h"
#include "table/derive.h"
#include "table/read/cell.h"
#include "table/read/labels.h"

#include <glib/gi18n.h>
#include <math.h>

#define DAY (24 * 60 * 60)

typedef enum {
    BELOW = 1 << 0,
    EQUAL = 1 << 1,
    ABOVE = 1 << 2,
} Sides;

static const struct {
    const char *sign, *shown;
    Sides sides;
} comparisons[] = {
    {">=", "≥", ABOVE | EQUAL}, {"<=", "≤", BELOW | EQUAL}, {"!=", "≠", ABOVE | BELOW},
    {"=", "=", EQUAL},          {">", ">", ABOVE},          {"<", "<", BELOW},
};

typedef struct {
    guint column, comparison;
    const char *text;
    double low, high; /* what counts as equal: a date stands for its whole day */
} Condition;

/* By its id or, failing that, by the name that the user gave. */
static int split_entry(const GrTable *table, const char *entry, const char *sign,
                       const char **value)
{
    g_autoptr(GPtrArray) ids = gr_table_ids(table);
    const int column = gr_recipe_split(entry, sign, gr_texts_of(ids), value);

    if (column >= 0)
        return column;
    for (guint i = 0; i < table->n_columns; i++)
        ids->pdata[i] = table->columns[i]->name;
    return gr_recipe_split(entry, sign, gr_texts_of(ids), value);
}

static gboolean fail_unmatched(const GrTable *table, const char *key, const char *entry,
                               GError **error)
{
    g_autoptr(GPtrArray) ids = gr_table_ids(table);
    return gr_recipe_fail_unmatched(key, entry, gr_texts_of(ids), error);
}

static gboolean read_level(const GrColumn *column, Condition *condition, const GrJob *job,
                           GError **error)
{
    const Sides sides = comparisons[condition->comparison].sides;
    g_autofree char *wanted = gr_level_key(condition->text);

    if (sides != EQUAL && sides != (ABOVE | BELOW))
        return gr_fail(error, GR_ERROR_DATA,
                       _("“%s” holds labels, which have no order. Filter it with = or !=."),
                       column->name);
    for (guint level = 0; level < column->n_levels; level++) {
        if (!gr_check_step(level, job, error))
            return FALSE;
        g_autofree char *key =
            column->type == GR_COLUMN_CATEGORY ? gr_level_key(column->levels[level]) : NULL;
        if (g_str_equal(column->levels[level], condition->text) || g_strcmp0(key, wanted) == 0) {
            condition->low = condition->high = level;
            return TRUE;
        }
    }
    g_autofree char *list =
        gr_text_list((GrTexts){(const char *const *)column->levels, column->n_levels}, 8);
    return gr_fail(error, GR_ERROR_DATA, _("“%s” has no value “%s”. Its values are %s."),
                   column->name, condition->text, list);
}

static gboolean read_value(const GrColumn *column, Condition *condition, GError **error)
{
    GrCell cell;

    gr_cell_read(condition->text, &cell);
    if (column->type == GR_COLUMN_NUMBER) {
        if (!(cell.spellings & GR_SPELLINGS_NUMBER))
            return gr_fail(error, GR_ERROR_DATA,
                           _("Filter “%s” by a number such as 0.5, not “%s”."), column->name,
                           condition->text);
        condition->low = condition->high = gr_cell_first_value(&cell);
        return TRUE;
    }

    const gboolean clock = column->format == GR_FORMAT_CLOCK;
    const GrSpelling spelling = clock ? GR_SPELLING_CLOCK : MAX(column->spelling, GR_SPELLING_DMY);
    if (!(cell.spellings & GR_SPELLING_BIT(spelling)))
        return gr_fail(error, GR_ERROR_DATA, _("Filter “%s” by a time such as %s, not “%s”."),
                       column->name, clock ? "18:30" : "2024-01-31", condition->text);
    condition->low = condition->high = cell.values[spelling];
    if (!clock && !strchr(condition->text, ':')) {
        g_autoptr(GDateTime) start = gr_date_time_new(condition->low);
        const int days = start && cell.traits & GR_CELL_MONTH
                             ? g_date_get_days_in_month(g_date_time_get_month(start),
                                                        g_date_time_get_year(start))
                             : 1;
        condition->high = nextafter(condition->low + days * DAY, -INFINITY);
    }
    return TRUE;
}

static gboolean split_condition(const GrTable *table, const char *entry, Condition *condition)
{
    for (guint i = 0; i < G_N_ELEMENTS(comparisons); i++) {
        const char *text = NULL;
        const int column = split_entry(table, entry, comparisons[i].sign, &text);
        if (column >= 0) {
            *condition = (Condition){.column = column, .comparison = i, .text = text};
            return TRUE;
        }
    }
    return FALSE;
}

static gboolean read_condition(const GrTable *table, const char *entry, Condition *condition,
                               const GrJob *job, GError **error)
{
    if (!g_utf8_validate(entry, -1, NULL) || !split_condition(table, entry, condition))
        return fail_unmatched(table, "filter", entry, error);

    const GrColumn *column = table->columns[condition->column];
    return column->levels ? read_level(column, condition, job, error)
                          : read_value(column, condition, error);
}

char *gr_filter_describe(const GrTable *table, const char *condition)
{
    Condition parts;

    if (!split_condition(table, condition, &parts))
        return g_strdup(condition);
    return g_strjoin(" ", table->columns[parts.column]->name, comparisons[parts.comparison].shown,
                     parts.text, NULL);
}

/* A gap is on no side of a value, but it is not that value either. */
static gboolean meets(const GrTable *table, const Condition *condition, guint row)
{
    const double value = table->columns[condition->column]->values[row];
    const Sides sides = comparisons[condition->comparison].sides;

    if (isnan(value))
        return sides == (ABOVE | BELOW);
    return (sides & (value < condition->low    ? BELOW
                     : value > condition->high ? ABOVE
                                               : EQUAL)) != 0;
}

static gboolean passes(const GrTable *table, const Condition *conditions, gsize n, guint row)
{
    for (const Condition *condition = conditions; condition < conditions + n; condition++) {
        gboolean met = meets(table, condition, row);
        if (comparisons[condition->comparison].sides == EQUAL)
            for (const Condition *other = conditions; other < conditions + n && !met; other++)
                met = other->column == condition->column &&
                      other->comparison == condition->comparison && meets(table, other, row);
        if (!met)
            return FALSE;
    }
    return TRUE;
}

static GArray *filter(const GrTable *table, GrTexts entries, const GrJob *job, GError **error)
{
    g_autofree Condition *conditions = g_new0(Condition, entries.n);
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(guint));

    for (gsize i = 0; i < entries.n; i++)
        if (!read_condition(table, entries.at[i], &conditions[i], job, error))
            return NULL;
    for (guint row = 0; row < table->n_rows; row++) {
        if (!gr_check_step(row, job, error))
            return NULL;
        if (passes(table, conditions, entries.n, row))
            g_array_append_val(rows, row);
    }
    if (rows->len == 0) {
        g_autofree char *list = gr_text_list(entries, entries.n);
        g_set_error(error, GR_ERROR, GR_ERROR_DATA,
                    _("No row passes the filter %s. Remove or widen a condition."), list);
        return NULL;
    }
    return g_steal_pointer(&rows);
}

typedef struct {
    GrTable *table;
    GrIndices rows;
    const GrImport *alike; /* has the same rows of the file's own columns; or NULL */
    const GrJob *job;
} Selection;

/* Beside a big selection the whole is shelved, so that the table is not held twice. */
static gboolean select_column(gsize index, gpointer work, GError **error)
{
    const Selection *selection = work;
    const GrImport *alike = selection->alike;
    GrColumn **place = &selection->table->columns[index];
    g_autoptr(GrColumn) column = *place;

    if (alike && index < alike->whole->n_columns) {
        *place = gr_column_relabel(alike->table->columns[index], column->name, column->unit);
        return TRUE;
    }
    *place = gr_column_select(column, selection->rows);

    const gsize size = column->n_rows * sizeof(double);
    gr_pages_release(column->values, size);
    return selection->rows.n * sizeof(double) * selection->table->n_columns <= GR_SPOOL_MOST_HELD ||
           gr_pages_shelve(column->values, size, selection->job, error);
}

/* Of an import whose table nobody else has seen yet. */
static gboolean keep_rows(GrImport *import, const GrImport *before, const GrJob *job,
                          GError **error)
{
    const GrIndices rows = {(guint *)import->rows->data, import->rows->len};
    const gboolean alike = before && before->rows && before->rows->len == rows.n &&
                           memcmp(before->rows->data, rows.at, rows.n * sizeof(guint)) == 0;
    Selection selection = {import->table, rows, alike ? before : NULL, job};

    import->table->n_rows = rows.n;
    return gr_parallel_for(job, import->table->n_columns, select_column, &selection, error);
}

/* Of a table that nobody else has seen yet. */
static gboolean relabel(GrTable *table, const char *key, GrTexts entries, GError **error)
{
    const gboolean names = g_str_equal(key, "rename");

    for (gsize i = 0; i < entries.n; i++) {
        const char *text = NULL;
        const int index = split_entry(table, entries.at[i], "=", &text);
        if (index < 0 || (names && !*text) || !g_utf8_validate(text, -1, NULL))
            return fail_unmatched(table, key, entries.at[i], error);

        g_autoptr(GrColumn) before = table->columns[index];
        table->columns[index] = names
                                    ? gr_column_relabel(before, text, before->unit)
                                    : gr_column_relabel(before, before->name, *text ? text : NULL);
    }
    return TRUE;
}

static gboolean check_names(const GrTable *table, GError **error)
{
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);

    for (guint i = 0; i < table->n_columns; i++)
        if (!g_hash_table_add(names, table->columns[i]->name))
            return gr_fail(error, GR_ERROR_DATA,
                           _("Two columns would be called “%s”. Choose another name."),
                           table->columns[i]->name);
    return TRUE;
}

static GrTable *derive(const GrTable *table, GrTexts formulas, const GrJob *job, GError **error)
{
    g_autoptr(GrTable) wider = gr_table_new(table->columns, table->n_columns);

    for (gsize i = 0; i < formulas.n; i++) {
        GrColumn *column =
            gr_job_check(job, error) ? gr_column_derive(wider, formulas.at[i], error) : NULL;
        if (!column)
            return NULL;
        wider->columns = g_renew(GrColumn *, wider->columns, wider->n_columns + 1);
        wider->columns[wider->n_columns++] = column;
    }
    return g_steal_pointer(&wider);
}

gboolean gr_edit(GrImport *import, const GrImport *before, const GrRecipe *recipe, const GrJob *job,
                 GError **error)
{
    GrTable *table = import->table = derive(import->whole, recipe->derived, job, error);

    if (!table || !relabel(table, "rename", recipe->names, error) || !check_names(table, error) ||
        !relabel(table, "unit", recipe->units, error) ||
        (recipe->filter.n > 0 && !(import->rows = filter(table, recipe->filter, job, error))))
        return FALSE;
    if (import->rows && import->rows->len == table->n_rows)
        g_clear_pointer(&import->rows, g_array_unref);
    return !import->rows || keep_rows(import, before, job, error);
}
