#include "analysis/analysis.h"

#include <glib/gi18n.h>

const GrAnalysis gr_stability_analysis = {
    .id = "stability",
    .title = N_("Stability"),
    .question = N_("Would another sample show the same kinds of rows?"),
    .icon = "granary-stability-symbolic",
    .groups = (const GrParamGroup *const[]){NULL},
};
