/* A report on screen: the answer in words, then figures, then tables. Widgets are kept from one
 * report to the next, so that dragging a slider moves nothing else.
 *
 * Signals:
 *   picked (key, value)   a click in a figure chose a live parameter's value */
#pragma once

#include "analysis/report.h"

#include <adwaita.h>

#define GR_TYPE_RESULTS_VIEW (gr_results_view_get_type())
G_DECLARE_FINAL_TYPE(GrResultsView, gr_results_view, GR, RESULTS_VIEW, AdwBin)

/* Takes a page's own widget, if any, and leaves to it the figures that it shows. */
void gr_results_view_set_extra(GrResultsView *self, GtkWidget *widget,
                               gboolean (*shows_figure)(const char *id));

/* NULL empties it. */
void gr_results_view_show(GrResultsView *self, const GrReport *report);
