/* What the plot's drawing (plot.c), pointer (plot-input.c) and keys (plot-keys.c) share. */
#pragma once

#include "app/plot/plot.h"
#include "figure/view.h"

#define GR_PLOT_ZOOM_STEP 1.25

struct _GrPlot {
    GtkWidget parent;
    GtkWidget *reset;

    GrFigure *figure;
    GrViewState view;
    GrTypesetter *typesetter;
    GrStyle style;
    GrScene *scene;         /* NULL when it must be laid out again */
    GskRenderNode *drawing; /* of the scene, so that hovering and scrolling do not draw it again */
    gboolean passed_over;   /* it was not drawn, being out of sight */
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
    char *spoken; /* the description that screen readers were last given */
};

/* The scene for the present size, or NULL without a figure or a size. */
const GrScene *gr_plot_scene(GrPlot *self);
void gr_plot_view_changed(GrPlot *self);

GrHit gr_plot_cursor(GrPlot *self);
void gr_plot_set_cursor(GrPlot *self, GrHit hit);
void gr_plot_pick(GrPlot *self, GrHit hit);

/* FALSE if the frame, which may be NULL, cannot be moved. */
gboolean gr_plot_move(GrPlot *self, const GrFrame *frame, GrPoint about, double magnification,
                      GrPoint shift);
void gr_plot_reset_zoom(GrPlot *self);
void gr_plot_toggle(GrPlot *self, const GrLayer *series);

/* Tells screen readers what the figure shows, in place of what the last key did. */
void gr_plot_describe(GrPlot *self);

void gr_plot_bind_input(GtkWidgetClass *widget_class);
void gr_plot_bind_keys(GtkWidgetClass *widget_class);
