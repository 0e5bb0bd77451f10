/* One window's document, and the background work on it. Main thread only.
 *
 * Signals:
 *   changed            there is a new document
 *   opened (project)   that document is other work altogether; from a project's GFile, or NULL
 *   loading            reading started, advanced or ended
 *   failed (message)   something that the user asked for could not be done
 *   remark (message)   something was done that the user did not ask for */
#pragma once

#include "app/work/runner.h"
#include "document/history.h"

#define GR_TYPE_SESSION (gr_session_get_type())
G_DECLARE_FINAL_TYPE(GrSession, gr_session, GR, SESSION, GObject)

GrSession *gr_session_new(void);

/* NULL until something is open. */
const GrDocument *gr_session_document(GrSession *self);

/* Makes a changed document, from gr_document_with_…, the current one. Takes it. */
void gr_session_commit(GrSession *self, GrDocument *document);

gboolean gr_session_can_go(GrSession *self, GrDirection direction);
void gr_session_go(GrSession *self, GrDirection direction);

/* These read in the background. Until they finish, and if cancelled, the document stays. The
 * first two give up if the user goes on with the work that they would replace. */
void gr_session_open_file(GrSession *self, GFile *file);
void gr_session_open_source(GrSession *self, const GrRecord *source, const GrRecord *recipe);
void gr_session_replace_data(GrSession *self, GFile *file);
void gr_session_set_recipe(GrSession *self, const GrRecord *recipe);

/* The job that is reading, for its progress or to cancel it; or NULL. */
GrJob *gr_session_loading(GrSession *self);

GrRunner *gr_session_runner(GrSession *self, const GrAnalysis *analysis);

gboolean gr_session_is_running(GrSession *self);

/* Stops all background work. */
void gr_session_cancel(GrSession *self);
