/* A scene is a figure laid out for one size and style: where every panel, tick and label goes.
 * Screens and files draw it alike. */
#pragma once

#include "base/job.h"
#include "figure/style.h"
#include "figure/ticks.h"

typedef struct {
    GrRange x, y; /* a range whose ends are equal is the whole axis */
} GrZoom;

/* What a reader has done to a figure on screen. Each member may be NULL. */
typedef struct {
    GHashTable *hidden; /* the ids of series */
    GArray *zooms;      /* of GrZoom, by frame */
    GArray *spokes;     /* of guint: radar spokes that stand out */
} GrViewState;

/* A panel in its place. */
typedef struct {
    const GrFigure *figure; /* the part that it belongs to */
    const GrPanel *panel;
    GPtrArray *layers; /* those not hidden */
    GrBox box;         /* of the data */
    GrMap x, y;
    GrZoom whole;              /* their ranges before any zoom */
    GArray *x_ticks, *y_ticks; /* of GrTick */

    const GrLayer *heat; /* with its colour bar, or NULL */
    GrBox bar;
    GrMap z;
    GArray *z_ticks;

    gboolean radar; /* then y maps values to distances from the box's centre */
} GrFrame;

typedef struct {
    const GrFigure *figure;
    const GrLayer *series;
    gboolean hidden;
    GrBox swatch, box;
} GrLegendEntry;

typedef struct {
    GrFigure *figure;
    GrStyle style;
    double width, height;
    GArray *frames;   /* of GrFrame */
    GArray *labels;   /* of GrLabel */
    GArray *entries;  /* of GrLegendEntry */
    GArray *spokes;   /* of guint */
    guint n_omitted;  /* names for which there was no room */
    const GrJob *job; /* once it is cancelled, drawing leaves the data out; usually NULL */
} GrScene;

/* With a height of 0 the figure takes what suits the width. `view` may be NULL. */
GrScene *gr_scene_new(const GrFigure *figure, const GrStyle *style, const GrViewState *view,
                      double width, double height);
void gr_scene_free(GrScene *scene);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GrScene, gr_scene_free)

/* Draws everything but the paper. */
void gr_scene_draw(const GrScene *scene, cairo_t *cr);

/* A sentence about the first label that overlaps another or leaves the page, or NULL. */
char *gr_scene_find_clash(const GrScene *scene);

/* Where a value lies in a frame. On a radar, x counts spokes. */
GrPoint gr_frame_place(const GrFrame *frame, double x, double y);
