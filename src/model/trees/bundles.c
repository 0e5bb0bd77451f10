#include "model/trees/bundles.h"

static gboolean can_join(const GrBinned *binned, guint column, const GrBin *bundle)
{
    const GrBin *bins = gr_binned_column(binned, column);

    if (binned->sizes[column] > 2)
        return FALSE;
    for (gsize row = 0; row < binned->n_rows; row++)
        if (bins[row] & (bundle[row] != 0))
            return FALSE;
    return TRUE;
}

/* Bundles as many columns from `first` on as will go together, and gives their number. */
static guint gather(GrBundles *bundles, const GrBinned *binned, guint first)
{
    GrBin *bundle = g_new0(GrBin, binned->n_rows);
    guint n = 0;

    while (first + n < binned->n_columns && n + 1 < GR_BINS &&
           can_join(binned, first + n, bundle)) {
        const GrBin *bins = gr_binned_column(binned, first + n++);
        for (gsize row = 0; row < binned->n_rows; row++)
            bundle[row] += bins[row] * n;
    }
    for (guint i = 0; i < n; i++)
        bundles->columns[first + i] = (GrMembership){bundle, n + 1, i + 1};
    g_ptr_array_add(bundles->bins, bundle);
    return n;
}

GrBundles *gr_bundles_new(const GrBinned *binned)
{
    GrBundles *bundles = g_new(GrBundles, 1);

    *bundles =
        (GrBundles){g_new(GrMembership, binned->n_columns), g_ptr_array_new_with_free_func(g_free)};
    for (guint column = 0; column < binned->n_columns;) {
        bundles->columns[column] =
            (GrMembership){gr_binned_column(binned, column), binned->sizes[column]};
        column += binned->sizes[column] == 2 ? gather(bundles, binned, column) : 1;
    }
    return bundles;
}

void gr_bundles_free(GrBundles *bundles)
{
    g_free(bundles->columns);
    g_ptr_array_unref(bundles->bins);
    g_free(bundles);
}
