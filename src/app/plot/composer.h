/* Chooses and orders the parts of the composed figure, among the figures of all pages. */
#pragma once

#include "app/work/session.h"

#include <adwaita.h>

#define GR_TYPE_COMPOSER (gr_composer_get_type())
G_DECLARE_FINAL_TYPE(GrComposer, gr_composer, GR, COMPOSER, GtkBox)

/* Call it once. `reports` is as for gr_document_compose. */
void gr_composer_show(GrComposer *self, GrSession *session, const GPtrArray *reports);
