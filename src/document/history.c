#include "document/history.h"

#define MOST_STEPS 200
#define MOST_TABLE_BYTES 2e9 /* that undone imports and filters may keep alive */
#define ONE_GESTURE G_TIME_SPAN_SECOND

struct GrHistory {
    GQueue steps[2]; /* by direction, nearest first */
    char *last_change;
    gint64 last_time;
};

GrHistory *gr_history_new(void)
{
    return g_new0(GrHistory, 1);
}

static void forget(GQueue *steps)
{
    g_queue_clear_full(steps, (GDestroyNotify)gr_document_unref);
}

void gr_history_free(GrHistory *history)
{
    forget(&history->steps[GR_UNDO]);
    forget(&history->steps[GR_REDO]);
    g_free(history->last_change);
    g_free(history);
}

/* Appends the names of the values that differ. A list that changes is marked with a *. */
static void name_changes(const GrRecord *a, const GrRecord *b, GString *names)
{
    for (guint i = 0; i < gr_record_size(a) + gr_record_size(b); i++) {
        const gboolean in_a = i < gr_record_size(a);
        const char *name =
            in_a ? gr_record_name_at(a, i) : gr_record_name_at(b, i - gr_record_size(a));
        const GrValue before = gr_record_get(a, name);
        const GrValue after = gr_record_get(b, name);

        if ((!in_a && before.type != GR_VALUE_NONE) || gr_value_equal(before, after))
            continue;
        g_string_append_printf(names, "%s/", name);
        if (before.type == GR_VALUE_TEXTS || after.type == GR_VALUE_TEXTS)
            g_string_append(
                names, before.type == after.type && before.texts.n == after.texts.n ? "" : "*");
        name_changes(gr_record_get_record(a, name), gr_record_get_record(b, name), names);
    }
}

static void trim(GQueue *steps)
{
    const GrTable *newer = NULL;
    double bytes = 0;
    guint n_kept = 0;

    for (const GList *link = steps->head; link && n_kept < MOST_STEPS && bytes < MOST_TABLE_BYTES;
         link = link->next) {
        const GrTable *table = gr_document_table(link->data);
        if (table && newer && table != newer)
            bytes += (double)table->n_rows * table->n_columns * sizeof(double);
        newer = table ? table : newer;
        n_kept++;
    }
    while (steps->length > n_kept)
        gr_document_unref(g_queue_pop_tail(steps));
}

void gr_history_record(GrHistory *history, const GrDocument *before, const GrDocument *after,
                       gint64 now)
{
    g_autoptr(GString) change = g_string_new(NULL);

    for (GrPart part = 0; part < GR_N_PARTS; part++)
        if (part != GR_PART_RESULTS && before->parts[part] != after->parts[part])
            name_changes(before->parts[part], after->parts[part], change);
    if (change->len == 0)
        return;

    if (g_strcmp0(change->str, history->last_change) != 0 ||
        now - history->last_time > ONE_GESTURE || strchr(change->str, '*')) {
        g_queue_push_head(&history->steps[GR_UNDO], gr_document_ref(before));
        trim(&history->steps[GR_UNDO]);
    }
    forget(&history->steps[GR_REDO]);
    g_free(history->last_change);
    history->last_change = g_strdup(change->str);
    history->last_time = now;
}

gboolean gr_history_can_go(const GrHistory *history, GrDirection direction)
{
    return history->steps[direction].length > 0;
}

GrDocument *gr_history_go(GrHistory *history, GrDirection direction, const GrDocument *current)
{
    GrDocument *restored = g_queue_pop_head(&history->steps[direction]);

    g_queue_push_head(&history->steps[!direction], gr_document_ref(current));
    g_clear_pointer(&history->last_change, g_free);

    for (const GrAnalysis *const *analysis = gr_analyses; *analysis; analysis++) {
        const GrRecord *newest = gr_document_outcome(current, *analysis);
        if (newest && (!gr_document_outcome(restored, *analysis) ||
                       gr_document_is_stale(restored, *analysis))) {
            g_autoptr(GrDocument) without = restored;
            restored = gr_document_with_outcome(without, *analysis, newest);
        }
    }
    return restored;
}
