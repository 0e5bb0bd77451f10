#include "granule/series/timeline.h"

#include "base/error.h"

#include <glib/gi18n.h>
#include <math.h>
#include <time.h>

/* What a column can say of a moment. */
typedef enum {
    DATE,
    YEAR,
    MONTH,
    DAY,
    CLOCK,
    HOUR,
    MINUTE,
    NUMBER,
    N_ROLES
} Role;

static const struct {
    const char *names;
    double least, most;
} whole_parts[N_ROLES] = {
    [YEAR] = {"^(year|yr)$", 1, 9999},
    [MONTH] = {"^(month|mon?)$", 1, 12},
    [DAY] = {"^day$", 1, 31},
    [HOUR] = {"^(hours?|hr|hour.of.day)$", 0, 24},
    [MINUTE] = {"^(minutes?|min)$", 0, 59},
};

#define TIME_NAMES                                                                                 \
    "^(t|time|timestamp|date|year|month|week|day|hour|minute|second|step|period)s?($|[ _]*[([])"

double gr_month_of(double seconds)
{
    struct tm parts = {0};

    gmtime_r(&(time_t){(time_t)floor(seconds)}, &parts);
    return (parts.tm_year - 70) * 12.0 + parts.tm_mon;
}

double gr_month_start(double month)
{
    return (double)timegm(&(struct tm){.tm_year = 70, .tm_mon = (int)month, .tm_mday = 1});
}

static gboolean is_named(const GrColumn *column, const char *pattern)
{
    return g_regex_match_simple(pattern, column->name, G_REGEX_CASELESS, 0);
}

static gboolean all_multiples(const GrColumn *column, double unit)
{
    for (guint row = 0; row < column->n_rows; row++)
        if (fabs(fmod(column->values[row], unit)) > 0)
            return FALSE;
    return TRUE;
}

static gboolean fits(const GrColumn *column, Role role)
{
    return column->type == GR_COLUMN_NUMBER && column->summary.min >= whole_parts[role].least &&
           column->summary.max <= whole_parts[role].most && all_multiples(column, 1);
}

/* N_ROLES when neither its type nor its name tells. */
static Role evident_role(const GrColumn *column)
{
    if (column->type == GR_COLUMN_TIME)
        return column->format == GR_FORMAT_CLOCK ? CLOCK : DATE;
    for (Role role = 0; role < N_ROLES; role++)
        if (whole_parts[role].names && is_named(column, whole_parts[role].names) &&
            fits(column, role))
            return role;
    return N_ROLES;
}

static gboolean could_be_time(const GrColumn *column)
{
    gboolean rises = FALSE;
    gboolean falls = FALSE;
    guint n_steps = 0;

    if (column->type != GR_COLUMN_NUMBER || !is_named(column, TIME_NAMES))
        return FALSE;
    for (guint row = 1; row < column->n_rows; row++) {
        rises |= column->values[row] > column->values[row - 1];
        falls |= column->values[row] < column->values[row - 1];
        n_steps += column->values[row] != column->values[row - 1];
    }
    /* A “time” that goes both ways is a measurement, such as a time taken. */
    return rises != falls && n_steps >= column->n_rows / 2;
}

/* Keeps only parts that complete one another. */
static void drop_loose_parts(const GrColumn **parts)
{
    if (parts[DATE] || !parts[YEAR] || !parts[MONTH])
        parts[YEAR] = parts[MONTH] = parts[DAY] = NULL;

    const gboolean whole_days = parts[DATE] ? all_multiples(parts[DATE], GR_DAY) : !!parts[DAY];
    if (!whole_days && (parts[DATE] || parts[YEAR]))
        parts[CLOCK] = NULL;
    if (!whole_days || parts[CLOCK])
        parts[HOUR] = NULL;
    if (!parts[HOUR])
        parts[MINUTE] = NULL;
    if (parts[DATE] || parts[YEAR] || parts[CLOCK])
        parts[NUMBER] = NULL;
}

static void find_parts(const GrTable *table, const GrColumn *readings, const GrColumn **parts)
{
    for (guint i = 0; i < table->n_columns; i++) {
        const GrColumn *column = table->columns[i];
        if (column == readings || column->summary.count == 0)
            continue;

        const Role role = evident_role(column);
        const gboolean replaces_constant =
            role == DATE && parts[DATE] && parts[DATE]->summary.min == parts[DATE]->summary.max;
        if (role < N_ROLES && (!parts[role] || replaces_constant))
            parts[role] = column;
        if (!parts[NUMBER] && could_be_time(column))
            parts[NUMBER] = column;
    }
    drop_loose_parts(parts);
}

