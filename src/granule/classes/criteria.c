#include "granule/classes/criteria.h"

#include <math.h>

typedef struct {
    guint begin, end;
} Run;

static gint64 run_rows(const GrLineup *lineup, Run run)
{
    return (gint64)lineup->rows[run.end] - lineup->rows[run.begin];
}

/* The lean of a run is the difference of the running lean at its ends, so the best run joins a
 * lowest position to a highest one. */
static Run best_run(const GrLineup *lineup)
{
    gint64 lowest = 0, highest = 0;
    Run rising = {0, 0}, falling = {0, 0};

    for (guint position = 1; position <= lineup->n; position++) {
        const gint64 lean = gr_lineup_lean(lineup, position);
        if (lean <= lowest) {
            rising.begin = lean < lowest ? position : rising.begin;
            falling.end = position;
            lowest = lean;
        }
        if (lean >= highest) {
            falling.begin = lean > highest ? position : falling.begin;
            rising.end = position;
            highest = lean;
        }
    }

    const gint64 lead = run_rows(lineup, rising) - run_rows(lineup, falling);
    return lead > 0 || (lead == 0 && rising.begin < falling.begin) ? rising : falling;
}

/* What is left beside a best run has its own extreme where it touches that run, so its best run
 * reaches from there to the opposite extreme, and so on outward. Walking inward instead, these are
 * the places where new lows give way to new highs or the reverse, which one pass finds. */
static guint walk_inward(const GrLineup *lineup, guint from, guint to, guint *bounds)
{
    const int step = from < to ? 1 : -1;
    gint64 lowest = 0, highest = 0;
    int heading = 0;
    guint n = 1;

    bounds[0] = from;
    for (guint position = from; position != to;) {
        position += step;
        const gint64 lean = gr_lineup_lean(lineup, position);
        if (lean >= lowest && lean <= highest)
            continue;

        const int now = lean > highest ? 1 : -1;
        n += now != heading;
        bounds[n - 1] = position;
        heading = now;
        lowest = MIN(lowest, lean);
        highest = MAX(highest, lean);
    }
    return n;
}

GrRanges gr_dominance_intervals(GrLineup *lineup)
{
    if (lineup->n_levels > 0 || lineup->n == 0) {
        for (guint position = 0; position <= lineup->n; position++)
            lineup->bounds[position] = position;
        return gr_lineup_ranges(lineup, lineup->n);
    }

    const Run best = best_run(lineup);
    const guint n_left = walk_inward(lineup, 0, best.begin, lineup->bounds);
    guint *right = lineup->bounds + n_left;
    const guint n_right = walk_inward(lineup, lineup->n, best.end, right);

    for (guint i = 0; i < n_right / 2; i++) {
        const guint bound = right[i];
        right[i] = right[n_right - 1 - i];
        right[n_right - 1 - i] = bound;
    }
    return gr_lineup_ranges(lineup, n_left + n_right - 1);
}

GrRanges gr_compact_intervals(GrLineup *lineup, double *compactness)
{
    const guint64 all_inside = lineup->inside[lineup->n];
    const guint64 all_outside = lineup->rows[lineup->n] - all_inside;
    const guint64 alike = (all_inside * (all_inside - 1) + all_outside * (all_outside - 1)) / 2;
    unsigned __int128 best = 0; /* whole, so that ties are exact */
    guint cut = 1;

    *compactness = NAN;
    if (lineup->n < 2)
        return gr_lineup_ranges(lineup, 0);

    for (guint position = 1; position < lineup->n; position++) {
        const guint64 p = lineup->inside[position], r = lineup->rows[position] - p;
        const guint64 together = alike - p * (all_inside - p) - r * (all_outside - r);
        const guint64 parted = p * (all_outside - r) + r * (all_inside - p);
        const unsigned __int128 product = (unsigned __int128)together * parted;
        if (product > best) {
            best = product;
            cut = position;
        }
    }
    if (alike > 0)
        *compactness = (double)best / ((double)alike * all_inside * all_outside);
    lineup->bounds[0] = 0;
    lineup->bounds[1] = cut;
    lineup->bounds[2] = lineup->n;
    return gr_lineup_ranges(lineup, 2);
}
