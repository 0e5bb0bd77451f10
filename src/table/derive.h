/* Columns worked out from two others. */
#pragma once

#include "base/record.h"
#include "table/table.h"

typedef enum {
    GR_OPERATION_PRODUCT,
    GR_OPERATION_RATIO,
    GR_OPERATION_DIFFERENCE,
} GrOperation;

/* Adds such a column to a recipe, once. */
void gr_recipe_derive(GrRecord **recipe, const GrColumn *a, GrOperation operation,
                      const GrColumn *b);

/* By a formula such as `Water/Cement`. A result that is not finite is a gap. */
GrColumn *gr_column_derive(const GrTable *table, const char *formula, GError **error);
