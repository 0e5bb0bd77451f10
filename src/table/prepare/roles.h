/* Which column is the target, which are inputs, and why the others are left out. */
#pragma once

#include "base/settings.h"
#include "table/table.h"

/* `target`; and `ignore` and `include`, which overrule what is left out by default. All shared. */
extern const GrParamGroup gr_target_params;
extern const GrParamGroup gr_input_params;
extern const GrParamGroup gr_number_input_params; /* the same, offering only number columns */

typedef enum {
    GR_ROLE_INPUT,
    GR_ROLE_TARGET,
    GR_ROLE_IGNORED, /* by the user */
    GR_ROLE_EMPTY,
    GR_ROLE_CONSTANT,
    GR_ROLE_IDENTIFIER, /* row numbers, or text that is unique per row */
} GrRole;

/* The chosen target, of any type, or else the file's last number column that would be an input. */
const GrColumn *gr_roles_target(const GrTable *table, const GrRecord *settings, GError **error);

/* A role for each column. `target` may be NULL. */
GrRole *gr_roles_assign(const GrTable *table, const GrRecord *settings, const GrColumn *target,
                        GError **error);

/* Makes the column an input, or leaves it out. */
void gr_roles_set_input(GrRecord **settings, const GrColumn *column, gboolean input);

/* A word or two for people, such as "Constant". */
const char *gr_role_label(GrRole role);

/* Whether the column looks like the ids of subjects, batches or sites that have several rows. */
gboolean gr_roles_looks_like_group(const GrColumn *column);
