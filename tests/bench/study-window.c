/* Runs an analysis in the window, and gives the waits that a user would feel, by the clock.
 *
 * Usage: build-aux/with-display build/tests/bench/study-window FILE [ANALYSIS LIVE-PARAMETER] */
#include "support/window.h"

#include <stdio.h>

#define DRAGS 60

static double longest_turn;

static double milliseconds(void)
{
    return (double)g_get_monotonic_time() / 1e3;
}

static void turn(void)
{
    const double start = milliseconds();

    if (g_main_context_iteration(NULL, FALSE))
        longest_turn = MAX(longest_turn, milliseconds() - start);
    else
        g_usleep(200);
}

static void count_frame(guint *n_frames)
{
    ++*n_frames;
}

static void wait_for_frame(GtkWidget *window, const guint *n_frames)
{
    const guint before = *n_frames;

    gdk_frame_clock_request_phase(gtk_widget_get_frame_clock(window), GDK_FRAME_CLOCK_PHASE_PAINT);
    while (*n_frames == before)
        turn();
}

int main(int argc, char **argv)
{
    test_window_init(&argc, &argv);
    g_assert(argc == 2 || argc == 4);
    GrWindow *window = test_window_new();
    guint n_frames = 0;

    g_signal_connect_swapped(gtk_widget_get_frame_clock(GTK_WIDGET(window)), "after-paint",
                             G_CALLBACK(count_frame), &n_frames);
    test_window_open(window, argv[1]);
    test_window_show_page(window, argc == 4 ? argv[2] : "sampling");
    wait_for_frame(GTK_WIDGET(window), &n_frames);

    GrRunner *runner = gr_window_runner(window);
    double start = milliseconds();
    longest_turn = 0;
    gr_runner_run(runner);
    while (!gr_runner_report(runner))
        turn();
    wait_for_frame(GTK_WIDGET(window), &n_frames);
    printf("first points: %.0f ms\n", milliseconds() - start);
    while (!gr_runner_is_idle(runner))
        turn();
    wait_for_frame(GTK_WIDGET(window), &n_frames);
    printf("whole run: %.0f ms\nlongest turn of the main loop: %.0f ms\n", milliseconds() - start,
           longest_turn);

    GtkRange *slider = test_find_widget(
        test_find_widget(window, GTK_TYPE_LIST_BOX_ROW, argc == 4 ? argv[3] : "alpha"),
        GTK_TYPE_SCALE, NULL);
    start = milliseconds();
    for (guint i = 0; i < DRAGS; i++) {
        GtkAdjustment *range = gtk_range_get_adjustment(slider);
        gtk_range_set_value(slider, gtk_adjustment_get_upper(range) * (1 - 0.5 * (i + 1) / DRAGS));
        while (!gr_runner_is_idle(runner))
            turn();
        wait_for_frame(GTK_WIDGET(window), &n_frames);
    }
    printf("from a slider's move to its frame: %.1f ms\n", (milliseconds() - start) / DRAGS);
    test_window_close(window);
    return 0;
}
