/* Tables big enough to be read in many parts, on several threads. */
#include "reading.h"

#include "base/parallel.h"
#include "table/read/labels.h"
#include "table/read/relay.h"
#include "table/warnings.h"

#include <math.h>

#define N_STAGES 5
#define N_ITEMS 3000

typedef struct {
    guint next[N_STAGES], in_slot[GR_RELAY_SLOTS];
    GrJob *job;
    guint last; /* the item that cancels */
} Race;

static void check_stage(guint stage, guint item, guint slot, gpointer work)
{
    Race *race = work;

    if (stage == 0)
        race->in_slot[slot] = item;
    else
        g_assert_cmpuint(race->next[stage]++, ==, item);
    if ((item + stage) % 7 == 0)
        g_thread_yield();
    g_assert_cmpuint(race->in_slot[slot], ==, item);
    if (item == race->last)
        gr_job_cancel(race->job);
}

static void test_relay(void)
{
    for (guint n_threads = 1; n_threads <= 16; n_threads *= 4) {
        g_autoptr(GrJob) job = gr_job_new();
        Race whole = {.last = N_ITEMS}, cut_short = {.job = job, .last = 100};

        gr_parallel_set_threads(n_threads);
        g_assert_true(gr_relay_run(NULL, N_ITEMS, N_STAGES, check_stage, &whole, NULL));
        g_assert_cmpuint(whole.next[N_STAGES - 1], ==, N_ITEMS);
        g_assert_false(gr_relay_run(job, N_ITEMS, N_STAGES, check_stage, &cut_short, NULL));
        g_assert_cmpuint(cut_short.next[N_STAGES - 1], <=, 100);
    }
    gr_parallel_set_threads(3);
}

/* Most lines lie within quotes, where they look like rows, and most bytes within a letter. */
static void test_quoted_lines(void)
{
    const guint n_rows = 30000, lines_a_row = 9;
    g_autoptr(GString) text = g_string_new("n,note\n");

    for (guint row = 0; row < n_rows; row++) {
        g_string_append_printf(text, "%u,\"", row);
        for (guint line = 1; line < lines_a_row; line++)
            g_string_append(text, "1,語語語語語語語語\r\n");
        g_string_append(text, "2,\"\"end\"\n");
    }
    g_string_append(text, "oops,x\n5,y\n");

    g_autoptr(GrImport) import = test_import(text->str, NULL);
    g_assert_cmpuint(import->table->n_rows, ==, n_rows + 2);
    for (guint row = 0; row < n_rows; row++)
        g_assert_cmpfloat(import->table->columns[0]->values[row], ==, row);
    g_assert_cmpuint(import->table->columns[1]->n_levels, ==, 3);
    g_assert_cmpfloat(import->unread->columns[0]->values[0], ==, 2 + n_rows * lines_a_row);

    static const char *const faults[][2] = {{"6,\"z\n", "opens on line 270004"},
                                            {"6,\x80\n", "Line 270004"}};
    for (gsize i = 0; i < G_N_ELEMENTS(faults); i++) {
        g_autofree char *faulty = g_strconcat(text->str, faults[i][0], NULL);
        g_autoptr(GrRecord) source = test_source(faulty);
        g_autoptr(GError) error = NULL;
        g_assert_null(gr_import_new(source, NULL, NULL, &error));
        assert_contains(error->message, faults[i][1]);
    }
}

#define N_LABELS 60013 /* a prime */

static guint label_at(guint row)
{
    return row * 7919 % N_LABELS;
}

static void test_many_labels(void)
{
    g_autoptr(GString) text = g_string_new("text,category\n");
    for (guint row = 0; row < N_LABELS; row++)
        g_string_append_printf(text, row == 5 ? "NA,k%u\n" : "k%u,k%u\n", label_at(row),
                               label_at(row));

    g_string_append(text, "k13,k13\n");

    g_autoptr(GrImport) import = test_import(text->str, "type=category=category");
    GrColumn *const *columns = import->table->columns;
    g_assert_cmpint(columns[0]->type, ==, GR_COLUMN_TEXT);
    g_assert_cmpuint(columns[0]->n_levels, ==, N_LABELS - 1);
    for (guint row = 0; row < N_LABELS; row++) {
        g_autofree char *label = g_strdup_printf("k%u", label_at(row));
        g_autofree char *read = gr_column_cell_text(columns[0], row);
        g_assert_cmpstr(read, ==, row == 5 ? "" : label);
        g_assert_cmpfloat(columns[1]->values[row], ==, label_at(row));
        g_assert_cmpstr(columns[1]->levels[label_at(row)], ==, label);
    }
}

static void test_cancelled_labels(void)
{
    g_autoptr(GrJob) job = gr_job_new();
    GrLabels labels = {.values = (double[]){0}, .n_rows = 1, .job = job};

    gr_words_add(&labels.words, "word");
    gr_job_cancel(job);
    g_assert_false(gr_labels_join(&labels, (char *[2]){0}, NULL));
    g_assert_null(gr_words_index(&labels.words, job, NULL));
    g_assert_false(gr_labels_drop_gaps(&labels, NULL));
    gr_words_clear(&labels.words);
}

/* `late` is unlike the target in its first rows, and a twin over all of them. */
static void test_warnings(void)
{
    g_autoptr(GString) text = g_string_new("late,other,target\n");
    for (guint row = 0; row < 20000; row++) {
        const guint n = row % 19000;
        g_string_append_printf(text, "%u,%u,%u\n", n < 1100 ? n * 37 % 1100 : n, label_at(n), n);
    }

    g_autoptr(GrImport) import = test_import(text->str, "last-line=19101");
    g_autoptr(GPtrArray) warnings =
        gr_table_warnings(import->table, import->table->columns[2], NULL, NULL);
    g_assert_cmpuint(warnings->len, ==, 2);
    assert_contains((char *)warnings->pdata[0], "“late” nearly equals");
    assert_contains((char *)warnings->pdata[1], "100 rows repeat");
}

static void test_rows_that_start_alike(void)
{
    g_autoptr(GrImport) import = test_import("a,b,c,d,e,f,g\n1,1,1,1,1,1,1\n2,2,2,2,2,2,2\n"
                                             "1,1,1,1,1,1,3\n2,2,2,2,2,2,2\n",
                                             NULL);
    g_autoptr(GPtrArray) warnings = gr_table_warnings(import->table, NULL, NULL, NULL);

    g_assert_cmpuint(warnings->len, ==, 1);
    assert_contains((char *)warnings->pdata[0], "1 row repeats");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    gr_parallel_set_threads(3);
    g_test_add_func("/large/relay", test_relay);
    g_test_add_func("/large/quoted-lines", test_quoted_lines);
    g_test_add_func("/large/many-labels", test_many_labels);
    g_test_add_func("/large/cancelled-labels", test_cancelled_labels);
    g_test_add_func("/large/warnings", test_warnings);
    g_test_add_func("/large/rows-that-start-alike", test_rows_that_start_alike);
    return g_test_run();
}
