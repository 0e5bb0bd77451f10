/* The Help window. Nothing of it is loaded until it is first shown.
 *
 * Its actions:
 *   help.follow (s)   a link, such as "figures.md#edits"
 *   help.back, help.search
 */
#pragma once

#include <adwaita.h>

#define GR_TYPE_HELP (gr_help_get_type())
G_DECLARE_FINAL_TYPE(GrHelp, gr_help, GR, HELP, AdwWindow)

/* Shows the topic for a page of the window: "data", an analysis's id, or NULL for the contents.
 * All windows share one Help, which does not keep the application running. */
void gr_help_show(GtkWindow *parent, const char *page);
