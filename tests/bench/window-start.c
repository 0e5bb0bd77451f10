#include "bench/window-start.h"

#include "bench/window-watch.h"

#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <signal.h>
#include <time.h>

#define STARTS 5
#define LEAST_SHADES 12 /* more than an empty window has */

/* Whether there is text or a picture down the middle of the screen. */
static gboolean is_painted(Display *display)
{
    const int width = DisplayWidth(display, 0), height = DisplayHeight(display, 0);
    XImage *line = XGetImage(display, DefaultRootWindow(display), width / 2, height / 4, 1,
                             height / 2, AllPlanes, ZPixmap);
    g_autoptr(GHashTable) shades = g_hash_table_new(NULL, NULL);

    for (int y = 0; y < line->height; y++)
        g_hash_table_add(shades, GSIZE_TO_POINTER(XGetPixel(line, 0, y)));
    XDestroyImage(line);
    return g_hash_table_size(shades) >= LEAST_SHADES;
}

static Cost start_once(Display *display, const char *program, double *megabytes)
{
    g_autoptr(GError) error = NULL;
    const Cost start = watch_now();
    g_autoptr(GSubprocess) process = g_subprocess_new(0, &error, program, NULL);
    g_assert_no_error(error);
    g_autofree char *pid = g_strdup(g_subprocess_get_identifier(process));
    struct timespec used = {0};
    clockid_t clock;

    while (!is_painted(display)) {
        g_assert_nonnull(g_subprocess_get_identifier(process));
        g_usleep(4000);
    }
    const double took = watch_since(start).clock;
    if (clock_getcpuclockid((pid_t)g_ascii_strtoll(pid, NULL, 10), &clock) == 0)
        clock_gettime(clock, &used);

    g_usleep(300000);
    *megabytes = fmax(*megabytes, watch_megabytes(pid, "VmHWM"));
    g_subprocess_send_signal(process, SIGTERM);
    g_subprocess_wait(process, NULL, NULL);
    while (is_painted(display))
        g_usleep(4000);
    return (Cost){took, (double)used.tv_sec * 1e3 + (double)used.tv_nsec / 1e6};
}

void measure_start(const char *program)
{
    Display *display = XOpenDisplay(NULL);
    Cost times[STARTS];
    double megabytes = NAN;

    g_assert_nonnull(display);
    for (guint i = 0; i < STARTS; i++)
        times[i] = start_once(display, program, &megabytes);
    XCloseDisplay(display);
    watch_print_time("first frame", "median of 5 starts", watch_quantile(times, STARTS, 0.5), 500);
    watch_print("peak memory", "at the first frame", megabytes, 120, "MB");
}
