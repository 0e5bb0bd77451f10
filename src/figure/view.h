/* How a reader moves about a figure on screen: zooming, panning and stepping from point to point.
 */
#pragma once

#include "figure/hit.h"

void gr_view_init(GrViewState *view);
void gr_view_clear(GrViewState *view);

/* Forgets what does not carry over from one figure, which may be NULL, to the next. */
void gr_view_follow(GrViewState *view, const GrFigure *before, const GrFigure *after);

void gr_view_toggle(GrViewState *view, const GrLayer *series);

/* Magnifies a frame about a point and then moves it, never beyond its whole range. Frames that
 * share an axis follow. */
void gr_view_move(GrViewState *view, const GrScene *scene, const GrFrame *frame, GrPoint about,
                  double magnification, GrPoint shift);
gboolean gr_view_is_zoomed(const GrViewState *view);

/* The next point in view, forwards or backwards; it stays at the last. */
GrHit gr_hit_step_point(GrHit hit, int direction);

/* The last point in view in that direction. */
GrHit gr_hit_step_to_end(GrHit hit, int direction);

/* The like point of the next layer, through all frames and round again. From nothing, the first. */
GrHit gr_hit_step_layer(const GrScene *scene, GrHit hit, int direction);
