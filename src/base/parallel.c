#include "base/parallel.h"

typedef struct Loop Loop;
struct Loop {
    const Loop *outer; /* the loop whose cell started this one */
    const GrJob *job;
    GrCellFunc cell;
    gpointer work;
    gsize n, next, running;
    GError *error;
    gsize error_index;
};

/* Not a GThreadPool, whose queue cannot let a waiting caller pick the work nested in its own. */
static struct {
    GMutex lock; /* guards this struct and every Loop */
    GCond changed;
    GQueue loops; /* oldest first: coarse cells share out better than those nested in them */
    guint n_threads, n_helpers;
} pool;

static _Thread_local const Loop *current_loop;

static gboolean has_cells(const Loop *loop)
{
    return loop->next < loop->n && !loop->error;
}

static gboolean is_within(const Loop *loop, const Loop *outer)
{
    while (loop && loop != outer)
        loop = loop->outer;
    return loop == outer;
}

/* The oldest loop with cells left that is `outer` or nested in it; any loop for NULL. */
static Loop *find_work(const Loop *outer)
{
    for (const GList *link = pool.loops.head; link; link = link->next)
        if (has_cells(link->data) && is_within(link->data, outer))
            return link->data;
    return NULL;
}

/* Called with the lock held, which it lets go while the cell runs. */
static void run_cell(Loop *loop)
{
    const Loop *before = current_loop;
    const gsize index = loop->next++;
    GError *error = NULL;

    loop->running++;
    g_mutex_unlock(&pool.lock);
    current_loop = loop;
    const gboolean done = gr_job_check(loop->job, &error) && loop->cell(index, loop->work, &error);
    g_assert(done == (error == NULL));
    current_loop = before;
    g_mutex_lock(&pool.lock);
    loop->running--;

    if (error && (!loop->error || index < loop->error_index)) {
        g_clear_error(&loop->error);
        loop->error = g_steal_pointer(&error);
        loop->error_index = index;
    }
    g_clear_error(&error);
    if (loop->running == 0 && !has_cells(loop))
        g_cond_broadcast(&pool.changed);
}

static void work_or_wait(Loop *loop)
{
    if (loop)
        run_cell(loop);
    else
        g_cond_wait(&pool.changed, &pool.lock);
}

static guint threads_wanted(void)
{
    if (pool.n_threads == 0)
        pool.n_threads = g_get_num_processors();
    return pool.n_threads;
}

static gpointer help(gpointer unused)
{
    g_mutex_lock(&pool.lock);
    while (pool.n_helpers < threads_wanted())
        work_or_wait(find_work(NULL));
    pool.n_helpers--;
    g_mutex_unlock(&pool.lock);
    return NULL;
}

gboolean gr_parallel_for(const GrJob *job, gsize n, GrCellFunc cell, gpointer work, GError **error)
{
    Loop loop = {.outer = current_loop, .job = job, .cell = cell, .work = work, .n = n};

    g_mutex_lock(&pool.lock);
    g_queue_push_tail(&pool.loops, &loop);
    if (n > 1) {
        for (; pool.n_helpers + 1 < threads_wanted(); pool.n_helpers++)
            g_thread_unref(g_thread_new("granary-cells", help, NULL));
        g_cond_broadcast(&pool.changed);
    }
    while (has_cells(&loop) || loop.running > 0)
        work_or_wait(find_work(&loop));
    g_queue_remove(&pool.loops, &loop);
    g_mutex_unlock(&pool.lock);

    if (loop.error)
        g_propagate_error(error, loop.error);
    return loop.error == NULL;
}

typedef struct {
    gsize n, size;
    GrChunkFunc chunk;
    gpointer work;
} Chunks;

static gboolean run_chunk(gsize index, gpointer work, GError **error)
{
    const Chunks *chunks = work;
    chunks->chunk(index * chunks->size, MIN((index + 1) * chunks->size, chunks->n), chunks->work);
    return TRUE;
}

gboolean gr_parallel_chunks(const GrJob *job, gsize n, gsize chunk_size, GrChunkFunc chunk,
                            gpointer work, GError **error)
{
    Chunks chunks = {n, chunk_size, chunk, work};
    return gr_parallel_for(job, (n + chunk_size - 1) / chunk_size, run_chunk, &chunks, error);
}

void gr_parallel_set_threads(guint n_threads)
{
    g_mutex_lock(&pool.lock);
    pool.n_threads = n_threads;
    g_cond_broadcast(&pool.changed);
    g_mutex_unlock(&pool.lock);
}

guint gr_parallel_threads(void)
{
    g_mutex_lock(&pool.lock);
    const guint n_threads = threads_wanted();
    g_mutex_unlock(&pool.lock);
    return n_threads;
}
