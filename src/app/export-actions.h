/* A window's export actions (win.), on the page in view:
 *   export-figure (s: id), export-table (s: id), export-all   ask where
 *   save-figure (ss: id, path), save-table (ss: id, path), save-all (s: folder) */
#pragma once

#include "app/window.h"

void gr_export_actions_add(GrWindow *window, GtkMenuButton *button);
