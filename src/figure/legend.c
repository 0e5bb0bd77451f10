/* Legends, and the key to numbered spokes: lists set in columns, outside the panels. */
#include "base/text.h"
#include "figure/layout.h"

#include <glib/gi18n.h>

#define MOST_SERIES 40
#define MOST_KEYED 100

/* Lengths are in font sizes. */
typedef struct {
    GrTexts texts;
    double indent; /* for the swatch or the number */
    double gap;    /* between columns */
    gboolean one_column;
} List;

typedef struct {
    GrLabel label;
    GrPoint corner; /* of its indent, from the list's */
} Item;

/* Fills columns from the top down, and gives the size of it all. */
static GrPoint arrange(const GrScene *scene, List list, guint rows, GrWrap wrap, Item *items)
{
    const double em = scene->style.em;
    GrPoint size = {-list.gap * em, 0}, corner = {0, 0};

    for (gsize i = 0; i < list.texts.n; i++) {
        if (i % rows == 0)
            corner = (GrPoint){size.x + list.gap * em, 0};
        items[i] = (Item){gr_scene_set(scene, list.texts.at[i], wrap), corner};
        size.x = MAX(size.x, corner.x + list.indent * em + items[i].label.width);
        size.y = MAX(size.y, corner.y + items[i].label.height);
        corner.y += MAX(items[i].label.height + 0.1 * em, 1.3 * em);
    }
    return size;
}

/* Takes as few rows as fit the width, and wraps only what is wider than all of it. */
static GrBox set_list(GrScene *scene, List list, GrBox room, Item *items)
{
    const double em = scene->style.em;
    const GrWrap wrap = {gr_box_width(room) - (list.indent + 0.2) * em, 3, PANGO_ALIGN_LEFT, FALSE};
    guint rows = list.one_column ? list.texts.n : 1;
    GrPoint size = arrange(scene, list, rows, wrap, items);

    while (size.x > gr_box_width(room) && rows < list.texts.n)
        size = arrange(scene, list, ++rows, wrap, items);

    const double left = list.one_column ? room.right - size.x : gr_box_centre(room).x - size.x / 2;
    for (gsize i = 0; i < list.texts.n; i++) {
        items[i].corner.x += left;
        items[i].corner.y += room.top;
    }
    return (GrBox){left, room.top, left + size.x, room.top + size.y};
}

static void add_item(GrScene *scene, List list, Item item)
{
    gr_scene_add(scene, item.label,
                 (GrPoint){item.corner.x + list.indent * scene->style.em, item.corner.y}, 0, 0);
}

static gboolean has_lines(const GPtrArray *series)
{
    for (guint i = 0; i < series->len; i++) {
        const GrLayerKind kind = ((const GrLayer *)series->pdata[i])->kind;
        if (kind != GR_LAYER_POINTS && kind != GR_LAYER_RINGS && kind != GR_LAYER_BARS &&
            kind != GR_LAYER_ROWS)
            return TRUE;
    }
    return FALSE;
}

GrBox gr_legend_lay_out(GrScene *scene, const GrFigure *figure, const GrViewState *view, GrBox room)
{
    g_autoptr(GPtrArray) series = gr_figure_series(figure);
    if (series->len == 0)
        return (GrBox){room.right, room.top, room.right, room.top};

    const guint n = MIN(series->len, MOST_SERIES), n_more = series->len - n;
    const double em = scene->style.em, swatch = has_lines(series) ? 2.3 : 1;
    g_autofree char *more = g_strdup_printf(ngettext("and %u more", "and %u more", n_more), n_more);
    const char *texts[MOST_SERIES + 1];
    Item items[MOST_SERIES + 1];

    for (guint i = 0; i < n; i++)
        texts[i] = ((const GrLayer *)series->pdata[i])->label;
    texts[n] = more;
    const List list = {
        {texts, n + (n_more > 0)}, swatch + 0.45, 1.2, figure->legend == GR_LEGEND_BESIDE};
    const GrBox box = set_list(scene, list, room, items);

    for (guint i = 0; i < n; i++) {
        const GrPoint at = items[i].corner;
        const GrLegendEntry entry = {
            figure,
            series->pdata[i],
            gr_view_hides(view, series->pdata[i]),
            {at.x, at.y + 0.14 * em, at.x + swatch * em, at.y + 0.94 * em},
            {at.x, at.y, at.x + list.indent * em + items[i].label.width,
             at.y + items[i].label.height},
        };
        items[i].label.faint = entry.hidden;
        add_item(scene, list, items[i]);
        g_array_append_val(scene->entries, entry);
    }
    if (n_more > 0)
        add_item(scene, list, items[n]);
    scene->n_omitted += n_more;
    return box;
}

GrBox gr_key_lay_out(GrScene *scene, const GPtrArray *names, GrBox room)
{
    const guint n = MIN(names->len, MOST_KEYED);
    const double em = scene->style.em;
    const double number_width =
        gr_scene_set(scene, gr_text_exact(n).text, (GrWrap){.bold = TRUE}).width;
    const List list = {{gr_texts_of(names).at, n}, number_width / em + 0.5, 1.2, FALSE};
    Item items[MOST_KEYED];
    const GrBox box = set_list(scene, list, room, items);

    for (guint i = 0; i < n; i++) {
        const GrPoint end = {items[i].corner.x + number_width, items[i].corner.y};
        gr_scene_add(scene, gr_scene_set(scene, gr_text_exact(i + 1).text, (GrWrap){.bold = TRUE}),
                     end, 1, 0);
        add_item(scene, list, items[i]);
    }
    scene->n_omitted += names->len - n;
    return box;
}
