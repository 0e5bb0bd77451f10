/* Panels of equal size in rows and columns. Labels depend on the panels' size, and that on the
 * room which labels take, so the grid is laid out again until no margin has to grow. */
#include "figure/layout.h"

#include <glib/gi18n.h>

#define MOST_PASSES 12
#define COLUMN_GAP 1.0 /* in font sizes */
#define ROW_GAP 0.9

typedef struct {
    GrScene *scene;
    const GrViewState *view;
    const GrBlock *block;
    const GrFigure *figure;
    GrFrame *frames;
    guint n, columns, rows;
    const char *x_title, *y_title; /* given once, when all panels have the same */

    GrBox *margins; /* left and right by column, top and bottom by row */
    GrBox outer;    /* around those: common titles, the legend and the key */
    GPtrArray *key; /* the names of numbered spokes, or NULL */
    gboolean grew;
} Grid;

static void grow(Grid *grid, double *margin, double needed)
{
    if (needed > *margin + 1e-3) {
        *margin = needed;
        grid->grew = TRUE;
    }
}

static double usual_aspect(const Grid *grid)
{
    return grid->figure->aspect > 0 ? grid->figure->aspect : grid->frames->heat ? 0.85 : 0.68;
}

/* In font sizes, with its labels. */
static double narrowest_column(const Grid *grid)
{
    const GrFrame *frame = grid->frames;
    const gboolean printed = grid->scene->style.pixel == 0;

    if (frame->radar) {
        /* A narrow page takes two with numbered spokes, rather than a long column of single ones.
         */
        const double page = gr_box_width(grid->block->cell) / grid->scene->style.em;
        return printed && grid->n > 2 && page < 44 ? 15 : 22;
    }
    if (frame->heat || frame->x.scale == GR_SCALE_TIME)
        return 22;
    if (frame->y.scale == GR_SCALE_CATEGORY && !grid->figure->share_y)
        return 24;
    double narrowest = grid->figure->share_y && printed ? 10 : 15;
    for (guint i = 0; i < grid->n; i++) {
        const char *title = grid->frames[i].panel->title;
        const double width = gr_scene_set(grid->scene, title ? title : "", (GrWrap){0}).width;
        narrowest = CLAMP(width / 2 / grid->scene->style.em, narrowest, 24);
    }
    return narrowest;
}

static guint choose_columns(const Grid *grid)
{
    const GrBox cell = grid->block->cell;
    const guint most = grid->figure->columns ? MIN(grid->figure->columns, grid->n) : grid->n;
    const double em = grid->scene->style.em;
    guint columns = CLAMP(gr_box_width(cell) / (narrowest_column(grid) * em), 1, most);

    /* A page of fixed height would rather have narrow panels than flat ones. */
    while (grid->scene->style.pixel == 0 && gr_box_height(cell) > 0 && columns < most &&
           gr_box_height(cell) / ceil((double)grid->n / columns) <
               MIN(9 * em, 0.6 * gr_box_width(cell) / (columns + 1)))
        columns++;

    const guint rows = (grid->n + columns - 1) / columns;
    return (grid->n + rows - 1) / rows;
}

static const char *common_title(const Grid *grid, gboolean of_x)
{
    const char *common = NULL;

    for (guint i = 0; i < grid->n; i++) {
        const GrFrame *frame = &grid->frames[i];
        /* A radar has no x axis to title, and its scale is named below it. */
        const char *title = frame->radar ? (of_x ? frame->panel->y.title : NULL)
                            : of_x       ? frame->panel->x.title
                                         : frame->panel->y.title;
        if (i > 0 && g_strcmp0(title, common) != 0)
            return NULL;
        common = title;
    }
    return common;
}

static double column_width(const Grid *grid)
{
    return gr_box_width(grid->block->cell) /
           (grid->figure->share_y ? MIN(grid->columns, 1.5) : grid->columns);
}

static double natural_height(const Grid *grid, double width)
{
    const double em = grid->scene->style.em;
    const double tallest = (grid->figure->aspect > 0 ? 26 : grid->rows > 1 ? 16 : 20) * em;
    /* What is flat so as to suit a wide window must not be a sliver in a narrow column. */
    const double lowest = grid->figure->aspect == 0 ? 9 * em
                          : grid->rows > 1          ? (grid->columns > 1 ? 8 : 6) * em
                                                    : CLAMP(0.6 * width, 10 * em, 14 * em);
    double height = 0;

    for (guint i = 0; i < grid->n; i++) {
        const GrFrame *frame = &grid->frames[i];
        double own = CLAMP(usual_aspect(grid) * width, lowest, tallest);
        if (frame->y.scale == GR_SCALE_CATEGORY && !frame->heat)
            own = MIN(own, (3 + 2.2 * frame->panel->y.categories.n) * em);
        height = MAX(height, frame->radar ? gr_radar_height(grid->scene, frame, width, grid->key)
                                          : MAX(own, gr_axes_least_height(grid->scene, frame,
                                                                          column_width(grid))));
    }
    return height;
}

