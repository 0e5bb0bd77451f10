/* The steps of drawing a scene, private to this folder. */
#pragma once

#include "figure/scene.h"

typedef struct {
    cairo_t *cr;
    const GrStyle *style;
    const GrFrame *frame;
    const GrJob *job;
} GrCanvas;

/* curve.c: however many points there are, the work for Cairo is bounded by the frame's size. */
void gr_curve_stroke(GrCanvas canvas, const GrLayer *layer);
void gr_curve_trace_band(GrCanvas canvas, const GrLayer *layer);

/* Sets the colour, width and dashes of the layer's line. */
void gr_curve_use_pen(GrCanvas canvas, const GrLayer *layer);

/* points.c */
void gr_points_draw(GrCanvas canvas, const GrLayer *layer);
void gr_points_draw_one(GrCanvas canvas, const GrLayer *layer, GrPoint centre);

/* layers.c */
void gr_layers_draw(GrCanvas canvas);
void gr_layers_draw_swatch(GrCanvas canvas, const GrLegendEntry *entry);

static inline void gr_trace_box(cairo_t *cr, GrBox box)
{
    cairo_rectangle(cr, box.left, box.top, gr_box_width(box), gr_box_height(box));
}

static inline void gr_trace_line(cairo_t *cr, GrPoint from, GrPoint to)
{
    cairo_move_to(cr, from.x, from.y);
    cairo_line_to(cr, to.x, to.y);
}
