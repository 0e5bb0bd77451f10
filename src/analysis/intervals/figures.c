/* The figures of Class Intervals, for the class that is shown. */

#include "analysis/intervals/labels.h"
#include "analysis/intervals/view.h"
#include "numeric/sort.h"

#include <glib/gi18n.h>

#define MOST_RANKED 15
#define MOST_PANELS 4
#define MOST_LEVELS 12
#define CURVE_POINTS 160
#define SPREAD 0.3

static void add_ranking(GrReport *report, const GrClassView *view)
{
    const GPtrArray *features = view->shown->features;
    const guint n = MIN(features->len, MOST_RANKED);
    const double least = view->settings.least_stability;
    double places[MOST_RANKED], kept[MOST_RANKED], others[MOST_RANKED];
    double chance[MOST_RANKED];
    const char *names[MOST_RANKED];
    guint n_kept = 0;

    for (guint i = 0; i < n; i++) {
        const GrFeatureView *feature = features->pdata[i];
        places[i] = i;
        names[i] = feature->name;
        kept[i] = feature->kept ? feature->shape.stability : NAN;
        others[i] = feature->kept ? NAN : feature->shape.stability;
        chance[i] = feature->finding.chance;

        n_kept += feature->kept;
    }

    GrFigure *figure = gr_report_add_figure(
        report, &(GrFigure){"ranking", _("The features, ranked"),
                            _("Stability is 1 when every interval holds one class only. The marks "
                              "show what shuffled classes reach."),
                            .hint = _("Click a bar to see that feature’s intervals."),
                            .aspect = 0.12 + 0.026 * n});
    GrPanel *panel = gr_figure_add_panel(
        figure, &(GrPanel){.title = view->n_contrasts > 1 ? view->shown->label : NULL,
                           .x = {_("Stability"), .min = 0.5, .max = 1},
                           .y = {.scale = GR_SCALE_CATEGORY, .categories = {names, n}}});
    GrLayer bars = {GR_LAYER_ROWS, .width = 0.62, .n = n, .y = places, .pick_key = "show-feature",
                    .picks = names};

    bars.id = "kept";
    bars.label = _("Beats chance");
    bars.look = view->shown->look;
    bars.x = kept;
    if (n_kept > 0)
        gr_panel_add(panel, &bars);
    bars.id = "others";
    bars.label = least > 0.5 ? _("Within chance or too unstable") : _("Within chance");
    bars.look = GR_LOOK_MUTED;
    bars.x = others;
    if (n_kept < n)
        gr_panel_add(panel, &bars);
    gr_panel_add(panel, &(GrLayer){GR_LAYER_POINTS, "chance", _("Shuffled classes"), GR_LOOK_INK,
                                   .n = n, .x = chance, .y = places});
    if (least > 0.5)
        gr_panel_add(panel, &(GrLayer){GR_LAYER_RULE_X, "least", _("Least stability"), GR_LOOK_INK,
                                       .n = 1, .x = &least});
}

/* A layer for the class, or for the rest. */
static GrLayer class_layer(const GrContrastView *contrast, gboolean inside, GrLayer layer)
{
    layer.id = inside ? "class" : "rest";
    layer.label = inside ? contrast->label : contrast->rest_label;
    layer.look = inside ? contrast->look : contrast->rest_look;
    return layer;
}

static void add_shading(GrPanel *panel, const GrClassView *view, const GrShape *shape,
                        gboolean inside)
{
    const GrRanges *ranges = &shape->dominance;
    const double left = shape->middles.at[0] - shape->width / 2;
    const double right = shape->middles.at[shape->middles.n - 1] + shape->width / 2;
    g_autofree double *low = g_new(double, ranges->lower.n);
    g_autofree double *high = g_new(double, ranges->lower.n);
    g_autofree char *label = g_strdup_printf(_("%s dominates"), view->shown->label);
    g_autofree char *rest_label = view->result.classes.n == 2
                                      ? g_strdup_printf(_("%s dominates"), view->shown->rest_label)
                                      : g_strdup(_("the others dominate"));
    gsize n = 0;

    for (gsize i = 0; i < ranges->lower.n; i++) {
        low[n] = i > 0 ? fmax(gr_ranges_boundary(ranges, i - 1), left) : left;
        high[n] = i + 1 < ranges->lower.n ? fmin(gr_ranges_boundary(ranges, i), right) : right;
        n += low[n] < high[n] && gr_class_view_dominance(view, ranges, i) == (inside ? 1 : -1);
    }

    GrLayer layer = class_layer(view->shown, inside,
                                (GrLayer){GR_LAYER_SPAN_X, .n = n, .low = low, .high = high});
    layer.id = inside ? "class-intervals" : "rest-intervals";
    layer.label = inside ? label : rest_label;
    if (n > 0)
        gr_panel_add(panel, &layer);
}

