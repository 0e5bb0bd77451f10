/* A window's actions (win.) that bring in a table or a project:
 *   open, open-path (s), paste
 *   open-example (s: an analysis)
 *   recover (s: a copy's id)
 * It also has the window take a file that is dropped on it. */
#pragma once

#include "app/window.h"

/* Lists the examples in the menu. */
void gr_open_actions_add(GrWindow *window, GMenu *examples);
