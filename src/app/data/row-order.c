#include "app/data/row-order.h"

#include "app/work/background.h"
#include "numeric/sort.h"

#include <math.h>

typedef struct {
    GrColumn *column;
    gboolean falling;
} Request;

static void request_free(gpointer data)
{
    Request *request = data;
    gr_column_unref(request->column);
    g_free(request);
}

static int compare_levels(gconstpointer a, gconstpointer b, gpointer keys)
{
    return strverscmp(((char **)keys)[*(const guint *)a], ((char **)keys)[*(const guint *)b]);
}

/* The levels of a text are in the order of the file; those of a category are sorted already. */
static guint *rank_levels(const GrColumn *column)
{
    g_auto(GStrv) keys = g_new0(char *, column->n_levels + 1);
    g_autofree guint *order = g_new(guint, column->n_levels + 1);
    guint *ranks = g_new(guint, column->n_levels + 1);

    for (guint level = 0; level < column->n_levels; level++) {
        keys[level] = g_utf8_casefold(column->levels[level], -1);
        order[level] = level;
    }
    g_qsort_with_data(order, (int)column->n_levels, sizeof *order, compare_levels, keys);
    for (guint rank = 0; rank < column->n_levels; rank++)
        ranks[order[rank]] = rank;
    return ranks;
}

static void sort_rows(GTask *task, gpointer owner, gpointer data, GCancellable *cancellable)
{
    const Request *request = data;
    const GrColumn *column = request->column;
    g_autofree guint *ranks = column->type == GR_COLUMN_TEXT ? rank_levels(column) : NULL;
    g_autofree double *keys = g_new(double, column->n_rows + 1);

    for (guint row = 0; row < column->n_rows; row++) {
        double key = column->values[row];
        if (ranks && !isnan(key))
            key = ranks[(guint)key];
        keys[row] = isnan(key) ? INFINITY : request->falling ? -key : key;
    }
    g_task_return_pointer(task, gr_sort_order((GrReals){keys, column->n_rows}), g_free);
}

void gr_row_order_async(gpointer owner, const GrColumn *column, gboolean falling,
                        GCancellable *cancellable, GAsyncReadyCallback done)
{
    g_autoptr(GTask) task = g_task_new(owner, cancellable, done, NULL);

    g_task_set_task_data(
        task, g_memdup2(&(Request){gr_column_ref(column), falling}, sizeof(Request)), request_free);
    gr_background_hurry(task, sort_rows);
}

guint *gr_row_order_finish(GAsyncResult *result)
{
    return g_task_propagate_pointer(G_TASK(result), NULL);
}
