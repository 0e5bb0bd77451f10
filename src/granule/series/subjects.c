#include "granule/series/subjects.h"

#include "numeric/sort.h"

#include <math.h>

#define SUBJECT_NAMES                                                                              \
    "(^|[^a-z])(id|subject|patient|participant|person|animal|station|site|sensor|device|ticker)"   \
    "([ _.]?(id|no|number|name|code))?$"

/* With fewer rows each, the values are the ids of records rather than of series. */
#define LEAST_ROWS_EACH 8

gboolean gr_subjects_named_by(const GrColumn *column)
{
    return column->type != GR_COLUMN_TIME &&
           g_regex_match_simple(SUBJECT_NAMES, column->name, G_REGEX_CASELESS, 0);
}

/* No subjects when a value is a fraction, as a sensor's readings are. */
static GrSubjects count_subjects(const GrColumn *column, GrIndices rows)
{
    g_autofree double *values = g_new(double, rows.n);
    GrSubjects subjects = {column, 0, NAN};
    gsize n = 0;

    for (gsize i = 0; i < rows.n; i++) {
        const double value = column->values[rows.at[i]];
        if (value > floor(value))
            return subjects;
        if (!isnan(value))
            values[n++] = value;
    }
    gr_sort(values, n);
    for (gsize first = 0, most = 0, end; first < n; first = end, subjects.n++) {
        end = gr_sorted_count_up_to((GrReals){values, n}, values[first]);
        if (end - first > most) {
            most = end - first;
            subjects.fullest = values[first];
        }
    }
    return subjects;
}

/* Whether most moments have a row for most of the levels, and hardly ever two. */
static gboolean runs_side_by_side(const GrColumn *column, const double *times, GrIndices rows)
{
    g_autofree guint *last_moments = g_new0(guint, column->n_levels);
    guint n_moments = 0;
    gsize n_clashes = 0;

    for (gsize i = 0; i < rows.n; i++) {
        const double level = column->values[rows.at[i]];

        n_moments += i == 0 || times[rows.at[i]] != times[rows.at[i - 1]];
        if (isnan(level))
            continue;
        n_clashes += last_moments[(guint)level] == n_moments;
        last_moments[(guint)level] = n_moments;
    }
    return rows.n >= 1.5 * n_moments && rows.n >= 0.5 * n_moments * column->n_levels &&
           n_clashes <= rows.n / 50;
}

GrSubjects gr_subjects_find(const GrTable *table, const GrTimeline *timeline,
                            const GrColumn *readings, GrIndices rows)
{
    for (guint i = 0; i < table->n_columns; i++) {
        const GrColumn *column = table->columns[i];
        const gboolean side_by_side =
            column->levels && runs_side_by_side(column, timeline->times, rows);
        if (column == readings || !(side_by_side || gr_subjects_named_by(column)))
            continue;

        const GrSubjects subjects = count_subjects(column, rows);
        if (subjects.n >= 2 && subjects.n <= rows.n / LEAST_ROWS_EACH)
            return subjects;
    }
    return (GrSubjects){0};
}