static void add_histogram(GrFigure *figure, const GrClassView *view, const GrFeatureView *feature)
{
    const GrShape *shape = &feature->shape;
    const gboolean is_whole = shape->width == 1 && fmod(shape->middles.at[0], 1) == 0;
    const gboolean is_date = feature->column && feature->column->type == GR_COLUMN_TIME;
    GrPanel *panel = gr_figure_add_panel(
        figure, &(GrPanel){.x = {feature->title, is_date    ? GR_SCALE_TIME
                                                 : is_whole ? GR_SCALE_WHOLE
                                                            : GR_SCALE_LINEAR},
                           .y = {_("Share of the class"), GR_SCALE_PERCENT, .from_zero = TRUE}});

    for (gboolean inside = FALSE; inside <= TRUE; inside++) {
        const GrLayer bars = class_layer(
            view->shown, inside,
            (GrLayer){GR_LAYER_BARS, .width = 0.86 * shape->width, .n = shape->middles.n,
                      .x = shape->middles.at, .y = (inside ? shape->inside : shape->outside).at});
        gr_panel_add(panel, &bars);
    }
    add_shading(panel, view, shape, FALSE);
    add_shading(panel, view, shape, TRUE);
    if (shape->sides.lower.n > 0)
        gr_panel_add(panel,
                     &(GrLayer){GR_LAYER_RULE_X, "cut", _("compactness cut"), GR_LOOK_INK, .n = 1,
                                .x = &(double){gr_ranges_boundary(&shape->sides, 0)}});
}

/* The levels in order of membership; of many, those with the most rows. */
static void add_levels(GrFigure *figure, const GrClassView *view, const GrFeatureView *feature)
{
    const GrRanges *ranges = &feature->shape.dominance, *sides = &feature->shape.sides;
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    g_autofree double *sizes = g_new(double, ranges->rows.n);
    double chosen[MOST_LEVELS], places[MOST_LEVELS], shares[2][MOST_LEVELS], cut = -0.5;
    const gsize n = MIN(ranges->rows.n, MOST_LEVELS);

    for (gsize i = 0; i < ranges->rows.n; i++)
        sizes[i] = -(double)ranges->rows.at[i];
    g_autofree guint *largest = gr_sort_order((GrReals){sizes, ranges->rows.n});
    for (gsize i = 0; i < n; i++)
        chosen[i] = largest[i];
    gr_sort(chosen, n);

    for (gsize i = 0; i < n; i++) {
        const gsize level = chosen[i];
        places[i] = i;
        shares[TRUE][i] = (double)ranges->inside.at[level] / ranges->n_inside;
        shares[FALSE][i] = (double)(ranges->rows.at[level] - ranges->inside.at[level]) /
                           (ranges->n_rows - ranges->n_inside);
        cut += sides->upper.n > 0 && level <= sides->upper.at[0];
        g_ptr_array_add(names, gr_interval_label(feature->column, ranges, level));
    }

    GrPanel *panel = gr_figure_add_panel(
        figure, &(GrPanel){.x = {feature->name, GR_SCALE_CATEGORY, gr_texts_of(names)},
                           .y = {_("Share of the class"), GR_SCALE_PERCENT, .from_zero = TRUE}});
    for (gboolean inside = FALSE; inside <= TRUE; inside++) {
        const GrLayer bars =
            class_layer(view->shown, inside,
                        (GrLayer){GR_LAYER_BARS, .n = n, .x = places, .y = shares[inside]});
        gr_panel_add(panel, &bars);
    }
    if (sides->upper.n > 0)
        gr_panel_add(panel, &(GrLayer){GR_LAYER_RULE_X, "cut", _("compactness cut"), GR_LOOK_INK,
                                       .n = 1, .x = &cut});
}

static void add_feature(GrFigure *figure, const GrClassView *view, const GrFeatureView *feature)
{
    if (feature->shape.middles.n > 0)
        add_histogram(figure, view, feature);
    else
        add_levels(figure, view, feature);
}

static void add_intervals(GrReport *report, const GrClassView *view)
{
    const GPtrArray *features = view->shown->features;
    const GrFeatureView *first = gr_class_view_pick(features, view->settings.shown_feature);

    if (!first || first->shape.dominance.lower.n == 0)
        return;

    GrFigure *figure = gr_report_add_figure(
        report, &(GrFigure){"intervals", _("Where each class dominates"),
                            _("Bars show how each class is spread over a feature; the outermost "
                              "include the far tails. Shading marks the dominance intervals, and "
                              "the line the best single cut, by compactness. Categories are in "
                              "order of the class’s share."),
                            .columns = 2, .aspect = 0.5});
    add_feature(figure, view, first);
    for (guint i = 0; i < features->len && figure->panels->len < MOST_PANELS; i++)
        if (features->pdata[i] != first && ((GrFeatureView *)features->pdata[i])->kept)
            add_feature(figure, view, features->pdata[i]);
}

/* The first parent's value at which the pair equals `level`, given the second's. */
static double solve_first(GrFormulaKind kind, double level, double second)
{
    return kind == GR_FORMULA_PRODUCT ? level / second
           : kind == GR_FORMULA_RATIO ? level * second
                                      : level + second;
}

static double solve_second(GrFormulaKind kind, double level, double first)
{
    return kind == GR_FORMULA_PRODUCT ? level / first
           : kind == GR_FORMULA_RATIO ? first / level
                                      : first - level;
}

