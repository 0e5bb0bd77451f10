/* The Prediction page's own parameters. */
#pragma once

#include "base/settings.h"
#include "granule/bands/band.h"

#define GR_USUAL_FOLDS 10

typedef struct {
    guint models; /* a bit for each of gr_models */
    GrBandRule band;
    GrRecord *apply;
    guint folds;
    gboolean noise, sweep, timing;
    double noise_percent;
    int show; /* for the panel; analyses read the model's id */
    GrTexts typed;
} GrPredictOptions;

extern const GrParamGroup gr_predict_params;

static inline GrPredictOptions gr_predict_options(const GrRecord *settings)
{
    GrPredictOptions options;
    gr_settings_read(settings, &gr_predict_params, &options);
    return options;
}
