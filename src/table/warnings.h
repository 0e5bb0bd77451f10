/* What is odd about a table that has been read correctly. */
#pragma once

#include "base/job.h"
#include "table/table.h"

/* Sentences on empty and constant columns, duplicate rows, and columns that all but give away the
 * target. The target may be NULL. NULL when cancelled. */
GPtrArray *gr_table_warnings(const GrTable *table, const GrColumn *target, const GrJob *job,
                             GError **error);
