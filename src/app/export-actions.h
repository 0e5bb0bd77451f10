/* A window's export actions (win.), on the page in view:
 *   export-figure (s: id), show-numbers (s: id), compose-figure   open the export view
 *   export-table (s: id), export-table-as (ss: id, extension), export-all   ask where
 *   copy-table (ss: id, extension)
 *   save-figure (ss: id, path), save-table (ss: id, path), save-all (s: folder) */
#pragma once

#include "app/window.h"

void gr_export_actions_add(GrWindow *window, GtkMenuButton *button);
