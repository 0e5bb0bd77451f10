#include "granule/classes/lineup.h"

#include "numeric/sort.h"

#include <math.h>

GrLineup *gr_lineup_new(GrMeasure measure, GrIndices rows)
{
    GrLineup *lineup = g_new0(GrLineup, 1);
    g_autofree guint *present = g_new(guint, rows.n + 1);
    double *values = g_new(double, rows.n + 1);
    guint n = 0;

    for (gsize i = 0; i < rows.n; i++) {
        present[n] = rows.at[i];
        values[n] = measure.values[rows.at[i]];
        n += !isnan(values[n]);
    }

    lineup->n_levels = measure.n_levels;
    lineup->n_sorted = n;
    lineup->order = gr_sort_order((GrReals){values, n});
    lineup->sorted = g_new(double, n + 1);
    for (guint i = 0; i < n; i++) {
        lineup->sorted[i] = values[lineup->order[i]];
        lineup->order[i] = present[lineup->order[i]];
    }
    lineup->sorted[n] = INFINITY;
    lineup->values = values;
    lineup->rows = g_new0(guint, n + 2);
    lineup->inside = g_new0(guint, n + 2);
    lineup->bounds = g_new(guint, n + 3);
    lineup->places = g_new(double, measure.n_levels);
    return lineup;
}

void gr_lineup_free(GrLineup *lineup)
{
    g_free(lineup->order);
    g_free(lineup->sorted);
    g_free(lineup->values);
    g_free(lineup->rows);
    g_free(lineup->inside);
    g_free(lineup->bounds);
    g_free(lineup->places);
    g_free(lineup->ends);
    g_free(lineup->counts);
    g_free(lineup);
}

static void order_levels(GrLineup *lineup)
{
    const guint n = lineup->n;
    g_autofree guint *rows = g_memdup2(lineup->rows, (n + 1) * sizeof(guint));
    g_autofree guint *inside = g_memdup2(lineup->inside, (n + 1) * sizeof(guint));
    g_autofree double *shares = g_new(double, n);

    for (guint i = 0; i < n; i++)
        shares[i] = (double)(inside[i + 1] - inside[i]) / (rows[i + 1] - rows[i]);
    for (guint level = 0; level < lineup->n_levels; level++)
        lineup->places[level] = NAN;

    g_autofree guint *order = gr_sort_order((GrReals){shares, n});
    for (guint i = 0; i < n; i++) {
        lineup->places[(guint)lineup->values[order[i]]] = i;
        lineup->rows[i + 1] = lineup->rows[i] + rows[order[i] + 1] - rows[order[i]];
        lineup->inside[i + 1] = lineup->inside[i] + inside[order[i] + 1] - inside[order[i]];
    }
    for (guint i = 0; i < n; i++)
        lineup->values[i] = i;
}

void gr_lineup_count(GrLineup *lineup, const guint8 *classes, guint positive)
{
    const GrLineup own = *lineup; /* a copy that the stores below cannot alias */
    guint n = 0, rows = 0, inside = 0, closed = 0;

    /* Free of branches, which shuffled classes would mispredict. */
    for (guint i = 0; i < own.n_sorted; i++) {
        const guint class = classes[own.order[i]];
        rows += class != GR_NO_CLASS;
        inside += class == positive;
        own.values[n] = own.sorted[i];
        own.rows[n + 1] = rows;
        own.inside[n + 1] = inside;

        const guint ends_value = (own.sorted[i] < own.sorted[i + 1]) & (rows > closed);
        n += ends_value;
        closed += (rows - closed) & -ends_value;
    }
    lineup->n = inside > 0 && inside < rows ? n : 0;
    if (lineup->n_levels > 0)
        order_levels(lineup);
}

GrRanges gr_lineup_ranges(GrLineup *lineup, guint n)
{
    double *ends = lineup->ends = g_renew(double, lineup->ends, 2 * (gsize)n + 1);
    guint *counts = lineup->counts = g_renew(guint, lineup->counts, 2 * (gsize)n + 1);

    for (guint i = 0; i < n; i++) {
        const guint begin = lineup->bounds[i], end = lineup->bounds[i + 1];
        ends[i] = lineup->values[begin];
        ends[n + i] = lineup->values[end - 1];
        counts[i] = lineup->rows[end] - lineup->rows[begin];
        counts[n + i] = lineup->inside[end] - lineup->inside[begin];
    }
    return (GrRanges){.lower = {ends, n},
                      .upper = {ends + n, n},
                      .rows = {counts, n},
                      .inside = {counts + n, n},
                      .n_rows = lineup->rows[lineup->n],
                      .n_inside = lineup->inside[lineup->n],
                      .places = {lineup->places, lineup->n_levels}};
}
