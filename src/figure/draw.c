/* A scene's grids, axes, colour bars and text, around its layers. */
#include "figure/layout.h"
#include "figure/paint.h"

static void stroke_in_ink(GrCanvas canvas, double share)
{
    gr_colour_use(gr_style_tint(canvas.style, canvas.style->ink, share), canvas.cr);
    cairo_set_line_width(canvas.cr, canvas.style->hairline);
    cairo_set_dash(canvas.cr, NULL, 0, 0);
    cairo_stroke(canvas.cr);
}

static double axis_strength(const GrStyle *style)
{
    return style->pixel > 0 ? 0.5 : 1;
}

/* Lines at the ticks, from `start` over `length`; minor ticks get the share `minor` of it. */
static void trace_ticks(GrCanvas canvas, const GrMap *map, const GArray *ticks, gboolean upright,
                        double start, double length, double minor)
{
    for (guint i = 0; i < ticks->len; i++) {
        const GrTick *tick = &g_array_index(ticks, GrTick, i);
        const double at = gr_style_snap(canvas.style, gr_map_apply(map, tick->value));
        const double end = start + length * (*tick->text ? 1 : minor);
        if (end != start)
            gr_trace_line(canvas.cr, upright ? (GrPoint){start, at} : (GrPoint){at, start},
                          upright ? (GrPoint){end, at} : (GrPoint){at, end});
    }
}

static void draw_grid(GrCanvas canvas)
{
    const GrFrame *frame = canvas.frame;
    const GrBox box = frame->box;

    if (frame->x.scale != GR_SCALE_CATEGORY)
        trace_ticks(canvas, &frame->x, frame->x_ticks, FALSE, box.top, gr_box_height(box), 0);
    if (frame->y.scale != GR_SCALE_CATEGORY)
        trace_ticks(canvas, &frame->y, frame->y_ticks, TRUE, box.left, gr_box_width(box), 0);
    stroke_in_ink(canvas, 0.09);
}

static void draw_axes(GrCanvas canvas)
{
    const GrFrame *frame = canvas.frame;
    const double length = GR_TICK_LENGTH * canvas.style->em;
    const double left = gr_style_snap(canvas.style, frame->box.left);
    const double bottom = gr_style_snap(canvas.style, frame->box.bottom);

    if (!frame->heat) {
        cairo_set_line_join(canvas.cr, CAIRO_LINE_JOIN_MITER);
        gr_trace_line(canvas.cr, (GrPoint){left, frame->box.top}, (GrPoint){left, bottom});
        cairo_line_to(canvas.cr, frame->box.right, bottom);
    }
    trace_ticks(canvas, &frame->x, frame->x_ticks, FALSE, bottom, length, 0.55);
    trace_ticks(canvas, &frame->y, frame->y_ticks, TRUE, left, -length, 0.55);
    if (frame->heat)
        trace_ticks(canvas, &frame->z, frame->z_ticks, TRUE, frame->bar.right, length, 0.55);
    stroke_in_ink(canvas, axis_strength(canvas.style));
}

/* Each shade covers the rest of the bar, so that no seams show. */
static void draw_colour_bar(GrCanvas canvas)
{
    const int n_shades = 96;
    GrBox rest = canvas.frame->bar;

    rest.left = gr_style_snap(canvas.style, rest.left) - canvas.style->pixel / 2;
    rest.right = gr_style_snap(canvas.style, rest.right) - canvas.style->pixel / 2;
    for (int i = 0; i < n_shades; i++) {
        const double step = gr_box_height(canvas.frame->bar) / n_shades;
        gr_trace_box(canvas.cr, (GrBox){rest.left, MAX(rest.bottom - 3 * step, rest.top),
                                        rest.right, rest.bottom});
        gr_colour_use(gr_style_heat(canvas.style, (i + 0.5) / n_shades), canvas.cr);
        cairo_fill(canvas.cr);
        rest.bottom -= step;
    }
}

static void trace_spoke(GrCanvas canvas, gsize spoke)
{
    const GrFrame *frame = canvas.frame;
    gr_trace_line(canvas.cr, gr_box_centre(frame->box), gr_frame_place(frame, spoke, frame->y.max));
}

