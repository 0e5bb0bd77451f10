#include "base/job.h"

#include "base/text.h"

#include <glib/gi18n.h>
#include <math.h>

/* An estimate from less than this would jump about. */
#define LEAST_FRACTION_TO_ESTIMATE 0.02

struct GrJob {
    GCancellable *cancellable;
    gint64 started;

    GMutex progress_lock;
    guint steps, steps_done;
    double effort, effort_done;

    GMutex snapshot_lock; /* apart, so that asking for progress never waits for a snapshot */
    GrSnapshotFunc snapshot;
    gpointer work;
};

GrJob *gr_job_new(void)
{
    GrJob *job = g_atomic_rc_box_new0(GrJob);
    job->cancellable = g_cancellable_new();
    job->started = g_get_monotonic_time();
    g_mutex_init(&job->progress_lock);
    g_mutex_init(&job->snapshot_lock);
    return job;
}

GrJob *gr_job_ref(GrJob *job)
{
    return g_atomic_rc_box_acquire(job);
}

static void job_clear(gpointer data)
{
    GrJob *job = data;
    g_object_unref(job->cancellable);
    g_mutex_clear(&job->progress_lock);
    g_mutex_clear(&job->snapshot_lock);
}

void gr_job_unref(GrJob *job)
{
    g_atomic_rc_box_release_full(job, job_clear);
}

void gr_job_cancel(GrJob *job)
{
    g_cancellable_cancel(gr_job_cancellable(job));
}

GCancellable *gr_job_cancellable(const GrJob *job)
{
    return job ? job->cancellable : NULL;
}

gboolean gr_job_check(const GrJob *job, GError **error)
{
    return !g_cancellable_set_error_if_cancelled(gr_job_cancellable(job), error);
}

void gr_job_plan(GrJob *job, guint steps, double effort)
{
    if (!job)
        return;
    g_mutex_lock(&job->progress_lock);
    job->steps += steps;
    job->effort += effort;
    g_mutex_unlock(&job->progress_lock);
}

void gr_job_advance(GrJob *job, guint steps, double effort)
{
    if (!job)
        return;
    g_mutex_lock(&job->progress_lock);
    job->steps_done += steps;
    job->effort_done += effort;
    g_mutex_unlock(&job->progress_lock);
}

GrProgress gr_job_progress(GrJob *job)
{
    g_mutex_lock(&job->progress_lock);
    GrProgress progress = {
        .steps_done = job->steps_done,
        .steps = job->steps,
        .fraction = job->effort > 0 ? fmin(job->effort_done / job->effort, 1) : 0,
        .seconds_left = NAN,
    };
    g_mutex_unlock(&job->progress_lock);

    if (progress.fraction >= LEAST_FRACTION_TO_ESTIMATE)
        progress.seconds_left = gr_job_seconds(job) * (1 - progress.fraction) / progress.fraction;
    return progress;
}

double gr_job_seconds(const GrJob *job)
{
    return (double)(g_get_monotonic_time() - job->started) / G_USEC_PER_SEC;
}

char *gr_progress_text(GrProgress progress)
{
    const GrNumberText done = gr_text_count(progress.steps_done);
    const GrNumberText steps = gr_text_count(progress.steps);

    if (progress.steps == 0)
        return g_strdup(_("Preparing…"));
    if (isnan(progress.seconds_left))
        return g_strdup_printf(_("%s of %s"), done.text, steps.text);
    if (progress.seconds_left < 90)
        return g_strdup_printf(_("%s of %s · %.0f s left"), done.text, steps.text,
                               ceil(progress.seconds_left));
    return g_strdup_printf(_("%s of %s · %.0f min left"), done.text, steps.text,
                           progress.seconds_left / 60);
}

void gr_job_offer_snapshots(GrJob *job, GrSnapshotFunc snapshot, gpointer work)
{
    if (!job)
        return;
    g_mutex_lock(&job->snapshot_lock);
    job->snapshot = snapshot;
    job->work = work;
    g_mutex_unlock(&job->snapshot_lock);
}

GrRecord *gr_job_snapshot(GrJob *job)
{
    g_mutex_lock(&job->snapshot_lock);
    GrRecord *record = job->snapshot ? job->snapshot(job->work) : NULL;
    g_mutex_unlock(&job->snapshot_lock);
    return record;
}
