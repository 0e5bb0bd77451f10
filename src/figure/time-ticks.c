/* Times carry no zone: they are shown as they were read. */
#include "figure/label.h"
#include "figure/ticks.h"

#include "base/text.h"

#include <glib/gi18n.h>

typedef enum {
    SECOND,
    MINUTE,
    HOUR,
    DAY,
    MONTH,
    YEAR,
} Unit;

typedef struct {
    Unit unit;
    int count;
} Step;

static const double unit_seconds[] = {1, 60, 3600, 86400, 2629746, 31556952};

static const Step steps[] = {
    {SECOND, 1},  {SECOND, 2},  {SECOND, 5},  {SECOND, 10}, {SECOND, 15}, {SECOND, 30}, {MINUTE, 1},
    {MINUTE, 2},  {MINUTE, 5},  {MINUTE, 10}, {MINUTE, 15}, {MINUTE, 30}, {HOUR, 1},    {HOUR, 2},
    {HOUR, 3},    {HOUR, 6},    {HOUR, 12},   {DAY, 1},     {DAY, 2},     {DAY, 4},     {DAY, 7},
    {DAY, 14},    {MONTH, 1},   {MONTH, 2},   {MONTH, 3},   {MONTH, 6},   {YEAR, 1},    {YEAR, 2},
    {YEAR, 5},    {YEAR, 10},   {YEAR, 20},   {YEAR, 50},   {YEAR, 100},  {YEAR, 200},  {YEAR, 500},
    {YEAR, 1000}, {YEAR, 2000},
};

/* They follow the interface's language, not the desktop's format for dates. */
static const char *const months[] = {N_("Jan"), N_("Feb"), N_("Mar"), N_("Apr"),
                                     N_("May"), N_("Jun"), N_("Jul"), N_("Aug"),
                                     N_("Sep"), N_("Oct"), N_("Nov"), N_("Dec")};

char *gr_time_format(double seconds)
{
    g_autoptr(GDateTime) date = gr_date_time_new(seconds);
    if (!date)
        return NULL;
    return g_date_time_format(date, fmod(seconds, 86400) == 0 ? "%F"
                                    : fmod(seconds, 60) == 0  ? "%F %H:%M"
                                                              : "%F %T");
}

static void add_tick(GArray *ticks, GrRange range, double seconds)
{
    if (seconds >= range.min && seconds <= range.max)
        g_array_append_val(ticks, ((GrTick){.value = seconds}));
}

static void add_even_steps(GArray *ticks, GrRange range, double size)
{
    for (gint64 i = (gint64)ceil(range.min / size); i * size <= range.max; i++)
        add_tick(ticks, range, i * size);
}

/* Counts days from each month's first, months from January and years from round ones. */
static void add_calendar_steps(GArray *ticks, GrRange range, Step step, GDateTime *first,
                               GDateTime *last)
{
    const int stride = step.unit == DAY ? 1 : step.count * (step.unit == YEAR ? 12 : 1);
    const int begin = 12 * g_date_time_get_year(first) + g_date_time_get_month(first) - 1;
    const int end = 12 * g_date_time_get_year(last) + g_date_time_get_month(last);

    for (int index = begin / stride * stride; index < end; index += stride) {
        const int year = index / 12, month = index % 12 + 1;
        if (year < 1)
            continue;
        g_autoptr(GDateTime) start = g_date_time_new_utc(year, month, 1, 0, 0, 0);
        /* A day too close to the next month's first is passed over. */
        const int last_day =
            step.unit == DAY ? g_date_get_days_in_month(month, year) - step.count : 0;
        for (int day = 0; day <= last_day; day += step.count)
            add_tick(ticks, range, g_date_time_to_unix(start) + day * unit_seconds[DAY]);
    }
}

/* The first line names the step. The second, the larger units, is given when it changes. */
static void label_ticks(GArray *ticks, Unit unit)
{
    g_autofree char *previous = NULL;

    for (guint i = 0; i < ticks->len; i++) {
        GrTick *tick = &g_array_index(ticks, GrTick, i);
        g_autoptr(GDateTime) date = gr_date_time_new(tick->value);
        const char *month = _(months[g_date_time_get_month(date) - 1]);
        g_autofree char *year = g_date_time_format(date, "%Y");
        /* Translators: a day and its month, as "3 Mar" */
        g_autofree char *day =
            g_strdup_printf(_("%d %s"), g_date_time_get_day_of_month(date), month);
        g_autofree char *clock = g_date_time_format(date, unit == SECOND ? "%T" : "%H:%M");
        char *context = unit < DAY ? g_strjoin(" ", day, year, NULL) : g_strdup(year);
        const gboolean news = unit != YEAR && g_strcmp0(context, previous) != 0;
        const char *names[] = {clock, clock, clock, day, month, year};
        g_autofree char *text = g_strconcat(names[unit], news ? GR_NEW_LINE : NULL, context, NULL);

        g_utf8_strncpy(tick->text, text, sizeof tick->text / 3 - 1);
        g_free(previous);
        previous = context;
    }
}

GArray *gr_time_ticks_new(GrRange range, guint most)
{
    g_autoptr(GDateTime) first = gr_date_time_new(range.min);
    g_autoptr(GDateTime) last = gr_date_time_new(range.max);

    for (gsize i = 0; first && last && i < G_N_ELEMENTS(steps); i++) {
        const double size = steps[i].count * unit_seconds[steps[i].unit];
        if ((range.max - range.min) / size > most + 1)
            continue;

        g_autoptr(GArray) ticks = g_array_new(FALSE, FALSE, sizeof(GrTick));
        if (steps[i].unit < DAY)
            add_even_steps(ticks, range, size);
        else
            add_calendar_steps(ticks, range, steps[i], first, last);
        if (ticks->len <= most) {
            label_ticks(ticks, steps[i].unit);
            return g_steal_pointer(&ticks);
        }
    }
    return NULL;
}
