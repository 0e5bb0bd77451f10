#include "granule/series/windows.h"

#include "base/error.h"
#include "numeric/sort.h"

#include <glib/gi18n.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

/* A window is too empty with less than this share of the readings that recent ones had. The newest
 * is still under way while its readings stop short of this share of it. */
#define LEAST_SHARE 0.5
#define RECENT_WINDOWS 15
#define FINISHED_SHARE 0.85

#define MOST_GAPS 20000

double gr_readings_gap(const GrReadings *readings, guint apart, double quantile)
{
    const GrReals times = readings->times;
    const gsize reach = MIN(apart, times.n - 1);
    const gsize n = MIN(times.n - reach, MOST_GAPS);
    const double *newest = times.at + times.n - reach - n;
    g_autofree double *gaps = g_new(double, n);

    for (gsize i = 0; i < n; i++)
        gaps[i] = newest[i + reach] - newest[i];
    return gsl_stats_select(gaps, 1, n, (gsize)(quantile * (n - 1))) * apart / reach;
}

static gboolean check_number(double n, GError **error)
{
    return n <= GR_MOST_WINDOWS ||
           gr_fail(error, GR_ERROR_DATA,
                   _("The readings span more than %s windows. Choose a longer window, or leave out "
                     "rows whose time is wrong."),
                   gr_text_count(GR_MOST_WINDOWS).text);
}

/* The coarsest of a day and a second that every time is a multiple of, or else 0. */
static double find_tick(GrReals times, double length)
{
    double tick = fmod(length, GR_DAY) == 0 || length > 27 * GR_DAY ? GR_DAY : 1;

    for (gsize i = 0; i < times.n && tick > 0; i++)
        if (floor(times.at[i] / tick) * tick != times.at[i])
            tick = floor(times.at[i]) == times.at[i] ? 1 : 0;
    return tick;
}

static GrPeriod calendar_period(const GrWindows *windows, double number)
{
    return (GrPeriod){gr_window_size_start(windows->size, number),
                      gr_window_size_start(windows->size, number + 1) - windows->tick};
}

/* Against recent windows only, as a logger may change its pace. */
static void mark_empty(GrPeriod *periods, guint n)
{
    double recent[RECENT_WINDOWS];
    guint n_recent = 0;

    for (guint i = 0; i < n && n_recent < RECENT_WINDOWS; i++)
        if (periods[i].count > 0)
            recent[n_recent++] = periods[i].count;
    for (guint i = 0, seen = 0; i < n && n_recent > 0; i++) {
        double copy[RECENT_WINDOWS];

        periods[i].filled = TRUE;
        if (periods[i].count == 0)
            continue;
        recent[seen++ % n_recent] = periods[i].count;
        memcpy(copy, recent, n_recent * sizeof(double));
        periods[i].filled = periods[i].count < LEAST_SHARE * gsl_stats_median(copy, 1, n_recent);
    }
}

/* The newest window is forecast rather than granulated while it is under way, unless a hole comes
 * before it: then its readings are all that is known of the present. */
static void settle_newest(const GrWindows *windows, GArray *periods)
{
    GrPeriod *newest = &g_array_index(periods, GrPeriod, periods->len - 1);
    const GrReals times = windows->readings->times;
    const double reached = times.at[times.n - 1] + gr_readings_gap(windows->readings, 1, 0.9);
    const double length = newest->end + windows->tick - newest->start;
    const gboolean under_way = newest->filled || reached < newest->start + FINISHED_SHARE * length;

    if (under_way && periods->len > 1 && !newest[-1].filled)
        g_array_set_size(periods, periods->len - 1);
    else
        newest->filled = FALSE;
}

static gboolean cut_by_duration(GrWindows *windows, GArray *periods, GError **error)
{
    const GrReals times = windows->readings->times;

    if (!gr_timeline_in_seconds(windows->readings->kind))
        return gr_fail(error, GR_ERROR_DATA,
                       _("A window can be a duration only with a column of dates or times. Choose "
                         "one, or give the window as a number of readings."));

    const double first = gr_window_size_number(windows->size, times.at[0]);
    const double n = gr_window_size_number(windows->size, times.at[times.n - 1]) - first + 1;
    if (!check_number(n, error))
        return FALSE;

    windows->length = gr_window_size_seconds(windows->size);
    windows->tick = find_tick(times, windows->length);
    for (guint i = 0, reading = 0; i < n; i++) {
        GrPeriod period = calendar_period(windows, first + i);

        period.first = reading;
        while (reading < times.n && times.at[reading] < period.end + windows->tick)
            reading++;
        period.count = reading - period.first;
        g_array_append_val(periods, period);
    }
    mark_empty((GrPeriod *)periods->data, periods->len);
    settle_newest(windows, periods);
    return TRUE;
}

/* Adds, newest first, windows that stand for the time from the reading before `first` to `end`. */
static gboolean add_hole(const GrWindows *windows, GArray *periods, guint first, guint end,
                         GError **error)
{
    const double *times = windows->readings->times.at;
    const double span = times[end] - times[first - 1];
    const double n = MAX(round((span - windows->spacing) / windows->length), 1);
    const double margin = MIN(windows->spacing, span / (n + 1));
    const double length = (span - margin) / n;

    if (!check_number(periods->len + n, error))
        return FALSE;
    for (guint i = n; i-- > 0;) {
        const double before = times[first - 1] + i * length;
        const GrPeriod period = {before + margin, before + MAX(length, margin), first, 0, TRUE};
        g_array_append_val(periods, period);
    }
    return TRUE;
}

