#include "granule/series/suggest.h"

#include <math.h>

/* A suggested window has enough readings for a triangle, and leaves enough windows to calibrate a
 * range but not so many that the models see only the newest. */
#define WANTED_READINGS 4
#define WANTED_WINDOWS 24
#define MOST_WINDOWS 5000
#define RIVALS_A_SIDE 2

typedef struct {
    GrWindowSize size;
    gboolean natural;
} Rung;

static const Rung durations[] = {
    {{1, GR_UNIT_SECOND}, TRUE}, {{10, GR_UNIT_SECOND}},
    {{1, GR_UNIT_MINUTE}, TRUE}, {{5, GR_UNIT_MINUTE}},
    {{15, GR_UNIT_MINUTE}},      {{30, GR_UNIT_MINUTE}},
    {{1, GR_UNIT_HOUR}, TRUE},   {{2, GR_UNIT_HOUR}},
    {{3, GR_UNIT_HOUR}},         {{6, GR_UNIT_HOUR}},
    {{12, GR_UNIT_HOUR}},        {{1, GR_UNIT_DAY}, TRUE},
    {{2, GR_UNIT_DAY}},          {{1, GR_UNIT_WEEK}, TRUE},
    {{2, GR_UNIT_WEEK}},         {{1, GR_UNIT_MONTH}, TRUE},
    {{3, GR_UNIT_MONTH}},        {{6, GR_UNIT_MONTH}},
    {{1, GR_UNIT_YEAR}, TRUE},   {{2, GR_UNIT_YEAR}},
    {{5, GR_UNIT_YEAR}, TRUE},   {{0}},
};

static const Rung counts[] = {
    {{1}},          {{2}},          {{3}},          {{5}, TRUE},     {{10}, TRUE},
    {{20}, TRUE},   {{50}, TRUE},   {{100}, TRUE},  {{200}, TRUE},   {{500}, TRUE},
    {{1000}, TRUE}, {{2000}, TRUE}, {{5000}, TRUE}, {{10000}, TRUE}, {{0}},
};

/* In readings or in seconds. */
static double length_of(GrWindowSize size)
{
    return size.unit == GR_UNIT_READING ? size.count : gr_window_size_seconds(size);
}

static double usual_readings(const GrReadings *readings, GrWindowSize size)
{
    /* Over several readings, as they may come in bursts. */
    const guint apart = CLAMP(readings->times.n / 8, 1, 12);
    const double spacing = gr_readings_gap(readings, apart, 0.5) / apart;

    return length_of(size) / (size.unit == GR_UNIT_READING ? 1 : spacing);
}

static guint count_windows(const GrReadings *readings, GrWindowSize size)
{
    if (usual_readings(readings, size) < 0.9)
        return 0;

    g_autoptr(GrWindows) windows = gr_windows_cut(readings, size, NULL);
    return windows ? windows->n_observed : 0;
}

static const Rung *find_natural(const GrReadings *readings, const Rung *rung)
{
    for (; rung[1].size.count > 0; rung++) {
        const double each = usual_readings(readings, rung->size);
        if (rung->natural && each >= WANTED_READINGS && readings->times.n / each <= MOST_WINDOWS)
            break;
    }
    return rung;
}

/* The natural rung, or the first below it that gives so many windows; or NULL. */
static const Rung *find_rung(const GrReadings *readings, const Rung *ladder, guint n_windows)
{
    for (gsize i = find_natural(readings, ladder) - ladder + 1; i-- > 0;)
        if (count_windows(readings, ladder[i].size) >= n_windows)
            return &ladder[i];
    return NULL;
}

GrWindowSize gr_suggest_window(const GrReadings *readings)
{
    const Rung *rung = gr_timeline_in_seconds(readings->kind)
                           ? find_rung(readings, durations, WANTED_WINDOWS)
                           : NULL;

    if (!rung)
        rung = find_rung(readings, counts, WANTED_WINDOWS);
    return (rung ? rung : counts)->size;
}

GArray *gr_suggest_rivals(const GrReadings *readings, GrWindowSize size)
{
    GArray *sizes = g_array_new(FALSE, FALSE, sizeof(GrWindowSize));
    const Rung *ladder = size.unit == GR_UNIT_READING ? counts : durations;
    gsize above = 0;

    while (ladder[above].size.count > 0 && length_of(ladder[above].size) <= length_of(size))
        above++;
    for (gsize i = above; i-- > 0 && sizes->len < RIVALS_A_SIDE;)
        if (length_of(ladder[i].size) < length_of(size) &&
            count_windows(readings, ladder[i].size) >= GR_LEAST_WINDOWS)
            g_array_prepend_val(sizes, ladder[i].size);
    g_array_append_val(sizes, size);
    for (gsize i = above; i < above + RIVALS_A_SIDE && ladder[i].size.count > 0; i++)
        if (count_windows(readings, ladder[i].size) >= GR_LEAST_WINDOWS)
            g_array_append_val(sizes, ladder[i].size);
    return sizes;
}
