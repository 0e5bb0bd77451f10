/* The curves that justify an interval: cov, sp and V against each of its bounds. */
#pragma once

#include "analysis/report.h"
#include "granule/justifiable.h"

/* Adds a panel for each side. `sorted` holds the values that the granule was fitted to. */
void gr_figure_add_bound_curves(GrFigure *figure, const GrGranule *granule, GrReals sorted,
                                double alpha);
