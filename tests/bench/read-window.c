/* Opens a file in the window, and gives the main thread's longest turn while it loads and its time
 * for a frame while the table scrolls. Both are CPU times.
 *
 * Usage: build-aux/with-display build/tests/bench/read-window FILE */
#include "support/window.h"

#include "app/data/table-view.h"

#include <stdio.h>
#include <time.h>

#define FRAMES 120

static double milliseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static void count_frame(guint *n_frames)
{
    ++*n_frames;
}

static double time_scrolling(GtkAdjustment *adjustment, double step, const guint *n_frames)
{
    const double start = milliseconds();

    for (guint i = 1; i <= FRAMES; i++) {
        const guint before = *n_frames;
        gtk_adjustment_set_value(adjustment, i * step);
        for (const gint64 end = g_get_monotonic_time() + 100000;
             *n_frames == before && g_get_monotonic_time() < end;)
            if (!g_main_context_iteration(NULL, FALSE))
                g_usleep(1000);
    }
    return (milliseconds() - start) / FRAMES;
}

int main(int argc, char **argv)
{
    test_window_init(&argc, &argv);
    g_assert(argc == 2);
    GrWindow *window = test_window_new();
    g_autoptr(GFile) file = g_file_new_for_commandline_arg(argv[1]);
    GtkWidget *view = NULL;
    double longest = 0;
    guint n_frames = 0;

    gr_window_open(window, file);
    while (!view || gtk_widget_get_width(view) == 0) {
        const double start = milliseconds();
        g_main_context_iteration(NULL, TRUE);
        longest = MAX(longest, milliseconds() - start);
        view = test_find_widget(window, GR_TYPE_TABLE_VIEW, NULL);
    }
    printf("longest turn while loading: %.0f ms\n", longest);

    GtkAdjustment *down = gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(view));
    GtkAdjustment *across = gtk_scrollable_get_hadjustment(GTK_SCROLLABLE(view));
    g_signal_connect_swapped(gtk_widget_get_frame_clock(view), "after-paint",
                             G_CALLBACK(count_frame), &n_frames);
    printf("a frame, scrolling down: %.1f ms\n", time_scrolling(down, 40, &n_frames));
    printf("a frame, jumping down: %.1f ms\n",
           time_scrolling(down, gtk_adjustment_get_upper(down) / (FRAMES + 1), &n_frames));
    printf("a frame, jumping across: %.1f ms\n",
           time_scrolling(
               across,
               (gtk_adjustment_get_upper(across) - gtk_adjustment_get_page_size(across)) / FRAMES,
               &n_frames));
    test_window_close(window);
    return 0;
}
