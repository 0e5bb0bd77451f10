/* The numbers behind a figure: a row for each point, with none thinned away. */
#pragma once

#include "figure/figure.h"
#include "table/table.h"

GrTable *gr_figure_numbers(const GrFigure *figure);
