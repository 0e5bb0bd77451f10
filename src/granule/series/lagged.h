/* Forecasting with a regressor that learns each frame of a series from the frames before it, and
 * is then fed its own forecasts. A frame is a granule, or one reading. */
#pragma once

#include "granule/series/forecaster.h"

#define GR_MOST_FRAME_WIDTH 4

typedef struct {
    const GrStage *stage;
    const GrModel *model;
    const GrRecord *settings;

    const double *frames; /* of all windows */
    guint width;          /* values in a frame */
    guint middle;         /* the one among them that levels are taken from */
    guint per_window;     /* frames */
    guint most_rows;      /* the newest frames to learn from */

    /* Inputs and targets are relative to the mean middle of the last `level_lags` frames, so that
     * a trend can lead beyond what was seen. With no lags, the only input is the frame's number. */
    guint lags, level_lags;
    guint memory; /* when not 0, the mean of the last so many frames is an input too */
    guint season; /* in frames; likewise for the same phase of earlier seasons */

    GrTuning tuning; /* set by gr_lagged_tune: made for the middle, and used for every value */
} GrLagged;

gboolean gr_lagged_tune(GrLagged *lagged, GError **error);
void gr_lagged_clear(GrLagged *lagged);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GrLagged, gr_lagged_clear)

/* Fits for the round, and gives the frames of its n_steps windows for each origin. */
gboolean gr_lagged_forecast(const GrLagged *lagged, const GrRound *round, double *paths,
                            GError **error);
