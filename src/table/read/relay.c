#include "table/read/relay.h"

#include "base/parallel.h"

#define SLOTS_A_THREAD 6
#define NO_ITEM G_MAXUINT

typedef struct {
    guint slot, stage;
    gboolean busy;
} Item;

typedef struct {
    const GrJob *job;
    guint n_items, n_stages;
    GrStageFunc run;
    gpointer work;

    GMutex lock; /* guards what follows */
    GCond changed;
    guint first, end; /* the items under way */
    Item items[GR_RELAY_SLOTS];
    guint free_slots[GR_RELAY_SLOTS], n_free; /* the last to be freed is the first to be used */
} Relay;

static Item *item_at(Relay *relay, guint index)
{
    return &relay->items[index % GR_RELAY_SLOTS];
}

static gboolean can_go_on(Relay *relay, guint index)
{
    const Item *item = item_at(relay, index);
    return index >= relay->first && index < relay->end && !item->busy &&
           (index == relay->first || item_at(relay, index - 1)->stage > item->stage);
}

/* The thread's own item, else the oldest that can go on, else a new one. */
static guint choose(Relay *relay, guint own)
{
    if (can_go_on(relay, own))
        return own;
    for (guint index = relay->first; index < relay->end; index++)
        if (can_go_on(relay, index))
            return index;
    if (relay->end == relay->n_items || relay->n_free == 0)
        return NO_ITEM;
    *item_at(relay, relay->end) = (Item){.slot = relay->free_slots[--relay->n_free]};
    return relay->end++;
}

/* Called with the lock held, which it lets go while the stage runs. */
static void run_stage(Relay *relay, guint index)
{
    Item *item = item_at(relay, index);

    item->busy = TRUE;
    g_mutex_unlock(&relay->lock);
    relay->run(item->stage, index, item->slot, relay->work);
    g_mutex_lock(&relay->lock);
    item->busy = FALSE;
    if (++item->stage == relay->n_stages) {
        relay->free_slots[relay->n_free++] = item->slot;
        relay->first++;
    }
    g_cond_broadcast(&relay->changed);
}

/* It waits only for a stage that another thread is running, so one thread alone can do it all. */
static gboolean run_lane(gsize lane, gpointer work, GError **error)
{
    Relay *relay = work;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&relay->lock);

    for (guint index = NO_ITEM; relay->first < relay->n_items;) {
        if (!gr_job_check(relay->job, error))
            return FALSE;
        index = choose(relay, index);
        if (index == NO_ITEM)
            g_cond_wait(&relay->changed, &relay->lock);
        else
            run_stage(relay, index);
    }
    return TRUE;
}

gboolean gr_relay_run(const GrJob *job, guint n_items, guint n_stages, GrStageFunc run,
                      gpointer work, GError **error)
{
    const guint n_lanes = MIN(gr_parallel_threads(), n_items);
    Relay relay = {job, n_items, n_stages, run, work};

    g_assert(n_stages >= 2);
    for (; relay.n_free < MIN(SLOTS_A_THREAD * n_lanes, GR_RELAY_SLOTS); relay.n_free++)
        relay.free_slots[relay.n_free] = relay.n_free;
    g_mutex_init(&relay.lock);
    g_cond_init(&relay.changed);
    const gboolean done = gr_parallel_for(job, n_lanes, run_lane, &relay, error);
    g_mutex_clear(&relay.lock);
    g_cond_clear(&relay.changed);
    return done;
}
