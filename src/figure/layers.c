/* Each kind of layer, in its frame and as a swatch in the legend. */
#include "figure/bars.h"
#include "figure/paint.h"

#define TINT 0.2
#define TINT_EDGE 0.42
#define BAR_TINT 0.85
#define MOST_MIXED 4
#define MOST_SIMPLE 200 /* points */

static GrColour tint_of(const GrStyle *style, const GrLayer *layer, double share)
{
    /* Ink is so much stronger than the colours that its tint would swamp theirs. */
    const double strength = layer->look == GR_LOOK_INK && share < BAR_TINT ? 0.6 : 1;
    return gr_style_tint(style, gr_style_colour(style, layer), share * strength);
}

static void use_tint(GrCanvas canvas, const GrLayer *layer, double share)
{
    gr_colour_use(tint_of(canvas.style, layer, share), canvas.cr);
}

static void use_bar_colour(GrCanvas canvas, const GrLayer *layer)
{
    use_tint(canvas, layer, layer->look == GR_LOOK_MUTED ? 0.65 : BAR_TINT);
}

static void stroke_hairlines(GrCanvas canvas)
{
    cairo_set_dash(canvas.cr, NULL, 0, 0);
    cairo_set_line_width(canvas.cr, canvas.style->hairline);
    cairo_stroke(canvas.cr);
}

static gboolean is_span(const GrLayer *layer)
{
    return layer->kind == GR_LAYER_SPAN_X || layer->kind == GR_LAYER_SPAN_Y;
}

static gboolean has_tint(const GrLayer *layer)
{
    return layer->low && layer->high &&
           (layer->kind == GR_LAYER_BAND || layer->kind == GR_LAYER_LINE || is_span(layer));
}

static GrPoint place_near(GrCanvas canvas, double x, double y)
{
    return gr_box_clamp(gr_box_grow(canvas.frame->box, canvas.style->em),
                        gr_frame_place(canvas.frame, x, y));
}

/* The stretch from `low` to `high` of one axis, right across the frame. */
static GrBox across_frame(GrCanvas canvas, gboolean of_x, double low, double high)
{
    const GrBox beyond = gr_box_grow(canvas.frame->box, canvas.style->em);
    const GrPoint a = place_near(canvas, low, low), b = place_near(canvas, high, high);
    const GrStyle *style = canvas.style;

    if (of_x)
        return (GrBox){gr_style_snap(style, a.x), beyond.top, gr_style_snap(style, b.x),
                       beyond.bottom};
    return (GrBox){beyond.left, gr_style_snap(style, b.y), beyond.right, gr_style_snap(style, a.y)};
}

static void trace_tint(GrCanvas canvas, const GrLayer *layer)
{
    if (!is_span(layer)) {
        gr_curve_trace_band(canvas, layer);
        return;
    }
    for (gsize i = 0; i < layer->n; i++) {
        const GrBox box =
            across_frame(canvas, layer->kind == GR_LAYER_SPAN_X, layer->low[i], layer->high[i]);
        if (isfinite(gr_box_width(box) + gr_box_height(box)))
            gr_trace_box(canvas.cr, box);
    }
}

/* Fills where all tints of a set overlap, with the colour that transparent ones would give. */
static void fill_overlap(GrCanvas canvas, const GPtrArray *tints, guint first, guint set)
{
    GrStyle style = *canvas.style;

    cairo_save(canvas.cr);
    for (guint i = first; set != 0; i++, set >>= 1) {
        if (!(set & 1))
            continue;
        const GrLayer *layer = tints->pdata[i];
        style.paper = tint_of(&style, layer,
                              layer->kind == GR_LAYER_LINE && tints->len > 1 ? 0.6 * TINT : TINT);
        trace_tint(canvas, layer);
        if (set > 1)
            cairo_clip(canvas.cr);
    }
    gr_colour_use(style.paper, canvas.cr);
    cairo_fill(canvas.cr);
    cairo_restore(canvas.cr);
}

