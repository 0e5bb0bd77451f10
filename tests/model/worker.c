/* Each test runs in a process of its own, so that it starts without workers. */
#include "sample.h"

#include "base/error.h"
#include "base/parallel.h"
#include "model/svr/solve.h"
#include "support/support.h"

#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>

/* A worker that has used this many hundredths of a second is in the middle of a problem. */
#define BUSY_TICKS 20

/* The id of a child of this process that has used at least so many ticks, or 0. */
static int find_child(guint64 least_ticks)
{
    g_autoptr(GDir) processes = g_dir_open("/proc", 0, NULL);

    for (const char *name; (name = g_dir_read_name(processes));) {
        g_autofree char *path = g_build_filename("/proc", name, "stat", NULL);
        g_autofree char *status = NULL;
        if (!g_ascii_isdigit(*name) || !g_file_get_contents(path, &status, NULL, NULL) || !*status)
            continue;

        g_auto(GStrv) fields = g_strsplit(strrchr(status, ')') + 2, " ", -1);
        if (g_ascii_strtoll(fields[1], NULL, 10) == getpid() &&
            g_ascii_strtoull(fields[11], NULL, 10) >= least_ticks)
            return (int)g_ascii_strtoll(name, NULL, 10);
    }
    return 0;
}

static int wait_for_busy_worker(void)
{
    int worker = 0;

    while (!(worker = find_child(BUSY_TICKS)))
        g_usleep(10000);
    return worker;
}

/* Would take hours. Gives the error that ended it. */
static gpointer fit_endlessly(gpointer job)
{
    const GrModel *svr = gr_model_find("svr");
    g_autoptr(Sample) sample = sample_new(50000, 0, 6, 5, 1);
    g_autoptr(GrRecord) settings = model_settings(svr, "svr-c", "1e9", "svr-gamma", "0.1");
    GError *error = NULL;

    g_assert_null(svr->fit(&(GrTraining){&sample->data, sample->train, settings, 1, job}, &error));
    return error;
}

static gboolean solve_both_ways(GError **error)
{
    g_autoptr(Sample) sample = sample_new(300, 0, 4, 1, 2);
    const GrSvrProblem problem = {{sample->inputs, 300, 4}, sample->targets, {10, 1, 0.1, 1e-3}};
    double weights[2][300];
    GrSvrSolution here = {weights[0], 0};
    GrSvrSolution there = {weights[1], 0};

    gr_svr_solve_here(&problem, 0.1, &here);
    if (!gr_svr_solve_whole(&problem, &there, NULL, error))
        return FALSE;
    g_assert_cmpmem(weights[0], sizeof weights[0], weights[1], sizeof weights[1]);
    g_assert_cmpfloat(here.bias, ==, there.bias);
    return TRUE;
}

static void same_digits_and_reuse(void)
{
    g_assert_true(solve_both_ways(NULL));
    const int worker = find_child(0);
    g_assert_cmpint(worker, >, 0);
    g_assert_true(solve_both_ways(NULL));

    /* Had a second been started, it would be left. */
    kill(worker, SIGKILL);
    while (find_child(0))
        g_usleep(10000);
    g_assert_true(solve_both_ways(NULL));
}

static void cancelling_leaves_no_worker(void)
{
    g_autoptr(GrJob) job = gr_job_new();
    GThread *thread = g_thread_new("fit", fit_endlessly, job);

    wait_for_busy_worker();
    gr_job_cancel(job);
    g_autoptr(GError) error = g_thread_join(thread);
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    g_assert_cmpint(find_child(0), ==, 0);
    g_assert_true(solve_both_ways(NULL));
}

static void dying_is_an_error(void)
{
    gr_parallel_set_threads(1);
    GThread *thread = g_thread_new("fit", fit_endlessly, NULL);

    kill(wait_for_busy_worker(), SIGKILL);
    g_autoptr(GError) error = g_thread_join(thread);
    g_assert_error(error, GR_ERROR, GR_ERROR_DATA);
}

static void missing_is_an_error(void)
{
    g_autoptr(GError) error = NULL;

    g_setenv("GRANARY_WORKER", "/nonexistent/granary-worker", TRUE);
    g_assert_false(solve_both_ways(&error));
    assert_contains(error->message, "/nonexistent/granary-worker");
}

static void run_alone(gconstpointer data)
{
    if (g_test_subprocess()) {
        ((GTestFunc)data)();
        return;
    }
    g_test_trap_subprocess(NULL, (guint64)120 * G_USEC_PER_SEC, G_TEST_SUBPROCESS_INHERIT_STDERR);
    g_test_trap_assert_passed();
}

static void test_ends_with_parent(void)
{
    if (g_test_subprocess()) {
        g_thread_new("fit", fit_endlessly, NULL);
        wait_for_busy_worker();
        raise(SIGKILL);
    }

    /* The orphans become this process's children, so it can wait for them. */
    guint n_orphans = 0;
    g_assert_cmpint(prctl(PR_SET_CHILD_SUBREAPER, 1), ==, 0);
    g_test_trap_subprocess(NULL, (guint64)120 * G_USEC_PER_SEC, G_TEST_SUBPROCESS_DEFAULT);
    g_test_trap_assert_failed();
    alarm(20);
    for (int status = 0; wait(&status) > 0; n_orphans++)
        g_assert_true(WIFEXITED(status));
    alarm(0);
    g_assert_cmpuint(n_orphans, >, 0);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/worker/ends-with-parent", test_ends_with_parent);
    g_test_add_data_func("/worker/same-digits-and-reuse", same_digits_and_reuse, run_alone);
    g_test_add_data_func("/worker/cancelling", cancelling_leaves_no_worker, run_alone);
    g_test_add_data_func("/worker/dying", dying_is_an_error, run_alone);
    g_test_add_data_func("/worker/missing", missing_is_an_error, run_alone);
    return g_test_run();
}
