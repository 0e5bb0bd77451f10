#include "granule/clusters/rows.h"

#include "base/rows.h"

guint *gr_rows_choose(gsize n, gsize wanted, GrSeed seed)
{
    g_autofree guint *all = gr_rows_from(0, n);
    return gr_rows_sample((GrIndices){all, n}, wanted, seed);
}

double *gr_rows_draw(GrPoints rows, gsize wanted, GrSeed seed)
{
    g_autofree guint *chosen = gr_rows_choose(rows.n, wanted, seed);
    return gr_points_gather(rows, (GrIndices){chosen, wanted});
}

double *gr_rows_shuffle_columns(GrPoints rows, GrSeed seed, const GrJob *job, GError **error)
{
    g_autofree double *shuffled = g_new(double, rows.n *rows.dimensions);

    for (guint axis = 0; axis < rows.dimensions; axis++) {
        if (!gr_job_check(job, error))
            return NULL;
        g_autofree guint *order =
            gr_random_permutation(gr_seed_derive(seed, "column", axis), rows.n);
        for (gsize row = 0; row < rows.n; row++)
            shuffled[row * rows.dimensions + axis] = gr_point(rows, order[row])[axis];
    }
    return g_steal_pointer(&shuffled);
}

static gboolean same_row(const double *a, const double *b, guint dimensions)
{
    for (guint axis = 0; axis < dimensions; axis++)
        if (a[axis] != b[axis])
            return FALSE;
    return TRUE;
}

guint gr_rows_count_distinct(GrPoints rows, guint most)
{
    g_autofree const double **distinct = g_new(const double *, most);
    guint n = 0;

    for (gsize row = 0; row < rows.n && n < most; row++) {
        guint known = 0;
        while (known < n && !same_row(distinct[known], gr_point(rows, row), rows.dimensions))
            known++;
        if (known == n)
            distinct[n++] = gr_point(rows, row);
    }
    return n;
}