/* Tints are solid. A few simple ones are mixed where they overlap; of more, the edges show where
 * one lies under another. */
static void draw_tints(GrCanvas canvas)
{
    g_autoptr(GPtrArray) tints = g_ptr_array_new();
    gboolean mixed = TRUE;

    for (guint i = 0; i < canvas.frame->layers->len; i++) {
        GrLayer *layer = canvas.frame->layers->pdata[i];
        if (has_tint(layer)) {
            g_ptr_array_add(tints, layer);
            mixed &= layer->n <= MOST_SIMPLE && tints->len <= MOST_MIXED;
        }
    }
    for (guint set = 1; mixed && set < 1U << tints->len; set++)
        fill_overlap(canvas, tints, 0, set);
    for (guint i = 0; !mixed && i < tints->len; i++)
        fill_overlap(canvas, tints, i, 1);

    for (guint i = 0; i < tints->len; i++) {
        const GrLayer *layer = tints->pdata[i];
        if (layer->n > MOST_SIMPLE || (mixed && layer->n > 1 && !is_span(layer)))
            continue;
        trace_tint(canvas, layer);
        use_tint(canvas, layer, layer->kind == GR_LAYER_LINE ? 1.4 * TINT : TINT_EDGE);
        stroke_hairlines(canvas);
    }
}

static void draw_rules(GrCanvas canvas, const GrLayer *layer)
{
    const gboolean of_x = layer->kind == GR_LAYER_RULE_X;
    const double *values = of_x ? layer->x : layer->y;

    for (gsize i = 0; i < layer->n; i++) {
        const GrBox line = across_frame(canvas, of_x, values[i], values[i]);
        if (isfinite(line.left + line.top))
            gr_trace_line(canvas.cr, (GrPoint){line.left, line.top},
                          (GrPoint){line.right, line.bottom});
    }
    gr_curve_use_pen(canvas, layer);
    cairo_stroke(canvas.cr);
}

/* `shift` moves them along their place, to the middle of a bar. */
static void draw_error_bars(GrCanvas canvas, const GrLayer *layer, double shift, GrColour colour)
{
    const gboolean level = gr_layer_lies_down(layer);
    const double cap = layer->n > 60 ? 0 : 0.22 * canvas.style->em;
    const GrPoint half = {level ? 0 : cap, level ? cap : 0};

    gr_colour_use(colour, canvas.cr);
    for (gsize i = 0; layer->low && layer->high && i < layer->n; i += layer->n / 5000 + 1) {
        const double values[] = {layer->low[i], layer->high[i]};
        GrPoint ends[2];
        for (int end = 0; end < 2; end++)
            ends[end] = level ? place_near(canvas, values[end], layer->y[i] + shift)
                              : place_near(canvas, layer->x[i] + shift, values[end]);
        if (!isfinite(ends[0].x + ends[0].y + ends[1].x + ends[1].y))
            continue;
        gr_trace_line(canvas.cr, ends[0], ends[1]);
        for (int end = 0; end < 2 && cap > 0; end++)
            gr_trace_line(canvas.cr, (GrPoint){ends[end].x - half.x, ends[end].y - half.y},
                          (GrPoint){ends[end].x + half.x, ends[end].y + half.y});
        stroke_hairlines(canvas);
    }
}

static GrBox on_pixels(const GrStyle *style, GrBox box)
{
    const double pixel = style->pixel;
    if (pixel == 0 || MIN(gr_box_width(box), gr_box_height(box)) < pixel)
        return box;
    return (GrBox){round(box.left / pixel) * pixel, round(box.top / pixel) * pixel,
                   round(box.right / pixel) * pixel, round(box.bottom / pixel) * pixel};
}

/* Grey bars take the colour of a span that they would otherwise hide. */
static void show_spans_through(GrCanvas canvas)
{
    for (guint i = 0; i < canvas.frame->layers->len; i++) {
        const GrLayer *layer = canvas.frame->layers->pdata[i];
        if (!is_span(layer) || !has_tint(layer))
            continue;
        trace_tint(canvas, layer);
        use_tint(canvas, layer, BAR_TINT);
        cairo_fill(canvas.cr);
    }
}

