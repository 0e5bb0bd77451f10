/* A figure on screen. Its height follows its width, so panels wrap in a narrow window.
 *
 * The signal "picked" (const char *key, const char *value) tells of a click on a point. */
#pragma once

#include "figure/figure.h"

#include <gtk/gtk.h>

#define GR_TYPE_PLOT (gr_plot_get_type())
G_DECLARE_FINAL_TYPE(GrPlot, gr_plot, GR, PLOT, GtkWidget)

/* The zoom and hidden series stay when the new figure has the old one's id. NULL empties it. */
void gr_plot_set_figure(GrPlot *self, const GrFigure *figure);
const GrFigure *gr_plot_get_figure(GrPlot *self);

/* Makes these spokes of every radar stand out; none restores them all. */
void gr_plot_highlight_spokes(GrPlot *self, GrIndices spokes);

/* Between the widget's coordinates and a panel's. Both give FALSE while there is no such panel,
 * and gr_plot_to_data also on a radar. A controller in the capture phase that claims a drag keeps
 * the plot from panning. */
gboolean gr_plot_to_data(GrPlot *self, guint panel, double x, double y, double *data_x,
                         double *data_y);
gboolean gr_plot_from_data(GrPlot *self, guint panel, double data_x, double data_y, double *x,
                           double *y);

/* The panel at a place in the widget, or −1. */
int gr_plot_panel_at(GrPlot *self, double x, double y);
