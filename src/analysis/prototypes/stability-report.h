/* What the Stability page says of a study, finished or under way. */
#pragma once

#include "analysis/prototypes/common.h"
#include "granule/clusters/stability.h"

void gr_stability_add_sentences(GrReport *report, const GrStability *study);
void gr_stability_add_figures(GrReport *report, const GrStability *study);

GrTable *gr_stability_table(const GrStability *study);
GrTable *gr_stability_sweep_table(const GrStability *study);
