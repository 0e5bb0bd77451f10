#include "analysis/analysis.h"

#include <glib/gi18n.h>

const GrAnalysis gr_predict_analysis = {
    .id = "predict",
    .title = N_("Prediction"),
    .question = N_("What will this value be for a new case, within what range, and which model "
                   "should I trust?"),
    .icon = "granary-predict-symbolic",
    .groups = (const GrParamGroup *const[]){NULL},
};
