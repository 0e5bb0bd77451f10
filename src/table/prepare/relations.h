/* How rows are related: the units that a split keeps whole, and their order in time. */
#pragma once

#include "base/job.h"
#include "table/table.h"

/* By row, the rank of its value among the distinct values. A gap ranks lowest. */
guint *gr_units_by_value(GrReals values);

/* By row, the first row that has the same inputs and target. */
guint *gr_units_by_duplicates(const GrTable *inputs, const double *targets, const GrJob *job,
                              GError **error);

/* By row, the one before it by `moments` among those of its group, or else itself.
 * `groups` may be NULL. */
guint *gr_previous_rows(const guint *moments, const guint *groups, guint n_rows);