static gboolean take_parts(const GrTable *table, GrTexts names, const GrColumn **parts,
                           GError **error)
{
    guint n_kept = 0;

    for (gsize i = 0; i < names.n; i++) {
        const GrColumn *column = gr_table_find(table, names.at[i], error);
        if (!column)
            return FALSE;
        if (column->levels)
            return gr_fail(error, GR_ERROR_DATA,
                           _("“%s” holds neither times nor numbers. Choose another time column, or "
                             "set its type in the import settings."),
                           column->name);

        Role role = evident_role(column);
        if (column->type == GR_COLUMN_NUMBER && names.n == 1)
            role = NUMBER;
        else if (role == N_ROLES)
            role = fits(column, HOUR) ? HOUR : NUMBER;
        parts[role] = column;
    }
    drop_loose_parts(parts);
    for (Role role = 0; role < N_ROLES; role++)
        n_kept += parts[role] != NULL;
    return n_kept == names.n ||
           gr_fail(error, GR_ERROR_DATA,
                   _("These time columns do not complete one another. Choose one column, a date "
                     "with a time of day or an hour, or a year with a month."));
}

static double part_at(const GrColumn *const *parts, Role role, guint row, double otherwise)
{
    return parts[role] ? parts[role]->values[row] : otherwise;
}

static double time_at(const GrColumn *const *parts, guint row)
{
    const double month =
        12 * (part_at(parts, YEAR, row, 1970) - 1970) + part_at(parts, MONTH, row, 1) - 1;

    return (parts[YEAR] && !isnan(month) ? gr_month_start(month) : month) +
           GR_DAY * (part_at(parts, DAY, row, 1) - 1) + part_at(parts, DATE, row, 0) +
           part_at(parts, CLOCK, row, 0) + GR_HOUR * part_at(parts, HOUR, row, 0) +
           60 * part_at(parts, MINUTE, row, 0) + part_at(parts, NUMBER, row, 0);
}

/* Without dates, a clock that goes back against the file's direction has passed midnight. */
static void unwind_clock(double *times, guint n)
{
    int direction = 0;
    double day = 0;
    double before = NAN;

    for (guint row = 1; row < n; row++)
        direction += (times[row] > times[row - 1]) - (times[row] < times[row - 1]);
    for (guint i = 0; i < n; i++) {
        double *time = &times[direction < 0 ? n - 1 - i : i];
        if (isnan(*time))
            continue;
        day += *time < before - GR_HOUR ? GR_DAY : 0;
        before = *time;
        *time += day;
    }
}

gboolean gr_timeline_init(GrTimeline *timeline, const GrTable *table, GrTexts names,
                          const GrColumn *readings, GError **error)
{
    const GrColumn *parts[N_ROLES] = {0};

    if (names.n == 0)
        find_parts(table, readings, parts);
    else if (!take_parts(table, names, parts, error))
        return FALSE;

    *timeline = (GrTimeline){parts[DATE] || parts[YEAR] ? GR_TIMELINE_DATES
                             : parts[CLOCK]             ? GR_TIMELINE_CLOCK
                             : parts[NUMBER]            ? GR_TIMELINE_NUMBERS
                                                        : GR_TIMELINE_ROWS,
                             g_ptr_array_new(), g_new0(double, table->n_rows)};
    for (Role role = 0; role < N_ROLES; role++)
        if (parts[role])
            g_ptr_array_add(timeline->columns, (gpointer)parts[role]);
    for (guint row = 0; row < table->n_rows; row++)
        timeline->times[row] = timeline->kind == GR_TIMELINE_ROWS ? row + 1 : time_at(parts, row);
    if (timeline->kind == GR_TIMELINE_CLOCK)
        unwind_clock(timeline->times, table->n_rows);
    return TRUE;
}

void gr_timeline_clear(GrTimeline *timeline)
{
    g_clear_pointer(&timeline->columns, g_ptr_array_unref);
    g_clear_pointer(&timeline->times, g_free);
}
