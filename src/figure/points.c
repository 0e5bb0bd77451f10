/* Markers. Of those that would fall on one another, only the first is drawn. */
#include "figure/paint.h"

#define MOST_ON_A_LINE 30
#define MOST_OUTLINED 300

static double usual_radius(const GrStyle *style)
{
    return 0.23 * style->em;
}

static void draw_marker(GrCanvas canvas, const GrLayer *layer, GrPoint centre, double radius,
                        gboolean outlined)
{
    cairo_t *cr = canvas.cr;
    const gboolean ring = layer->kind == GR_LAYER_RINGS;

    cairo_set_dash(cr, NULL, 0, 0);
    gr_look_trace_marker(ring ? 0 : layer->look, centre, ring ? 2.1 * radius : radius, cr);
    /* A rim of paper keeps overlapping markers apart, and shows a ring on a dark cell. */
    if (outlined && (!ring || (canvas.frame && canvas.frame->heat))) {
        gr_colour_use(canvas.style->paper, cr);
        cairo_set_line_width(cr, (ring ? 4 : 1) * canvas.style->hairline);
        cairo_stroke_preserve(cr);
    }
    gr_colour_use(gr_style_colour(canvas.style, layer), cr);
    if (ring) {
        cairo_set_line_width(cr, 1.4 * canvas.style->hairline);
        cairo_stroke(cr);
    } else {
        cairo_fill(cr);
    }
}

void gr_points_draw_one(GrCanvas canvas, const GrLayer *layer, GrPoint centre)
{
    draw_marker(canvas, layer, centre, usual_radius(canvas.style), TRUE);
}

/* Markers shrink as a frame narrows or fills, so that its dense and sparse parts still look
 * different. */
static double radius_in(GrCanvas canvas, const GrLayer *layer)
{
    const GrFrame *frame = canvas.frame;
    const double area = gr_box_width(frame->box) * gr_box_height(frame->box);
    double n = 0;

    for (guint i = 0; i < frame->layers->len; i++) {
        const GrLayer *other = frame->layers->pdata[i];
        if (other->kind == GR_LAYER_POINTS)
            n += other->n;
    }
    const double room = area / (canvas.style->em * canvas.style->em) / MAX(n, 1);
    const gboolean crowd = layer->kind == GR_LAYER_POINTS && layer->n > 20;
    const double narrowness = CLAMP(gr_box_width(frame->box) / (16 * canvas.style->em), 0.7, 1);
    return usual_radius(canvas.style) *
           (crowd ? CLAMP(0.85 * pow(room, 0.25), 0.4, narrowness) : narrowness);
}

/* The cells of a fine grid over the frame that hold a point. */
typedef struct {
    GrPoint corner;
    double cell;
    int columns, rows;
    guint8 *taken;
} Sieve;

static Sieve sieve_new(GrBox box, double cell)
{
    Sieve sieve = {{floor(box.left) - 1, floor(box.top) - 1},
                   cell,
                   (int)((gr_box_width(box) + 3) / cell) + 1,
                   (int)((gr_box_height(box) + 3) / cell) + 1,
                   NULL};
    sieve.taken = g_malloc0_n(sieve.columns, sieve.rows);
    return sieve;
}

/* Whether point i is in view and the first in its cell. */
static inline gboolean sieve_admit(const Sieve *sieve, const GrFrame *frame, const GrLayer *layer,
                                   gsize i, GrPoint *at)
{
    *at = (GrPoint){gr_map_apply(&frame->x, layer->x[i]), gr_map_apply(&frame->y, layer->y[i])};
    if (!gr_box_holds(gr_box_grow(frame->box, 0.01), *at))
        return FALSE;

    guint8 *taken = &sieve->taken[(int)((at->y - sieve->corner.y) / sieve->cell) * sieve->columns +
                                  (int)((at->x - sieve->corner.x) / sieve->cell)];
    const gboolean first = !*taken;
    *taken = TRUE;
    return first;
}

