/* A figure laid out for print, and the check of it against a publisher's rules. */
#pragma once

#include "figure/export.h"
#include "figure/scene.h"

/* Whether it is better across the page than in one column. */
gboolean gr_page_wants_width(const GrFigure *figure);

/* In points. Unless the options give its height, it is no taller than the publisher allows. */
GrScene *gr_page_new(const GrFigure *figure, const GrExportOptions *options);

/* The same within another height, in points. It is exceeded only if labels would collide. */
GrScene *gr_page_new_within(const GrFigure *figure, const GrExportOptions *options,
                            double most_height);

/* The page on white, as an image surface with so many pixels to a point. */
cairo_surface_t *gr_page_render(const GrScene *page, double scale);

/* A PDF surface that appends to `bytes`, and carries no date of its making. */
cairo_surface_t *gr_page_pdf_surface(GByteArray *bytes, double width, double height,
                                     const char *title);

/* Finishes the surface that `cr` draws on, and destroys `cr`. FALSE if any drawing failed. */
gboolean gr_page_finish(cairo_t *cr, GError **error);

/* A sentence for each thing that the publisher, or any reader, would object to. */
GStrv gr_page_check(const GrScene *page, const GrExportOptions *options);

/* The font that is embedded: the one asked for, or what stands in for it. */
char *gr_page_font(const GrExportOptions *options);
