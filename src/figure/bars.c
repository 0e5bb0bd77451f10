#include "figure/bars.h"

static const double *places_of(const GrLayer *layer)
{
    return layer->kind == GR_LAYER_ROWS ? layer->y : layer->x;
}

double gr_bars_width(const GrLayer *layer)
{
    if (layer->width > 0)
        return layer->width;

    const double *places = places_of(layer);
    double spacing = INFINITY;
    gboolean whole = TRUE;
    for (gsize i = 0; i < layer->n; i++) {
        if (i > 0 && places[i] != places[i - 1])
            spacing = fmin(spacing, fabs(places[i] - places[i - 1]));
        whole &= places[i] == floor(places[i]) && places[i] < 1000;
    }
    /* Layers that take turns along a category axis must not spread into each other's places. */
    return 0.72 * (whole || !isfinite(spacing) ? 1 : spacing);
}

static gboolean share_a_place(const GrLayer *a, const GrLayer *b)
{
    const gsize most = 500;
    const double *a_lengths = a->kind == GR_LAYER_ROWS ? a->x : a->y;
    const double *b_lengths = b->kind == GR_LAYER_ROWS ? b->x : b->y;

    for (gsize i = 0; i < MIN(a->n, most); i++)
        for (gsize j = 0; j < MIN(b->n, most); j++)
            if (places_of(a)[i] == places_of(b)[j] && isfinite(a_lengths[i] + b_lengths[j]))
                return TRUE;
    return FALSE;
}

GrRange gr_bars_slot(const GrFrame *frame, const GrLayer *layer)
{
    guint n = 0, own = 0;
    gboolean crowded = FALSE;

    for (guint i = 0; i < frame->layers->len; i++) {
        const GrLayer *other = frame->layers->pdata[i];
        if (other->kind != layer->kind)
            continue;
        for (guint j = 0; j < i && !crowded; j++) {
            const GrLayer *earlier = frame->layers->pdata[j];
            crowded = earlier->kind == layer->kind && share_a_place(earlier, other);
        }
        own = other == layer ? n : own;
        n++;
    }

    const double width = gr_bars_width(layer);
    if (!crowded)
        return (GrRange){-width / 2, width / 2};
    return (GrRange){width * ((double)own / n - 0.5), width * ((own + 1.0) / n - 0.5)};
}

gboolean gr_bars_box(const GrFrame *frame, const GrLayer *layer, GrRange slot, gsize i, GrBox *box)
{
    const double x = layer->x[i], y = layer->y[i];
    const gboolean rows = layer->kind == GR_LAYER_ROWS;
    const GrBox limit = gr_box_grow(frame->box, 20);
    const GrPoint a = gr_box_clamp(limit, rows ? gr_frame_place(frame, 0, y + slot.min)
                                               : gr_frame_place(frame, x + slot.min, 0));
    const GrPoint b = gr_box_clamp(limit, rows ? gr_frame_place(frame, x, y + slot.max)
                                               : gr_frame_place(frame, x + slot.max, y));

    *box = (GrBox){MIN(a.x, b.x), MIN(a.y, b.y), MAX(a.x, b.x), MAX(a.y, b.y)};
    return isfinite(a.x + a.y + b.x + b.y);
}
