#include "app/data/grid.h"

#include "app/data/grid-text.h"

#include <math.h>

/* Widths, in digits. Past so many columns, measuring each would stall the window. */
#define USUAL_WIDTH 12
#define WIDEST_NAME 16
#define WIDEST_CELL 60
#define MOST_MEASURED_COLUMNS 200
#define MOST_MEASURED_CELLS 3000

void gr_grid_clear(GrTableGrid *grid)
{
    g_clear_pointer(&grid->table, gr_table_unref);
    g_clear_pointer(&grid->marks, g_free);
    g_clear_pointer(&grid->order, g_free);
    g_clear_pointer(&grid->columns, g_free);
    g_clear_pointer(&grid->layouts, g_hash_table_unref);
}

static double text_width(const GrTableGrid *grid, const char *text, GrGridStyle style)
{
    g_autoptr(PangoLayout) layout = gr_grid_layout_new(grid, text, style, -1);
    int width = 0;
    pango_layout_get_size(layout, &width, NULL);
    return (double)width / PANGO_SCALE;
}

/* From rows all over the column, and its extremes. */
static double measure_cells(const GrTableGrid *grid, const GrColumn *column, int *most_decimals)
{
    const guint n = MIN(column->n_rows, MOST_MEASURED_CELLS / grid->table->n_columns);
    g_autofree char *longest = g_strdup("");
    glong most_letters = 0;

    for (guint i = 0; i < n + 2; i++) {
        const double value = i < n    ? column->values[(guint64)i * column->n_rows / n]
                             : i == n ? column->summary.min
                                      : column->summary.max;
        g_autofree char *text = gr_grid_value_text(column, value);
        const int n_decimals = gr_grid_aligns_right(column) ? gr_grid_count_decimals(text) : 0;
        const glong letters = g_utf8_strlen(text, -1) - n_decimals - (n_decimals > 0);
        *most_decimals = MAX(*most_decimals, n_decimals);
        if (letters > most_letters) {
            most_letters = letters;
            g_free(longest);
            longest = g_steal_pointer(&text);
        }
    }
    const double room = gr_grid_aligns_right(column)
                            ? gr_grid_indent(grid, *most_decimals, gr_grid_count_decimals(longest))
                            : grid->digit_width;
    return MIN(text_width(grid, longest, GR_GRID_CELL) + room, WIDEST_CELL * grid->digit_width);
}

static double measure_column(const GrTableGrid *grid, const GrColumn *column, int *most_decimals)
{
    if (grid->table->n_columns > MOST_MEASURED_COLUMNS)
        return (column->type == GR_COLUMN_TIME ? 18 : USUAL_WIDTH) * grid->digit_width;

    g_autofree char *title = gr_column_title(column);
    g_autofree char *caption = gr_grid_describe_column(column);
    const double name = MIN(text_width(grid, title, GR_GRID_NAME),
                            (grid->detailed ? WIDEST_NAME : 2 * WIDEST_NAME) * grid->digit_width);
    const double width =
        fmax(name + GR_GRID_ARROW_WIDTH, measure_cells(grid, column, most_decimals));
    if (!grid->detailed)
        return width;
    return fmax(width, fmax(text_width(grid, caption, GR_GRID_CAPTION), 3 * GR_HISTOGRAM_BARS));
}

void gr_grid_measure(GrTableGrid *grid)
{
    const guint n_columns = grid->table ? grid->table->n_columns : 0;
    g_autoptr(PangoLayout) sample = gr_grid_layout_new(grid, "0", GR_GRID_CELL, -1);
    int line = 0;

    pango_layout_get_pixel_size(sample, NULL, &line);
    grid->digit_width = text_width(grid, "0", GR_GRID_CELL);
    grid->point_width = text_width(grid, ".", GR_GRID_CELL);
    grid->row_height = line + 10;
    grid->header_height = grid->detailed ? 2 * line + GR_GRID_HISTOGRAM_HEIGHT + 20 : line + 14;
    grid->gutter = 0;
    if (grid->detailed && grid->table)
        grid->gutter =
            (int)text_width(grid, gr_text_count(grid->table->n_rows).text, GR_GRID_CAPTION) +
            2 * GR_GRID_PADDING + 2;

    g_clear_pointer(&grid->layouts, g_hash_table_unref);
    grid->layouts = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, g_object_unref);
    g_free(grid->columns);
    grid->columns = g_new0(GrGridColumn, n_columns);
    grid->width = 0;
    for (guint i = 0; i < n_columns; i++) {
        GrGridColumn *column = &grid->columns[i];
        column->left = grid->width;
        column->width =
            (int)ceil(measure_column(grid, grid->table->columns[i], &column->n_decimals)) +
            2 * GR_GRID_PADDING;
        grid->width += column->width;
    }
}

guint gr_grid_row_at(const GrTableGrid *grid, guint position)
{
    return grid->order ? grid->order[position] : position;
}

int gr_grid_column_left(const GrTableGrid *grid, guint column)
{
    return (column < grid->table->n_columns ? grid->columns[column].left : grid->width) +
           (int)column * grid->stretch;
}

guint gr_grid_column_at(const GrTableGrid *grid, double x)
{
    guint low = 0, high = grid->table->n_columns - 1;

    while (low < high) {
        const guint middle = (low + high + 1) / 2;
        if (gr_grid_column_left(grid, middle) <= x)
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}
