#include "figure/layout.h"

#include <glib/gi18n.h>

GrLabel gr_scene_set(const GrScene *scene, const char *text, GrWrap wrap)
{
    return gr_label_set(scene->style.typesetter, text, wrap);
}

void gr_scene_add(GrScene *scene, GrLabel label, GrPoint anchor, double across, double down)
{
    if (pango_layout_get_character_count(label.layout) == 0)
        return;
    gr_label_place(&label, anchor, across, down);
    g_object_ref(label.layout);
    g_array_append_val(scene->labels, label);
}

GrBox gr_scene_reach(const GrScene *scene, guint first, GrBox box)
{
    for (guint i = first; i < scene->labels->len; i++)
        box = gr_box_union(box, gr_label_bounds(&g_array_index(scene->labels, GrLabel, i)));
    return box;
}

gboolean gr_view_hides(const GrViewState *view, const GrLayer *layer)
{
    return view && view->hidden && g_hash_table_contains(view->hidden, layer->id);
}

static void empty(GrScene *scene)
{
    g_array_set_size(scene->frames, 0);
    g_array_set_size(scene->labels, 0);
    g_array_set_size(scene->entries, 0);
    scene->n_omitted = 0;
}

/* Parts of one panel stand side by side. A part of several takes a row to itself. */
static guint row_length(const GrFigure *figure, guint first, guint columns)
{
    guint n = 0;
    while (n < columns && first + n < figure->parts->len &&
           ((const GrFigure *)figure->parts->pdata[first + n])->panels->len <= 1)
        n++;
    return MAX(n, 1);
}

/* Gives the blocks of a row the same room above, for and below their data. */
static double align_row(GrBlock *row, guint n)
{
    double top = 0, data = 0, bottom = 0;

    for (guint i = 0; i < n; i++) {
        top = MAX(top, row[i].insets.top);
        bottom = MAX(bottom, row[i].insets.bottom);
        data = MAX(data, gr_box_height(row[i].cell) - row[i].insets.top - row[i].insets.bottom);
    }
    for (guint i = 0; i < n; i++) {
        row[i].insets.top = top;
        row[i].insets.bottom = bottom;
        row[i].cell.bottom = row[i].cell.top + top + data + bottom;
    }
    return data;
}

/* Lines up the y axes of blocks that stand above one another, unless that wastes much room. */
static void align_columns(GrBlock *blocks, guint n, double most_waste)
{
    for (guint i = 0; i < n; i++) {
        const double own = blocks[i].insets.left;
        for (guint j = 0; j < n; j++)
            if (blocks[j].cell.left == blocks[i].cell.left &&
                blocks[j].insets.left < own + most_waste)
                blocks[i].insets.left = MAX(blocks[i].insets.left, blocks[j].insets.left);
    }
}

/* Lays each part out on its own, and then again with its axes in line with its neighbours'. */
static double lay_out_parts(GrScene *scene, GrBox page, const GrViewState *view)
{
    const GrFigure *figure = scene->figure;
    const guint n = figure->parts->len;
    const double em = scene->style.em, gap = 1.5 * em;
    const guint columns = figure->columns ? figure->columns : gr_box_width(page) > 44 * em ? 2 : 1;
    g_autofree GrBlock *blocks = g_new0(GrBlock, n);
    double data_height = 0, height = -gap;

    for (guint first = 0, length, letter = 0; first < n; first += length) {
        length = row_length(figure, first, columns);
        const double pitch = (gr_box_width(page) + gap) / length;
        for (guint i = 0; i < length; i++) {
            GrBlock *block = &blocks[first + i];
            const double left = page.left + i * pitch;
            *block = (GrBlock){figure->parts->pdata[first + i],
                               {left, 0, left + pitch - gap, 0},
                               .first_letter = letter};
            letter += block->figure->panels->len;
            gr_block_lay_out(scene, block, view);
        }
        data_height += align_row(&blocks[first], length);
        height += blocks[first].cell.bottom + gap;
    }
    align_columns(blocks, n, 3 * em);
    empty(scene);

    const double stretch =
        gr_box_height(page) > 0 ? (gr_box_height(page) - height) / data_height : 0;
    double top = page.top, bottom = page.top - gap;
    for (guint i = 0; i < n; i++) {
        GrBlock *block = &blocks[i];
        const double data = block->cell.bottom - block->insets.top - block->insets.bottom;
        if (block->cell.left == page.left)
            top = bottom + gap;
        block->cell.bottom = top + MAX(block->cell.bottom + stretch * data, em);
        block->cell.top = top;
        gr_block_lay_out(scene, block, view);
        bottom = MAX(bottom, block->cell.bottom);
    }
    return bottom;
}

static void label_clear(gpointer label)
{
    g_object_unref(((GrLabel *)label)->layout);
}

GrScene *gr_scene_new(const GrFigure *figure, const GrStyle *style, const GrViewState *view,
                      double width, double height)
{
    GrScene *scene = g_new(GrScene, 1);
    *scene = (GrScene){
        .figure = gr_figure_ref(figure),
        .style = *style,
        .width = width,
        .frames = g_array_new(FALSE, FALSE, sizeof(GrFrame)),
        .labels = g_array_new(FALSE, FALSE, sizeof(GrLabel)),
        .entries = g_array_new(FALSE, FALSE, sizeof(GrLegendEntry)),
        .spokes = view && view->spokes ? g_array_copy(view->spokes)
                                       : g_array_new(FALSE, FALSE, sizeof(guint)),
    };
    g_array_set_clear_func(scene->frames, (GDestroyNotify)gr_frame_clear);
    g_array_set_clear_func(scene->labels, label_clear);
    gr_typesetter_tidy(style->typesetter);

    const double edge = 0.25 * style->em;
    GrBlock whole = {figure, .cell = {edge, edge, width - edge, MAX(height - edge, edge)}};
    if (figure->parts->len > 0)
        whole.cell.bottom = lay_out_parts(scene, whole.cell, view);
    else
        gr_block_lay_out(scene, &whole, view);
    scene->height = height > 0 ? height : whole.cell.bottom + edge;
    scene->style.typesetter = NULL;
    return scene;
}

void gr_scene_free(GrScene *scene)
{
    g_array_unref(scene->frames);
    g_array_unref(scene->labels);
    g_array_unref(scene->entries);
    g_array_unref(scene->spokes);
    gr_figure_unref(scene->figure);
    g_free(scene);
}

char *gr_scene_find_clash(const GrScene *scene)
{
    const GrBox page = gr_box_grow((GrBox){0, 0, scene->width, scene->height}, 1e-6);
    const GrLabel *labels = (const GrLabel *)scene->labels->data;

    for (guint i = 0; i < scene->labels->len; i++) {
        const GrBox bounds = gr_label_bounds(&labels[i]);
        const char *text = pango_layout_get_text(labels[i].layout);
        if (!gr_box_holds(page, (GrPoint){bounds.left, bounds.top}) ||
            !gr_box_holds(page, (GrPoint){bounds.right, bounds.bottom}))
            return g_strdup_printf(_("“%s” does not fit on the page."), text);
        for (guint j = 0; j < i; j++)
            if (gr_labels_overlap(&labels[i], &labels[j]))
                return g_strdup_printf(_("“%s” overlaps “%s”."), text,
                                       pango_layout_get_text(labels[j].layout));
    }
    return NULL;
}
