/* Choosing what to show, by how it did in the trial period: a model, or an average of the best. */
#pragma once

#include "granule/series/backtest.h"

/* Sets the leader, and the paths of the average and of what is shown. */
void gr_backtest_choose(GrBacktest *backtest, guint models);
