/* The user's edits to a table that has been read: derived columns, the row filter, names and units.
 */
#pragma once

#include "base/job.h"
#include "table/recipe.h"
#include "table/table.h"

/* Shares the columns that do not change. A row passes the filter if it meets every condition,
 * except that of several `=` on one column it need meet only one. */
GrTable *gr_table_edit(const GrTable *table, const GrRecipe *recipe, const GrJob *job,
                       GError **error);

/* The condition as people read it: `Age ≥ 28`. */
char *gr_filter_describe(const GrTable *table, const char *condition);
