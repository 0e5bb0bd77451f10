#include "analysis/analysis.h"

#include <glib/gi18n.h>

const GrAnalysis gr_forecast_analysis = {
    .id = "forecast",
    .title = N_("Forecast"),
    .question = N_("Within what range will this reading move over the next day, week or month?"),
    .icon = "granary-forecast-symbolic",
    .groups = (const GrParamGroup *const[]){NULL},
};
