/* The file's columns, of which the user ticks some and says how to read them.
 *
 * Signals:
 *   changed (const GrRecord *recipe) */
#pragma once

#include "table/recipe.h"
#include "table/table.h"

#include <adwaita.h>

#define GR_TYPE_TYPE_LIST (gr_type_list_get_type())
G_DECLARE_FINAL_TYPE(GrTypeList, gr_type_list, GR, TYPE_LIST, GtkBox)

/* The table, as read and not edited, may be NULL. */
void gr_type_list_show(GrTypeList *self, const GrRecord *recipe, const GrTable *table);
