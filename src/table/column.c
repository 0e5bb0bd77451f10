#include "table/column.h"

#include "base/pages.h"

#include <float.h>
#include <glib/gi18n.h>
#include <math.h>

double *gr_gather(const double *by_row, GrIndices rows)
{
    double *values = g_new(double, rows.n);

    for (gsize i = 0; i < rows.n; i++)
        values[i] = by_row[rows.at[i]];
    return values;
}

GrColumnSummary gr_column_summarise(const double *values, guint n)
{
    GrColumnSummary summary = {.min = INFINITY, .max = -INFINITY};
    long double sum = 0;

    for (guint row = 0; row < n; row++) {
        if (isnan(values[row]))
            continue;
        summary.count++;
        summary.min = MIN(summary.min, values[row]);
        summary.max = MAX(summary.max, values[row]);
        sum += values[row];
    }
    if (summary.count == 0)
        return (GrColumnSummary){0, n, NAN, NAN, NAN};
    summary.missing = n - summary.count;
    summary.mean = (double)(sum / summary.count);
    return summary;
}

GrColumn *gr_column_new(const char *id, GrColumnType type, guint n_rows, double *values,
                        GStrv levels)
{
    GrColumn *column = g_atomic_rc_box_new(GrColumn);
    *column = (GrColumn){
        .id = g_strdup(id),
        .name = g_strdup(id),
        .type = type,
        .n_rows = n_rows,
        .values = values,
        .levels = levels,
        .n_levels = levels ? g_strv_length(levels) : 0,
        .summary = gr_column_summarise(values, n_rows),
        .codes = {NAN, NAN},
    };
    return column;
}

GrColumn *gr_column_ref(const GrColumn *column)
{
    return g_atomic_rc_box_acquire((GrColumn *)column);
}

static void column_clear(gpointer data)
{
    GrColumn *column = data;
    g_free(column->id);
    g_free(column->name);
    g_free(column->unit);
    g_free(column->formula);
    if (column->owner) {
        gr_column_unref(column->owner);
        return;
    }
    gr_pages_free(column->values);
    if (column->letters)
        g_free(column->levels);
    else
        g_strfreev(column->levels);
    g_free(column->letters);
    g_strfreev(column->level_names);
}

void gr_column_unref(GrColumn *column)
{
    g_atomic_rc_box_release_full(column, column_clear);
}

gboolean gr_column_take_words(GrColumn *column, GrWords *words, const GrJob *job, GError **error)
{
    column->levels = gr_words_index(words, job, error);
    if (!column->levels)
        return FALSE;
    column->n_levels = words->n;
    column->letters = words->letters;
    *words = (GrWords){0};
    return TRUE;
}

GrColumn *gr_column_relabel(const GrColumn *column, const char *name, const char *unit)
{
    GrColumn *copy = g_atomic_rc_box_dup(sizeof *column, (GrColumn *)column);

    copy->id = g_strdup(column->id);
    copy->name = g_strdup(name);
    copy->unit = g_strdup(unit);
    copy->formula = g_strdup(column->formula);
    copy->owner = gr_column_ref(column->owner ? column->owner : column);
    return copy;
}

static GrWords keep_used_levels(const GrColumn *column, double *values, gsize n)
{
    g_autofree guint *numbers = g_new0(guint, column->n_levels + 1);
    GrWords used = {0};

    for (gsize i = 0; i < n; i++)
        if (!isnan(values[i]))
            numbers[(guint)values[i]] = TRUE;
    for (guint level = 0; level < column->n_levels; level++) {
        if (numbers[level]) {
            numbers[level] = used.n;
            gr_words_add(&used, column->levels[level]);
        }
    }
    for (gsize i = 0; i < n; i++)
        if (!isnan(values[i]))
            values[i] = numbers[(guint)values[i]];
    return used;
}

GrColumn *gr_column_select(const GrColumn *column, GrIndices rows)
{
    GrColumn *part = gr_column_relabel(column, column->name, column->unit);

    g_clear_pointer(&part->owner, gr_column_unref);
    part->level_names = NULL;
    part->n_rows = rows.n;
    part->values = gr_pages_new(rows.n * sizeof(double));
    for (gsize i = 0; i < rows.n; i++)
        part->values[i] = column->values[rows.at[i]];
    if (column->levels) {
        GrWords used = keep_used_levels(column, part->values, rows.n);
        gr_column_take_words(part, &used, NULL, NULL);
    }
    part->summary = gr_column_summarise(part->values, rows.n);
    return part;
}

const char *gr_column_type_name(const GrColumn *column)
{
    static const char *const names[] = {
        [GR_COLUMN_NUMBER] = N_("Number"),
        [GR_COLUMN_CATEGORY] = N_("Category"),
        [GR_COLUMN_TIME] = N_("Date"),
        [GR_COLUMN_TEXT] = N_("Text"),
    };
    return column->format == GR_FORMAT_CLOCK ? _("Time of day") : _(names[column->type]);
}

char *gr_column_title(const GrColumn *column)
{
    return column->unit ? g_strdup_printf("%s (%s)", column->name, column->unit)
                        : g_strdup(column->name);
}

char *gr_column_cell_text(const GrColumn *column, guint row)
{
    return gr_column_value_text(column, column->values[row]);
}

char *gr_column_value_text(const GrColumn *column, double value)
{
    if (isnan(value))
        return g_strdup("");
    if (column->levels)
        return g_strdup((column->level_names ? column->level_names : column->levels)[(guint)value]);
    if (column->format == GR_FORMAT_CLOCK)
        return g_strdup_printf("%02d:%02d:%02d", (int)value / 3600, (int)value / 60 % 60,
                               (int)value % 60);
    if (column->type == GR_COLUMN_TIME)
        return g_strdup(gr_time_text(value).text);
    if (column->format == GR_FORMAT_FLAG)
        return g_strdup(value != 0 ? _("yes") : _("no"));
    if (column->format == GR_FORMAT_PERCENT)
        return g_strdup(gr_text_percent(value).text);
    return g_strdup(gr_text_number(value, column->format == GR_FORMAT_DATA ? DBL_DIG : 4).text);
}

GrNumberText gr_time_text(double seconds)
{
    GrNumberText result = {""};
    g_autoptr(GDateTime) time = gr_date_time_new(seconds);

    if (time) {
        g_autofree char *text =
            g_date_time_format(time, fmod(seconds, 24 * 60 * 60) == 0 ? "%F" : "%FT%T");
        g_strlcpy(result.text, text, sizeof result.text);
    }
    return result;
}
