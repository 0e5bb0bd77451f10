/* The two ways to split a counted feature, after Mattiev and Matlatipov. Both depend on the order
 * of its values alone, take linear time, and give intervals that borrow from the lineup. */
#pragma once

#include "granule/classes/lineup.h"

/* Criterion 1 (reconstructed): the run of values with the greatest |p/P − r/R|, on a tie the one
 * with more rows and then the leftmost; and the same again on either side of it. Each level of a
 * category is an interval of its own. */
GrRanges gr_dominance_intervals(GrLineup *lineup);

/* Criterion 2: the two sides of the leftmost cut with the greatest compactness, which is the share
 * of pairs of one class that stay together times the share of mixed pairs that are parted.
 * Without two values there are no intervals, and the compactness is NAN. */
GrRanges gr_compact_intervals(GrLineup *lineup, double *compactness);
