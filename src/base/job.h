/* A job connects slow, synchronous work with whoever waits for it: cancelling flows in, progress
 * and partial results flow out. Watchers poll, so work that nobody watches pays nothing.
 * Every function is thread-safe, and work may be given a NULL job, which is never cancelled. */
#pragma once

#include "base/record.h"

#include <gio/gio.h>

typedef struct GrJob GrJob;

typedef struct {
    guint steps_done;
    guint steps;
    double fraction;     /* of the planned effort */
    double seconds_left; /* NAN until it can be told */
} GrProgress;

GrJob *gr_job_new(void);
GrJob *gr_job_ref(GrJob *job);
void gr_job_unref(GrJob *job);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GrJob, gr_job_unref)

void gr_job_cancel(GrJob *job);
GCancellable *gr_job_cancellable(const GrJob *job);

/* FALSE, with G_IO_ERROR_CANCELLED, once cancelled. Work calls it at least every 100 ms. */
gboolean gr_job_check(const GrJob *job, GError **error);

/* Whoever divides the work, not the functions that it calls, announces and then reports steps.
 * Effort is in any unit that is roughly proportional to time. */
void gr_job_plan(GrJob *job, guint steps, double effort);
void gr_job_advance(GrJob *job, guint steps, double effort);
GrProgress gr_job_progress(GrJob *job);

/* Since the job was made. */
double gr_job_seconds(const GrJob *job);

/* Such as "54 of 90 · 3 s left". */
char *gr_progress_text(GrProgress progress);

/* Packs the result so far. It runs on the watcher's thread, beside the work. */
typedef GrRecord *(*GrSnapshotFunc)(gpointer work);

/* Work withdraws its offer, with NULL, before it frees what the function reads. */
void gr_job_offer_snapshots(GrJob *job, GrSnapshotFunc snapshot, gpointer work);

/* The result so far, or NULL when none is on offer. */
GrRecord *gr_job_snapshot(GrJob *job);
