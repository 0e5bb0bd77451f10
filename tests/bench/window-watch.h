/* The window benchmark's stopwatch: it times the main loop's turns, and prints figures beside their
 * limits. Every time is taken by the clock and as processor time, which a busy machine leaves be.
 */
#pragma once

#include "support/window.h"

/* In milliseconds. */
typedef struct {
    double clock, processor;
} Cost;

void watch_init(void);

/* The clock, and the processor time of the whole process. */
Cost watch_now(void);
Cost watch_since(Cost start);

/* A turn is all that the main thread does between two waits. Each call starts afresh. */
Cost watch_longest_turn(void);

/* Runs the main loop until the condition holds, however long that takes. */
#define watch_until(condition)                                                                     \
    while (!(condition))                                                                           \
    g_main_context_iteration(NULL, TRUE)
void watch_for(double duration); /* in milliseconds */

/* Waits until all that has changed is on the screen. Gives the work that it took, without the wait
 * for the frame clock. */
Cost watch_frame(gpointer widget);

/* Sorts them. `share` is 0.5 for the median. */
Cost watch_quantile(Cost *times, guint n, double share);

/* A field of /proc/PID/status, such as "VmHWM", in megabytes. */
double watch_megabytes(const char *pid, const char *field);

/* The milliseconds until this process and its children leave the processors alone. */
double watch_until_idle(void);

void watch_print_time(const char *what, const char *subject, Cost time, double limit);
void watch_print(const char *what, const char *subject, double value, double limit,
                 const char *unit);

/* How many of the figures printed were beyond their limits. */
guint watch_n_missed(void);
