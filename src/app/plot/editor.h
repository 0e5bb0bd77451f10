/* Controls for a figure's words, ranges, legend and series.
 *
 * Signals:
 *   edited (const char *key, const char *field, const GrValue *value)   for gr_edits_with */
#pragma once

#include "figure/figure.h"

#include <adwaita.h>

#define GR_TYPE_EDITOR (gr_editor_get_type())
G_DECLARE_FINAL_TYPE(GrEditor, gr_editor, GR, EDITOR, GtkBox)

/* Makes the controls anew. */
void gr_editor_show(GrEditor *self, const GrFigure *figure, const GrRecord *edits);
