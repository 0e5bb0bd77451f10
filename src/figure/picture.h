/* An image as a PNG or TIFF file: RGB, with its resolution stored. Private to this folder. */
#pragma once

#include "base/job.h"

#include <cairo.h>

/* Of an RGB24 image surface. NULL when cancelled, or when the library fails. */
GBytes *gr_picture_to_png(cairo_surface_t *image, guint dpi, const GrJob *job);
GBytes *gr_picture_to_tiff(cairo_surface_t *image, guint dpi, const GrJob *job);
