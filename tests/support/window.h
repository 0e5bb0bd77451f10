/* For tests of the real window, which need a display. */
#pragma once

#include "app/window.h"
#include "support/support.h"

/* Call instead of test_init. */
void test_window_init(int *argc, char ***argv);

/* The same without the test harness, for a benchmark. */
void test_window_start(void);

GrWindow *test_window_new(void);

/* Destroys it, and checks that it and its session are finalised. */
void test_window_close(GrWindow *window);

/* Runs the main loop until the condition holds; a test that waits a minute fails. */
#define wait_until(condition)                                                                      \
    for (const gint64 since = g_get_monotonic_time(); !(condition);)                               \
    test_iterate(since, G_STRLOC ": " #condition)
void test_iterate(gint64 since, const char *what);

/* These wait until the file is read, the page is shown, or the run is presented. */
void test_window_open(GrWindow *window, const char *path);
void test_window_show_page(GrWindow *window, const char *page);
const GrReport *test_window_run(GrWindow *window);

/* The first mapped widget of this type (and name, unless NULL) under a widget, or NULL. */
gpointer test_find_widget(gpointer parent, GType type, const char *name);

/* Whether a mapped label under the widget holds this text. */
gboolean test_shows_text(gpointer parent, const char *part);

/* Sets a parameter of the page in view, from text as typed. */
void test_window_set(GrWindow *window, const char *key, const char *text);

/* The widget's own controller of this type. */
gpointer test_find_controller(gpointer widget, GType type);

/* Gives a key to the widget's own key controller, and tells whether it was handled. */
gboolean test_press(gpointer widget, guint key, GdkModifierType modifiers);

/* Waits for a dialog. */
GtkWindow *test_find_dialog(void);
