/* The one parallel loop. Its caller works too, so loops can nest without deadlock and no job can
 * starve another. Cells must not depend on which thread runs them, or when. */
#pragma once

#include "base/job.h"

typedef gboolean (*GrCellFunc)(gsize index, gpointer work, GError **error);

/* Starts the cells 0 … n − 1 in order, and stops starting them at an error or when cancelled.
 * Of several errors, that of the lowest index is given. */
gboolean gr_parallel_for(const GrJob *job, gsize n, GrCellFunc cell, gpointer work, GError **error);

/* The same over the items 0 … n − 1 in chunks of a fixed size, for light work that cannot fail.
 * Sums kept per chunk (begin / chunk_size) are the same on any number of threads. */
typedef void (*GrChunkFunc)(gsize begin, gsize end, gpointer work);
gboolean gr_parallel_chunks(const GrJob *job, gsize n, gsize chunk_size, GrChunkFunc chunk,
                            gpointer work, GError **error);

/* Threads at work on a loop, its caller included. 0, the default, is one for each core. */
void gr_parallel_set_threads(guint n_threads);
guint gr_parallel_threads(void);
