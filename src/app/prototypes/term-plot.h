/* Membership functions whose points can be moved, added and removed, by pointer or keyboard. It
 * holds no truth of its own: it shows the terms that it is given, and proposes new ones.
 *
 * Signals:
 *   edited (const GrTerms *terms)   the user changed a shape */
#pragma once

#include "granule/clusters/terms.h"

#include <gtk/gtk.h>

#define GR_TYPE_TERM_PLOT (gr_term_plot_get_type())
G_DECLARE_FINAL_TYPE(GrTermPlot, gr_term_plot, GR, TERM_PLOT, GtkBox)

/* Over the labels or counts 1 … top. */
void gr_term_plot_show(GrTermPlot *self, const GrTerms *terms, guint top);

/* Puts the ring on a term's highest point. */
void gr_term_plot_choose(GrTermPlot *self, guint term);
