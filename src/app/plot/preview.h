/* A figure as it will be printed, at its true size on this screen, with its measurements and
 * whatever the publisher would object to. It is drawn in the background. */
#pragma once

#include "figure/figure.h"

#include <adwaita.h>

#define GR_TYPE_PREVIEW (gr_preview_get_type())
G_DECLARE_FINAL_TYPE(GrPreview, gr_preview, GR, PREVIEW, GtkBox)

/* The settings are checked ones of gr_export_params. The figure may be NULL. */
void gr_preview_show(GrPreview *self, const GrFigure *figure, const GrRecord *settings);
