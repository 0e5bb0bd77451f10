/* The start of the real program, as seen from outside it. */
#pragma once

/* Prints the time until the welcome page is on the screen, and the memory that it took. No other
 * window may be open. */
void measure_start(const char *program);
