/* Models that forecast the readings themselves, which are then granulated. */
#include "granule/series/lagged.h"
#include "numeric/sort.h"

#include <glib/gi18n.h>
#include <math.h>

/* A longer window is stood for by so many of its readings. */
#define MOST_SLOTS 24
#define LEAST_LAGS 5
#define MOST_ROWS 1200

/* Its struct is one guint. */
const GrParamGroup gr_reading_lags_params = {
    .params = (const GrParam[]){
        {
            .key = "reading-lags",
            .label = N_("Recent readings"),
            .help = N_("How many of the latest readings SVR and the neural network look at. When "
                       "it is left open, they also look at earlier seasons."),
            .type = GR_PARAM_COUNT,
            .flags = GR_PARAM_ADVANCED,
            .unset = N_("A window’s worth"),
            .range = {1, 400},
            .suggested = {1, 48},
        },
        {0},
    }};

static guint count_slots(const GrWindows *windows, guint n_known)
{
    double n_readings = 0;
    double n_observed = 0;

    for (const GrPeriod *period = windows->at; period < windows->at + n_known; period++) {
        n_readings += period->filled ? 0 : period->count;
        n_observed += !period->filled;
    }
    return CLAMP(round(n_readings / n_observed), 1, MOST_SLOTS);
}

/* The readings nearest to evenly spaced times, so that each slot keeps its time of day. */
static void sample_window(const GrWindows *windows, const GrPeriod *period, guint n_slots,
                          double *slots)
{
    const double *times = windows->readings->times.at + period->first;
    const double *values = windows->readings->values.at + period->first;
    const double length = period->end + windows->tick - period->start;

    for (gsize slot = 0, i = 0; slot < n_slots; slot++) {
        const double time = period->start + length * slot / n_slots;

        if (windows->size.unit == GR_UNIT_READING || period->count == n_slots)
            i = slot * period->count / n_slots;
        else
            while (i + 1 < period->count && times[i + 1] - time < time - times[i])
                i++;
        slots[slot] = values[i];
    }
}

static double *sample_windows(const GrWindows *windows, guint n_slots)
{
    double *frames = g_new(double, (gsize)windows->n *n_slots);

    for (gsize i = 0; i < windows->n; i++) {
        double *slots = frames + i * n_slots;

        if (!windows->at[i].filled) {
            sample_window(windows, &windows->at[i], n_slots, slots);
            continue;
        }
        /* The pattern of the window before, at the level of this one's stand-in. */
        for (guint slot = 0; slot < n_slots; slot++)
            slots[slot] =
                (slots - n_slots)[slot] + windows->granules[i].mid - windows->granules[i - 1].mid;
    }
    return frames;
}

static gboolean forecast_round(const GrLagged *lagged, const GrRound *round, GError **error)
{
    const gsize n_windows = round->origins.n * round->n_steps;
    g_autofree double *paths = g_new(double, n_windows * lagged->per_window);

    if (!gr_lagged_forecast(lagged, round, paths, error))
        return FALSE;
    for (gsize i = 0; i < n_windows; i++) {
        double *slots = paths + i * lagged->per_window;

        gr_sort(slots, lagged->per_window);
        round->paths[i] =
            gr_triangle_of((GrReals){slots, lagged->per_window}, lagged->stage->windows->rule);
    }
    return TRUE;
}

static gboolean forecast(const GrStage *stage, const char *model, GError **error)
{
    const guint n_known = stage->rounds[0].origins.at[0];
    const guint n_slots = count_slots(stage->windows, n_known);
    g_autofree double *frames = sample_windows(stage->windows, n_slots);
    guint chosen;

    gr_settings_read(stage->settings, &gr_reading_lags_params, &chosen);

    const guint lags = MIN(chosen ? chosen : MAX(n_slots, LEAST_LAGS), n_known * n_slots / 2);
    g_auto(GrLagged) lagged = {
        .stage = stage,
        .model = gr_model_find(model),
        .settings = stage->settings,
        .frames = frames,
        .width = 1,
        .per_window = n_slots,
        .most_rows = MOST_ROWS,
        .lags = lags,
        .level_lags = lags,
        .season = !chosen && stage->season <= n_known / 2 ? stage->season * n_slots : 0,
    };

    if (!gr_lagged_tune(&lagged, error))
        return FALSE;
    for (guint i = 0; i < stage->n_rounds; i++)
        if (!forecast_round(&lagged, &stage->rounds[i], error))
            return FALSE;
    return TRUE;
}

gboolean gr_forecast_svr(const GrStage *stage, GrRecord **details, GError **error)
{
    return forecast(stage, "svr", error);
}

gboolean gr_forecast_ann(const GrStage *stage, GrRecord **details, GError **error)
{
    return forecast(stage, "ann", error);
}
