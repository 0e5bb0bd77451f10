/* The ranges that a panel's axes show. */
#include "figure/bars.h"
#include "figure/layout.h"

static void include(GrContent *content, GrExtent extent, double room)
{
    gr_extent_add(&content->extent, extent.min - room);
    gr_extent_add(&content->extent, extent.max + room);
    gr_extent_add(&content->extent, extent.least_positive);
}

static void include_frame(GrContent *x, GrContent *y, const GrFrame *frame)
{
    for (guint i = 0; i < frame->layers->len; i++) {
        const GrLayer *layer = frame->layers->pdata[i];
        const gboolean bars = layer->kind == GR_LAYER_BARS, rows = layer->kind == GR_LAYER_ROWS;

        include(x, layer->measured.x, bars ? gr_bars_width(layer) / 2 : 0);
        include(y, layer->measured.y, rows ? gr_bars_width(layer) / 2 : 0);
        x->on_zero |= rows;
        y->on_zero |= bars;
    }
}

static void zoom(GrMap *map, GrRange range)
{
    if (gr_map_can_show(map->scale, range) && range.min < map->max && range.max > map->min) {
        map->min = range.min;
        map->max = range.max;
    }
}

/* The least value keeps clear of the centre, where all spokes would look alike. */
static void fit_radar(GrFrame *frame)
{
    if (frame->y.scale == GR_SCALE_CATEGORY) {
        frame->y.min = -1;
        frame->y.max = MAX(frame->panel->y.categories.n, 1) - 1.0;
    }
}

static GrFrame frame_of(const GrFigure *figure, const GrPanel *panel, const GrViewState *view)
{
    GrFrame frame = {.figure = figure,
                     .panel = panel,
                     .layers = g_ptr_array_new(),
                     .heat = gr_panel_find(panel, GR_LAYER_HEAT),
                     .radar = gr_panel_find(panel, GR_LAYER_RADAR) != NULL};

    for (guint i = 0; i < panel->layers->len; i++)
        if (!gr_view_hides(view, panel->layers->pdata[i]))
            g_ptr_array_add(frame.layers, panel->layers->pdata[i]);
    if (frame.heat)
        frame.z = gr_map_fit(&(GrAxis){0}, (GrContent){frame.heat->measured.z, .flush = TRUE});
    return frame;
}

void gr_frames_add(GrScene *scene, const GrFigure *figure, const GrViewState *view)
{
    const GrContent nothing = {.extent = GR_NO_EXTENT};
    const guint first = scene->frames->len;
    GrContent all_x = nothing, all_y = nothing;

    for (guint i = 0; i < figure->panels->len; i++) {
        const GrFrame frame = frame_of(figure, figure->panels->pdata[i], view);
        include_frame(&all_x, &all_y, &frame);
        g_array_append_val(scene->frames, frame);
    }
    for (guint i = first; i < scene->frames->len; i++) {
        GrFrame *frame = &g_array_index(scene->frames, GrFrame, i);
        GrContent x = nothing, y = nothing;

        include_frame(&x, &y, frame);
        frame->x = gr_map_fit(&frame->panel->x, figure->share_x ? all_x : x);
        frame->y = gr_map_fit(&frame->panel->y, figure->share_y ? all_y : y);
        frame->whole = (GrZoom){{frame->x.min, frame->x.max}, {frame->y.min, frame->y.max}};
        if (frame->radar) {
            fit_radar(frame);
        } else if (view && view->zooms && i < view->zooms->len) {
            zoom(&frame->x, g_array_index(view->zooms, GrZoom, i).x);
            zoom(&frame->y, g_array_index(view->zooms, GrZoom, i).y);
        }
    }
}

void gr_frame_clear(GrFrame *frame)
{
    g_ptr_array_unref(frame->layers);
    g_clear_pointer(&frame->x_ticks, g_array_unref);
    g_clear_pointer(&frame->y_ticks, g_array_unref);
    g_clear_pointer(&frame->z_ticks, g_array_unref);
}

GrPoint gr_frame_place(const GrFrame *frame, double x, double y)
{
    if (!frame->radar)
        return (GrPoint){gr_map_apply(&frame->x, x), gr_map_apply(&frame->y, y)};

    const GrPoint centre = gr_box_centre(frame->box);
    const double angle = 2 * G_PI * x / MAX(frame->panel->x.categories.n, 1);
    const double distance = CLAMP(gr_map_apply(&frame->y, y), 0, frame->y.to);
    return (GrPoint){centre.x + distance * sin(angle), centre.y - distance * cos(angle)};
}
