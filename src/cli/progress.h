/* A job's progress on standard error, if that is a terminal, for as long as the display lives. */
#pragma once

#include "base/job.h"

typedef struct GrProgressDisplay GrProgressDisplay;

/* NULL when there is no terminal. */
GrProgressDisplay *gr_progress_display_new(GrJob *job);
void gr_progress_display_free(GrProgressDisplay *display);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GrProgressDisplay, gr_progress_display_free)