static void add_boundary(GrPanel *panel, GrFormulaKind kind, double level, GrExtent across,
                         GrExtent up)
{
    double x[2 * CURVE_POINTS], y[2 * CURVE_POINTS];
    gsize n = 0;

    /* At even steps along both axes, as the curve may be steep. */
    for (guint i = 0; i < CURVE_POINTS; i++) {
        const double share = i / (CURVE_POINTS - 1.0);
        x[n++] = (1 - share) * across.min + share * across.max;
        x[n] = solve_second(kind, level, (1 - share) * up.min + share * up.max);
        n += x[n] > across.min && x[n] < across.max;
    }
    gr_sort(x, n);
    for (gsize i = 0; i < n; i++) {
        y[i] = solve_first(kind, level, x[i]);
        /* A hyperbola's two branches do not join. */
        if (y[i] < up.min || y[i] > up.max ||
            (kind == GR_FORMULA_PRODUCT && i > 0 && (x[i - 1] < 0) != (x[i] < 0)))
            y[i] = NAN;
    }
    gr_panel_add(panel, &(GrLayer){GR_LAYER_LINE, "boundary", _("boundary"), GR_LOOK_INK,
                                   .solid = TRUE, .n = n, .x = x, .y = y});
}

/* A parent's value in each drawn row. A few codes are spread a little, or rows would hide each
 * other. */
static double *spread_values(const GrClassView *view, guint parent)
{
    const GrIndices rows = view->result.drawn_rows;
    double *values = g_new(double, rows.n);
    g_autofree double *sorted = g_new(double, rows.n);
    g_autoptr(gsl_rng) random = gr_random_new(parent);
    gsize n = 0, n_steps = 0;
    double step = INFINITY;

    for (gsize i = 0; i < rows.n; i++) {
        sorted[n] = values[i] = view->measures[parent].values[rows.at[i]];
        n += isfinite(values[i]) != 0;
    }
    gr_sort(sorted, n);
    for (gsize i = 1; i < n; i++) {
        n_steps += sorted[i] > sorted[i - 1];
        step = sorted[i] > sorted[i - 1] ? fmin(step, sorted[i] - sorted[i - 1]) : step;
    }
    for (gsize i = 0; isfinite(step) && n_steps < MOST_LEVELS && i < rows.n; i++)
        values[i] += step * SPREAD * (gsl_rng_uniform(random) - 0.5);
    return values;
}

static void add_scatter(GrFigure *figure, const GrClassView *view, const GrFeatureView *pair)
{
    const GrIndices rows = view->result.drawn_rows;
    const GrRanges *ranges = &pair->shape.dominance;
    g_autofree char *x_title = gr_column_title(view->columns->pdata[pair->formula.second]);
    g_autofree char *y_title = gr_column_title(view->columns->pdata[pair->formula.first]);
    g_autofree double *firsts = spread_values(view, pair->formula.first);
    g_autofree double *seconds = spread_values(view, pair->formula.second);
    g_autofree double *x = g_new(double, rows.n);
    g_autofree double *y = g_new(double, rows.n);
    GrExtent across = GR_NO_EXTENT, up = GR_NO_EXTENT;
    GrPanel *panel = gr_figure_add_panel(figure, &(GrPanel){.x = {x_title}, .y = {y_title}});

    for (gboolean inside = FALSE; inside <= TRUE; inside++) {
        gsize n = 0;
        for (gsize i = 0; i < rows.n; i++) {
            if ((view->row_classes[rows.at[i]] == view->shown->stored.positive) != inside)
                continue;
            gr_extent_add(&across, x[n] = seconds[i]);
            gr_extent_add(&up, y[n++] = firsts[i]);
        }
        const GrLayer points =
            class_layer(view->shown, inside, (GrLayer){GR_LAYER_POINTS, .n = n, .x = x, .y = y});
        gr_panel_add(panel, &points);
    }

    const int sign = across.min <= across.max ? gr_class_view_sign(view, pair) : -1;
    for (int i = MAX(sign - 1, 0); i <= sign && i + 1 < (int)ranges->lower.n; i++)
        add_boundary(panel, pair->formula.kind, gr_ranges_boundary(ranges, i), across, up);
}

static void add_latent(GrReport *report, const GrClassView *view)
{
    const GrFeatureView *pair = gr_class_view_pick(view->shown->latent, view->settings.shown_pair);

    if (!pair || pair->shape.middles.n == 0)
        return;

    g_autofree char *title = g_strdup_printf(_("The latent feature %s"), pair->name);
    GrFigure *figure = gr_report_add_figure(
        report, &(GrFigure){"latent", title,
                            _("Rows by the two features that make it (its parents), with the "
                              "boundary of the interval where "
                              "the class leads most; then the latent feature itself. Large classes "
                              "are thinned, and a parent with few values is spread out a little."),
                            .columns = 2, .aspect = 0.75});
    add_scatter(figure, view, pair);
    add_histogram(figure, view, pair);
}

void gr_class_add_figures(GrReport *report, const GrClassView *view)
{
    add_intervals(report, view);
    add_ranking(report, view);
    add_latent(report, view);
}
