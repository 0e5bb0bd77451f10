/* Settings are a record of the values that the user chose, by parameter key. A parameter that is
 * not among them has its default. Lists of groups end with NULL. */
#pragma once

#include "base/param.h"

/* One value of a preset, as it would be typed. Lists of them end with {0}. */
typedef struct {
    const char *key;
    const char *text;
    gboolean assumed; /* the paper does not state it */
} GrPresetValue;

const GrParam *gr_settings_find_param(const GrParamGroup *const *groups, const char *key);

/* Sets a parameter from text as typed in any locale. A repeatable one grows by the text, and a
 * file is read. */
gboolean gr_settings_parse(GrRecord **settings, const GrParam *param, const char *text,
                           GError **error);

/* Puts a text at the end of a list, once, or takes it out. An empty list is unset. */
void gr_settings_set_listed(GrRecord **settings, const char *key, const char *text,
                            gboolean listed);

/* Only the groups' parameters, each with its chosen or default value, less those with any of the
 * `without` flags, unless they are off at zero. */
GrRecord *gr_settings_resolve(const GrRecord *settings, const GrParamGroup *const *groups,
                              GrParamFlags without);

gboolean gr_settings_check(const GrRecord *settings, const GrParamGroup *const *groups,
                           GError **error);

/* Fills the group's struct from checked settings, whose texts it borrows. */
void gr_settings_read(const GrRecord *settings, const GrParamGroup *group, gpointer target);

/* Whether the parameter applies, given resolved settings. */
gboolean gr_settings_show(const GrRecord *resolved, const GrParam *param);

void gr_settings_apply_preset(GrRecord **settings, const GrParamGroup *const *groups,
                              const GrPresetValue *preset);
