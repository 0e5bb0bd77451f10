/* Export settings as the export view asks for them: with a publisher's widths by name, and with
 * lengths in millimetres or inches. */
#pragma once

#include "base/settings.h"

/* For a settings panel. */
const GrParamGroup *const *gr_page_form_groups(void);

/* What the panel shows for checked export settings. */
GrRecord *gr_page_form_fill(const GrRecord *settings, gboolean inches);

/* The export settings after the user changed the form from `shown` to `changed`. */
GrRecord *gr_page_form_read(const GrRecord *settings, const GrRecord *shown,
                            const GrRecord *changed, gboolean *inches);
