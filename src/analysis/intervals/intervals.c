#include "analysis/analysis.h"

#include <glib/gi18n.h>

const GrAnalysis gr_intervals_analysis = {
    .id = "intervals",
    .title = N_("Class Intervals"),
    .question = N_("Which ranges of which measurements tell the classes apart?"),
    .icon = "granary-intervals-symbolic",
    .groups = (const GrParamGroup *const[]){NULL},
};
