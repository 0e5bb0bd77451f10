/* What publishers ask of a figure. */
#pragma once

#include "base/param.h"

typedef enum {
    GR_FORMAT_PDF,
    GR_FORMAT_SVG,
    GR_FORMAT_EPS,
    GR_FORMAT_PNG,
    GR_FORMAT_TIFF,
} GrFormat;

/* Each id is the format's extension. */
extern const GrChoice gr_format_choices[];

/* Sizes are in millimetres, and text and lines in points. */
typedef struct {
    double column, page; /* the usual widths */
    double between;      /* a third, or 0 */
    GrRange widths;      /* if any width within these will do */
    double most_height;
    double font_size;
    GrRange font_sizes, lines, resolutions;
    guint dpi;
    GrFormat format;
    guint formats; /* a bit for each that is accepted */
    gboolean no_grid;
} GrJournal;

/* In the same order. The first asks only for what can be read in print. */
extern const GrChoice gr_journal_choices[];
extern const GrJournal gr_journals[];
