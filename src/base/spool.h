/* Collects bytes that may be too many to keep in memory: past a size, they are shelved as they come
 * (base/pages.h). Running out of memory is a failure, and not the end. */
#pragma once

#include <glib.h>

#define GR_SPOOL_MOST_HELD ((gsize)256 << 20)

typedef struct {
    gsize expected; /* the final size, if it is known: room for it is made at once */
    char *start;
    gsize size, room;
} GrSpool;

void gr_spool_clear(GrSpool *spool);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GrSpool, gr_spool_clear)

/* Where up to `size` more bytes can be written; NULL without memory. */
char *gr_spool_reserve(GrSpool *spool, gsize size);

/* Says how many were. */
void gr_spool_advance(GrSpool *spool, gsize size);

/* Both, for bytes that lie elsewhere. */
gboolean gr_spool_append(GrSpool *spool, const char *bytes, gsize size);

/* Leaves the spool empty. */
GBytes *gr_spool_finish(GrSpool *spool);
