#include "app/data/grid.h"

#include <glib/gi18n.h>
#include <math.h>

#define PADDING 10
#define HISTOGRAM_HEIGHT 26
#define ARROW_WIDTH 14

/* Widths, in digits. Past so many columns, measuring each would stall the window. */
#define USUAL_WIDTH 12
#define WIDEST_NAME 16
#define WIDEST_CELL 60
#define MOST_MEASURED_COLUMNS 200
#define MOST_MEASURED_CELLS 3000

#define MOST_LAYOUTS 4000
#define LONGEST_CELL 200

typedef enum {
    STYLE_CELL,
    STYLE_NAME,
    STYLE_CAPTION,
} Style;

void gr_grid_clear(GrTableGrid *grid)
{
    g_clear_pointer(&grid->table, gr_table_unref);
    g_clear_pointer(&grid->marks, g_free);
    g_clear_pointer(&grid->order, g_free);
    g_clear_pointer(&grid->columns, g_free);
    g_clear_pointer(&grid->layouts, g_hash_table_unref);
}

/* On one line, and cut short at `width` unless that is negative. */
static PangoLayout *layout_new(const GrTableGrid *grid, const char *text, Style style, int width)
{
    g_autofree char *start = g_utf8_substring(text, 0, MIN(g_utf8_strlen(text, -1), LONGEST_CELL));
    PangoLayout *layout = gtk_widget_create_pango_layout(grid->widget, start);
    g_autoptr(PangoAttrList) attributes = pango_attr_list_new();

    pango_attr_list_insert(attributes, style == STYLE_NAME
                                           ? pango_attr_weight_new(PANGO_WEIGHT_BOLD)
                                           : pango_attr_font_features_new("tnum"));
    if (style != STYLE_CELL)
        pango_attr_list_insert(attributes, pango_attr_scale_new(style == STYLE_NAME ? 0.92 : 0.82));
    pango_layout_set_attributes(layout, attributes);
    pango_layout_set_single_paragraph_mode(layout, TRUE);
    pango_layout_set_auto_dir(layout, FALSE);
    pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
    pango_layout_set_width(layout, width < 0 ? -1 : width * PANGO_SCALE);
    return layout;
}

static double text_width(const GrTableGrid *grid, const char *text, Style style)
{
    g_autoptr(PangoLayout) layout = layout_new(grid, text, style, -1);
    int width = 0;
    pango_layout_get_size(layout, &width, NULL);
    return (double)width / PANGO_SCALE;
}

static gboolean is_aligned_right(const GrColumn *column)
{
    return column->type == GR_COLUMN_NUMBER && column->format != GR_FORMAT_FLAG;
}

static int count_decimals(const char *number)
{
    const char *point = strchr(number, '.');
    return point && !strchr(point, 'e') ? (int)strspn(point + 1, "0123456789") : 0;
}

/* The room to leave after a number, so that its point stands under the others. */
static double indent(const GrTableGrid *grid, int most_decimals, int n_decimals)
{
    if (n_decimals >= most_decimals)
        return 0;
    return (most_decimals - n_decimals) * grid->digit_width + (n_decimals ? 0 : grid->point_width);
}

char *gr_grid_describe_column(const GrColumn *column)
{
    const guint missing = column->summary.missing;

    if (missing == 0)
        return g_strdup(gr_column_type_name(column));
    if (column->summary.count == 0)
        return g_strdup(_("Empty"));
    /* Translators: a column's type, and how many of its cells are empty */
    return g_strdup_printf(ngettext("%s · %s gap", "%s · %s gaps", missing),
                           gr_column_type_name(column), gr_text_count(missing).text);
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
        g_autofree char *text = gr_column_value_text(column, value);
        const int n_decimals = is_aligned_right(column) ? count_decimals(text) : 0;
        const glong letters = g_utf8_strlen(text, -1) - n_decimals - (n_decimals > 0);
        *most_decimals = MAX(*most_decimals, n_decimals);
        if (letters > most_letters) {
            most_letters = letters;
            g_free(longest);
            longest = g_steal_pointer(&text);
        }
    }
    const double room = is_aligned_right(column)
                            ? indent(grid, *most_decimals, count_decimals(longest))
                            : grid->digit_width;
    return MIN(text_width(grid, longest, STYLE_CELL) + room, WIDEST_CELL * grid->digit_width);
}

