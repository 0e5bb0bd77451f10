/* Typed columns of equal length: the user's data, and the tables of a report. Immutable. */
#pragma once

#include "table/column.h"

typedef struct {
    guint n_rows;
    guint n_columns;
    GrColumn **columns;
} GrTable;

/* Shares the columns, of which there is at least one. */
GrTable *gr_table_new(GrColumn *const *columns, guint n_columns);
GrTable *gr_table_ref(const GrTable *table);
void gr_table_unref(GrTable *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GrTable, gr_table_unref)

/* The columns' ids, borrowed. */
GPtrArray *gr_table_ids(const GrTable *table);

/* The column with this id or name, else with this number from 1. */
const GrColumn *gr_table_find(const GrTable *table, const char *name, GError **error);
