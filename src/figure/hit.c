#include "figure/hit.h"

#include "base/text.h"
#include "figure/bars.h"

#include <glib/gi18n.h>

#define REACH 3.0 /* of the pointer, in font sizes */

const GrFrame *gr_scene_frame_at(const GrScene *scene, GrPoint point)
{
    for (guint i = 0; i < scene->frames->len; i++) {
        const GrFrame *frame = &g_array_index(scene->frames, GrFrame, i);
        if (gr_box_holds(gr_box_grow(frame->box, 0.5 * scene->style.em), point))
            return frame;
    }
    return NULL;
}

const GrLegendEntry *gr_scene_entry_at(const GrScene *scene, GrPoint point)
{
    for (guint i = 0; i < scene->entries->len; i++) {
        const GrLegendEntry *entry = &g_array_index(scene->entries, GrLegendEntry, i);
        if (gr_box_holds(gr_box_grow(entry->box, 0.2 * scene->style.em), point))
            return entry;
    }
    return NULL;
}

static GrPoint bar_end(GrHit hit)
{
    const GrRange slot = gr_bars_slot(hit.frame, hit.layer);
    const double shift = (slot.min + slot.max) / 2;
    const gboolean rows = hit.layer->kind == GR_LAYER_ROWS;

    return gr_frame_place(hit.frame, hit.layer->x[hit.index] + (rows ? 0 : shift),
                          hit.layer->y[hit.index] + (rows ? shift : 0));
}

GrPoint gr_hit_place(GrHit hit)
{
    const GrLayer *layer = hit.layer;
    const GrFrame *frame = hit.frame;
    const gsize i = hit.index;
    const GrPoint centre = gr_box_centre(frame->box);
    const double middle = layer->low && layer->high ? layer->low[i] / 2 + layer->high[i] / 2 : NAN;

    switch (layer->kind) {
    case GR_LAYER_BARS:
    case GR_LAYER_ROWS:
        return bar_end(hit);
    case GR_LAYER_BAND:
        return gr_frame_place(frame, layer->x[i], middle);
    case GR_LAYER_RULE_X:
        return (GrPoint){gr_map_apply(&frame->x, layer->x[i]), centre.y};
    case GR_LAYER_SPAN_X:
        return (GrPoint){gr_map_apply(&frame->x, middle), centre.y};
    case GR_LAYER_RULE_Y:
        return (GrPoint){centre.x, gr_map_apply(&frame->y, layer->y[i])};
    case GR_LAYER_SPAN_Y:
        return (GrPoint){centre.x, gr_map_apply(&frame->y, middle)};
    case GR_LAYER_RADAR:
        return gr_frame_place(frame, i, layer->y[i]);
    default:
        return gr_frame_place(frame, layer->x[i], layer->y[i]);
    }
}

static gboolean lies_between(const GrMap *map, double place, const GrLayer *layer, gsize i)
{
    const double value = gr_map_invert(map, place);
    return value >= layer->low[i] && value <= layer->high[i];
}

/* An area counts as somewhat far even from within, so that a point upon it comes first. */
static double distance_to(GrHit hit, GrRange slot, GrPoint point, double em)
{
    const GrLayer *layer = hit.layer;
    GrBox bar;

    if (layer->kind == GR_LAYER_BARS || layer->kind == GR_LAYER_ROWS) {
        if (!gr_bars_box(hit.frame, layer, slot, hit.index, &bar))
            return INFINITY;
        const GrPoint nearest = gr_box_clamp(bar, point);
        return 0.6 * em + hypot(nearest.x - point.x, nearest.y - point.y);
    }

    const GrPoint at = gr_hit_place(hit);
    const double across = fabs(at.x - point.x), down = fabs(at.y - point.y);
    switch (layer->kind) {
    case GR_LAYER_RULE_X:
        return 0.3 * em + across;
    case GR_LAYER_RULE_Y:
        return 0.3 * em + down;
    case GR_LAYER_SPAN_X:
        return lies_between(&hit.frame->x, point.x, layer, hit.index) ? 2 * em : INFINITY;
    case GR_LAYER_SPAN_Y:
        return lies_between(&hit.frame->y, point.y, layer, hit.index) ? 2 * em : INFINITY;
    case GR_LAYER_BAND:
        return across < REACH * em && lies_between(&hit.frame->y, point.y, layer, hit.index)
                   ? 1.5 * em + across / REACH
                   : INFINITY;
    case GR_LAYER_HEAT:
        return across <= fabs(hit.frame->x.factor) / 4 && down <= fabs(hit.frame->y.factor) / 4
                   ? 0
                   : INFINITY;
    default:
        /* A ring gives way to the point that it singles out. */
        return sqrt(across * across + down * down) +
               (layer->kind == GR_LAYER_RINGS ? (layer->picks ? -1 : 1) : 0);
    }
}

