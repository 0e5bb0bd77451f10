/* From a file to a table, with the account of how. */
#pragma once

#include "table/import.h"
#include "table/recipe.h"

/* Fills in all of the import but its edited table. With `like`, columns are read as their
 * namesakes in it were. `progress` is told of it, and may be NULL. */
gboolean gr_read(const GrSource *source, const GrRecipe *recipe, const GrTable *like,
                 const GrJob *job, GrJob *progress, GrImport *import, GError **error);
