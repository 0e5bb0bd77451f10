#include "granule/series/readings.h"

#include "base/error.h"
#include "granule/series/subjects.h"
#include "numeric/sort.h"
#include "table/prepare/roles.h"

#include <glib/gi18n.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

/* Within these, sums of squares neither overflow nor vanish. */
#define LARGEST 1e120
#define LEAST_RANGE 1e-120

static const GrField fields[] = {
    GR_FIELD(GrReadings, name),
    GR_FIELD(GrReadings, unit),
    GR_FIELD(GrReadings, time_columns),
    GR_FIELD(GrReadings, kind),
    GR_FIELD(GrReadings, times),
    GR_FIELD(GrReadings, values),
    GR_FIELD(GrReadings, first_negative),
    GR_FIELD(GrReadings, n_left_out),
    GR_FIELD(GrReadings, n_repeats),
    GR_FIELD(GrReadings, n_subjects),
    GR_FIELD(GrReadings, subject_column),
    GR_FIELD(GrReadings, subject),
    {0},
};

static gboolean is_two_valued(const GrColumn *column)
{
    for (guint row = 0; row < column->n_rows; row++)
        if (column->values[row] > column->summary.min && column->values[row] < column->summary.max)
            return FALSE;
    return TRUE;
}

/* The last of the number columns that look most like measurements. */
static const GrColumn *find_readings(const GrTable *table, const GrReadingChoices *choices,
                                     GError **error)
{
    g_auto(GrTimeline) timeline = {0};
    g_autoptr(GrRecord) settings =
        gr_record_with(NULL, "ignore", GR_TEXTS(choices->ignore.at, choices->ignore.n));
    const GrColumn *best = gr_roles_target(table, settings, error);
    int best_rank = -1;

    if (!best || !gr_timeline_init(&timeline, table, choices->time, NULL, error))
        return NULL;

    g_autofree GrRole *roles = gr_roles_assign(table, settings, NULL, NULL);
    for (guint i = 0; i < table->n_columns; i++) {
        const GrColumn *column = table->columns[i];
        if (column->type != GR_COLUMN_NUMBER || roles[i] == GR_ROLE_EMPTY ||
            roles[i] == GR_ROLE_IGNORED)
            continue;

        const int rank = g_ptr_array_find(timeline.columns, column, NULL)        ? 0
                         : roles[i] != GR_ROLE_INPUT                             ? 1
                         : gr_subjects_named_by(column) || is_two_valued(column) ? 2
                                                                                 : 3;
        if (rank >= best_rank) {
            best = column;
            best_rank = rank;
        }
    }
    return best;
}

/* The rows that have both a time and a reading. */
static guint *order_rows(const double *times, const GrColumn *column, gsize *n)
{
    g_autofree guint *rows = g_new(guint, column->n_rows);
    g_autofree double *keys = g_new(double, column->n_rows);

    *n = 0;
    for (guint row = 0; row < column->n_rows; row++) {
        if (!isnan(times[row]) && !isnan(column->values[row])) {
            rows[*n] = row;
            keys[(*n)++] = times[row];
        }
    }

    guint *order = gr_sort_order((GrReals){keys, *n});
    for (gsize i = 0; i < *n; i++)
        order[i] = rows[order[i]];
    return order;
}

static gsize keep_subject(guint *rows, gsize n, GrSubjects subjects)
{
    gsize n_kept = 0;

    for (gsize i = 0; i < n; i++)
        if (subjects.column->values[rows[i]] == subjects.fullest)
            rows[n_kept++] = rows[i];
    return n_kept;
}

/* Gives the number of distinct times. */
static gsize average_repeats(const double *row_times, const GrColumn *column, GrIndices rows,
                             double *times, double *values)
{
    gsize n = 0;

    for (gsize first = 0, end = 0; first < rows.n; first = end) {
        double mean = 0;

        times[n] = row_times[rows.at[first]];
        for (; end < rows.n && row_times[rows.at[end]] == times[n]; end++)
            mean += (column->values[rows.at[end]] - mean) / (end - first + 1);
        values[n++] = mean;
    }
    return n;
}

static gsize find_negative(GrReals values)
{
    gsize first = 0;

    while (first < values.n && values.at[first] >= 0)
        first++;
    return first;
}

