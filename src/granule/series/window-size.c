#include "granule/series/window-size.h"

#include "base/error.h"
#include "granule/series/timeline.h"

#include <glib/gi18n.h>
#include <math.h>

#define FIRST_MONDAY (4 * GR_DAY)
#define MOST_COUNT 1e8
#define MOST_SECONDS (1000 * GR_YEAR)

static const struct {
    const char *code, *word;
    double seconds;
} units[GR_N_UNITS] = {
    {"", "readings", 0},        {"s", "seconds", 1},     {"min", "minutes", 60},
    {"h", "hours", GR_HOUR},    {"d", "days", GR_DAY},   {"w", "weeks", GR_WEEK},
    {"mo", "months", GR_MONTH}, {"y", "years", GR_YEAR},
};

/* Any start of a unit's word names it, but for the "m" of both minutes and months. */
static GrWindowUnit find_unit(const char *word)
{
    GrWindowUnit unit = 0;

    while (unit < GR_N_UNITS && !g_str_has_prefix(units[unit].word, word))
        unit++;
    return g_str_equal(word, "m") ? GR_N_UNITS : unit;
}

gboolean gr_window_size_parse(const char *text, GrWindowSize *size, GError **error)
{
    g_autofree char *lowered = g_strstrip(g_ascii_strdown(text, -1));
    char *word;
    const guint64 count = g_ascii_strtoull(lowered, &word, 10);

    *size = (GrWindowSize){word == lowered && *word ? 1 : count, GR_N_UNITS};
    size->unit = find_unit(g_strchug(word));
    if (size->count == 0 || count > MOST_COUNT || size->unit == GR_N_UNITS ||
        gr_window_size_seconds(*size) > MOST_SECONDS)
        return gr_fail(error, GR_ERROR_SETTING,
                       _("The window must be a number of readings such as 5, or a duration such as "
                         "30min, 6h, 1d, 1w, 1mo or 1y, not “%s”."),
                       text);
    return TRUE;
}

char *gr_window_size_code(GrWindowSize size)
{
    return g_strdup_printf("%u%s", size.count, units[size.unit].code);
}

char *gr_window_size_text(GrWindowSize size)
{
    const guint n = size.count;
    const GrNumberText count = gr_text_count(n);

    switch (size.unit) {
    case GR_UNIT_SECOND:
        return g_strdup_printf(ngettext("%s second", "%s seconds", n), count.text);
    case GR_UNIT_MINUTE:
        return g_strdup_printf(ngettext("%s minute", "%s minutes", n), count.text);
    case GR_UNIT_HOUR:
        return g_strdup_printf(ngettext("%s hour", "%s hours", n), count.text);
    case GR_UNIT_DAY:
        return g_strdup_printf(ngettext("%s day", "%s days", n), count.text);
    case GR_UNIT_WEEK:
        return g_strdup_printf(ngettext("%s week", "%s weeks", n), count.text);
    case GR_UNIT_MONTH:
        return g_strdup_printf(ngettext("%s month", "%s months", n), count.text);
    case GR_UNIT_YEAR:
        return g_strdup_printf(ngettext("%s year", "%s years", n), count.text);
    default:
        return g_strdup_printf(ngettext("%s reading", "%s readings", n), count.text);
    }
}

double gr_window_size_seconds(GrWindowSize size)
{
    return size.count * units[size.unit].seconds;
}

static double months(GrWindowSize size)
{
    return size.count * (size.unit == GR_UNIT_YEAR ? 12.0 : 1.0);
}

static double first_start(GrWindowSize size)
{
    return size.unit == GR_UNIT_WEEK ? FIRST_MONDAY : 0;
}

double gr_window_size_number(GrWindowSize size, double time)
{
    if (size.unit >= GR_UNIT_MONTH)
        return floor(gr_month_of(time) / months(size));
    return floor((time - first_start(size)) / gr_window_size_seconds(size));
}

double gr_window_size_start(GrWindowSize size, double number)
{
    if (size.unit >= GR_UNIT_MONTH)
        return gr_month_start(number * months(size));
    return first_start(size) + number * gr_window_size_seconds(size);
}
