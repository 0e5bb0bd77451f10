#include "base/pages.h"

#include "base/parallel.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/statvfs.h>
#include <unistd.h>

#define HUGE_PAGE ((gsize)2 << 20)

/* A file takes so much, which is written in milliseconds. */
#define SHELF ((gsize)16 << 20)

/* What is left on the disk for the user's own files. */
#define SPARE_DISK G_GUINT64_CONSTANT(2000000000)

typedef struct {
    char *start;
    gsize size;
    gsize shelved; /* the bytes at its start that are; atomic */
    GMutex shelving;
} Block;

static struct {
    GMutex lock;
    GTree *blocks;
} all;

static gsize round_down(gsize size, gsize unit)
{
    return size / unit * unit;
}

static gsize round_up(gsize size, gsize unit)
{
    return round_down(size + unit - 1, unit);
}

/* Blocks that overlap are equal. */
static int compare_blocks(gconstpointer first, gconstpointer second)
{
    const Block *a = first, *b = second;
    return ((guintptr)a->start >= (guintptr)b->start + b->size) -
           ((guintptr)b->start >= (guintptr)a->start + a->size);
}

static Block *find_block(gconstpointer inside)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&all.lock);
    return all.blocks ? g_tree_lookup(all.blocks, &(Block){(char *)inside, 1}) : NULL;
}

/* A huge page must start at a multiple of its size. */
static char *map_aligned(gsize size)
{
    char *wider =
        mmap(NULL, size + HUGE_PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (wider == MAP_FAILED)
        return NULL;

    const gsize before = round_up((guintptr)wider, HUGE_PAGE) - (guintptr)wider;
    if (before > 0)
        munmap(wider, before);
    munmap(wider + before + size, HUGE_PAGE - before);
    madvise(wider + before, size, MADV_HUGEPAGE);
    return wider + before;
}

gpointer gr_pages_try_new(gsize size)
{
    if (size < HUGE_PAGE)
        return g_try_malloc0(MAX(size, 1));

    size = round_up(size, getpagesize());
    char *start = map_aligned(size);
    if (!start)
        return NULL;

    Block *block = g_new(Block, 1);
    *block = (Block){start, size};
    g_mutex_init(&block->shelving);
    g_mutex_lock(&all.lock);
    if (!all.blocks)
        all.blocks = g_tree_new(compare_blocks);
    g_tree_insert(all.blocks, block, block);
    g_mutex_unlock(&all.lock);
    return start;
}

gpointer gr_pages_new(gsize size)
{
    gpointer memory = gr_pages_try_new(size);
    return memory ? memory : g_malloc0(size);
}

static void touch(gsize begin, gsize end, gpointer memory)
{
    for (gsize at = begin; at < end; at += getpagesize())
        ((char *)memory)[at] = 0;
}

gboolean gr_pages_prepare(gpointer memory, gsize size, const GrJob *job, GError **error)
{
    return size < HUGE_PAGE || gr_parallel_chunks(job, size, HUGE_PAGE, touch, memory, error);
}

void gr_pages_free(gpointer memory)
{
    g_autofree Block *block = find_block(memory);

    if (!block) {
        g_free(memory);
        return;
    }
    g_mutex_lock(&all.lock);
    g_tree_remove(all.blocks, block);
    g_mutex_unlock(&all.lock);
    munmap(block->start, block->size);
    g_mutex_clear(&block->shelving);
}

/* Writing past the process's limit on a file's size would end it. */
static gboolean has_room(int file)
{
    struct statvfs disk;
    struct rlimit largest;

    return fstatvfs(file, &disk) == 0 && (guint64)disk.f_bavail * disk.f_frsize > SPARE_DISK &&
           getrlimit(RLIMIT_FSIZE, &largest) == 0 && largest.rlim_cur >= SHELF;
}

/* The file is mapped only once it holds every byte, so a full disk cannot raise SIGBUS. The folder
 * for temporary files would not do: it is often memory itself. */
static gboolean move_to_file(char *start, gsize size)
{
    g_mkdir_with_parents(g_get_user_cache_dir(), 0700);
    const int file = open(g_get_user_cache_dir(), O_TMPFILE | O_EXCL | O_RDWR | O_CLOEXEC, 0600);
    if (file < 0)
        return FALSE;

    char *copy = has_room(file) && write(file, start, size) == (gssize)size
                     ? mmap(NULL, size, PROT_READ, MAP_SHARED, file, 0)
                     : MAP_FAILED;
    close(file);
    if (copy == MAP_FAILED)
        return FALSE;
    if (mremap(copy, size, size, MREMAP_MAYMOVE | MREMAP_FIXED, start) != MAP_FAILED)
        return TRUE;
    munmap(copy, size);
    return FALSE;
}

gboolean gr_pages_shelve(gconstpointer start, gsize size, const GrJob *job, GError **error)
{
    Block *block = find_block(start);
    if (!block)
        return TRUE;

    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&block->shelving);
    const gsize end = round_down((const char *)start + size - block->start, getpagesize());
    while (block->shelved < end) {
        const gsize length = MIN(SHELF, end - block->shelved);
        if (!gr_job_check(job, error))
            return FALSE;
        if (!move_to_file(block->start + block->shelved, length))
            break;
        g_atomic_pointer_add(&block->shelved, length);
    }
    return TRUE;
}

void gr_pages_release(gconstpointer start, gsize size)
{
    Block *block = size > 0 ? find_block(start) : NULL;
    if (!block)
        return;

    /* Touching one byte of a file can bring in the huge page around it. */
    const gsize offset = (const char *)start - block->start;
    const gsize shelved = g_atomic_pointer_get(&block->shelved);
    const gsize from = round_down(offset, HUGE_PAGE);
    const gsize to = MIN(round_up(offset + size, HUGE_PAGE), shelved);
    if (from < to)
        madvise(block->start + from, to - from, MADV_DONTNEED);
}
