#include "document/history.h"
#include "document/work.h"

#define SECOND G_TIME_SPAN_SECOND

typedef struct {
    GrHistory *history;
    GrDocument *document;
} Desk;

static void desk_set_up(Desk *desk, gconstpointer unused)
{
    g_autofree char *text = test_table_text(60);
    *desk = (Desk){gr_history_new(), test_document_new(text)};
}

static void desk_tear_down(Desk *desk, gconstpointer unused)
{
    gr_history_free(desk->history);
    gr_document_unref(desk->document);
}

static void commit(Desk *desk, GrDocument *next, gint64 time)
{
    gr_history_record(desk->history, desk->document, next, time);
    gr_document_unref(desk->document);
    desk->document = next;
}

static void set(Desk *desk, const char *key, const char *text, gint64 time)
{
    commit(desk, test_document_set(gr_document_ref(desk->document), "granule", key, text), time);
}

static void run(Desk *desk)
{
    commit(desk, test_document_run(gr_document_ref(desk->document), "granule"), 0);
}

static void go(Desk *desk, GrDirection direction)
{
    g_autoptr(GrDocument) before = desk->document;

    g_assert_true(gr_history_can_go(desk->history, direction));
    desk->document = gr_history_go(desk->history, direction, before);
}

static double alpha(const Desk *desk)
{
    g_autoptr(GrRecord) settings =
        gr_document_settings(desk->document, gr_analysis_find("granule"));
    return gr_record_get(settings, "alpha").real;
}

static gboolean is_stale(const Desk *desk)
{
    return gr_document_is_stale(desk->document, gr_analysis_find("granule"));
}

static void test_a_drag_is_one_step(Desk *desk, gconstpointer unused)
{
    set(desk, "alpha", "1", 10 * SECOND);
    set(desk, "alpha", "3", 20 * SECOND);
    set(desk, "alpha", "4", 20 * SECOND + 1);
    set(desk, "centre", "median", 20 * SECOND + 2);

    go(desk, GR_UNDO);
    g_assert_cmpfloat(alpha(desk), ==, 4);
    go(desk, GR_UNDO);
    g_assert_cmpfloat(alpha(desk), ==, 1);
    go(desk, GR_REDO);
    g_assert_cmpfloat(alpha(desk), ==, 4);
    set(desk, "alpha", "5", 30 * SECOND);
    g_assert_false(gr_history_can_go(desk->history, GR_REDO));
}

static void test_results_follow_their_settings(Desk *desk, gconstpointer unused)
{
    run(desk);
    g_assert_false(gr_history_can_go(desk->history, GR_UNDO));
    set(desk, "alpha", "1", 0);
    g_assert_false(is_stale(desk));
    set(desk, "centre", "median", 0);
    g_assert_true(is_stale(desk));
    run(desk);

    go(desk, GR_UNDO);
    g_assert_false(is_stale(desk));
    go(desk, GR_REDO);
    g_assert_false(is_stale(desk));
}

static void test_undo_keeps_the_only_result(Desk *desk, gconstpointer unused)
{
    set(desk, "centre", "median", 0);
    run(desk);
    go(desk, GR_UNDO);
    g_assert_true(is_stale(desk));
}

static void test_new_data_keeps_settings_by_name(Desk *desk, gconstpointer unused)
{
    g_autoptr(GrDocument) data = test_document_new("x;c;a\n1;2;3\n4;6;5\n");
    g_autoptr(GPtrArray) missing = g_ptr_array_new_with_free_func(g_free);

    set(desk, "column", "a", 0);
    run(desk);
    commit(desk, test_document_set(gr_document_ref(desk->document), "sampling", "ignore", "b"), 0);

    g_autoptr(GrDocument) merged = gr_document_with_data(desk->document, data);
    commit(desk, gr_document_bind_columns(merged, missing), 0);
    g_assert_cmpuint(missing->len, ==, 1);
    g_assert_cmpstr(missing->pdata[0], ==, "b");
    g_assert_true(is_stale(desk));

    run(desk);
    g_autoptr(GrReport) report =
        gr_document_report(desk->document, gr_analysis_find("granule"), NULL);
    g_autoptr(GrTable) table = test_report_table(report, "granule");
    g_assert_cmpfloat(test_cell(table, "centre", 0), ==, 4);
    g_assert_cmpfloat(test_cell(table, "lower", 0), ==, 3);

    go(desk, GR_UNDO);
    g_assert_cmpuint(gr_document_table(desk->document)->n_rows, ==, 60);
    g_assert_false(is_stale(desk));
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add("/history/a-drag-is-one-step", Desk, NULL, desk_set_up, test_a_drag_is_one_step,
               desk_tear_down);
    g_test_add("/history/results-follow-their-settings", Desk, NULL, desk_set_up,
               test_results_follow_their_settings, desk_tear_down);
    g_test_add("/history/undo-keeps-the-only-result", Desk, NULL, desk_set_up,
               test_undo_keeps_the_only_result, desk_tear_down);
    g_test_add("/history/new-data-keeps-settings-by-name", Desk, NULL, desk_set_up,
               test_new_data_keeps_settings_by_name, desk_tear_down);
    return g_test_run();
}
