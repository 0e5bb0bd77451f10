/* When each row of a table was read, from whichever columns tell it. */
#pragma once

#include "table/table.h"

#define GR_HOUR 3600.0
#define GR_DAY (24 * GR_HOUR)
#define GR_WEEK (7 * GR_DAY)
#define GR_YEAR (365.2425 * GR_DAY)
#define GR_MONTH (GR_YEAR / 12)

typedef enum {
    GR_TIMELINE_ROWS,    /* the row's number, from 1 */
    GR_TIMELINE_NUMBERS, /* in a number column's own units */
    GR_TIMELINE_CLOCK,   /* seconds since the first day's midnight, whatever its date */
    GR_TIMELINE_DATES,   /* seconds since 1970 */
    GR_N_TIMELINE_KINDS,
} GrTimelineKind;

static inline gboolean gr_timeline_in_seconds(GrTimelineKind kind)
{
    return kind == GR_TIMELINE_CLOCK || kind == GR_TIMELINE_DATES;
}

typedef struct {
    GrTimelineKind kind;
    GPtrArray *columns; /* of GrColumn, borrowed: those that it was read from */
    double *times;      /* by row; NAN where a part is missing */
} GrTimeline;

/* From the named columns, or else from those that plainly tell the time, other than `readings`. */
gboolean gr_timeline_init(GrTimeline *timeline, const GrTable *table, GrTexts names,
                          const GrColumn *readings, GError **error);
void gr_timeline_clear(GrTimeline *timeline);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GrTimeline, gr_timeline_clear)

/* Months since January 1970, and the first second of one. */
double gr_month_of(double seconds);
double gr_month_start(double month);
