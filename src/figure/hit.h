/* What lies under the pointer in a scene, and its values in words. */
#pragma once

#include "figure/scene.h"

/* One point, bar, cell, rule or span. It borrows from its scene. */
typedef struct {
    const GrFrame *frame;
    const GrLayer *layer; /* NULL for nothing */
    gsize index;
} GrHit;

/* The frame whose data the point is on or close to, or NULL. */
const GrFrame *gr_scene_frame_at(const GrScene *scene, GrPoint point);
const GrLegendEntry *gr_scene_entry_at(const GrScene *scene, GrPoint point);
GrHit gr_scene_hit(const GrScene *scene, GrPoint point);

/* Where it is drawn; not finite for a gap. */
GrPoint gr_hit_place(GrHit hit);

/* Its series and its values, a line each. */
char *gr_hit_describe(GrHit hit);

/* Its title and the ranges in view, a line each. */
char *gr_frame_describe(const GrFrame *frame);

/* A figure's text without lowered and raised parts, for labels and files that cannot show them. */
char *gr_figure_plain_text(const char *text);

/* What the figure shows, for those who cannot see it. */
char *gr_figure_describe(const GrFigure *figure);
