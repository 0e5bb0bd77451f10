/* What the plot's drawing (plot.c) and its input (plot-input.c) share. */
#pragma once

#include "app/plot/plot.h"
#include "figure/view.h"

struct _GrPlot {
    GtkWidget parent;
    GtkWidget *reset;

    GrFigure *figure;
    GrViewState view;
    GrTypesetter *typesetter;
    GrStyle style;
    GrScene *scene;         /* NULL when it must be laid out again */
    GskRenderNode *drawing; /* of the scene, so that hovering and scrolling do not draw it again */
    GHashTable *heights;    /* by width, for this figure */
    int steady_width, steady_height; /* as last allocated to a figure with this id */

    /* The point whose values are shown. It is held by position, so that it outlives the scene. */
    struct {
        gboolean shown;
        guint frame, layer;
        gsize index;
    } cursor;
    GrPoint pointer, dragged;
    double pinched;
};

/* The scene for the present size, or NULL without a figure or a size. */
const GrScene *gr_plot_scene(GrPlot *self);
void gr_plot_view_changed(GrPlot *self);

GrHit gr_plot_cursor(GrPlot *self);
void gr_plot_set_cursor(GrPlot *self, GrHit hit);
void gr_plot_pick(GrPlot *self, GrHit hit);

void gr_plot_bind_input(GtkWidgetClass *widget_class);
