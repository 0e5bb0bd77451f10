#include "cli/progress.h"

#include <stdio.h>
#include <unistd.h>

#define INTERVAL (G_USEC_PER_SEC / 4)
#define CLEAR_LINE "\r\033[K"

struct GrProgressDisplay {
    GrJob *job;
    GThread *thread;
    GAsyncQueue *stop;
};

static gpointer show_progress(gpointer data)
{
    const GrProgressDisplay *display = data;

    while (!g_async_queue_timeout_pop(display->stop, INTERVAL)) {
        g_autofree char *text = gr_progress_text(gr_job_progress(display->job));
        fprintf(stderr, CLEAR_LINE "%s", text);
    }
    fputs(CLEAR_LINE, stderr);
    return NULL;
}

GrProgressDisplay *gr_progress_display_new(GrJob *job)
{
    if (!isatty(STDERR_FILENO))
        return NULL;

    GrProgressDisplay *display = g_new(GrProgressDisplay, 1);
    display->job = job;
    display->stop = g_async_queue_new();
    display->thread = g_thread_new("granary-progress", show_progress, display);
    return display;
}

void gr_progress_display_free(GrProgressDisplay *display)
{
    g_async_queue_push(display->stop, display);
    g_thread_join(display->thread);
    g_async_queue_unref(display->stop);
    g_free(display);
}
