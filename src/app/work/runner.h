/* Runs one analysis in the background and keeps its report up to date. Main thread only.
 *
 * Signals:
 *   progress             a run started, advanced or ended
 *   computed (outcome)   a run finished; the session puts the outcome into the document
 *   presented            the report changed */
#pragma once

#include "document/document.h"

#define GR_TYPE_RUNNER (gr_runner_get_type())
G_DECLARE_FINAL_TYPE(GrRunner, gr_runner, GR, RUNNER, GObject)

GrRunner *gr_runner_new(const GrAnalysis *analysis);
const GrAnalysis *gr_runner_analysis(GrRunner *self);

/* For the session to call. Presents again if the result or the settings differ. */
void gr_runner_set_document(GrRunner *self, const GrDocument *document);

/* For the session to call before it sets a document that is other work altogether. */
void gr_runner_forget(GrRunner *self);

/* A new run cancels the one before it, whose result is then never used. */
void gr_runner_run(GrRunner *self);
void gr_runner_cancel(GrRunner *self);

/* The run under way, or NULL. */
GrJob *gr_runner_job(GrRunner *self);

/* Of the run so far, or else of the last finished one; NULL when there is neither. */
const GrReport *gr_runner_report(GrRunner *self);

/* Why the last run failed, until something changes; or NULL. */
const GError *gr_runner_error(GrRunner *self);

/* Whether no run is under way and the report is up to date. */
gboolean gr_runner_is_idle(GrRunner *self);
