/* Dates and times of day. They are taken as written, unless they state their offset from UTC. */
#include "table/read/cell.h"

#include <math.h>

#define DAY (24 * 60 * 60)

/* As POSIX has it: 69 is 1969, and 68 is 2068. */
#define FIRST_SHORT_YEAR 69

/* One of a date's parts: a number with so many digits or, with none, a month by its name. */
typedef struct {
    int value, digits;
} Part;

/* Reads up to `most` digits. */
static Part take_number(const char **at, int most)
{
    Part part = {0};
    for (; part.digits < most && g_ascii_isdigit(**at); ++*at, part.digits++)
        part.value = part.value * 10 + (**at - '0');
    return part;
}

static gboolean take(const char **at, const char *text)
{
    const gsize length = strlen(text);
    if (g_ascii_tolower(**at) != *text || g_ascii_strncasecmp(*at, text, length) != 0)
        return FALSE;
    *at += length;
    return TRUE;
}

/* The number from 1 of the name that the next word is, or shortens to three letters or more. */
static int take_name(const char **at, const char *const *names, int period)
{
    gsize length = 0;

    while (g_ascii_isalpha((*at)[length]) || (guchar)(*at)[length] >= 0x80)
        length++;
    for (int i = 0; length >= 3 && names[i]; i++) {
        if (g_ascii_tolower(**at) == names[i][0] &&
            g_ascii_strncasecmp(*at, names[i], length) == 0) {
            *at += length;
            return i % period + 1;
        }
    }
    return 0;
}

static int take_month(const char **at)
{
    // clang-format off
    static const char *const names[] = {
        "january", "february", "march", "april", "may", "june", "july", "august", "september",
        "october", "november", "december",
        "januar", "februar", "märz", "april", "mai", "juni", "juli", "august", "september",
        "oktober", "november", "dezember",
        "janvier", "février", "mars", "avril", "mai", "juin", "juillet", "août", "septembre",
        "octobre", "novembre", "décembre",
        "enero", "febrero", "marzo", "abril", "mayo", "junio", "julio", "agosto", "septiembre",
        "octubre", "noviembre", "diciembre", NULL};
    // clang-format on
    return take_name(at, names, 12);
}

static void skip_weekday(const char **at)
{
    static const char *const names[] = {"monday", "tuesday",  "wednesday", "thursday",
                                        "friday", "saturday", "sunday",    NULL};
    if (take_name(at, names, 7))
        *at += strspn(*at, ",. ");
}

/* Seconds since 1970 at the start of a day; NAN if there is no such day. */
static double start_of_day(Part year, Part month, Part day)
{
    static const int days_before[] = {0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365};

    if ((year.digits != 2 && year.digits != 4) || month.digits > 2 || day.digits < 1 ||
        day.digits > 2 || month.value < 1 || month.value > 12 || day.value < 1)
        return NAN;
    if (year.digits == 2)
        year.value += year.value >= FIRST_SHORT_YEAR ? 1900 : 2000;

    const int leap = year.value % 4 == 0 && (year.value % 100 != 0 || year.value % 400 == 0);
    const int length = days_before[month.value] - days_before[month.value - 1];
    if (year.value < 1000 || day.value > length + (month.value == 2 ? leap : 0))
        return NAN;

    const int past = year.value - 1, days_to_1970 = 719162;
    const int days = past * 365 + past / 4 - past / 100 + past / 400 - days_to_1970 +
                     days_before[month.value - 1] + (month.value > 2 ? leap : 0) + day.value - 1;
    return (double)days * DAY;
}

double gr_date_from_number(double number)
{
    const double days_before_1970 = 25569;

    if (number >= 1e4 && number < 1e5)
        return round((number - days_before_1970) * DAY);
    if (number != floor(number) || number < 1000 || number > 99991231)
        return NAN;

    const int digits = number < 10000 ? (int)number * 10000 + 101 : (int)number;
    return start_of_day((Part){digits / 10000, 4}, (Part){digits / 100 % 100, 2},
                        (Part){digits % 100, 2});
}

static double take_fraction(const char **at)
{
    if ((**at != '.' && **at != ',') || !g_ascii_isdigit((*at)[1]))
        return 0;
    ++*at;
    const Part fraction = take_number(at, 9);
    return fraction.value / exp10(fraction.digits);
}

/* Seconds since midnight, or NAN. Full stops part the hours only where there are seconds too. */
static double take_clock(const char **at)
{
    Part hour = take_number(at, 2), second = {0, 2};
    const char mark = **at;
    double fraction = 0;

    if (hour.digits == 0 || (mark != ':' && mark != '.'))
        return NAN;
    ++*at;
    const Part minute = take_number(at, 2);
    if (**at == mark) {
        ++*at;
        second = take_number(at, 2);
        fraction = mark == ':' ? take_fraction(at) : 0;
    } else if (mark == '.') {
        return NAN;
    }

    const char *after = *at + (**at == ' ');
    const gboolean morning = take(&after, "am") || take(&after, "a.m.");
    if (morning || take(&after, "pm") || take(&after, "p.m.")) {
        if (hour.value > 12)
            return NAN;
        hour.value = hour.value % 12 + (morning ? 0 : 12);
        *at = after;
    }
    const double seconds = hour.value * 3600 + minute.value * 60 + second.value + fraction;
    const gboolean sound = minute.digits == 2 && second.digits == 2 && minute.value < 60 &&
                           second.value <= 60 && seconds <= DAY;
    return sound ? seconds : NAN;
}

