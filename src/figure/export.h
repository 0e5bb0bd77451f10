/* Figures as files, laid out for their final size, on white. */
#pragma once

#include "base/job.h"
#include "base/param.h"
#include "figure/figure.h"
#include "figure/journal.h"

#define GR_POINTS_PER_MM (72 / 25.4)

/* The format, size and style of exported figures: --format, --width and the like. */
extern const GrParamGroup gr_export_params;

typedef struct {
    GrFormat format;
    guint journal;        /* in gr_journals */
    double width, height; /* in millimetres; NAN leaves them to the figure */
    guint dpi;
    const char *font;
    double font_size, line_width;
    gboolean greyscale, grid;
} GrExportOptions;

/* What checked settings say, with the publisher's choice wherever they are silent. */
GrExportOptions gr_export_options(const GrRecord *settings);

/* The extension, without its dot, of the format that the settings name. */
const char *gr_export_extension(const GrRecord *settings);

/* The format that has this extension, or −1. */
int gr_export_format_of(const char *extension);

/* The file's bytes, which are the same for the same figure and settings. */
GBytes *gr_export_figure(const GrFigure *figure, const GrRecord *settings, const GrJob *job,
                         GError **error);
