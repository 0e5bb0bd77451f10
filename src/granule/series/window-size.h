/* How long a window is: so many readings, or a stretch of the calendar. */
#pragma once

#include <glib.h>

typedef enum {
    GR_UNIT_READING,
    GR_UNIT_SECOND,
    GR_UNIT_MINUTE,
    GR_UNIT_HOUR,
    GR_UNIT_DAY,
    GR_UNIT_WEEK,
    GR_UNIT_MONTH,
    GR_UNIT_YEAR,
    GR_N_UNITS,
} GrWindowUnit;

typedef struct {
    guint count;
    GrWindowUnit unit;
} GrWindowSize;

/* From "5", "6h", "1mo", "2 weeks" and the like. */
gboolean gr_window_size_parse(const char *text, GrWindowSize *size, GError **error);

/* As it is typed, and for people: "6h" and "6 hours". */
char *gr_window_size_code(GrWindowSize size);
char *gr_window_size_text(GrWindowSize size);

/* For durations only. Windows follow the calendar, so days start at midnight and weeks on Monday,
 * and are numbered from 1970. */
double gr_window_size_seconds(GrWindowSize size); /* on average */
double gr_window_size_number(GrWindowSize size, double time);
double gr_window_size_start(GrWindowSize size, double number);
