/* Controls for groups of parameters, made from their declarations. The panel holds no truth of its
 * own: it shows the settings that it is given, and proposes new ones.
 *
 * Signals:
 *   changed (const GrRecord *settings)   the user changed a value */
#pragma once

#include "base/settings.h"
#include "table/table.h"

#include <adwaita.h>

#define GR_TYPE_SETTINGS_PANEL (gr_settings_panel_get_type())
G_DECLARE_FINAL_TYPE(GrSettingsPanel, gr_settings_panel, GR, SETTINGS_PANEL, GtkBox)

/* The groups end with NULL and outlive the panel. Call it once. */
void gr_settings_panel_set_groups(GrSettingsPanel *self, const GrParamGroup *const *groups);

/* The table, which may be NULL, is the one whose columns are offered. */
void gr_settings_panel_show(GrSettingsPanel *self, const GrRecord *settings, const GrTable *table);
