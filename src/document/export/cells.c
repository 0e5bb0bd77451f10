#include "document/export/cells.h"

#include "figure/ticks.h"

#include <math.h>

#define MOST_DECIMALS 6
#define MOST_DIGITS 7

gboolean gr_cells_are_numbers(const GrColumn *column)
{
    return column->type == GR_COLUMN_NUMBER
               ? column->format != GR_FORMAT_FLAG
               : column->type != GR_COLUMN_TIME && column->format == GR_FORMAT_ESTIMATE;
}

/* Three digits of the largest value, and two of the smallest, or of their spread. */
int gr_cells_decimals(const GrColumn *column)
{
    double least = INFINITY, most = 0;
    gboolean whole = TRUE;

    if (column->type != GR_COLUMN_NUMBER || column->format != GR_FORMAT_ESTIMATE)
        return -1;
    for (guint row = 0; row < column->n_rows; row++) {
        const double size = fabs(column->values[row]);
        least = size > 0 && size < least ? size : least;
        most = size > most ? size : most;
        whole &= isnan(size) || size == floor(size);
    }
    if (whole)
        return most < 1e12 ? 0 : -1;

    const double spread = column->summary.max - column->summary.min;
    const int top = (int)floor(log10(most));
    const int finest = (int)floor(log10(spread > 1e-9 * most ? MIN(least, spread) : least));
    const int decimals = MAX(0, MAX(2 - top, 1 - finest));
    return decimals <= MOST_DECIMALS && top + 1 + decimals <= MOST_DIGITS ? decimals : -1;
}

char *gr_cells_text(const GrColumn *column, int decimals, guint row)
{
    const double value = column->values[row];

    return decimals < 0 || isnan(value) ? gr_column_cell_text(column, row)
                                        : g_strdup(gr_number_with_decimals(value, decimals).text);
}
