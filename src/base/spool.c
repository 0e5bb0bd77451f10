#include "base/spool.h"

#include "base/pages.h"

#define STEP ((gsize)16 << 20)

/* Fewer bytes are copied in the end, to give the spare room back. */
#define FEW ((gsize)1 << 20)

void gr_spool_clear(GrSpool *spool)
{
    gr_pages_free(spool->start);
    *spool = (GrSpool){0};
}

static gboolean is_big(const GrSpool *spool)
{
    return MAX(spool->size, spool->expected) > GR_SPOOL_MOST_HELD;
}

void gr_spool_advance(GrSpool *spool, gsize size)
{
    spool->size += size;
    if (is_big(spool))
        gr_pages_shelve(spool->start, spool->size / STEP * STEP, NULL, NULL);
}

static void fill(GrSpool *spool, const char *bytes, gsize size)
{
    for (gsize done = 0; done < size; done += STEP) {
        const gsize length = MIN(STEP, size - done);
        memcpy(spool->start + spool->size, bytes + done, length);
        gr_pages_release(bytes + done, length);
        gr_spool_advance(spool, length);
    }
}

char *gr_spool_reserve(GrSpool *spool, gsize size)
{
    if (spool->start && spool->size + size <= spool->room)
        return spool->start + spool->size;

    /* Room costs nothing until it is written to. */
    const gsize room = MAX(spool->expected, 4 * spool->size) + size;
    GrSpool wider = {MAX(spool->expected, spool->size), gr_pages_try_new(room), 0, room};
    if (!wider.start)
        return NULL;
    if (spool->start)
        fill(&wider, spool->start, spool->size);
    gr_spool_clear(spool);
    *spool = wider;
    return spool->start + spool->size;
}

gboolean gr_spool_append(GrSpool *spool, const char *bytes, gsize size)
{
    if (!gr_spool_reserve(spool, size))
        return FALSE;
    fill(spool, bytes, size);
    return TRUE;
}

GBytes *gr_spool_finish(GrSpool *spool)
{
    g_auto(GrSpool) full = *spool;

    *spool = (GrSpool){0};
    if (full.size < FEW)
        return g_bytes_new(full.start, full.size);
    if (is_big(&full))
        gr_pages_shelve(full.start, full.size, NULL, NULL);

    char *start = g_steal_pointer(&full.start);
    return g_bytes_new_with_free_func(start, full.size, gr_pages_free, start);
}
