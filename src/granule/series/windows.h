/* A series cut into consecutive windows, and their granules. */
#pragma once

#include "granule/series/readings.h"
#include "granule/series/triangle.h"
#include "granule/series/window-size.h"

#define GR_LEAST_WINDOWS 12
#define GR_MOST_WINDOWS 2000000

typedef struct {
    double start, end;  /* both belong to it */
    guint first, count; /* its readings */
    gboolean filled;    /* too empty to granulate, so its granule is a stand-in */
} GrPeriod;

/* A stand-in comes from earlier windows alone, so that no forecast sees its future. */
typedef enum {
    GR_FILL_NEAREST,
    GR_FILL_MEAN,
} GrFill;

typedef struct {
    const GrReadings *readings;
    GrWindowSize size;
    double length;  /* of a usual window, in the timeline's units */
    double spacing; /* of the readings, usually */
    double tick;    /* from the end of a duration to the start of the next */

    guint n;
    GrPeriod *at;     /* the first and the last are never filled */
    guint n_observed; /* those that are not filled */
    guint n_oldest;   /* readings before the first window */
    guint n_newest;   /* readings after the last, in a window that is still under way */

    /* Set by gr_windows_granulate. */
    GrTriangleRule rule;
    GrTriangle *granules;
    double *sorted; /* the readings' values, sorted within each window */
} GrWindows;

/* Fails for a duration without times, and past GR_MOST_WINDOWS. There may be no windows. */
GrWindows *gr_windows_cut(const GrReadings *readings, GrWindowSize size, GError **error);
void gr_windows_granulate(GrWindows *windows, GrTriangleRule rule, GrFill fill);
void gr_windows_free(GrWindows *windows);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GrWindows, gr_windows_free)

/* The times of the window so many steps (from 1) after the last. */
GrPeriod gr_windows_coming(const GrWindows *windows, guint step);

static inline GrReals gr_windows_sorted(const GrWindows *windows, guint index)
{
    return (GrReals){windows->sorted + windows->at[index].first, windows->at[index].count};
}

/* One vertex of the first n granules, with NAN for those that were filled. */
double *gr_windows_vertex(const GrWindows *windows, GrVertex vertex, guint n);

/* The first of the windows before `end` among which at most so many are observed. */
guint gr_windows_reach_back(const GrWindows *windows, guint end, guint n_observed);

/* A quantile of the time from each reading to the one so many later. */
double gr_readings_gap(const GrReadings *readings, guint apart, double quantile);