static void draw_bars(GrCanvas canvas, const GrLayer *layer)
{
    const GrRange slot = gr_bars_slot(canvas.frame, layer);
    const double seam = canvas.style->hairline;
    GrBox box;

    for (gsize i = 0; i < layer->n; i++) {
        if (!gr_bars_box(canvas.frame, layer, slot, i, &box))
            continue;
        if (layer->kind == GR_LAYER_BARS && gr_box_width(box) > 4 * seam)
            box = (GrBox){box.left + seam / 2, box.top, box.right - seam / 2, box.bottom};
        if (layer->kind == GR_LAYER_ROWS && gr_box_height(box) > 4 * seam)
            box = (GrBox){box.left, box.top + seam / 2, box.right, box.bottom - seam / 2};
        gr_trace_box(canvas.cr, on_pixels(canvas.style, box));
    }
    use_bar_colour(canvas, layer);
    cairo_save(canvas.cr);
    cairo_fill_preserve(canvas.cr);
    cairo_clip(canvas.cr);
    if (layer->look == GR_LOOK_MUTED)
        show_spans_through(canvas);
    cairo_restore(canvas.cr);
    draw_error_bars(canvas, layer, (slot.min + slot.max) / 2, canvas.style->ink);
}

static void draw_heat(GrCanvas canvas, const GrLayer *layer)
{
    const GrMap *scale = &canvas.frame->z;
    /* Cells overlap a little on a page, or viewers would show seams between them. */
    const double overlap = canvas.style->pixel > 0 ? 0 : 0.15;

    for (gsize i = 0; i < layer->n; i++) {
        const GrPoint a = place_near(canvas, layer->x[i] - 0.5, layer->y[i] - 0.5);
        const GrPoint b = place_near(canvas, layer->x[i] + 0.5, layer->y[i] + 0.5);
        const double share =
            (gr_map_apply(scale, layer->z[i]) - scale->from) / (scale->to - scale->from);
        if (!isfinite(share + a.x + a.y))
            continue;
        const GrBox cell = {a.x, MIN(a.y, b.y), b.x, MAX(a.y, b.y)};
        gr_trace_box(canvas.cr, gr_box_grow(on_pixels(canvas.style, cell), overlap));
        gr_colour_use(gr_style_heat(canvas.style, share), canvas.cr);
        cairo_fill(canvas.cr);
    }
}

static void draw_radar(GrCanvas canvas, const GrLayer *layer)
{
    const gsize n = MIN(layer->n, canvas.frame->panel->x.categories.n);

    for (gsize i = 0; n > 0 && i <= n; i++) {
        const GrPoint at = gr_frame_place(canvas.frame, i % n, layer->y[i % n]);
        if (isfinite(at.x))
            cairo_line_to(canvas.cr, at.x, at.y);
        else
            cairo_new_sub_path(canvas.cr);
    }
    gr_curve_use_pen(canvas, layer);
    cairo_stroke(canvas.cr);
    for (gsize i = 0; n <= 40 && i < n; i++) {
        const GrPoint at = gr_frame_place(canvas.frame, i, layer->y[i]);
        if (isfinite(at.x))
            gr_points_draw_one(canvas, layer, at);
    }
}

static void draw_layer(GrCanvas canvas, const GrLayer *layer)
{
    switch (layer->kind) {
    case GR_LAYER_LINE:
    case GR_LAYER_STEPS:
        gr_curve_stroke(canvas, layer);
        break;
    case GR_LAYER_POINTS:
        draw_error_bars(canvas, layer, 0, gr_style_colour(canvas.style, layer));
        break;
    case GR_LAYER_BARS:
    case GR_LAYER_ROWS:
        draw_bars(canvas, layer);
        break;
    case GR_LAYER_RULE_X:
    case GR_LAYER_RULE_Y:
        draw_rules(canvas, layer);
        break;
    case GR_LAYER_HEAT:
        draw_heat(canvas, layer);
        break;
    default:
        break;
    }
}