/* Seconds ahead of UTC, or NAN if something else ends the text. */
static double read_offset(const char *at)
{
    at += *at == ' ';
    if (!*at || ((take(&at, "z") || take(&at, "utc") || take(&at, "gmt")) && !*at))
        return 0;
    if (*at != '+' && *at != '-')
        return NAN;

    const int sign = *at++ == '-' ? -1 : 1;
    const Part hours = take_number(&at, 2);
    at += *at == ':';
    const Part minutes = take_number(&at, 2);
    if (*at || hours.digits == 0 || hours.value > 14 || minutes.value > 59)
        return NAN;
    return sign * (hours.value * 3600 + minutes.value * 60);
}

/* What follows a date, as seconds to add to it; NAN if it is no time. */
static double read_time_of_day(const char *at, GrCell *cell)
{
    if (!*at)
        return 0;
    if (!strchr("T ,_:", *at))
        return NAN;
    at += 1 + strspn(at + 1, " ");

    const double clock = take_clock(&at);
    const double offset = read_offset(at);
    if (offset != 0 && !isnan(offset))
        cell->traits |= GR_CELL_ZONED;
    return clock - offset;
}

static gboolean take_part(const char **at, Part *part)
{
    *part = take_number(at, 4);
    if (part->digits == 0)
        part->value = take_month(at);
    else if (part->digits <= 2 && g_ascii_islower(**at))
        (void)(take(at, "st") || take(at, "nd") || take(at, "rd") || take(at, "th"));
    return part->digits > 0 || part->value > 0;
}

/* The mark between two parts: '-', '/', '.', or else ' ', which only a month's name allows. */
static char take_mark(const char **at)
{
    if ((guchar) * *at >= 0x80 &&
        (take(at, "年") || take(at, "月") || take(at, "년 ") || take(at, "월 ")))
        return '-';
    if (**at == '-' || **at == '/')
        return *(*at)++;

    const char mark = **at == '.' ? '.' : ' ';
    *at += **at == '.' || **at == ',';
    *at += **at == ' ';
    return mark;
}

static void put(GrCell *cell, GrSpelling spelling, double seconds)
{
    if (isnan(seconds))
        return;
    cell->spellings |= GR_SPELLING_BIT(spelling);
    cell->values[spelling] = seconds;
}

static void put_in_every_order(GrCell *cell, double seconds)
{
    for (GrSpelling order = GR_SPELLING_DMY; order <= GR_SPELLING_YMD; order++)
        put(cell, order, seconds);
}

/* 2024-03, 03/2024 or March 2024. */
static void read_month(Part a, char mark, Part b, GrCell *cell)
{
    const Part year = a.digits == 4 ? a : b, month = a.digits == 4 ? b : a;

    if (year.digits == 4 && (month.digits == 0 || (month.digits == 2 && strchr("-/", mark)))) {
        put_in_every_order(cell, start_of_day(year, month, (Part){1, 1}));
        cell->traits |= cell->spellings ? GR_CELL_MONTH : 0;
    }
}

static void read_date(const char *at, GrCell *cell)
{
    Part a, b, c;

    skip_weekday(&at);
    if (!take_part(&at, &a))
        return;
    const char mark = take_mark(&at);
    if (a.digits == 4 && at[0] == 'Q' && at[1] >= '1' && at[1] <= '4' && !at[2])
        read_month(a, '-', (Part){(at[1] - '1') * 3 + 1, 2}, cell);
    if (!take_part(&at, &b))
        return;
    if (!*at)
        read_month(a, mark, b, cell);

    const gboolean named = a.digits == 0 || b.digits == 0;
    const char second_mark = take_mark(&at);
    if (!take_part(&at, &c) || (!named && (mark != second_mark || mark == ' ')))
        return;
    if ((guchar)*at >= 0x80)
        (void)(take(&at, "日") || take(&at, "일"));

    const double time = read_time_of_day(at, cell);
    if (a.digits == 4) {
        put_in_every_order(cell, start_of_day(a, b, c) + time);
    } else if (named) {
        put_in_every_order(cell, (a.digits ? start_of_day(c, b, a) : start_of_day(c, a, b)) + time);
    } else {
        put(cell, GR_SPELLING_DMY, start_of_day(c, b, a) + time);
        put(cell, GR_SPELLING_MDY, start_of_day(c, a, b) + time);
        put(cell, GR_SPELLING_YMD, start_of_day(a, b, c) + time);
        cell->traits |= mark == '.' ? GR_CELL_DOTTED : 0;
    }
}

void gr_cell_read_time(const char *text, GrCell *cell)
{
    const char *at = text;
    const double clock = take_clock(&at);

    if (!*at)
        put(cell, GR_SPELLING_CLOCK, clock);
    read_date(text, cell);
}
