/* Work for the window, on threads that give way to it. */
#pragma once

#include <gio/gio.h>

/* Use instead of g_task_run_in_thread, whose thread may be the last to hold the task, and then
 * finalises its source object there: no widget survives that. The work, and the threads and
 * processes that it starts, run at a lower priority, so that a busy study leaves the window quick.
 */
void gr_background_run(GTask *task, GTaskThreadFunc work);

/* The same at full priority, for short work that the next frame waits for. */
void gr_background_hurry(GTask *task, GTaskThreadFunc work);
