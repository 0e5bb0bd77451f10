#include "bench/window-watch.h"

#include <stdio.h>
#include <time.h>

#define HEARTBEAT_MS 10
#define QUIET_MS 250
#define QUIET_SHARE 0.03 /* of one processor */

static Cost turn_start, longest, busy;
static guint n_missed;

static double milliseconds(clockid_t clock)
{
    struct timespec now = {0};

    clock_gettime(clock, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

Cost watch_now(void)
{
    return (Cost){milliseconds(CLOCK_MONOTONIC), milliseconds(CLOCK_PROCESS_CPUTIME_ID)};
}

static Cost less(Cost a, Cost b)
{
    return (Cost){a.clock - b.clock, a.processor - b.processor};
}

Cost watch_since(Cost start)
{
    return less(watch_now(), start);
}

static Cost thread_now(void)
{
    return (Cost){milliseconds(CLOCK_MONOTONIC), milliseconds(CLOCK_THREAD_CPUTIME_ID)};
}

static void end_turn(void)
{
    const Cost turn = less(thread_now(), turn_start);

    longest = (Cost){MAX(longest.clock, turn.clock), MAX(longest.processor, turn.processor)};
    busy = (Cost){busy.clock + turn.clock, busy.processor + turn.processor};
    turn_start = thread_now();
}

/* It wakes now and then, since conditions may come true on other threads. */
static int poll_between_turns(GPollFD *files, guint n, int timeout)
{
    end_turn();
    const int ready = g_poll(files, n, timeout < 0 ? HEARTBEAT_MS : MIN(timeout, HEARTBEAT_MS));
    turn_start = thread_now();
    return ready;
}

void watch_init(void)
{
    turn_start = thread_now();
    g_main_context_set_poll_func(NULL, poll_between_turns);
}

Cost watch_longest_turn(void)
{
    end_turn();
    const Cost found = longest;
    longest = (Cost){0, 0};
    return found;
}

void watch_for(double duration)
{
    const Cost start = watch_now();
    watch_until(watch_since(start).clock >= duration);
}

static void set_flag(gboolean *flag)
{
    *flag = TRUE;
}

Cost watch_frame(gpointer widget)
{
    GdkFrameClock *clock = gtk_widget_get_frame_clock(widget);
    gboolean painted = FALSE;
    const gulong handler =
        g_signal_connect_swapped(clock, "after-paint", G_CALLBACK(set_flag), &painted);

    end_turn();
    const Cost before = busy;
    gdk_frame_clock_request_phase(clock, GDK_FRAME_CLOCK_PHASE_AFTER_PAINT);
    watch_until(painted);
    g_signal_handler_disconnect(clock, handler);
    end_turn();
    return less(busy, before);
}

static int by_clock(const void *a, const void *b)
{
    const double difference = ((const Cost *)a)->clock - ((const Cost *)b)->clock;
    return (difference > 0) - (difference < 0);
}

Cost watch_quantile(Cost *times, guint n, double share)
{
    qsort(times, n, sizeof *times, by_clock);
    return times[MIN((guint)(share * n), n - 1)];
}

double watch_megabytes(const char *pid, const char *field)
{
    g_autofree char *path = g_build_filename("/proc", pid, "status", NULL);
    g_autofree char *status = NULL;
    const char *line =
        g_file_get_contents(path, &status, NULL, NULL) ? strstr(status, field) : NULL;

    return line ? g_ascii_strtod(line + strlen(field) + 1, NULL) * 1024 / 1e6 : NAN;
}

/* Of this process and its living children, so it falls when one of them ends. */
static double family_milliseconds(void)
{
    g_autoptr(GDir) threads = g_dir_open("/proc/self/task", 0, NULL);
    double total = milliseconds(CLOCK_PROCESS_CPUTIME_ID);

    for (const char *thread; (thread = g_dir_read_name(threads));) {
        g_autofree char *path = g_build_filename("/proc/self/task", thread, "children", NULL);
        g_autofree char *children = NULL;
        clockid_t clock;
        if (!g_file_get_contents(path, &children, NULL, NULL))
            continue;
        char *rest = children;
        for (pid_t child; (child = (pid_t)g_ascii_strtoll(rest, &rest, 10)) > 0;)
            total += clock_getcpuclockid(child, &clock) == 0 ? milliseconds(clock) : 0;
    }
    return total;
}

double watch_until_idle(void)
{
    const Cost start = watch_now();
    double quiet_from = 0, used = family_milliseconds();

    while (watch_since(start).clock < quiet_from + QUIET_MS) {
        watch_for(2.5 * HEARTBEAT_MS);
        const double now = family_milliseconds();
        if (now < used || now > used + QUIET_SHARE * QUIET_MS) {
            quiet_from = watch_since(start).clock;
            used = now;
        }
    }
    return quiet_from;
}

static void print_figure(const char *what, const char *subject, double value, double limit,
                         const char *unit)
{
    const gboolean met = value <= limit;

    n_missed += !met;
    printf("%-24s %-34s %7.1f %s  limit %4.0f  %-6s", what, subject, value, unit, limit,
           met ? "met" : "MISSED");
}

void watch_print_time(const char *what, const char *subject, Cost time, double limit)
{
    print_figure(what, subject, time.clock, limit, "ms");
    printf(" (processor %.1f ms)\n", time.processor);
    fflush(stdout);
}

void watch_print(const char *what, const char *subject, double value, double limit,
                 const char *unit)
{
    print_figure(what, subject, value, limit, unit);
    printf("\n");
    fflush(stdout);
}

guint watch_n_missed(void)
{
    return n_missed;
}
