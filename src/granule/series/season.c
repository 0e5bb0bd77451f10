/* Finding a season. With the trend taken out, a true season lets the earlier windows of each phase
 * foretell the next one. */
#include "granule/series/suggest.h"

#include <math.h>

#define MOST_WINDOWS 3000
#define LEAST_CYCLES 3
#define LEAST_PAIRS 8
#define MOST_SEASON 400

/* The calendar's few seasons need less evidence than the best of hundreds. */
#define CALENDAR_CORRELATION 0.2
#define CALENDAR_SCORE 3.0
#define OTHER_CORRELATION 0.4
#define OTHER_SCORE 4.5

/* A season gives way to a shorter one that is this nearly as strong. */
#define NEARLY 0.85

typedef struct {
    double correlation; /* of each window with the mean of its phase so far */
    double score;       /* the same in standard errors */
} Strength;

/* Each value less the mean of the season around it; NAN where that is mostly unknown. */
static double *remove_trend(GrReals values, guint season)
{
    double *rest = g_new(double, values.n);
    const guint reach = season / 2;
    const double end_weight = season % 2 ? 0 : 0.5;
    g_autofree double *sums = g_new0(double, values.n + 1);
    g_autofree double *counts = g_new0(double, values.n + 1);

    for (gsize i = 0; i < values.n; i++) {
        sums[i + 1] = sums[i] + (isnan(values.at[i]) ? 0 : values.at[i]);
        counts[i + 1] = counts[i] + !isnan(values.at[i]);
        rest[i] = NAN;
    }
    for (gsize i = reach; i + reach < values.n; i++) {
        const gsize from = i - reach;
        const gsize to = i + reach;
        const double sum = (1 - end_weight) * (sums[to + 1] - sums[from]) +
                           end_weight * (sums[to] - sums[from + 1]);
        const double count = (1 - end_weight) * (counts[to + 1] - counts[from]) +
                             end_weight * (counts[to] - counts[from + 1]);
        if (count > season / 2.0)
            rest[i] = values.at[i] - sum / count;
    }
    return rest;
}

static Strength measure(GrReals values, guint season)
{
    g_autofree double *rest = remove_trend(values, season);
    g_autofree double *means = g_new0(double, season);
    g_autofree guint *counts = g_new0(guint, season);
    struct {
        double n, products, squares, mean_squares, misses, miss_products;
    } sum = {0};
    double last_miss = 0;

    for (gsize i = 0, phase = 0; i < values.n; i++, phase = phase + 1 < season ? phase + 1 : 0) {
        if (isnan(rest[i]))
            continue;

        const double miss = rest[i] - means[phase];
        if (counts[phase] > 0) {
            sum.n++;
            sum.products += rest[i] * means[phase];
            sum.squares += rest[i] * rest[i];
            sum.mean_squares += means[phase] * means[phase];
            sum.misses += miss * miss;
            sum.miss_products += miss * last_miss;
            last_miss = miss;
        }
        means[phase] += miss / ++counts[phase];
    }

    /* What a trend leaves is rounding, which may well repeat. */
    const double size = fabs(values.at[0]) + fabs(values.at[values.n - 1]);
    if (sum.n < MAX(season, LEAST_PAIRS) || sum.mean_squares == 0 ||
        sqrt(sum.squares / sum.n) <= 1e-9 * size)
        return (Strength){0, 0};

    /* Neighbours that miss alike are fewer independent witnesses. */
    const double correlation = sum.products / sqrt(sum.squares) / sqrt(sum.mean_squares);
    const double memory = sum.misses > 0 ? pow(sum.miss_products / sum.misses, 2) : 0;
    const double witnesses = sum.n * MAX(1 - memory, 0) / (1 + memory);
    return (Strength){correlation,
                      atanh(CLAMP(correlation, 0, 1 - 1e-9)) * sqrt(MAX(witnesses - 3, 0))};
}

static guint find_calendar_season(const GrWindows *windows, GrReals values)
{
    static const double cycles[] = {GR_HOUR, GR_DAY, GR_WEEK, GR_YEAR};
    guint best = 0;
    double best_correlation = 0;

    for (gsize i = 0; i < G_N_ELEMENTS(cycles); i++) {
        const double exact = cycles[i] / windows->length;
        const double season = round(exact);
        if (season < 2 || season * LEAST_CYCLES > values.n || fabs(season / exact - 1) > 0.025)
            continue;

        const Strength strength = measure(values, season);
        if (strength.correlation >= CALENDAR_CORRELATION && strength.score >= CALENDAR_SCORE &&
            NEARLY * strength.correlation > best_correlation) {
            best = season;
            best_correlation = strength.correlation;
        }
    }
    return best;
}

static guint find_any_season(GrReals values)
{
    double correlations[MOST_SEASON + 1] = {0};
    guint best = 0;

    for (guint season = 2; season <= MIN(values.n / LEAST_CYCLES, MOST_SEASON); season++) {
        const Strength strength = measure(values, season);
        if (strength.correlation >= OTHER_CORRELATION && strength.score >= OTHER_SCORE)
            correlations[season] = strength.correlation;
        if (correlations[season] > correlations[best])
            best = season;
    }
    for (guint season = 2; season < best; season++)
        if (best % season == 0 && correlations[season] >= NEARLY * correlations[best])
            return season;
    return best;
}

guint gr_suggest_season(const GrWindows *windows, guint n)
{
    g_autofree double *mids = gr_windows_vertex(windows, GR_VERTEX_MID, n);
    guint first = n - MIN(n, MOST_WINDOWS);

    while (first < n && isnan(mids[first]))
        first++;
    while (first < n && isnan(mids[n - 1]))
        n--;

    const GrReals values = {mids + first, n - first};
    const guint season =
        gr_timeline_in_seconds(windows->readings->kind) ? find_calendar_season(windows, values) : 0;
    return season > 0 ? season : find_any_season(values);
}
