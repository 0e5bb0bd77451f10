/* Keeps a session's work safe: it knows the project's file and what is unsaved, saves in the
 * background, and autosaves a copy for after a crash. Main thread only.
 *
 * Signals:
 *   changed            the file, or whether there is unsaved work, may have changed
 *   saved              a save that the user asked for succeeded
 *   failed (message) */
#pragma once

#include "app/work/recovery.h"
#include "app/work/session.h"

#define GR_TYPE_KEEPER (gr_keeper_get_type())
G_DECLARE_FINAL_TYPE(GrKeeper, gr_keeper, GR, KEEPER, GObject)

GrKeeper *gr_keeper_new(GrSession *session);

/* NULL until the work is saved as, or was opened from, a project. */
GFile *gr_keeper_file(GrKeeper *self);

/* The project's name, or else the data file's; NULL when nothing is open. */
char *gr_keeper_title(GrKeeper *self);

gboolean gr_keeper_has_unsaved_work(GrKeeper *self);

gboolean gr_keeper_is_writing(GrKeeper *self);

/* Saves the work as it is now. The application does not quit before that is done, and if it fails
 * after the window has closed, the work is offered back at the next start. */
void gr_keeper_save(GrKeeper *self, GFile *file);

/* Opens a copy that a crash left behind, as unsaved work. Takes it. */
void gr_keeper_recover(GrKeeper *self, GrRecovery *recovery);

/* For a window that closes: no more is autosaved, and the copy is deleted. */
void gr_keeper_close(GrKeeper *self);