static double measure_column(const GrTableGrid *grid, const GrColumn *column, int *most_decimals)
{
    if (grid->table->n_columns > MOST_MEASURED_COLUMNS)
        return (column->type == GR_COLUMN_TIME ? 18 : USUAL_WIDTH) * grid->digit_width;

    g_autofree char *title = gr_column_title(column);
    g_autofree char *caption = gr_grid_describe_column(column);
    const double name = MIN(text_width(grid, title, STYLE_NAME),
                            (grid->detailed ? WIDEST_NAME : 2 * WIDEST_NAME) * grid->digit_width);
    const double width = fmax(name + ARROW_WIDTH, measure_cells(grid, column, most_decimals));
    if (!grid->detailed)
        return width;
    return fmax(width, fmax(text_width(grid, caption, STYLE_CAPTION), 3 * GR_HISTOGRAM_BARS));
}

void gr_grid_measure(GrTableGrid *grid)
{
    const guint n_columns = grid->table ? grid->table->n_columns : 0;
    g_autoptr(PangoLayout) sample = layout_new(grid, "0", STYLE_CELL, -1);
    int line = 0;

    pango_layout_get_pixel_size(sample, NULL, &line);
    grid->digit_width = text_width(grid, "0", STYLE_CELL);
    grid->point_width = text_width(grid, ".", STYLE_CELL);
    grid->row_height = line + 10;
    grid->header_height = grid->detailed ? 2 * line + HISTOGRAM_HEIGHT + 20 : line + 14;
    grid->gutter = 0;
    if (grid->detailed && grid->table)
        grid->gutter =
            (int)text_width(grid, gr_text_count(grid->table->n_rows).text, STYLE_CAPTION) +
            2 * PADDING + 2;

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
            2 * PADDING;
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

typedef struct {
    GrTableGrid *grid;
    GtkSnapshot *snapshot;
    GdkRGBA ink, accent;
    double y;
    float width, height;
    guint first_row, end_row;
} Canvas;

static GdkRGBA faded(GdkRGBA colour, float alpha)
{
    colour.alpha *= alpha;
    return colour;
}

static void fill(const Canvas *canvas, GdkRGBA colour, float x, float y, float width, float height)
{
    gtk_snapshot_append_color(canvas->snapshot, &colour, &GRAPHENE_RECT_INIT(x, y, width, height));
}

/* Centred on `middle`; `right` ends it at x. Gives its width. */
static float draw_text(const Canvas *canvas, PangoLayout *layout, GdkRGBA colour, float x,
                       float middle, gboolean right)
{
    int width = 0, height = 0;

    pango_layout_get_pixel_size(layout, &width, &height);
    gtk_snapshot_save(canvas->snapshot);
    gtk_snapshot_translate(canvas->snapshot,
                           &GRAPHENE_POINT_INIT(roundf(right ? x - (float)width : x),
                                                roundf(middle - (float)height / 2)));
    gtk_snapshot_append_layout(canvas->snapshot, layout, &colour);
    gtk_snapshot_restore(canvas->snapshot);
    return (float)width;
}

static float row_top(const Canvas *canvas, guint position)
{
    const GrTableGrid *grid = canvas->grid;
    return (float)round(grid->header_height + (double)position * grid->row_height - canvas->y);
}

/* The column past the last is that of the rows' numbers. */
static PangoLayout *cell_layout(GrTableGrid *grid, guint row, guint column)
{
    const gint64 key = (gint64)row * (grid->table->n_columns + 1) + column;
    PangoLayout *layout = g_hash_table_lookup(grid->layouts, &key);
    if (layout)
        return layout;

    if (column == grid->table->n_columns) {
        layout = layout_new(grid, gr_text_count(row + 1).text, STYLE_CAPTION, -1);
    } else {
        g_autofree char *text = gr_column_cell_text(grid->table->columns[column], row);
        layout = layout_new(grid, *text ? text : "–", STYLE_CELL,
                            grid->columns[column].width + grid->stretch - PADDING - 2);
    }
    if (g_hash_table_size(grid->layouts) >= MOST_LAYOUTS)
        g_hash_table_remove_all(grid->layouts);
    g_hash_table_insert(grid->layouts, g_memdup2(&key, sizeof key), layout);
    return layout;
}

static GrColumnMark mark_of(const GrTableGrid *grid, guint column)
{
    return grid->marks ? grid->marks[column] : GR_MARK_NONE;
}

static void draw_cells(const Canvas *canvas, guint index, float left, float width)
{
    GrTableGrid *grid = canvas->grid;
    const GrColumn *column = grid->table->columns[index];
    const gboolean right = is_aligned_right(column);
    const GdkRGBA ink = faded(canvas->ink, mark_of(grid, index) == GR_MARK_LEFT_OUT ? 0.6F : 1);

    for (guint position = canvas->first_row; position < canvas->end_row; position++) {
        const guint row = gr_grid_row_at(grid, position);
        PangoLayout *layout = cell_layout(grid, row, index);
        const int n_decimals = count_decimals(pango_layout_get_text(layout));
        const float x = right ? left + width - PADDING -
                                    (float)indent(grid, grid->columns[index].n_decimals, n_decimals)
                              : left + PADDING;
        draw_text(canvas, layout, isnan(column->values[row]) ? faded(ink, 0.4F) : ink, x,
                  row_top(canvas, position) + (float)grid->row_height / 2, right);
    }
    if (index == grid->column && gtk_widget_has_focus(grid->widget) && grid->table->n_rows > 0) {
        GskRoundedRect outline;
        const GdkRGBA colour = faded(canvas->accent, 0.7F);
        gsk_rounded_rect_init_from_rect(
            &outline,
            &GRAPHENE_RECT_INIT(left, row_top(canvas, grid->row), width, grid->row_height), 4);
        gtk_snapshot_append_border(canvas->snapshot, &outline, (float[]){2, 2, 2, 2},
                                   (GdkRGBA[]){colour, colour, colour, colour});
    }
}

static void draw_details(const Canvas *canvas, guint index, float left, float width)
{
    GrTableGrid *grid = canvas->grid;
    const GrColumn *column = grid->table->columns[index];
    GrGridColumn *cached = &grid->columns[index];
    const GrColumnMark mark = mark_of(grid, index);
    const gboolean right = is_aligned_right(column);
    const float line = (float)grid->row_height - 10;

    g_autofree char *caption = gr_grid_describe_column(column);
    g_autoptr(PangoLayout) layout = layout_new(grid, caption, STYLE_CAPTION, (int)width + 2);
    draw_text(canvas, layout, faded(canvas->ink, 0.7F), right ? left + width : left,
              7 + 1.5F * line, right);

    if (!cached->has_histogram)
        cached->histogram = gr_histogram_of(column);
    cached->has_histogram = TRUE;
    const float span =
        fminf(width, fminf(5 * GR_HISTOGRAM_BARS, 16 * (float)cached->histogram.n_bars));
    gr_histogram_draw(&cached->histogram, canvas->snapshot,
                      GRAPHENE_RECT_INIT(right ? left + width - span : left, 2 * line + 12, span,
                                         HISTOGRAM_HEIGHT),
                      mark == GR_MARK_TARGET
                          ? canvas->accent
                          : faded(canvas->ink, mark == GR_MARK_LEFT_OUT ? 0.18F : 0.42F));
}

static void draw_heading(const Canvas *canvas, guint index, float left, float width)
{
    GrTableGrid *grid = canvas->grid;
    const GrColumn *column = grid->table->columns[index];
    const GrColumnMark mark = mark_of(grid, index);
    const gboolean right = is_aligned_right(column);
    const float middle = 2 + (float)grid->row_height / 2, inner = width - 2 * PADDING;
    const GdkRGBA ink = mark == GR_MARK_TARGET
                            ? canvas->accent
                            : faded(canvas->ink, mark == GR_MARK_LEFT_OUT ? 0.6F : 1);

    g_autofree char *title = gr_column_title(column);
    g_autoptr(PangoLayout) name = layout_new(grid, title, STYLE_NAME, (int)inner - ARROW_WIDTH + 2);
    const float x = right ? left + width - PADDING : left + PADDING;
    const float taken = draw_text(canvas, name, ink, x, middle, right) + 4;
    if (grid->sort_direction != 0 && grid->sort_column == index) {
        g_autoptr(PangoLayout) arrow =
            layout_new(grid, grid->sort_direction > 0 ? "↑" : "↓", STYLE_NAME, -1);
        draw_text(canvas, arrow, canvas->accent, right ? x - taken : x + taken, middle, right);
    }
    if (grid->detailed)
        draw_details(canvas, index, left + PADDING, inner);
}

static void clip(const Canvas *canvas, float left, float top)
{
    gtk_snapshot_push_clip(canvas->snapshot, &GRAPHENE_RECT_INIT(left, top, canvas->width - left,
                                                                 canvas->height - top));
}

static void draw_rows(const Canvas *canvas)
{
    GrTableGrid *grid = canvas->grid;

    clip(canvas, 0, (float)grid->header_height);
    for (guint position = canvas->first_row; position < canvas->end_row; position++) {
        const float top = row_top(canvas, position), height = (float)grid->row_height;
        if (position % 2 == 1)
            fill(canvas, faded(canvas->ink, 0.035F), 0, top, canvas->width, height);
        if (grid->gutter > 0)
            draw_text(
                canvas, cell_layout(grid, gr_grid_row_at(grid, position), grid->table->n_columns),
                faded(canvas->ink, 0.6F), (float)grid->gutter - PADDING, top + height / 2, TRUE);
    }
    gtk_snapshot_pop(canvas->snapshot);
}

void gr_grid_draw(GrTableGrid *grid, GtkSnapshot *snapshot, double x, double y)
{
    GtkStyleContext *style = gtk_widget_get_style_context(grid->widget);
    Canvas canvas = {.grid = grid,
                     .snapshot = snapshot,
                     .y = y,
                     .width = (float)gtk_widget_get_width(grid->widget),
                     .height = (float)gtk_widget_get_height(grid->widget)};
    const float gutter = (float)grid->gutter, header = (float)grid->header_height;

    gtk_style_context_get_color(style, &canvas.ink);
    if (!gtk_style_context_lookup_color(style, "accent_color", &canvas.accent))
        canvas.accent = canvas.ink;
    canvas.first_row = (guint)(y / grid->row_height);
    canvas.end_row = MIN(grid->table->n_rows, (guint)((y + canvas.height) / grid->row_height) + 1);
    draw_rows(&canvas);

    const guint last = gr_grid_column_at(grid, x + canvas.width - gutter);
    clip(&canvas, gutter, 0);
    for (guint column = gr_grid_column_at(grid, x); column <= last; column++) {
        const float left = gutter + (float)round(gr_grid_column_left(grid, column) - x);
        const float width = (float)(grid->columns[column].width + grid->stretch);
        if (grid->detailed && column == grid->column)
            fill(&canvas, faded(canvas.accent, 0.08F), left, 0, width,
                 fminf(canvas.height, row_top(&canvas, canvas.end_row)));
        draw_heading(&canvas, column, left, width);
        clip(&canvas, gutter, header);
        draw_cells(&canvas, column, left, width);
        gtk_snapshot_pop(snapshot);
    }
    gtk_snapshot_pop(snapshot);
    fill(&canvas, faded(canvas.ink, 0.18F), 0, header - 1, canvas.width, 1);
}
