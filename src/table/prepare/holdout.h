/* How rows are held out, as the settings ask and the table allows. */
#pragma once

#include "base/settings.h"
#include "table/prepare/split.h"
#include "table/table.h"

/* `split`, `group` and `test`. */
extern const GrParamGroup gr_holdout_params;

/* Borrows from the table and the settings. Each pointer may be NULL. */
typedef struct {
    GrSplitKind kind;
    const GrColumn *time; /* orders the rows, even if it is no input */
    const GrColumn *group;
    const GrRecord *test; /* a packed GrSource to score on, instead of held-out rows */
} GrHoldout;

gboolean gr_holdout_choose(const GrTable *table, const GrRecord *settings, GrHoldout *holdout,
                           GError **error);