/* Gives each frame its box, and returns the box around them all. */
static GrBox place_frames(Grid *grid)
{
    const GrBox cell = grid->block->cell;
    const GrStyle *style = &grid->scene->style;
    const double em = style->em;
    double wide = gr_box_width(cell) - grid->outer.left - grid->outer.right + COLUMN_GAP * em;
    double tall = gr_box_height(cell) - grid->outer.top - grid->outer.bottom + ROW_GAP * em;

    for (guint i = 0; i < grid->columns; i++)
        wide -= grid->margins[i].left + grid->margins[i].right + COLUMN_GAP * em;
    for (guint i = 0; i < grid->rows; i++)
        tall -= grid->margins[i].top + grid->margins[i].bottom + ROW_GAP * em;

    double width = MAX(wide / grid->columns, 2 * em);
    const double height =
        gr_box_height(cell) > 0 ? MAX(tall / grid->rows, 2 * em) : natural_height(grid, width);
    /* Square panels stay square, and heat maps nearly so, in the middle of a wide page. */
    if (!grid->frames->radar && (grid->figure->aspect >= 1 || grid->frames->heat))
        width = MIN(width, MAX(height / (grid->frames->heat ? 0.6 : grid->figure->aspect), 8 * em));

    GrBox all = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    double y = cell.top + grid->outer.top;
    for (guint row = 0, i = 0; row < grid->rows; row++) {
        double x = cell.left + grid->outer.left + MAX(wide - width * grid->columns, 0) / 2;
        y += grid->margins[row].top;
        for (guint column = 0; column < grid->columns && i < grid->n; column++, i++) {
            x += grid->margins[column].left;
            grid->frames[i].box = (GrBox){x, y, x + width, y + height};
            all = gr_box_union(all, grid->frames[i].box);
            x += width + grid->margins[column].right + COLUMN_GAP * em;
        }
        y += height + grid->margins[row].bottom + ROW_GAP * em;
    }
    return all;
}

/* a … z, aa, ab … */
static char *letter_of(guint index)
{
    GString *letter = g_string_new(NULL);
    for (index++; index > 0; index = (index - 1) / 26)
        g_string_prepend_c(letter, (char)('a' + (index - 1) % 26));
    return g_string_free(letter, FALSE);
}

static void add_heading(Grid *grid, guint index, GrBox reach)
{
    GrScene *scene = grid->scene;
    const GrFrame *frame = &grid->frames[index];
    const double em = scene->style.em, bottom = MIN(frame->box.top - 0.65 * em, reach.top);
    const gboolean lettered =
        scene->style.lettered && (grid->n > 1 || scene->figure->parts->len > 1);
    g_autofree char *letter = letter_of(grid->block->first_letter + index);
    const GrLabel mark = gr_scene_set(scene, lettered ? letter : "", (GrWrap){.bold = TRUE});
    const double mark_left = frame->box.left - grid->margins[index % grid->columns].left;
    const double taken = lettered ? MAX(mark_left + mark.width + 0.6 * em - frame->box.left, 0) : 0;
    const GrWrap wrap = {gr_box_width(frame->box) - (frame->radar ? 2 : 1) * taken, 3,
                         frame->radar ? PANGO_ALIGN_CENTER : PANGO_ALIGN_LEFT,
                         frame->radar || !scene->style.lettered};
    const GrLabel title = gr_scene_set(scene, frame->panel->title ? frame->panel->title : "", wrap);

    /* Headings hang from the top of their row, so that their first lines are level. */
    const double top =
        MIN(bottom - title.height, frame->box.top - grid->margins[index / grid->columns].top);
    gr_scene_add(scene, mark, (GrPoint){mark_left, top}, 0, 0);
    if (frame->radar)
        gr_scene_add(scene, title, (GrPoint){gr_box_centre(frame->box).x, top}, 0.5, 0);
    else
        gr_scene_add(scene, title, (GrPoint){frame->box.left + taken, top}, 0, 0);
}

static void number_spokes(Grid *grid)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);

    grid->key = g_ptr_array_new();
    grid->grew = TRUE;
    for (guint i = 0; i < grid->n; i++) {
        const GrTexts names = grid->frames[i].panel->x.categories;
        for (gsize j = 0; grid->frames[i].radar && j < names.n; j++)
            if (g_hash_table_add(seen, (char *)names.at[j]))
                g_ptr_array_add(grid->key, (char *)names.at[j]);
    }
}

/* Returns the box that the frame and its labels take. */
static GrBox dress_frame(Grid *grid, guint index)
{
    GrScene *scene = grid->scene;
    GrFrame *frame = &grid->frames[index];
    const guint first = scene->labels->len, column = index % grid->columns;
    const gboolean lowest = index + grid->columns >= grid->n;

    if (!frame->radar)
        gr_axes_lay_out(scene, frame,
                        (GrTrim){.x_labels = lowest || !grid->figure->share_x,
                                 .y_labels = column == 0 || !grid->figure->share_y,
                                 .x_title = !grid->x_title,
                                 .y_title = !grid->y_title,
                                 .column_width = column_width(grid)});
    else if (!gr_radar_lay_out(scene, frame, grid->key))
        number_spokes(grid);

    GrBox reach = gr_box_grow(frame->box, frame->radar ? 0 : GR_TICK_LENGTH * scene->style.em);
    reach = gr_scene_reach(scene, first, frame->heat ? gr_box_union(reach, frame->bar) : reach);
    add_heading(grid, index, reach);
    reach = gr_scene_reach(scene, first, reach);

    GrBox *across = &grid->margins[column], *down = &grid->margins[index / grid->columns];
    grow(grid, &across->left, frame->box.left - reach.left);
    grow(grid, &across->right, reach.right - frame->box.right);
    grow(grid, &down->top, frame->box.top - reach.top);
    grow(grid, &down->bottom, reach.bottom - frame->box.bottom);
    return reach;
}