/* A radar's only series is filled, under the web. */
static void draw_radar_tint(GrCanvas canvas)
{
    const GrLayer *only = NULL;
    for (guint i = 0; i < canvas.frame->layers->len; i++) {
        const GrLayer *layer = canvas.frame->layers->pdata[i];
        if (layer->kind != GR_LAYER_RADAR || layer->look == GR_LOOK_MUTED)
            continue;
        if (only)
            return;
        only = layer;
    }
    for (gsize i = 0; only && i < MIN(only->n, canvas.frame->panel->x.categories.n); i++) {
        const GrPoint at = gr_frame_place(canvas.frame, i, only->y[i]);
        if (isfinite(at.x))
            cairo_line_to(canvas.cr, at.x, at.y);
    }
    if (only) {
        gr_colour_use(gr_style_tint(canvas.style, gr_style_colour(canvas.style, only), 0.18),
                      canvas.cr);
        cairo_fill(canvas.cr);
    }
}

static void draw_web(GrCanvas canvas, const GArray *spokes)
{
    const GrFrame *frame = canvas.frame;
    const GrPoint centre = gr_box_centre(frame->box);
    const gsize n = frame->panel->x.categories.n;

    for (guint i = 0; i < frame->y_ticks->len; i++) {
        const double radius =
            gr_map_apply(&frame->y, g_array_index(frame->y_ticks, GrTick, i).value);
        gr_look_trace_marker(0, centre, MAX(radius, 0), canvas.cr);
    }
    for (gsize i = 0; i < n; i += n / 120 + 1)
        trace_spoke(canvas, i);
    stroke_in_ink(canvas, 0.18);
    gr_look_trace_marker(0, centre, frame->y.to, canvas.cr);
    stroke_in_ink(canvas, 0.4);

    for (guint i = 0; i < spokes->len; i++)
        if (g_array_index(spokes, guint, i) < n)
            trace_spoke(canvas, g_array_index(spokes, guint, i));
    gr_colour_use(gr_style_tint(canvas.style, canvas.style->ink, 0.75), canvas.cr);
    cairo_set_line_width(canvas.cr, 1.5 * canvas.style->line);
    cairo_stroke(canvas.cr);
}

static void draw_frame(GrCanvas canvas, const GArray *spokes)
{
    if (canvas.frame->radar) {
        draw_radar_tint(canvas);
        draw_web(canvas, spokes);
        gr_layers_draw(canvas);
        return;
    }
    if (canvas.style->grid)
        draw_grid(canvas);
    gr_layers_draw(canvas);
    if (canvas.frame->heat && !canvas.frame->z.empty)
        draw_colour_bar(canvas);
    draw_axes(canvas);
}

static void draw_label(const GrStyle *style, GrLabel label, cairo_t *cr)
{
    if (style->pixel > 0 && label.angle == 0) {
        const double baseline = label.corner.y - label.inset.y +
                                pango_units_to_double(pango_layout_get_baseline(label.layout));
        label.corner.y += round(baseline / style->pixel) * style->pixel - baseline;
    }
    if (label.halo) {
        gr_label_draw(&label, cr, TRUE);
        gr_colour_use(style->paper, cr);
        cairo_set_dash(cr, NULL, 0, 0);
        cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
        cairo_set_line_width(cr, 0.2 * style->em);
        cairo_stroke(cr);
    }
    gr_colour_use(gr_style_tint(style, style->ink, label.faint ? (label.halo ? 0.75 : 0.45) : 1),
                  cr);
    gr_label_draw(&label, cr, FALSE);
}

void gr_scene_draw(const GrScene *scene, cairo_t *cr)
{
    GrCanvas canvas = {cr, &scene->style, NULL, scene->job};

    cairo_save(cr);
    for (guint i = 0; i < scene->entries->len; i++)
        if (!g_array_index(scene->entries, GrLegendEntry, i).hidden)
            gr_layers_draw_swatch(canvas, &g_array_index(scene->entries, GrLegendEntry, i));
    for (guint i = 0; i < scene->frames->len; i++) {
        canvas.frame = &g_array_index(scene->frames, GrFrame, i);
        draw_frame(canvas, scene->spokes);
    }
    for (guint i = 0; i < scene->labels->len; i++)
        draw_label(&scene->style, g_array_index(scene->labels, GrLabel, i), cr);
    cairo_restore(cr);
}
