#include "analysis/analysis.h"

#include <glib/gi18n.h>

const GrAnalysis gr_sampling_analysis = {
    .id = "sampling",
    .title = N_("Sample Size"),
    .question = N_("How much of the data does a model need, and drawn how?"),
    .icon = "granary-sampling-symbolic",
    .groups = (const GrParamGroup *const[]){NULL},
};
