/* Text, measured the same for every screen, resolution and file format. */
#pragma once

#include "figure/box.h"

#include <pango/pangocairo.h>

#define GR_LINE_HEIGHT 1.2   /* in font sizes */
#define GR_NEW_LINE "\u2028" /* breaks a label; a user's "\n" only reads as a space */

/* Sets text in one font, and remembers what it has set. It belongs to the thread that made it. */
typedef struct GrTypesetter GrTypesetter;

GrTypesetter *gr_typesetter_new(const char *family, double size);
void gr_typesetter_free(GrTypesetter *typesetter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GrTypesetter, gr_typesetter_free)

/* The family that is really used, which differs from the one asked for when that is missing. */
char *gr_typesetter_family(const GrTypesetter *typesetter);

/* For running text: an empty layout in its font. */
PangoLayout *gr_typesetter_new_layout(const GrTypesetter *typesetter);

/* Bounds its memory. Labels are valid until then, or for as long as their layout is referenced. */
void gr_typesetter_tidy(GrTypesetter *typesetter);

typedef struct {
    double width; /* 0 for any */
    guint lines;  /* the most; 0 is 1 */
    PangoAlignment align;
    gboolean bold;
} GrWrap;

typedef struct {
    PangoLayout *layout;
    GrPoint inset; /* of the text's box in the layout */
    double width, height;
    gboolean shortened; /* by an ellipsis */
    gboolean broken;    /* within a word */

    GrPoint corner; /* the text's own top left, on the page */
    double angle;   /* in radians, anticlockwise */
    gboolean faint;
    gboolean halo; /* it lies over data */
} GrLabel;

GrLabel gr_label_set(GrTypesetter *typesetter, const char *text, GrWrap wrap);

/* Puts the point that lies the given shares across and down the text at `anchor`. */
void gr_label_place(GrLabel *label, GrPoint anchor, double across, double down);

GrBox gr_label_bounds(const GrLabel *label);
gboolean gr_labels_overlap(const GrLabel *a, const GrLabel *b);

/* Shows the text in the current colour, or only adds its outline to the path. */
void gr_label_draw(const GrLabel *label, cairo_t *cr, gboolean outline);
