/* granary-worker solves SVR problems for its parent, which can cancel one by killing it. It ends as
 * soon as the parent's end of the socket closes, even in the middle of a problem. */
#include "model/svr/request.h"

#include <poll.h>
#include <signal.h>
#include <unistd.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#define IDLE_MILLISECONDS 1000

static gpointer end_with_parent(gpointer unused)
{
    while (poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLRDHUP}, 1, -1) <= 0)
        ;
    _exit(EXIT_SUCCESS);
}

/* Taking fresh pages for every problem would cost as much as solving a small one. So memory is
 * kept while requests come, and handed back once they stop. */
static void wait_for_request(void)
{
#ifdef __GLIBC__
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, G_MAXINT);
    if (poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, IDLE_MILLISECONDS) == 0)
        malloc_trim(0);
#endif
}

static gboolean serve(FILE *replies)
{
    GrSvrRequest request;

    wait_for_request();
    if (fread(&request, sizeof request, 1, stdin) != 1)
        return FALSE;

    const gsize n = request.n_rows;
    g_autofree double *inputs = g_new(double, n *request.dimensions);
    g_autofree double *targets = g_new(double, n);
    g_autofree double *weights = g_new(double, n);
    const GrSvrProblem problem = {
        {inputs, n, request.dimensions}, targets, request.params, request.stand_ins};
    GrSvrSolution solution = {weights, 0};

    if (fread(inputs, sizeof(double) * request.dimensions, n, stdin) != n ||
        fread(targets, sizeof(double), n, stdin) != n)
        return FALSE;
    gr_svr_solve_here(&problem, request.cache_megabytes, &solution);
    return fwrite(weights, sizeof(double), n, replies) == n &&
           fwrite(&solution.bias, sizeof(double), 1, replies) == 1 && fflush(replies) == 0;
}

int main(void)
{
    FILE *replies = fdopen(dup(STDIN_FILENO), "w");

    signal(SIGINT, SIG_IGN); /* what Ctrl+C means is for the parent to decide */
    g_thread_unref(g_thread_new("parent", end_with_parent, NULL));
    while (replies && serve(replies))
        ;
    _exit(EXIT_SUCCESS);
}
