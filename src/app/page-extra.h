/* Widgets that an analysis adds to its page. They only read the runner's report, following its
 * "presented" signal, and set parameters through the session. Any member may be NULL. */
#pragma once

#include "app/work/session.h"

#include <gtk/gtk.h>

typedef struct {
    const char *analysis;
    GtkWidget *(*results_new)(GrSession *session, GrRunner *runner);  /* below the sentences */
    GtkWidget *(*controls_new)(GrSession *session, GrRunner *runner); /* below the settings */
    gboolean (*shows_figure)(const char *id); /* so that the page gives it no card */
} GrPageExtra;

/* An empty one for an analysis that has none. */
const GrPageExtra *gr_page_extra_find(const GrAnalysis *analysis);
