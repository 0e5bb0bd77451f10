/* A window's actions (win.) on its work as a whole:
 *   save, save-as, save-to (s: path)
 *   undo, redo
 *   replace-data, replace-data-with (s: path)
 *   copy-command   the command line that equals the page in view
 * It also has the window ask before unsaved work is closed. */
#pragma once

#include "app/window.h"

void gr_project_actions_add(GrWindow *window);
