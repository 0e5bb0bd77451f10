/* The user's edits to a table that has been read: derived columns, the row filter, names and units.
 */
#pragma once

#include "table/import.h"

/* Fills in the import's table and rows from its whole. It shares the columns that do not change,
 * also with `before`: an import of the same whole, or NULL. A row passes the filter if it meets
 * every condition, except that of several `=` on one column it need meet only one. */
gboolean gr_edit(GrImport *import, const GrImport *before, const GrRecipe *recipe, const GrJob *job,
                 GError **error);

/* The condition as people read it: `Age ≥ 28`. */
char *gr_filter_describe(const GrTable *table, const char *condition);