static gboolean check(const GrReadings *readings, GError **error)
{
    const GrReals times = readings->times;
    double least;
    double most;

    if (times.n < 2)
        return gr_fail(error, GR_ERROR_DATA,
                       _("“%s” has too few readings to forecast: it needs at least 12, at "
                         "different times."),
                       readings->name);
    gsl_stats_minmax(&least, &most, readings->values.at, 1, readings->values.n);
    if (least == most)
        return gr_fail(error, GR_ERROR_DATA,
                       _("“%s” is constant: every reading is %s, so there is nothing to forecast. "
                         "Choose another column."),
                       readings->name, gr_text_number(least, DBL_DIG).text);
    if (!(MAX(-least, most) <= LARGEST && most - least >= LEAST_RANGE &&
          MAX(-times.at[0], times.at[times.n - 1]) <= LARGEST))
        return gr_fail(error, GR_ERROR_DATA,
                       _("The readings or times of “%s” are too large or too small to forecast. "
                         "Give them in other units."),
                       readings->name);
    return TRUE;
}

static GrRecord *collect(const GrTable *table, const GrColumn *column, const GrTimeline *timeline,
                         gboolean pool, GError **error)
{
    gsize n_complete;
    g_autofree guint *rows = order_rows(timeline->times, column, &n_complete);
    const GrSubjects subjects =
        pool ? (GrSubjects){0}
             : gr_subjects_find(table, timeline, column, (GrIndices){rows, n_complete});
    const gsize n_rows = subjects.column ? keep_subject(rows, n_complete, subjects) : n_complete;
    g_autofree char *subject =
        subjects.column ? gr_column_value_text(subjects.column, subjects.fullest) : g_strdup("");
    g_autofree double *times = g_new(double, n_rows);
    g_autofree double *values = g_new(double, n_rows);
    const gsize n =
        average_repeats(timeline->times, column, (GrIndices){rows, n_rows}, times, values);
    g_autoptr(GPtrArray) time_names = g_ptr_array_new();

    /* Another subject's rows in between are no holes. */
    for (gsize i = 0; subjects.column && timeline->kind == GR_TIMELINE_ROWS && i < n; i++)
        times[i] = i + 1;
    for (guint i = 0; i < timeline->columns->len; i++)
        g_ptr_array_add(time_names, ((const GrColumn *)timeline->columns->pdata[i])->name);

    const GrReadings readings = {
        .name = column->name,
        .unit = column->unit ? column->unit : "",
        .time_columns = gr_texts_of(time_names),
        .kind = timeline->kind,
        .times = {times, n},
        .values = {values, n},
        .first_negative = find_negative((GrReals){values, n}),
        .n_left_out = table->n_rows - n_complete,
        .n_repeats = n_rows - n,
        .n_subjects = subjects.n,
        .subject_column = subjects.column ? subjects.column->name : "",
        .subject = subject,
    };
    return check(&readings, error) ? gr_record_pack(fields, &readings) : NULL;
}

const GrColumn *gr_readings_column(const GrTable *table, const GrReadingChoices *choices,
                                   GError **error)
{
    return choices->column ? gr_table_find(table, choices->column, error)
                           : find_readings(table, choices, error);
}

GrRecord *gr_readings_from_table(const GrTable *table, const GrReadingChoices *choices,
                                 GError **error)
{
    g_auto(GrTimeline) timeline = {0};
    const GrColumn *column = gr_readings_column(table, choices, error);

    if (!column)
        return NULL;
    if (column->type != GR_COLUMN_NUMBER) {
        g_set_error(error, GR_ERROR, GR_ERROR_DATA,
                    _("“%s” does not hold numbers, so it cannot be forecast. Choose a number "
                      "column."),
                    column->name);
        return NULL;
    }
    if (!gr_timeline_init(&timeline, table, choices->time, column, error))
        return NULL;
    return collect(table, column, &timeline, choices->pool, error);
}

gboolean gr_readings_unpack(const GrRecord *record, GrReadings *readings, GError **error)
{
    return gr_record_unpack(record, fields, readings, error) &&
           gr_record_require(readings->kind < GR_N_TIMELINE_KINDS && readings->times.n >= 2 &&
                                 readings->values.n == readings->times.n,
                             error);
}
