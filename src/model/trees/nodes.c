#include "model/trees/nodes.h"

#include "model/trees/loops.h"

#include <math.h>

#define WALKERS 8

gboolean gr_nodes_are_sound(GrNodes tree, guint n_columns)
{
    gboolean sound = tree.n > 0;

    for (gsize i = 0; i < tree.n; i++) {
        const GrNode node = tree.at[i];
        sound &= node.left == 0
                     ? isfinite(node.value) != 0
                     : node.left > i && node.left < tree.n - 1 && node.test / GR_BINS < n_columns;
    }
    return sound;
}

/* A few rows go down side by side, so that each one's loads hide the others'. */
static void walk(GrNodes tree, const GrBinned *binned, gsize first, guint n, float *values)
{
    guint places[WALKERS] = {0};

    for (guint moving = 1; moving;) {
        moving = 0;
        for (guint i = 0; i < n; i++) {
            const GrNode node = tree.at[places[i]];
            const guint inner = -(guint)(node.left != 0);
            const guint test = node.test & inner;
            const guint right =
                gr_binned_column(binned, test / GR_BINS)[first + i] > test % GR_BINS;

            places[i] = ((node.left + right) & inner) | (places[i] & ~inner);
            moving |= inner;
        }
    }
    for (guint i = 0; i < n; i++)
        values[i] = tree.at[places[i]].value;
}

void gr_nodes_predict(GrNodes tree, const GrBinned *binned, gsize begin, gsize end, float *values)
{
    /* Walking reads a bin even at a leaf, and for a lone leaf there may be none. */
    if (tree.n == 1 || (tree.n <= GR_MOST_SWEPT_NODES && end - begin > WALKERS)) {
        gr_tree_kernels()->sweep(tree, binned, begin, end, values);
        return;
    }
    for (gsize row = begin; row < end; row += WALKERS)
        walk(tree, binned, row, MIN(WALKERS, end - row), values + (row - begin));
}