/* From the newest reading back. A window that would reach across a hole starts again before it. */
static gboolean cut_by_count(GrWindows *windows, GArray *periods, GError **error)
{
    const GrReals times = windows->readings->times;
    const guint count = windows->size.count;

    windows->length = gr_readings_gap(windows->readings, count, 0.5);

    /* Nights and weekends, which come regularly, are no holes. */
    const double hole = MAX(windows->length / 2, 2 * gr_readings_gap(windows->readings, 1, 0.9));
    for (guint first = times.n, end = times.n, resumed = times.n; first-- > 0;) {
        if (end - first == count) {
            const GrPeriod period = {times.at[first], times.at[end - 1], first, count};
            const gboolean before_hole =
                resumed < times.n && (end < resumed || times.at[end] - times.at[end - 1] > hole);

            if (before_hole && !add_hole(windows, periods, end, resumed, error))
                return FALSE;
            g_array_append_val(periods, period);
            resumed = end = first;
        } else if (first > 0 && times.at[first] - times.at[first - 1] > hole) {
            end = first;
        }
    }
    for (guint i = 0; i < periods->len / 2; i++) {
        GrPeriod *at = (GrPeriod *)periods->data;
        const GrPeriod newer = at[i];

        at[i] = at[periods->len - 1 - i];
        at[periods->len - 1 - i] = newer;
    }
    return check_number(periods->len, error);
}

GrWindows *gr_windows_cut(const GrReadings *readings, GrWindowSize size, GError **error)
{
    g_autoptr(GArray) periods = g_array_new(FALSE, FALSE, sizeof(GrPeriod));
    GrWindows windows = {readings, size, .spacing = gr_readings_gap(readings, 1, 0.5)};
    guint n_leading = 0;

    if (!(size.unit == GR_UNIT_READING ? cut_by_count : cut_by_duration)(&windows, periods, error))
        return NULL;
    while (n_leading < periods->len && g_array_index(periods, GrPeriod, n_leading).filled)
        n_leading++;
    if (n_leading > 0)
        g_array_remove_range(periods, 0, n_leading);

    windows.n = periods->len;
    windows.at = g_array_steal(periods, NULL);
    for (guint i = 0; i < windows.n; i++)
        windows.n_observed += !windows.at[i].filled;
    if (windows.n > 0) {
        const GrPeriod *last = &windows.at[windows.n - 1];
        windows.n_oldest = windows.at[0].first;
        windows.n_newest = readings->times.n - last->first - last->count;
    }
    return g_memdup2(&windows, sizeof windows);
}

void gr_windows_granulate(GrWindows *windows, GrTriangleRule rule, GrFill fill)
{
    const GrReals values = windows->readings->values;
    GrTriangle mean = {0};

    windows->rule = rule;
    windows->granules = g_new(GrTriangle, windows->n);
    windows->sorted = g_memdup2(values.at, values.n * sizeof(double));
    for (guint i = 0, n_seen = 0; i < windows->n; i++) {
        GrTriangle *granule = &windows->granules[i];

        if (windows->at[i].filled) {
            *granule = fill == GR_FILL_MEAN ? gr_triangle_ordered(mean) : granule[-1];
            continue;
        }
        gr_sort(windows->sorted + windows->at[i].first, windows->at[i].count);
        *granule = gr_triangle_of(gr_windows_sorted(windows, i), rule);
        n_seen++;
        for (GrVertex vertex = 0; vertex < GR_N_VERTICES; vertex++)
            mean.vertices[vertex] += (granule->vertices[vertex] - mean.vertices[vertex]) / n_seen;
    }
}

void gr_windows_free(GrWindows *windows)
{
    g_free(windows->at);
    g_free(windows->granules);
    g_free(windows->sorted);
    g_free(windows);
}

/* The time so many months later, on the same day where the month has it; a month's last day stays
 * the last. */
static double add_months(double time, double n_months)
{
    const double month = gr_month_of(time);
    const double last_day = gr_month_start(month + n_months + 1) - GR_DAY;
    const double later = gr_month_start(month + n_months) + time - gr_month_start(month);
    const double of_day = fmod(time - gr_month_start(month), GR_DAY);

    return gr_month_of(time + GR_DAY) > month ? last_day + of_day : MIN(later, last_day + of_day);
}

GrPeriod gr_windows_coming(const GrWindows *windows, guint step)
{
    const GrPeriod *last = &windows->at[windows->n - 1];
    const double count = windows->size.count;
    const double months = round(windows->spacing / GR_MONTH);

    if (windows->size.unit != GR_UNIT_READING)
        return calendar_period(windows, gr_window_size_number(windows->size, last->start) + step);
    if (windows->readings->kind == GR_TIMELINE_DATES && months > 0 && months * count * step < 1e6 &&
        fabs(windows->spacing - months * GR_MONTH) < 1.5 * GR_DAY)
        return (GrPeriod){add_months(last->end, months * (count * (step - 1) + 1)),
                          add_months(last->end, months * count * step)};

    const double end = last->end + step * windows->length;
    return (GrPeriod){end - MAX(windows->length - windows->spacing, 0), end};
}

double *gr_windows_vertex(const GrWindows *windows, GrVertex vertex, guint n)
{
    double *values = g_new(double, n);

    for (guint i = 0; i < n; i++)
        values[i] = windows->at[i].filled ? NAN : windows->granules[i].vertices[vertex];
    return values;
}

guint gr_windows_reach_back(const GrWindows *windows, guint end, guint n_observed)
{
    while (end > 0 && n_observed > 0)
        n_observed -= !windows->at[--end].filled;
    return end;
}
