/* A separate file of test rows. */
#pragma once

#include "base/job.h"
#include "table/table.h"

/* The table with the file's rows after its own. Columns are matched by name. */
GrTable *gr_test_file_append(const GrTable *table, const GrRecord *source, const GrJob *job,
                             GError **error);
