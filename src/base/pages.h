/* Memory for what is as big as a file or a column. It comes in huge pages, which fill several times
 * faster, and once it is final it can be shelved: moved to a nameless file in the user's cache
 * folder, which takes its place at the same address. Readers notice nothing, on any thread, and the
 * system may then drop and fetch its pages as it needs. No other program can open that file by name
 * to change or shorten it, and it goes with the memory, even after a crash. */
#pragma once

#include "base/job.h"

/* Filled with zeros. The first gives NULL where the second aborts. */
gpointer gr_pages_try_new(gsize size);
gpointer gr_pages_new(gsize size);

/* Has the system provide new memory now, on all cores, rather than as one thread comes to write to
 * it. Fails only when cancelled. */
gboolean gr_pages_prepare(gpointer memory, gsize size, const GrJob *job, GError **error);

/* Like the functions below, this takes memory from g_malloc too. */
void gr_pages_free(gpointer memory);

/* Shelves the memory up to the end of this range; nothing may write there afterwards. It stays as
 * it is if it is small, or if the disk has no room to spare. Fails only when cancelled. */
gboolean gr_pages_shelve(gconstpointer start, gsize size, const GrJob *job, GError **error);

/* Whoever sweeps over memory that may be shelved says so of each range that it is done with, so
 * that the process does not come to hold it all again. The contents stay. */
void gr_pages_release(gconstpointer start, gsize size);
