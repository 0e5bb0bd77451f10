/* Figures as files, laid out for their final size, on white. */
#pragma once

#include "base/param.h"
#include "figure/figure.h"

#include <gio/gio.h>

/* The format, size and style of exported figures: --format, --width and the like. */
extern const GrParamGroup gr_export_params;

/* The extension, without its dot, of the format that the settings name. */
const char *gr_export_extension(const GrRecord *settings);

/* The file's bytes. */
GBytes *gr_figure_export(const GrFigure *figure, const GrRecord *settings, GError **error);
