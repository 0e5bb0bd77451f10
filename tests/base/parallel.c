#include "base/parallel.h"
#include "base/error.h"
#include "support/support.h"

#define SIDE 20

typedef struct {
    GrJob *job;
    int visits[SIDE][SIDE];
    int started;
} Work;

static gboolean visit(gsize index, gpointer row, GError **error)
{
    g_atomic_int_inc((int *)row + index);
    return TRUE;
}

static gboolean visit_row(gsize index, gpointer work, GError **error)
{
    return gr_parallel_for(NULL, SIDE, visit, ((Work *)work)->visits[index], error);
}

static void test_nested_cells_run_once(void)
{
    const guint thread_counts[] = {1, 8, 2};

    for (gsize i = 0; i < G_N_ELEMENTS(thread_counts); i++) {
        Work work = {0};
        gr_parallel_set_threads(thread_counts[i]);
        g_assert_true(gr_parallel_for(NULL, SIDE, visit_row, &work, NULL));
        for (guint cell = 0; cell < SIDE * SIDE; cell++)
            g_assert_cmpint(work.visits[cell / SIDE][cell % SIDE], ==, 1);
    }
}

static gboolean fail_from_five(gsize index, gpointer unused, GError **error)
{
    if (index == 5)
        g_usleep(20000);
    return index < 5 || gr_fail(error, GR_ERROR_DATA, "%u", (guint)index);
}

static void test_lowest_error_wins(void)
{
    g_autoptr(GError) error = NULL;

    gr_parallel_set_threads(4);
    g_assert_false(gr_parallel_for(NULL, 100, fail_from_five, NULL, &error));
    g_assert_cmpstr(error->message, ==, "5");
}

static gboolean cancel_at_once(gsize index, gpointer data, GError **error)
{
    Work *work = data;

    gr_job_cancel(work->job);
    g_atomic_int_inc(&work->started);
    return TRUE;
}

static void test_cancel_stops_cells(void)
{
    g_autoptr(GrJob) job = gr_job_new();
    g_autoptr(GError) error = NULL;
    Work work = {job};

    gr_parallel_set_threads(4);
    g_assert_false(gr_parallel_for(job, 1000, cancel_at_once, &work, &error));
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    g_assert_cmpint(work.started, <=, 4);
}

static void test_progress(void)
{
    g_autoptr(GrJob) job = gr_job_new();

    gr_job_plan(job, 90, 8);
    gr_job_advance(job, 54, 2);

    GrProgress progress = gr_job_progress(job);
    g_assert_cmpfloat(progress.fraction, ==, 0.25);
    progress.seconds_left = 2.5;
    g_autofree char *text = gr_progress_text(progress);
    g_assert_cmpstr(text, ==, "54 of 90 · 3 s left");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/parallel/nested-cells-run-once", test_nested_cells_run_once);
    g_test_add_func("/parallel/lowest-error-wins", test_lowest_error_wins);
    g_test_add_func("/parallel/cancel-stops-cells", test_cancel_stops_cells);
    g_test_add_func("/parallel/progress", test_progress);
    return g_test_run();
}
