#include "table/prepare/thin.h"

#include "base/parallel.h"
#include "base/rows.h"

#define NOT_KEPT G_MAXUINT

typedef struct {
    const GrTable *whole;
    GrIndices kept;
    GPtrArray *columns;
} Selection;

static gboolean select_column(gsize index, gpointer work, GError **error)
{
    const Selection *selection = work;

    selection->columns->pdata[index] =
        gr_column_select(selection->whole->columns[index], selection->kept);
    return TRUE;
}

static void unref_column(gpointer column)
{
    if (column)
        gr_column_unref(column);
}

static GrTable *select_rows(const GrTable *table, GrIndices kept, const GrJob *job, GError **error)
{
    g_autoptr(GPtrArray) columns = g_ptr_array_new_with_free_func(unref_column);

    g_ptr_array_set_size(columns, (int)table->n_columns);
    if (!gr_parallel_for(job, columns->len, select_column, &(Selection){table, kept, columns},
                         error))
        return NULL;
    return gr_table_new((GrColumn **)columns->pdata, columns->len);
}

/* Each kept row follows the last kept one before it. */
static guint *keep_previous(const guint *previous, guint n_rows, GrIndices kept)
{
    g_autofree guint *places = memset(g_new(guint, n_rows), 0xff, n_rows * sizeof(guint));
    guint *thinned = g_new(guint, kept.n);

    for (gsize i = 0; i < kept.n; i++)
        places[kept.at[i]] = i;
    for (gsize i = 0; i < kept.n; i++) {
        guint row = previous[kept.at[i]];
        while (places[row] == NOT_KEPT && previous[row] != row)
            row = previous[row];
        thinned[i] = places[row] == NOT_KEPT ? i : places[row];
    }
    return thinned;
}

static void renumber(GrIndices *rows, guint first, gsize n)
{
    g_free((guint *)rows->at);
    *rows = (GrIndices){gr_rows_from(first, n), n};
}

gboolean gr_problem_thin(GrProblem *problem, gsize most_rows, GrSeed seed, const GrJob *job,
                         GError **error)
{
    if (problem->rows.n <= most_rows)
        return TRUE;

    g_autofree guint *own = gr_rows_sample(problem->rows, most_rows, seed);
    g_autofree guint *rows = gr_rows_join((GrIndices){own, most_rows}, problem->test_rows);
    const GrIndices kept = {rows, most_rows + problem->test_rows.n};
    GrTable *inputs = select_rows(problem->inputs, kept, job, error);

    if (!inputs)
        return FALSE;

    g_autoptr(GrTable) all_inputs = problem->inputs;
    g_autoptr(GrColumn) all_targets = problem->target;
    g_autofree double *all_modelled = problem->modelled;
    g_autofree guint *all_origins = problem->origins;
    g_autofree guint *all_units = (guint *)problem->split.units;
    g_autofree guint *all_previous = problem->previous;

    problem->inputs = inputs;
    problem->target = gr_column_select(all_targets, kept);
    problem->modelled = gr_gather(all_modelled, kept);
    problem->origins = gr_rows_gather(all_origins, kept);
    problem->split.units = gr_rows_gather(all_units, kept);
    problem->previous = all_previous ? keep_previous(all_previous, all_inputs->n_rows, kept) : NULL;
    renumber(&problem->rows, 0, most_rows);
    renumber(&problem->test_rows, most_rows, problem->test_rows.n);
    return TRUE;
}
