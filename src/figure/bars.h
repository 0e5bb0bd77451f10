/* Where bars stand. Those of several layers that share a place stand side by side in it. */
#pragma once

#include "figure/scene.h"

/* The width of a place, in the axis's units. */
double gr_bars_width(const GrLayer *layer);

/* Where a layer's bars begin and end, relative to their place. */
GrRange gr_bars_slot(const GrFrame *frame, const GrLayer *layer);

/* Bar i, cut to little more than the frame. FALSE for a gap. */
gboolean gr_bars_box(const GrFrame *frame, const GrLayer *layer, GrRange slot, gsize i, GrBox *box);
