/* The forecasts to beat: a past granule, repeated. */
#include "granule/series/forecaster.h"

/* The newest observed granule before the origin that is whole seasons before the target. */
static GrTriangle repeated(const GrWindows *windows, guint origin, guint step, guint season)
{
    for (gint64 i = (gint64)origin + step % season - season; i >= 0; i -= season)
        if (!windows->at[i].filled)
            return windows->granules[i];
    return windows->granules[origin - 1];
}

static gboolean repeat(const GrStage *stage, guint season)
{
    for (const GrRound *round = stage->rounds; round < stage->rounds + stage->n_rounds; round++) {
        for (gsize i = 0; i < round->origins.n; i++) {
            GrTriangle *path = round->paths + i * round->n_steps;

            for (guint step = 0; step < round->n_steps; step++)
                path[step] = step >= season
                                 ? path[step - season]
                                 : repeated(stage->windows, round->origins.at[i], step, season);
        }
    }
    return TRUE;
}

gboolean gr_forecast_last(const GrStage *stage, GrRecord **details, GError **error)
{
    return repeat(stage, 1);
}

gboolean gr_forecast_seasonal(const GrStage *stage, GrRecord **details, GError **error)
{
    return repeat(stage, MAX(stage->season, 1));
}
