/* One column's name, unit and summary. */
#pragma once

#include "app/work/session.h"
#include "table/prepare/roles.h"

#include <adwaita.h>

#define GR_TYPE_COLUMN_PANEL (gr_column_panel_get_type())
G_DECLARE_FINAL_TYPE(GrColumnPanel, gr_column_panel, GR, COLUMN_PANEL, GtkBox)

/* Of the session's table. The session must outlive the panel. */
void gr_column_panel_show(GrColumnPanel *self, GrSession *session, guint column, GrRole role);
