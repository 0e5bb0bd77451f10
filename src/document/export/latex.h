/* Text that pdfLaTeX prints as it was written. */
#pragma once

#include <glib.h>

void gr_latex_append(GString *latex, const char *text);

/* A number such as −1.5e−07, in mathematical type where it needs that. */
void gr_latex_append_number(GString *latex, const char *number);