static gboolean has_markers(const GrLayer *layer)
{
    return layer->kind == GR_LAYER_POINTS || layer->kind == GR_LAYER_RINGS ||
           (layer->markers && (layer->kind == GR_LAYER_LINE || layer->kind == GR_LAYER_STEPS));
}

static void clip(GrCanvas canvas, double beyond)
{
    cairo_save(canvas.cr);
    gr_trace_box(canvas.cr, on_pixels(canvas.style, gr_box_grow(canvas.frame->box, beyond)));
    cairo_clip(canvas.cr);
}

void gr_layers_draw(GrCanvas canvas)
{
    const GPtrArray *layers = canvas.frame->layers;

    if (!canvas.frame->radar) {
        clip(canvas, 0);
        draw_tints(canvas);
        cairo_restore(canvas.cr);
    }
    for (guint i = 0; i < layers->len && gr_job_check(canvas.job, NULL); i++) {
        const GrLayer *layer = layers->pdata[i];
        if (canvas.frame->radar) {
            if (layer->kind == GR_LAYER_RADAR)
                draw_radar(canvas, layer);
            continue;
        }
        /* A line along the frame's edge keeps its whole width, and a marker on it its shape. */
        clip(canvas, layer->kind == GR_LAYER_LINE || layer->kind == GR_LAYER_STEPS
                         ? canvas.style->line / 2
                         : 0);
        draw_layer(canvas, layer);
        cairo_restore(canvas.cr);
        if (has_markers(layer))
            gr_points_draw(canvas, layer);
    }
}

static void draw_swatch_of(GrCanvas canvas, const GrLayer *layer, GrBox box)
{
    const GrPoint centre = {gr_box_centre(box).x,
                            gr_style_snap(canvas.style, gr_box_centre(box).y)};

    switch (layer->kind) {
    case GR_LAYER_BARS:
    case GR_LAYER_ROWS:
        gr_trace_box(canvas.cr, on_pixels(canvas.style, box));
        use_bar_colour(canvas, layer);
        cairo_fill(canvas.cr);
        break;
    case GR_LAYER_LINE:
    case GR_LAYER_STEPS:
    case GR_LAYER_RULE_X:
    case GR_LAYER_RULE_Y:
    case GR_LAYER_RADAR:
        gr_trace_line(canvas.cr, (GrPoint){box.left, centre.y}, (GrPoint){box.right, centre.y});
        gr_curve_use_pen(canvas, layer);
        cairo_stroke(canvas.cr);
        break;
    default:
        break;
    }
    if (has_markers(layer) || layer->kind == GR_LAYER_RADAR)
        gr_points_draw_one(canvas, layer, centre);
}

/* It shows all that the series has in the panel where it first appears, but for rings that only
 * single out some of its points. */
void gr_layers_draw_swatch(GrCanvas canvas, const GrLegendEntry *entry)
{
    const GPtrArray *panels = entry->figure->panels, *layers = NULL;

    for (guint i = 0; !layers; i++)
        if (g_ptr_array_find(((GrPanel *)panels->pdata[i])->layers, entry->series, NULL))
            layers = ((GrPanel *)panels->pdata[i])->layers;

    for (int pass = 0; pass < 2; pass++) {
        for (guint i = 0; i < layers->len; i++) {
            const GrLayer *layer = layers->pdata[i];
            if (!g_str_equal(layer->id, entry->series->id))
                continue;
            if (pass == 0 && (has_tint(layer) || is_span(layer) || layer->kind == GR_LAYER_BAND)) {
                gr_trace_box(canvas.cr, on_pixels(canvas.style, entry->swatch));
                use_tint(canvas, layer, TINT);
                cairo_fill(canvas.cr);
            } else if (pass == 1 && (layer->kind != GR_LAYER_RINGS || layer == entry->series)) {
                draw_swatch_of(canvas, layer, entry->swatch);
            }
        }
    }
}
