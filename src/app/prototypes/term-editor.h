/* Reshapes, renames, adds and removes the words of the summaries, which are live settings. */
#pragma once

#include "app/work/session.h"

#include <adwaita.h>

#define GR_TYPE_TERM_EDITOR (gr_term_editor_get_type())
G_DECLARE_FINAL_TYPE(GrTermEditor, gr_term_editor, GR, TERM_EDITOR, AdwBin)

GtkWidget *gr_term_editor_new(GrSession *session, GrRunner *runner);