/* One marker as a mask, centred on the middle pixel of a square. */
static cairo_surface_t *sprite_new(GrCanvas canvas, const GrLayer *layer, double radius, int reach)
{
    cairo_surface_t *sprite =
        cairo_image_surface_create(CAIRO_FORMAT_A8, 2 * reach + 1, 2 * reach + 1);
    const double pixel = canvas.style->pixel;

    canvas.cr = cairo_create(sprite);
    cairo_scale(canvas.cr, 1 / pixel, 1 / pixel);
    draw_marker(canvas, layer, (GrPoint){(reach + 0.5) * pixel, (reach + 0.5) * pixel}, radius,
                FALSE);
    cairo_destroy(canvas.cr);
    cairo_surface_flush(sprite);
    return sprite;
}

static void stamp(const guint8 *sprite, int sprite_stride, int side, guint8 *mask, int stride)
{
    for (int row = 0; row < side; row++, sprite += sprite_stride, mask += stride)
        for (int column = 0; column < side; column++)
            mask[column] = MAX(mask[column], sprite[column]);
}

/* On a screen, copying one marker's pixels is far faster than filling thousands of shapes. */
static void stamp_crowd(GrCanvas canvas, const GrLayer *layer, double radius)
{
    const double pixel = canvas.style->pixel;
    const int reach = (int)ceil((layer->kind == GR_LAYER_RINGS ? 2.5 : 1.6) * radius / pixel);
    const Sieve sieve = sieve_new(canvas.frame->box, pixel);
    cairo_surface_t *sprite = sprite_new(canvas, layer, radius, reach);
    cairo_surface_t *mask = cairo_image_surface_create(CAIRO_FORMAT_A8, sieve.columns + 2 * reach,
                                                       sieve.rows + 2 * reach);
    const guint8 *shape = cairo_image_surface_get_data(sprite);
    guint8 *pixels = cairo_image_surface_get_data(mask);
    const int shape_stride = cairo_image_surface_get_stride(sprite);
    const int stride = cairo_image_surface_get_stride(mask);
    GrPoint at;

    for (gsize i = 0; pixels && i < layer->n; i++)
        if (sieve_admit(&sieve, canvas.frame, layer, i, &at))
            stamp(shape, shape_stride, 2 * reach + 1,
                  pixels + (gsize)((at.y - sieve.corner.y) / pixel) * stride +
                      (gsize)((at.x - sieve.corner.x) / pixel),
                  stride);
    cairo_surface_mark_dirty(mask);
    cairo_surface_set_device_scale(mask, 1 / pixel, 1 / pixel);
    gr_colour_use(gr_style_colour(canvas.style, layer), canvas.cr);
    cairo_mask_surface(canvas.cr, mask, sieve.corner.x - reach * pixel,
                       sieve.corner.y - reach * pixel);
    cairo_surface_destroy(mask);
    cairo_surface_destroy(sprite);
    g_free(sieve.taken);
}

void gr_points_draw(GrCanvas canvas, const GrLayer *layer)
{
    const gboolean on_line = layer->kind == GR_LAYER_LINE || layer->kind == GR_LAYER_STEPS;
    const gsize stride = on_line ? layer->n / MOST_ON_A_LINE + 1 : 1;
    const gboolean few = layer->n / stride <= MOST_OUTLINED;
    const double radius = radius_in(canvas, layer);

    if (!few && canvas.style->pixel > 0) {
        stamp_crowd(canvas, layer, radius);
        return;
    }

    const Sieve sieve = sieve_new(canvas.frame->box, (layer->n > 20000 ? 1 : 0.4) * radius);
    GrPoint at;
    for (gsize i = 0; i < layer->n; i += stride)
        if (sieve_admit(&sieve, canvas.frame, layer, i, &at) && gr_job_check(canvas.job, NULL))
            draw_marker(canvas, layer, at, radius, few);
    g_free(sieve.taken);
}
