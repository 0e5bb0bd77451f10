/* Stretches of time in words. */
#include "analysis/forecast/view.h"

#include <glib/gi18n.h>

/* They follow the language of the sentence, which need not be that of the desktop's dates. */
static const char *const months[] = {
    NC_("full month", "January"), NC_("full month", "February"), NC_("full month", "March"),
    NC_("full month", "April"),   NC_("full month", "May"),      NC_("full month", "June"),
    NC_("full month", "July"),    NC_("full month", "August"),   NC_("full month", "September"),
    NC_("full month", "October"), NC_("full month", "November"), NC_("full month", "December"),
};

static char *format_time(double seconds, const char *format)
{
    g_autoptr(GDateTime) time = gr_date_time_new(seconds);
    g_autoptr(GString) named = g_string_new(format);
    char *text = NULL;

    if (time) {
        const char *month = months[g_date_time_get_month(time) - 1];
        g_string_replace(named, "%B", g_dpgettext2(NULL, "full month", month), 0);
        text = g_date_time_format(time, named->str);
    }
    return text ? text : g_strdup("?");
}

static char *format_period(double start, double end, const char *format)
{
    g_autofree char *first = format_time(start, format);
    g_autofree char *last = format_time(end, format);

    if (g_str_equal(first, last))
        return g_steal_pointer(&first);
    /* Translators: a stretch of time, such as "3 May 2024 to 9 May 2024". */
    return g_strdup_printf(_("%s to %s"), first, last);
}

static char *numbers_text(const GrForecastView *view, double start, double end)
{
    const GrTexts columns = view->readings.time_columns;
    const GrNumberText first = gr_text_number(start, 8);
    const GrNumberText last = gr_text_number(end, 8);

    if (columns.n == 0)
        return start == end ? g_strdup_printf(_("reading %s"), first.text)
                            : g_strdup_printf(_("readings %s to %s"), first.text, last.text);
    /* Translators: a column's name and its values, such as "year 2031 to 2035". */
    return start == end ? g_strdup_printf(_("%s %s"), columns.at[0], first.text)
                        : g_strdup_printf(_("%s %s to %s"), columns.at[0], first.text, last.text);
}

char *gr_view_period_text(const GrForecastView *view, double start, double end)
{
    const GrWindowUnit unit = view->size.unit;
    const gboolean at_midnight = fmod(start, GR_DAY) == 0 && fmod(end, GR_DAY) == 0;
    /* Translators: a date, as a format of g_date_time_format. */
    /* xgettext:no-c-format */
    const char *date = _("%-d %B %Y");
    const char *clock = unit == GR_UNIT_SECOND || (end > start && end - start < 59) ? "%T" : "%R";

    if (!gr_timeline_in_seconds(view->readings.kind))
        return numbers_text(view, start, end);

    /* A duration that was recorded in fractions of a second ends where the next one starts. */
    if (unit != GR_UNIT_READING && end > start &&
        view->result.coming_starts.at[0] == view->result.ends.at[view->n_windows - 1])
        end -= 1e-3;
    if (view->readings.kind == GR_TIMELINE_CLOCK)
        return format_period(start, end, clock);
    if (unit >= GR_UNIT_MONTH)
        /* Translators: a month, as a format of g_date_time_format. */
        /* xgettext:no-c-format */
        return format_period(start, end, unit == GR_UNIT_YEAR ? "%Y" : _("%B %Y"));
    if (unit >= GR_UNIT_DAY || (at_midnight && unit == GR_UNIT_READING))
        return format_period(start, end, date);

    g_autofree char *both = g_strconcat(date, ", ", clock, NULL);
    if (floor(start / GR_DAY) != floor(end / GR_DAY))
        return format_period(start, end, both);

    g_autofree char *day = format_time(start, date);
    g_autofree char *hours = format_period(start, end, clock);
    return g_strconcat(day, ", ", hours, NULL);
}
