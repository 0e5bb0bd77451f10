/* How a figure looks on one screen or page. Nothing is transparent, as EPS cannot show that. */
#pragma once

#include "figure/figure.h"
#include "figure/label.h"

typedef struct {
    double red, green, blue;
} GrColour;

typedef struct {
    GrTypesetter *typesetter; /* borrowed while a figure is laid out */
    double em;                /* the font's size, from which all spacing follows */
    double line;              /* the width of a series' line */
    double hairline;          /* of axes; nothing is thinner */
    double pixel;             /* a screen's, to which lines are fitted; 0 on a page */
    GrColour paper, ink;
    gboolean grid, lettered, greyscale, high_contrast;
} GrStyle;

/* `share` of the way from the paper to a colour. */
GrColour gr_style_tint(const GrStyle *style, GrColour colour, double share);

GrColour gr_style_colour(const GrStyle *style, const GrLayer *layer);

/* The colour of a heat map, `share` of the way up its scale. */
GrColour gr_style_heat(const GrStyle *style, double share);

/* The nearest place at which a hairline is sharp. */
double gr_style_snap(const GrStyle *style, double position);

/* Reads "#rrggbb". */
gboolean gr_colour_parse(const char *text, GrColour *colour);
void gr_colour_use(GrColour colour, cairo_t *cr);

void gr_look_use_dashes(GrLook look, double line_width, cairo_t *cr);

/* Adds the outline of the look's marker to the path. */
void gr_look_trace_marker(GrLook look, GrPoint centre, double radius, cairo_t *cr);
