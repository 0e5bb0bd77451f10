/* A table's cells as a paper prints them. */
#pragma once

#include "table/table.h"

/* The decimals that all of a column of estimates shows, so that its points line up; or −1 where
 * each cell is better left to itself. */
int gr_cells_decimals(const GrColumn *column);

/* Empty for a gap. */
char *gr_cells_text(const GrColumn *column, int decimals, guint row);

/* Whether the column is set flush right. */
gboolean gr_cells_are_numbers(const GrColumn *column);