/* Adds what belongs to all panels, and returns the bottom of it. */
static double surround(Grid *grid, GrBox data, GrBox panels)
{
    GrScene *scene = grid->scene;
    const GrBox cell = grid->block->cell;
    const double gap = 0.7 * scene->style.em;
    const guint first = scene->labels->len;

    /* Translators: what the rings of a radar plot measure */
    g_autofree char *rings = grid->frames->radar && grid->x_title
                                 ? g_strdup_printf(_("Rings: %s"), grid->x_title)
                                 : NULL;

    gr_axes_add_x_title(scene, rings ? rings : grid->x_title, data, panels.bottom);
    gr_axes_add_y_title(scene, grid->y_title, data, panels.left);
    const GrBox titled = gr_scene_reach(scene, first, panels);
    double bottom = titled.bottom;
    grow(grid, &grid->outer.left, panels.left - titled.left);

    if (grid->key)
        bottom = gr_key_lay_out(scene, grid->key, (GrBox){cell.left, bottom + gap, cell.right, 0})
                     .bottom;

    const GrLegendPlace place = grid->figure->legend;
    GrBox room = {cell.left, place == GR_LEGEND_BELOW ? bottom + gap : cell.top, cell.right, 0};
    if (place == GR_LEGEND_BESIDE)
        room = (GrBox){cell.right - 0.36 * gr_box_width(cell), data.top, cell.right, 0};

    const GrBox legend = place == GR_LEGEND_NONE
                             ? (GrBox){0}
                             : gr_legend_lay_out(scene, grid->figure, grid->view, room);
    if (gr_box_height(legend) > 0 && place == GR_LEGEND_ABOVE)
        grow(grid, &grid->outer.top, gr_box_height(legend) + gap);
    if (gr_box_height(legend) > 0 && place == GR_LEGEND_BESIDE)
        grow(grid, &grid->outer.right, gr_box_width(legend) + gap);
    if (gr_box_height(legend) > 0 && place == GR_LEGEND_BELOW)
        bottom = legend.bottom;
    grow(grid, &grid->outer.bottom, bottom - panels.bottom);
    return MAX(bottom, legend.bottom);
}

/* Makes the room that the block is to have around its data, to line up with its neighbours. */
static void keep_insets(Grid *grid)
{
    const GrBox insets = grid->block->insets;

    grow(grid, &grid->outer.left, insets.left - grid->margins[0].left);
    grow(grid, &grid->outer.top, insets.top - grid->margins[0].top);
    grow(grid, &grid->outer.bottom, insets.bottom - grid->margins[grid->rows - 1].bottom);
}

void gr_block_lay_out(GrScene *scene, GrBlock *block, const GrViewState *view)
{
    const guint n = block->figure->panels->len, first_frame = scene->frames->len;
    if (n == 0)
        return;

    gr_frames_add(scene, block->figure, view);
    g_autofree GrBox *margins = g_new0(GrBox, n);
    Grid grid = {scene,
                 view,
                 block,
                 block->figure,
                 &g_array_index(scene->frames, GrFrame, first_frame),
                 n,
                 .margins = margins,
                 .grew = TRUE};
    grid.columns = choose_columns(&grid);
    grid.rows = (n + grid.columns - 1) / grid.columns;
    grid.x_title = common_title(&grid, TRUE);
    grid.y_title = n > 1 ? common_title(&grid, FALSE) : NULL;

    const guint n_labels = scene->labels->len, n_entries = scene->entries->len;
    const guint n_omitted = scene->n_omitted;
    GrBox data = {0};
    double bottom = 0;
    for (int pass = 0; grid.grew && pass < MOST_PASSES; pass++) {
        g_array_set_size(scene->labels, n_labels);
        g_array_set_size(scene->entries, n_entries);
        scene->n_omitted = n_omitted;
        grid.grew = FALSE;

        GrBox panels = data = place_frames(&grid);
        for (guint i = 0; i < n; i++)
            panels = gr_box_union(panels, dress_frame(&grid, i));
        bottom = surround(&grid, data, panels);
        if (!grid.grew)
            keep_insets(&grid);
    }
    if (gr_box_height(block->cell) == 0)
        block->cell.bottom = bottom;
    block->insets = (GrBox){grid.outer.left + margins[0].left, data.top - block->cell.top, 0,
                            block->cell.bottom - data.bottom};
    g_clear_pointer(&grid.key, g_ptr_array_unref);
}
