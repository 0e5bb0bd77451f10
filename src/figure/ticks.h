/* Ticks at round numbers and calendar steps, with labels that tell them apart. */
#pragma once

#include "base/text.h"
#include "figure/map.h"

typedef struct {
    double value;
    char text[72]; /* empty on a minor tick */
} GrTick;

/* An array of GrTick within the map's range, of which at most `most` are labelled. */
GArray *gr_ticks_new(const GrMap *map, guint most);

/* NULL when the calendar has no step for the range. */
GArray *gr_time_ticks_new(GrRange range, guint most);

/* With so many decimals, or none if that is negative, and a real minus sign. */
GrNumberText gr_number_with_decimals(double value, int decimals);

/* "2021-03-04", with the time of day if it has one. NULL beyond the calendar. */
char *gr_time_format(double seconds);
