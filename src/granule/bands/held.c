#include "granule/bands/held.h"

#include "granule/justifiable.h"
#include "numeric/sort.h"

#include <math.h>

typedef struct {
    GrReals quotients; /* residual / scale, sorted */
    /* Of the first 0, 1 … n rows in that order, and divided by n so that none overflows. */
    GrReals scale_sums, residual_sums;
} Ledger;

static const GrField ledger_fields[] = {GR_FIELD(Ledger, quotients),
                                        GR_FIELD(Ledger, scale_sums),
                                        GR_FIELD(Ledger, residual_sums),
                                        {0}};

GrRecord *gr_ledger_new(GrReals residuals, const double *scales)
{
    const gsize n = residuals.n;
    g_autofree double *quotients = g_new(double, n);
    g_autofree double *scale_sums = g_new0(double, n + 1);
    g_autofree double *residual_sums = g_new0(double, n + 1);

    for (gsize i = 0; i < n; i++)
        quotients[i] = residuals.at[i] / scales[i];

    g_autofree guint *order = gr_sort_order((GrReals){quotients, n});
    for (gsize i = 0; i < n; i++) {
        quotients[i] = residuals.at[order[i]] / scales[order[i]];
        scale_sums[i + 1] = scale_sums[i] + scales[order[i]] / n;
        residual_sums[i + 1] = residual_sums[i] + residuals.at[order[i]] / n;
    }
    return gr_record_pack(ledger_fields,
                          &(Ledger){{quotients, n}, {scale_sums, n + 1}, {residual_sums, n + 1}});
}

/* The rows from `begin` to `end`: how far their values lie above the bound of this reach. */
static double excess(const Ledger *ledger, gsize begin, gsize end, double reach)
{
    return ledger->residual_sums.at[end] - ledger->residual_sums.at[begin] -
           reach * (ledger->scale_sums.at[end] - ledger->scale_sums.at[begin]);
}

static double blend(double old, double added, double share)
{
    return share == 1 ? added : old + share * (added - old);
}

gboolean gr_held_add(GrHeld *held, const GrRecord *ledger, GrReach reach, GError **error)
{
    Ledger rows;

    if (!gr_record_unpack(ledger, ledger_fields, &rows, error) ||
        !gr_record_require(rows.quotients.n > 0 && rows.scale_sums.n == rows.quotients.n + 1 &&
                               rows.residual_sums.n == rows.scale_sums.n,
                           error))
        return FALSE;
    if (isnan(reach.lower))
        return TRUE;

    const gsize n = rows.quotients.n;
    const gsize first = gr_sorted_count_below(rows.quotients, reach.lower);
    const gsize end = gr_sorted_count_up_to(rows.quotients, reach.upper);
    const double width = (reach.upper - reach.lower) * rows.scale_sums.at[n];
    const double miss = excess(&rows, end, n, reach.upper) - excess(&rows, 0, first, reach.lower);
    const double share = (double)n / (held->n + n);

    *held = (GrHeld){held->n + n, blend(held->coverage, (double)(end - first) / n, share),
                     blend(held->width, width, share), blend(held->miss, fmax(miss, 0), share)};
    return TRUE;
}

double gr_held_interval_score(GrHeld held, double level)
{
    return held.width + 2 / (1 - level) * held.miss;
}

double gr_held_specificity(GrHeld held, double min, double max)
{
    return held.n > 0 ? gr_interval_specificity((GrInterval){.upper = held.width}, min, max) : NAN;
}
