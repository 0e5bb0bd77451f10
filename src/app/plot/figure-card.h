/* A figure with its title, how to read it, and buttons for its numbers and its export. They
 * activate "win.show-numbers" and "win.export-figure" with the figure's id. The plot's "picked"
 * signal is forwarded. */
#pragma once

#include "app/plot/plot.h"

#include <adwaita.h>

#define GR_TYPE_FIGURE_CARD (gr_figure_card_get_type())
G_DECLARE_FINAL_TYPE(GrFigureCard, gr_figure_card, GR, FIGURE_CARD, AdwBin)

GtkWidget *gr_figure_card_new(void);
void gr_figure_card_set_figure(GrFigureCard *self, const GrFigure *figure);
GrPlot *gr_figure_card_get_plot(GrFigureCard *self);
