#include "cli/progress.h"

#include <stdio.h>
#include <unistd.h>

#define INTERVAL (G_USEC_PER_SEC / 4)
#define CLEAR_LINE "\r\033[K"

typedef struct {
    GrJob *job;
    GAsyncQueue *stop;
} Display;

static gpointer show_progress(gpointer data)
{
    const Display *display = data;

    while (!g_async_queue_timeout_pop(display->stop, INTERVAL)) {
        g_autofree char *text = gr_progress_text(gr_job_progress(display->job));
        fprintf(stderr, CLEAR_LINE "%s", text);
    }
    fputs(CLEAR_LINE, stderr);
    return NULL;
}

GrDocument *gr_compute_with_progress(const GrDocument *document, const GrAnalysis *analysis,
                                     GError **error)
{
    g_autoptr(GrJob) job = gr_job_new();
    g_autoptr(GAsyncQueue) stop = g_async_queue_new();
    Display display = {job, stop};
    GThread *thread =
        isatty(STDERR_FILENO) ? g_thread_new("granary-progress", show_progress, &display) : NULL;
    g_autoptr(GrRecord) outcome = gr_document_compute(document, analysis, job, error);

    if (thread) {
        g_async_queue_push(stop, &display);
        g_thread_join(thread);
    }
    return outcome ? gr_document_with_outcome(document, analysis, outcome) : NULL;
}
