/* A field for each input of a case. The form shows the settings that it is given.
 *
 * Signals:
 *   typed (const GrColumn *input, const char *text)   the user changed a field */
#pragma once

#include "base/record.h"
#include "table/table.h"

#include <gtk/gtk.h>

#define GR_TYPE_CASE_FORM (gr_case_form_get_type())
G_DECLARE_FINAL_TYPE(GrCaseForm, gr_case_form, GR, CASE_FORM, GtkBox)

/* Each field is named by its input's id. */
void gr_case_form_set_inputs(GrCaseForm *self, const GrTable *inputs);
void gr_case_form_show(GrCaseForm *self, const GrRecord *settings);

/* Whether the settings last shown give no input. */
gboolean gr_case_form_is_empty(GrCaseForm *self);
