/* A window and a season that suit a series. */
#pragma once

#include "granule/series/windows.h"

/* A natural duration for the spacing of the readings, or a number of them where they have no
 * times. It gives GR_LEAST_WINDOWS whenever any window does. */
GrWindowSize gr_suggest_window(const GrReadings *readings);

/* Of GrWindowSize: this size among its usable neighbours, shortest first. */
GArray *gr_suggest_rivals(const GrReadings *readings, GrWindowSize size);

/* After how many windows the first n repeat their pattern, or 0 when they do not. */
guint gr_suggest_season(const GrWindows *windows, guint n);
