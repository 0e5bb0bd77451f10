/* What a trained model remembers of its table: how each column was read and how far it ranged, to
 * read and judge new cases by, and the rows themselves, to show those most like one. */
#pragma once

#include "base/record.h"
#include "table/table.h"

/* The summary's least and most are those of `rows`; the values are those of `kept`. */
GrRecord *gr_known_column_pack(const GrColumn *column, GrIndices rows, GrIndices kept);

/* The columns with their kept rows, or quickly without any. Either way they have that summary. */
GrTable *gr_known_table(GrRecords columns, gboolean with_rows, GError **error);
