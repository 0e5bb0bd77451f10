/* Finds the column that a page is about. Its default may take a scan of the table, which for a
 * big one is done in the background. */
#pragma once

#include "base/settings.h"
#include "table/table.h"

#include <gtk/gtk.h>

typedef struct GrSubject GrSubject;

/* NULL if the groups have no GR_PARAM_SUBJECT. `found` tells the owner to ask again. */
GrSubject *gr_subject_new(const GrParamGroup *const *groups, GtkWidget *owner,
                          void (*found)(GtkWidget *owner));
void gr_subject_free(GrSubject *subject);

/* NULL without one, or while the default of a new table is being looked for. */
const GrColumn *gr_subject_find(GrSubject *subject, const GrTable *table, const GrRecord *settings);
