#include "analysis/analysis.h"

#include <glib/gi18n.h>

const GrAnalysis gr_prototypes_analysis = {
    .id = "prototypes",
    .title = N_("Prototypes"),
    .question = N_("What kinds of rows does the table hold?"),
    .icon = "granary-prototypes-symbolic",
    .groups = (const GrParamGroup *const[]){NULL},
};
