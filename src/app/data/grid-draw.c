#include "app/data/grid-text.h"

#include <adwaita.h>
#include <math.h>

#define MOST_LAYOUTS 4000

/* Of the ink. Dim text keeps a contrast of 4.5:1. */
#define DIM 0.72F

typedef struct {
    GrTableGrid *grid;
    GtkSnapshot *snapshot;
    GdkRGBA ink, accent;
    gboolean high_contrast;
    double y;
    float width, height;
    guint first_row, end_row;
} Canvas;

static GdkRGBA faded(GdkRGBA colour, float alpha)
{
    colour.alpha *= alpha;
    return colour;
}

static GdkRGBA dim_ink(const Canvas *canvas)
{
    return faded(canvas->ink, canvas->high_contrast ? 0.9F : DIM);
}

/* For lines and bars, which high contrast makes plainer. */
static GdkRGBA tint(const Canvas *canvas, float alpha)
{
    return faded(canvas->ink, canvas->high_contrast ? sqrtf(alpha) : alpha);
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
        layout = gr_grid_layout_new(grid, gr_text_count(row + 1).text, GR_GRID_CAPTION, -1);
    } else {
        g_autofree char *text = gr_grid_value_text(grid->table->columns[column],
                                                   grid->table->columns[column]->values[row]);
        layout =
            gr_grid_layout_new(grid, *text ? text : "–", GR_GRID_CELL,
                               grid->columns[column].width + grid->stretch - GR_GRID_PADDING - 2);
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
    const gboolean right = gr_grid_aligns_right(column);
    const GdkRGBA ink = mark_of(grid, index) == GR_MARK_LEFT_OUT ? dim_ink(canvas) : canvas->ink;

    for (guint position = canvas->first_row; position < canvas->end_row; position++) {
        const guint row = gr_grid_row_at(grid, position);
        PangoLayout *layout = cell_layout(grid, row, index);
        const int n_decimals = gr_grid_count_decimals(pango_layout_get_text(layout));
        const float x =
            right ? left + width - GR_GRID_PADDING -
                        (float)gr_grid_indent(grid, grid->columns[index].n_decimals, n_decimals)
                  : left + GR_GRID_PADDING;
        draw_text(canvas, layout, isnan(column->values[row]) ? dim_ink(canvas) : ink, x,
                  row_top(canvas, position) + (float)grid->row_height / 2, right);
    }
    if (index == grid->column && gtk_widget_has_focus(grid->widget) && grid->table->n_rows > 0) {
        GskRoundedRect outline;
        const GdkRGBA colour = canvas->accent;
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
    const gboolean right = gr_grid_aligns_right(column);
    const float line = (float)grid->row_height - 10;

    g_autofree char *caption = gr_grid_describe_column(column);
    g_autoptr(PangoLayout) layout =
        gr_grid_layout_new(grid, caption, GR_GRID_CAPTION, (int)width + 2);
    draw_text(canvas, layout, dim_ink(canvas), right ? left + width : left, 7 + 1.5F * line, right);

    if (!cached->has_histogram)
        cached->histogram = gr_histogram_of(column);
    cached->has_histogram = TRUE;
    const float span =
        fminf(width, fminf(5 * GR_HISTOGRAM_BARS, 16 * (float)cached->histogram.n_bars));
    gr_histogram_draw(&cached->histogram, canvas->snapshot,
                      GRAPHENE_RECT_INIT(right ? left + width - span : left, 2 * line + 12, span,
                                         GR_GRID_HISTOGRAM_HEIGHT),
                      mark == GR_MARK_TARGET
                          ? canvas->accent
                          : tint(canvas, mark == GR_MARK_LEFT_OUT ? 0.18F : 0.42F));
}

static void draw_heading(const Canvas *canvas, guint index, float left, float width)
{
    GrTableGrid *grid = canvas->grid;
    const GrColumn *column = grid->table->columns[index];
    const GrColumnMark mark = mark_of(grid, index);
    const gboolean right = gr_grid_aligns_right(column);
    const float middle = 2 + (float)grid->row_height / 2, inner = width - 2 * GR_GRID_PADDING;
    const GdkRGBA ink = mark == GR_MARK_TARGET     ? canvas->accent
                        : mark == GR_MARK_LEFT_OUT ? dim_ink(canvas)
                                                   : canvas->ink;

    g_autofree char *title = gr_column_title(column);
    g_autoptr(PangoLayout) name =
        gr_grid_layout_new(grid, title, GR_GRID_NAME, (int)inner - GR_GRID_ARROW_WIDTH + 2);
    const float x = right ? left + width - GR_GRID_PADDING : left + GR_GRID_PADDING;
    const float taken = draw_text(canvas, name, ink, x, middle, right) + 4;
    if (grid->sort_direction != 0 && grid->sort_column == index) {
        g_autoptr(PangoLayout) arrow =
            gr_grid_layout_new(grid, grid->sort_direction > 0 ? "↑" : "↓", GR_GRID_NAME, -1);
        draw_text(canvas, arrow, canvas->accent, right ? x - taken : x + taken, middle, right);
    }
    if (grid->detailed)
        draw_details(canvas, index, left + GR_GRID_PADDING, inner);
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
                dim_ink(canvas), (float)grid->gutter - GR_GRID_PADDING, top + height / 2, TRUE);
    }
    gtk_snapshot_pop(canvas->snapshot);
}

void gr_grid_draw(GrTableGrid *grid, GtkSnapshot *snapshot, double x, double y)
{
    GtkStyleContext *style = gtk_widget_get_style_context(grid->widget);
    Canvas canvas = {.grid = grid,
                     .snapshot = snapshot,
                     .y = y,
                     .high_contrast =
                         adw_style_manager_get_high_contrast(adw_style_manager_get_default()),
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
    const float bottom = fminf(canvas.height, row_top(&canvas, canvas.end_row));
    clip(&canvas, gutter, 0);
    for (guint column = gr_grid_column_at(grid, x); column <= last; column++) {
        const float left = gutter + (float)round(gr_grid_column_left(grid, column) - x);
        const float width = (float)(grid->columns[column].width + grid->stretch);
        if (grid->detailed && column == grid->column)
            fill(&canvas, faded(canvas.accent, 0.08F), left, 0, width, bottom);
        /* Or a number would run into the text that follows it. */
        if (column > 0)
            fill(&canvas, tint(&canvas, 0.08F), left, 0, 1, bottom);
        draw_heading(&canvas, column, left, width);
        clip(&canvas, gutter, header);
        draw_cells(&canvas, column, left, width);
        gtk_snapshot_pop(snapshot);
    }
    gtk_snapshot_pop(snapshot);
    fill(&canvas, tint(&canvas, 0.18F), 0, header - 1, canvas.width, 1);
}
