#include "app/work/background.h"

#include <sys/resource.h>
#include <unistd.h>

#define NICENESS 5

typedef struct {
    GTask *task;
    GTaskThreadFunc work;
    int niceness;
} Chore;

static void chore_free(gpointer chore)
{
    g_object_unref(((Chore *)chore)->task);
    g_free(chore);
}

static gpointer do_chore(gpointer data)
{
    Chore *chore = data;
    GTask *task = chore->task;

    /* Linux keeps a priority for each thread. It cannot be raised again, so threads are not reused.
     */
    setpriority(PRIO_PROCESS, gettid(), getpriority(PRIO_PROCESS, gettid()) + chore->niceness);
    chore->work(task, g_task_get_source_object(task), g_task_get_task_data(task),
                g_task_get_cancellable(task));
    g_idle_add_once(chore_free, chore);
    return NULL;
}

static void start(Chore chore)
{
    g_object_ref(chore.task);
    g_thread_unref(g_thread_new("granary-work", do_chore, g_memdup2(&chore, sizeof chore)));
}

void gr_background_run(GTask *task, GTaskThreadFunc work)
{
    start((Chore){task, work, NICENESS});
}

void gr_background_hurry(GTask *task, GTaskThreadFunc work)
{
    start((Chore){task, work, 0});
}
