#include "analysis/granule/curves.h"

#include "numeric/sort.h"

#include <glib/gi18n.h>
#include <math.h>

/* Each is finer than the eye, and keeps a million values as quick to draw as a thousand. */
#define EVEN_STEPS 100
#define MOST_JUMPS 150

typedef struct {
    GrReals sorted;
    double centre, extreme, best, alpha;
} Side;

static double coverage_at(const Side *side, double bound)
{
    return gr_interval_coverage(
        (GrInterval){.lower = fmin(bound, side->centre), .upper = fmax(bound, side->centre)},
        side->sorted);
}

/* Even steps for the smooth parts, and both ends of each jump that a value makes. */
static gsize choose_bounds(const Side *side, double *bounds)
{
    const gsize first = gr_sorted_count_below(side->sorted, fmin(side->centre, side->extreme));
    const gsize end = gr_sorted_count_up_to(side->sorted, fmax(side->centre, side->extreme));
    gsize n = 0;

    for (guint i = 0; i <= EVEN_STEPS; i++) {
        const double along = (double)i / EVEN_STEPS;
        bounds[n++] = (1 - along) * side->centre + along * side->extreme;
    }
    for (gsize i = 0, n_jumps = MIN(end - first, MOST_JUMPS); i <= n_jumps; i++) {
        const double value =
            i < n_jumps ? side->sorted.at[first + i * (end - first) / n_jumps] : side->best;
        bounds[n++] = value;
        bounds[n++] = nextafter(value, side->centre);
    }
    gr_sort(bounds, n);
    return n;
}

static void add_side(GrFigure *figure, const Side *side, const char *axis_title)
{
    enum {
        MOST = EVEN_STEPS + 1 + 2 * (MOST_JUMPS + 1)
    };
    double bounds[MOST];
    double cov[MOST];
    double sp[MOST];
    double product[MOST];
    const gsize n = choose_bounds(side, bounds);
    const double best = coverage_at(side, side->best) *
                        gr_bound_specificity(side->best, side->centre, side->extreme, side->alpha);

    for (gsize i = 0; i < n; i++) {
        cov[i] = coverage_at(side, bounds[i]);
        sp[i] = gr_bound_specificity(bounds[i], side->centre, side->extreme, side->alpha);
        product[i] = cov[i] * sp[i];
    }

    GrPanel *panel = gr_figure_add_panel(
        figure, &(GrPanel){.x = {axis_title}, .y = {_("cov, sp and V"), .min = 0, .max = 1}});
    gr_panel_add(panel, &(GrLayer){GR_LAYER_LINE, "cov", _("Coverage, cov"), .look = 1, .n = n,
                                   .x = bounds, .y = cov});
    gr_panel_add(panel, &(GrLayer){GR_LAYER_LINE, "sp", _("Specificity, sp"), .look = 2, .n = n,
                                   .x = bounds, .y = sp});
    gr_panel_add(panel, &(GrLayer){GR_LAYER_LINE, "v", _("V = cov · sp"), .look = 0, .n = n,
                                   .x = bounds, .y = product});
    gr_panel_add(panel, &(GrLayer){GR_LAYER_RULE_X, "best-rule", .look = GR_LOOK_MUTED, .n = 1,
                                   .x = &side->best});
    gr_panel_add(panel, &(GrLayer){GR_LAYER_RINGS, "best", _("Best bound"), GR_LOOK_INK, .n = 1,
                                   .x = &side->best, .y = &best});
}

void gr_figure_add_bound_curves(GrFigure *figure, const GrGranule *granule, GrReals sorted,
                                double alpha)
{
    const GrInterval interval = gr_granule_interval(granule, alpha);

    add_side(figure, &(Side){sorted, granule->centre, sorted.at[0], interval.lower, alpha},
             _("Lower bound, a"));
    add_side(figure,
             &(Side){sorted, granule->centre, sorted.at[sorted.n - 1], interval.upper, alpha},
             _("Upper bound, b"));
}
