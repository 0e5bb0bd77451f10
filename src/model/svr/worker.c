/* libsvm cannot be interrupted, so it runs in worker processes, which are kept for reuse.
 * Cancelling kills the one at work. */
#include "model/svr/request.h"

#include "base/error.h"
#include "base/parallel.h"
#include "base/process.h"
#include "config.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <sys/socket.h>

#define WORKER_NAME "granary-worker"

/* Shared by the kernel caches of all threads. */
#define CACHE_MEGABYTES 1024.0

/* libsvm's steps grow with C. Within these, a problem takes a few milliseconds. */
#define MOST_QUICK_ROWS 200
#define MOST_QUICK_ROWS_TIMES_C 5000

typedef struct {
    GSubprocess *process;
    GIOStream *stream;
} Worker;

static struct {
    GMutex lock;
    GQueue workers;
} idle;

static void worker_free(Worker *worker)
{
    if (worker->process) {
        g_subprocess_force_exit(worker->process);
        g_subprocess_wait(worker->process, NULL, NULL);
    }
    g_clear_object(&worker->process);
    g_clear_object(&worker->stream);
    g_free(worker);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Worker, worker_free)

static char *find_program(void)
{
    if (g_getenv("GRANARY_WORKER"))
        return g_strdup(g_getenv("GRANARY_WORKER"));

    g_autofree char *folder = gr_process_folder();
    g_autofree char *beside = g_build_filename(folder, WORKER_NAME, NULL);
    if (g_file_test(beside, G_FILE_TEST_IS_EXECUTABLE))
        return g_steal_pointer(&beside);
    return gr_process_installed_path(GR_LIBEXECDIR "/" WORKER_NAME);
}

static gboolean start(Worker *worker, GError **error)
{
    int ends[2];

    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return gr_fail(error, GR_ERROR_FILE, "%s", g_strerror(errno));

    g_autofree char *program = find_program();
    g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(
        G_SUBPROCESS_FLAGS_STDOUT_SILENCE | G_SUBPROCESS_FLAGS_STDERR_SILENCE);
    g_subprocess_launcher_take_stdin_fd(launcher, ends[1]);
    g_autoptr(GSocket) socket = g_socket_new_from_fd(ends[0], error);
    if (!socket)
        return FALSE;

    worker->stream = G_IO_STREAM(g_socket_connection_factory_create_connection(socket));
    worker->process = g_subprocess_launcher_spawn(launcher, error, program, NULL);
    return worker->process != NULL;
}

static Worker *take_worker(GError **error)
{
    g_autoptr(Worker) worker = NULL;
    g_autoptr(GError) cause = NULL;

    g_mutex_lock(&idle.lock);
    while ((worker = g_queue_pop_head(&idle.workers))) {
        GSocket *socket = g_socket_connection_get_socket(G_SOCKET_CONNECTION(worker->stream));
        if (!g_socket_condition_check(socket, G_IO_HUP))
            break;
        worker_free(worker); /* it was ended from outside while it waited */
    }
    g_mutex_unlock(&idle.lock);
    if (worker)
        return g_steal_pointer(&worker);

    worker = g_new0(Worker, 1);
    if (start(worker, &cause))
        return g_steal_pointer(&worker);
    g_set_error(error, GR_ERROR, GR_ERROR_FILE,
                _("The program that fits SVR could not be started: %s. If it is missing, install "
                  "Granary again."),
                cause->message);
    return NULL;
}

static void return_worker(Worker *worker)
{
    g_mutex_lock(&idle.lock);
    g_queue_push_head(&idle.workers, worker);
    g_mutex_unlock(&idle.lock);
}

static gboolean send_bytes(Worker *worker, gconstpointer bytes, gsize size, const GrJob *job)
{
    return g_output_stream_write_all(g_io_stream_get_output_stream(worker->stream), bytes, size,
                                     NULL, gr_job_cancellable(job), NULL);
}

static gboolean receive_bytes(Worker *worker, gpointer bytes, gsize size, const GrJob *job)
{
    gsize received = 0;

    return g_input_stream_read_all(g_io_stream_get_input_stream(worker->stream), bytes, size,
                                   &received, gr_job_cancellable(job), NULL) &&
           received == size;
}

double gr_svr_cache_megabytes(void)
{
    return CACHE_MEGABYTES / MAX(gr_parallel_threads(), 2);
}

gboolean gr_svr_solve_whole(const GrSvrProblem *problem, GrSvrSolution *solution, const GrJob *job,
                            GError **error)
{
    const GrPoints inputs = problem->inputs;
    const gsize column_size = inputs.n * sizeof(double);
    const GrSvrRequest request = {inputs.n, inputs.dimensions, problem->params, problem->stand_ins,
                                  gr_svr_cache_megabytes()};

    if (!gr_job_check(job, error))
        return FALSE;
    if (inputs.n <= MOST_QUICK_ROWS && inputs.n * problem->params.c <= MOST_QUICK_ROWS_TIMES_C) {
        gr_svr_solve_here(problem, request.cache_megabytes, solution);
        return TRUE;
    }

    g_autoptr(Worker) worker = take_worker(error);
    if (!worker)
        return FALSE;
    if (send_bytes(worker, &request, sizeof request, job) &&
        send_bytes(worker, inputs.at, column_size * inputs.dimensions, job) &&
        send_bytes(worker, problem->targets, column_size, job) &&
        receive_bytes(worker, solution->weights, column_size, job) &&
        receive_bytes(worker, &solution->bias, sizeof(double), job)) {
        return_worker(g_steal_pointer(&worker));
        return TRUE;
    }
    return gr_job_check(job, error) &&
           gr_fail(error, GR_ERROR_DATA,
                   _("The program that fits SVR stopped before it had finished, perhaps for lack "
                     "of memory. Close other programs or use fewer rows, and try again."));
}