GrHit gr_scene_hit(const GrScene *scene, GrPoint point)
{
    const GrFrame *frame = gr_scene_frame_at(scene, point);
    double least = REACH * scene->style.em;
    GrHit nearest = {0};

    for (guint l = 0; frame && l < frame->layers->len; l++) {
        const GrLayer *layer = frame->layers->pdata[l];
        const gboolean bars = layer->kind == GR_LAYER_BARS || layer->kind == GR_LAYER_ROWS;
        const GrRange slot = bars ? gr_bars_slot(frame, layer) : (GrRange){0};
        const gboolean large =
            layer->n > 5000 && (layer->kind == GR_LAYER_LINE || layer->kind == GR_LAYER_STEPS ||
                                layer->kind == GR_LAYER_POINTS || layer->kind == GR_LAYER_BAND);
        const double left = gr_map_invert(&frame->x, point.x - least);
        const double right = gr_map_invert(&frame->x, point.x + least);

        for (gsize i = 0; i < layer->n; i++) {
            if (large && (layer->x[i] < left || layer->x[i] > right))
                continue;
            const GrHit hit = {frame, layer, i};
            const double distance = distance_to(hit, slot, point, scene->style.em);
            if (distance < least) {
                least = distance;
                nearest = hit;
            }
        }
    }
    return nearest;
}

char *gr_figure_plain_text(const char *text)
{
    GString *plain = g_string_new(text);
    g_string_replace(plain, GR_LINE_DOWN, "", 0);
    g_string_replace(plain, GR_LINE_UP, "", 0);
    return g_string_free(plain, FALSE);
}

/* With as many digits as tell it from its neighbours on the axis. */
static char *value_text(const GrAxis *axis, const GrMap *map, double value)
{
    char *time = axis->scale == GR_SCALE_TIME ? gr_time_format(value) : NULL;
    if (time)
        return time;
    if (axis->scale == GR_SCALE_CATEGORY && value >= -0.5 && value < axis->categories.n - 0.5)
        return g_strdup(axis->categories.at[(gsize)(value + 0.5)]);
    if (axis->scale == GR_SCALE_PERCENT)
        return g_strdup_printf(_("%s%%"), gr_text_number(100 * value, 3).text);
    return g_strdup(gr_text_number_apart(value, value + (map->max / 100 - map->min / 100), 4).text);
}

static void add_line(GString *text, const char *name, const char *value)
{
    if (text->len > 0)
        g_string_append_c(text, '\n');
    if (name && *name)
        /* Translators: an axis's title and a value on it */
        g_string_append_printf(text, _("%s: %s"), name, value);
    else
        g_string_append(text, value);
}

static void add_value(GString *text, const GrAxis *axis, const GrMap *map, double value)
{
    g_autofree char *words = value_text(axis, map, value);
    add_line(text, axis->title, words);
}

char *gr_hit_describe(GrHit hit)
{
    const GrLayer *layer = hit.layer;
    const GrFrame *frame = hit.frame;
    const GrPanel *panel = frame->panel;
    const gsize i = hit.index;
    g_autoptr(GString) text = g_string_new(layer->kind == GR_LAYER_HEAT ? NULL : layer->label);

    if (layer->x || layer->kind == GR_LAYER_RADAR)
        add_value(text, &panel->x, &frame->x, layer->x ? layer->x[i] : (double)i);
    if (layer->y)
        add_value(text, &panel->y, &frame->y, layer->y[i]);
    if (layer->z)
        add_value(text, &(GrAxis){.title = layer->label}, &frame->z, layer->z[i]);
    if (layer->low && layer->high && !isnan(layer->low[i]) && !isnan(layer->high[i])) {
        const gboolean along_x = gr_layer_lies_down(layer);
        const GrAxis *axis = along_x ? &panel->x : &panel->y;
        g_autofree char *low = value_text(axis, along_x ? &frame->x : &frame->y, layer->low[i]);
        g_autofree char *high = value_text(axis, along_x ? &frame->x : &frame->y, layer->high[i]);
        g_autofree char *range = g_strdup_printf(_("From %s to %s"), low, high);
        add_line(text, NULL, range);
    }
    return gr_figure_plain_text(text->str);
}

static void add_range(GString *text, const GrAxis *axis, const GrMap *map)
{
    g_autofree char *low = value_text(axis, map, map->min);
    g_autofree char *high = value_text(axis, map, map->max);
    g_autofree char *range = g_strdup_printf(_("From %s to %s"), low, high);

    if (axis->scale != GR_SCALE_CATEGORY)
        add_line(text, axis->title, range);
}

char *gr_frame_describe(const GrFrame *frame)
{
    g_autoptr(GString) text = g_string_new(frame->panel->title);

    add_range(text, &frame->panel->x, &frame->x);
    add_range(text, &frame->panel->y, &frame->y);
    return gr_figure_plain_text(text->str);
}

static void add_list(GString *text, const char *name, const GPtrArray *items)
{
    g_autofree char *list = gr_text_list(gr_texts_of(items), 12);
    if (items->len > 0)
        add_line(text, name, list);
}

char *gr_figure_describe(const GrFigure *figure)
{
    g_autoptr(GString) text = g_string_new(figure->description);
    g_autoptr(GPtrArray) series = gr_figure_series(figure);
    g_autoptr(GPtrArray) titles = g_ptr_array_new();

    for (guint i = 0; i < figure->panels->len; i++) {
        const GrPanel *panel = figure->panels->pdata[i];
        if (i == 0 && panel->x.title)
            add_line(text, _("Horizontal axis"), panel->x.title);
        if (i == 0 && panel->y.title)
            add_line(text, _("Vertical axis"), panel->y.title);
        if (panel->title)
            g_ptr_array_add(titles, (char *)panel->title);
    }
    for (guint i = 0; i < series->len; i++)
        series->pdata[i] = (char *)((const GrLayer *)series->pdata[i])->label;
    add_list(text, _("Panels"), titles);
    add_list(text, _("Series"), series);
    return gr_figure_plain_text(text->str);
}
