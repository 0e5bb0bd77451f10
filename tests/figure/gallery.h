/* Figures of every kind, and awkward ones, for tests of layout, export and the plot widget. */
#pragma once

#include "figure/figure.h"

/* An array of GrFigure. With `awkward`, every name is 60 characters of trouble. */
GPtrArray *test_gallery(gboolean awkward);

/* The gallery's plain figure with this id. */
GrFigure *test_figure(const char *id);

/* A noisy line, or a cloud of points, with one spike of 10 at a third of its length. */
GrFigure *test_large_figure(GrLayerKind kind, gsize n);
