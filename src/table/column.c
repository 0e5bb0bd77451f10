#include "table/column.h"

#include <float.h>
#include <glib/gi18n.h>
#include <math.h>

static GrColumnSummary summarise(const double *values, guint n)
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
        .summary = summarise(values, n_rows),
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
    g_free(column->values);
    g_strfreev(column->levels);
}

void gr_column_unref(GrColumn *column)
{
    g_atomic_rc_box_release_full(column, column_clear);
}

char *gr_column_title(const GrColumn *column)
{
    return column->unit ? g_strdup_printf("%s (%s)", column->name, column->unit)
                        : g_strdup(column->name);
}

char *gr_column_cell_text(const GrColumn *column, guint row)
{
    const double value = column->values[row];

    if (isnan(value))
        return g_strdup("");
    if (column->levels)
        return g_strdup(column->levels[(guint)value]);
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
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_utc((gint64)floor(seconds));

    if (time) {
        g_autofree char *text =
            g_date_time_format(time, fmod(seconds, 24 * 60 * 60) == 0 ? "%F" : "%FT%T");
        g_strlcpy(result.text, text, sizeof result.text);
    }
    return result;
}
