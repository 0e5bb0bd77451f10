#include "analysis/prototypes/figures.h"

#include "analysis/prototypes/sentences.h"

#include <glib/gi18n.h>

#define RADARS_A_PAGE 6
#define SMALL_PANELS_A_PAGE 12
#define MOST_OUTLINES 8 /* overlaid; for more, a grid is easier to read */

/* Gives a series its id and its name, both from the cluster's number. */
static void add_series(GrPanel *panel, guint cluster, gboolean named, GrLayer layer)
{
    g_autofree char *id = g_strdup_printf("cluster-%u", cluster + 1);
    g_autofree char *name = gr_cluster_name(cluster);

    layer.id = id;
    layer.label = named ? name : NULL;
    layer.look = (GrLook)cluster;
    gr_panel_add(panel, &layer);
}

static GrAxis radial_axis(const GrPrototypes *view)
{
    if (view->radar == GR_RADAR_LABELS)
        return (GrAxis){_("label, from 1 for the lowest"), GR_SCALE_WHOLE, .min = 0,
                        .max = view->labels.n_clusters};

    GrExtent extent = GR_NO_EXTENT;
    for (gsize i = 0; i < view->result.prototypes.n; i++)
        gr_extent_add(&extent, view->result.prototypes.at[i]);
    /* The least value keeps clear of the centre, where all spokes would look alike. */
    return (GrAxis){_("standard deviations from the mean"),
                    .min = extent.min - (extent.max - extent.min) / 5, .max = extent.max};
}

static GrPanel *add_spokes(GrFigure *figure, const GrPrototypes *view, const char *title)
{
    return gr_figure_add_panel(
        figure, &(GrPanel){title, .x = {NULL, GR_SCALE_CATEGORY, .categories = view->facts.names},
                           .y = radial_axis(view)});
}

static double shown_value(const GrPrototypes *view, guint cluster, guint attribute)
{
    return view->radar == GR_RADAR_LABELS ? gr_labels_of(view->labels, cluster).at[attribute]
                                          : gr_prototypes_score(view, cluster, attribute);
}

static void add_outline(GrPanel *panel, const GrPrototypes *view, guint cluster, gboolean overlaid)
{
    const guint n = view->labels.n_features;
    g_autofree double *values = g_new(double, n);

    for (guint j = 0; j < n; j++)
        values[j] = shown_value(view, cluster, j);
    add_series(panel, cluster, overlaid,
               (GrLayer){GR_LAYER_RADAR, .solid = !overlaid, .n = n, .y = values});
}

static GrPanel *add_plane(GrFigure *figure, const GrPrototypes *view, const char *title)
{
    const GrTexts names = view->facts.names;
    g_autofree char *first = g_strdup_printf(_("First component (%s of the variance)"),
                                             gr_text_percent(view->map.shares.at[0]).text);
    g_autofree char *second =
        g_strdup_printf(_("Second component (%s)"), gr_text_percent(view->map.shares.at[1]).text);

    if (names.n >= GR_LEAST_SPOKES)
        return gr_figure_add_panel(figure, &(GrPanel){title, {first}, {second}});
    return gr_figure_add_panel(
        figure, &(GrPanel){title, {names.at[0]}, {names.n == 2 ? names.at[1] : _("Membership")}});
}

/* The map's points begin … end − 1. */
static GrLayer map_layer(const GrPrototypes *view, GrLayerKind kind, const char *id, GrLook look,
                         gsize begin, gsize end)
{
    return (GrLayer){kind,
                     id,
                     .look = look,
                     .n = end - begin,
                     .x = view->map.x.at + begin,
                     .y = view->map.y.at + begin,
                     .owner = view->result.map};
}

static gsize first_row_of(const GrPrototypes *view, guint cluster)
{
    gsize first = view->labels.n_clusters;
    for (guint i = 0; i < cluster; i++)
        first += view->map.counts.at[i];
    return first;
}

static void add_rows(GrPanel *panel, const GrPrototypes *view, guint cluster, gboolean named)
{
    add_series(panel, cluster, named,
               map_layer(view, GR_LAYER_POINTS, NULL, 0, first_row_of(view, cluster),
                         first_row_of(view, cluster + 1)));
}

void gr_figure_add_prototype(GrFigure *figure, const GrPrototypes *view, guint cluster,
                             const char *title)
{
    if (view->labels.n_features >= GR_LEAST_SPOKES) {
        add_outline(add_spokes(figure, view, title), view, cluster, FALSE);
        return;
    }

    GrPanel *panel = add_plane(figure, view, title);
    const GrLayer before = map_layer(view, GR_LAYER_POINTS, "others", GR_LOOK_MUTED,
                                     first_row_of(view, 0), first_row_of(view, cluster));
    const GrLayer after = map_layer(view, GR_LAYER_POINTS, "others", GR_LOOK_MUTED,
                                    first_row_of(view, cluster + 1), view->map.x.n);
    const GrLayer ring =
        map_layer(view, GR_LAYER_RINGS, "prototypes", GR_LOOK_INK, cluster, cluster + 1);

    gr_panel_add(panel, &before);
    gr_panel_add(panel, &after);
    add_rows(panel, view, cluster, FALSE);
    gr_panel_add(panel, &ring);
}

void gr_figure_add_label_histogram(GrFigure *figure, const GrPrototypes *view, guint cluster,
                                   const char *title)
{
    const guint c = view->labels.n_clusters;
    double labels[GR_MOST_CLUSTERS];
    double counts[GR_MOST_CLUSTERS] = {0};

    for (guint i = 0; i < c; i++)
        labels[i] = i + 1;
    for (guint j = 0; j < view->labels.n_features; j++)
        counts[gr_labels_of(view->labels, cluster).at[j] - 1]++;

    GrPanel *panel = gr_figure_add_panel(
        figure, &(GrPanel){title,
                           {_("Label"), GR_SCALE_WHOLE, .min = 0.4, .max = c + 0.6},
                           {_("Attributes"), GR_SCALE_WHOLE, .from_zero = TRUE}});
    add_series(panel, cluster, FALSE, (GrLayer){GR_LAYER_BARS, .n = c, .x = labels, .y = counts});
}

const char *gr_prototypes_explain(const GrPrototypes *view)
{
    if (view->labels.n_features < GR_LEAST_SPOKES)
        return _(
            "A cluster’s rows are in colour and the others grey. The ring is its prototype, or "
            "typical row. A label ranks the prototypes on an attribute, from 1 for the lowest.");
    if (view->radar == GR_RADAR_VALUES)
        return _(
            "A prototype is a cluster’s typical row. Each spoke is an attribute, and shows the "
            "prototype’s value in standard deviations from the mean.");
    return _("A prototype is a cluster’s typical row. Each spoke is an attribute, and shows the "
             "prototype’s label: its rank among the prototypes, from 1 for the lowest.");
}

typedef void (*PanelFunc)(GrFigure *figure, const GrPrototypes *view, guint cluster,
                          const char *title);

/* A panel for each cluster, in as many figures as it takes for each to fit a page. */
static void add_sheets(GrReport *report, const GrPrototypes *view, const GrFigure *pattern,
                       PanelFunc add_panel, guint most_panels)
{
    const guint c = view->labels.n_clusters;
    const guint n_sheets = (c + most_panels - 1) / most_panels;

    for (guint sheet = 0; sheet < n_sheets; sheet++) {
        g_autofree char *id = g_strdup_printf("%s-%u", pattern->id, sheet + 1);
        g_autofree char *title =
            /* Translators: a figure's title, and which of its parts this is. */
            g_strdup_printf(_("%s (%u of %u)"), pattern->title, sheet + 1, n_sheets);
        GrFigure description = *pattern;

        description.id = sheet > 0 ? id : pattern->id;
        description.title = n_sheets > 1 ? title : pattern->title;
        GrFigure *figure = gr_report_add_figure(report, &description);
        for (guint i = sheet * c / n_sheets; i < (sheet + 1) * c / n_sheets; i++) {
            g_autofree char *heading = g_strdup_printf(
                /* Translators: the heading of a panel, with the cluster's share of the rows. */
                _("Cluster %u (%s)"), i + 1, gr_text_percent(gr_prototypes_share(view, i)).text);
            add_panel(figure, view, i, heading);
        }
    }
}

static void add_portraits(GrReport *report, const GrPrototypes *view)
{
    const gboolean planar = view->labels.n_features < GR_LEAST_SPOKES;

    add_sheets(report, view,
               &(GrFigure){GR_FIGURE_PROTOTYPES, _("Prototypes"), gr_prototypes_explain(view),
                           .share_x = planar, .share_y = planar},
               gr_figure_add_prototype, planar ? SMALL_PANELS_A_PAGE : RADARS_A_PAGE);
    add_sheets(report, view,
               &(GrFigure){GR_FIGURE_LABELS, _("Histograms of labels"),
                           _("How many attributes of a prototype have each label."),
                           .share_x = TRUE, .share_y = TRUE, .aspect = 0.55},
               gr_figure_add_label_histogram, SMALL_PANELS_A_PAGE);
}

static void add_overlay(GrReport *report, const GrPrototypes *view)
{
    GrFigure *figure = gr_report_add_figure(
        report, &(GrFigure){"overlay", _("The prototypes compared"),
                            _("Each outline is a prototype. Where they lie far apart, the "
                              "attribute tells the clusters apart."),
                            .hint = _("Click a name in the legend to hide or show its outline.")});
    GrPanel *panel = add_spokes(figure, view, NULL);

    for (guint i = 0; i < view->labels.n_clusters; i++)
        add_outline(panel, view, i, TRUE);
}

static void add_grid(GrReport *report, const GrPrototypes *view)
{
    const guint c = view->labels.n_clusters;
    const gsize n = view->result.labels.n;
    g_autoptr(GPtrArray) numbers = g_ptr_array_new_with_free_func(g_free);
    g_autofree double *clusters = g_new(double, n);
    g_autofree double *attributes = g_new(double, n);
    g_autofree double *values = g_new(double, n);

    for (guint i = 0; i < c; i++) {
        g_ptr_array_add(numbers, g_strdup_printf("%u", i + 1));
        for (guint j = 0; j < view->labels.n_features; j++) {
            clusters[j * c + i] = i;
            attributes[j * c + i] = j;
            values[j * c + i] = shown_value(view, i, j);
        }
    }

    GrFigure *figure = gr_report_add_figure(
        report, &(GrFigure){"grid", _("The prototypes side by side"),
                            _("Each column is a prototype, and each row an attribute.")});
    GrPanel *panel = gr_figure_add_panel(
        figure, &(GrPanel){.x = {_("Cluster"), GR_SCALE_CATEGORY, gr_texts_of(numbers)},
                           .y = {NULL, GR_SCALE_CATEGORY, view->facts.names}});
    gr_panel_add(panel,
                 &(GrLayer){GR_LAYER_HEAT, "values",
                            view->radar == GR_RADAR_LABELS ? _("Label")
                                                           : _("Standard deviations from the mean"),
                            .n = n, .x = clusters, .y = attributes, .z = values});
}

static void add_map(GrReport *report, const GrPrototypes *view)
{
    const guint c = view->labels.n_clusters;
    const char *how =
        view->labels.n_features < GR_LEAST_SPOKES
            ? _("Each point is a row, coloured by its nearest prototype.")
            : _("Each point is a row, coloured by its nearest prototype and seen along "
                "the two directions in which the rows vary most.");
    g_autofree char *sampled = g_strdup_printf(_("A random sample of %s rows is drawn."),
                                               gr_text_count(view->map.x.n - c).text);
    g_autofree char *description =
        g_strjoin(" ", how, view->map.x.n - c < view->facts.n_rows ? sampled : NULL, NULL);
    GrFigure *figure = gr_report_add_figure(
        report, &(GrFigure){"rows", _("The rows by cluster"), description, .aspect = 0.62});
    GrPanel *panel = add_plane(figure, view, NULL);
    GrLayer rings = map_layer(view, GR_LAYER_RINGS, "prototypes", GR_LOOK_INK, 0, c);

    for (guint i = 0; i < c; i++)
        add_rows(panel, view, i, TRUE);
    rings.label = _("Prototypes");
    gr_panel_add(panel, &rings);
}

static void add_separation(GrReport *report, const GrPrototypes *view)
{
    const GrSuggestion *suggestion = &view->suggestion;
    const gsize n = suggestion->observed.n;
    double counts[GR_MOST_CLUSTERS];
    double lows[GR_MOST_CLUSTERS];
    double highs[GR_MOST_CLUSTERS];

    for (gsize i = 0; i < n; i++) {
        counts[i] = i + 2;
        lows[i] = suggestion->shuffled.at[i] - suggestion->spread.at[i];
        highs[i] = suggestion->shuffled.at[i] + suggestion->spread.at[i];
    }

    GrFigure *figure = gr_report_add_figure(
        report,
        &(GrFigure){"separation", _("How many clusters?"),
                    _("Separation is 1 when every row lies on its prototype, and 0 when it "
                      "is as near to another. Real groups lift the table’s curve above that "
                      "of the same table with each column shuffled."),
                    .aspect = 0.45});
    GrPanel *panel =
        gr_figure_add_panel(figure, &(GrPanel){.x = {_("Clusters"), GR_SCALE_WHOLE},
                                               .y = {_("Separation"), .from_zero = TRUE}});
    gr_panel_add(panel, &(GrLayer){GR_LAYER_LINE, "table", _("This table"), 0, .markers = TRUE,
                                   .n = n, .x = counts, .y = suggestion->observed.at});
    gr_panel_add(panel,
                 &(GrLayer){GR_LAYER_LINE, "shuffled", _("Shuffled"), GR_LOOK_MUTED, .n = n,
                            .x = counts, .y = suggestion->shuffled.at, .low = lows, .high = highs});
    if (suggestion->n_clusters > 0)
        gr_panel_add(panel, &(GrLayer){GR_LAYER_RINGS, "suggested", _("Suggested"), GR_LOOK_INK,
                                       .n = 1, .x = &counts[suggestion->n_clusters - 2],
                                       .y = &suggestion->observed.at[suggestion->n_clusters - 2]});
}

static void add_term(GrPanel *panel, const GrTerms *terms, guint index, guint top)
{
    const GrTerm *term = &terms->at[index];
    const guint n = term->n_points;
    g_autofree char *id =
        g_strdup_printf("%s-%u", gr_term_params.params[terms->kind].key, index + 1);
    double x[GR_MOST_TERM_POINTS + 2];
    double y[GR_MOST_TERM_POINTS + 2];

    /* The points, and the flat stretches from them to both ends, unless those lie on the axis. */
    for (guint i = 0; i < n + 2; i++) {
        const GrTermPoint point = term->points[CLAMP(i, 1, n) - 1];
        const gboolean is_end = (i == 0 || i > n) && point.degree > 0;
        x[i] = gr_term_value(is_end ? i > 0 : point.position, top);
        y[i] = point.degree;
    }
    gr_panel_add(panel, &(GrLayer){GR_LAYER_LINE, id, gr_terms_wording(terms, index), (GrLook)index,
                                   .n = n + 2, .x = x, .y = y});
    gr_panel_add(panel, &(GrLayer){GR_LAYER_POINTS, id, NULL, (GrLook)index, .n = n, .x = x + 1,
                                   .y = y + 1});
}

GrPanel *gr_figure_add_terms(GrFigure *figure, const GrTerms *terms, guint top)
{
    GrPanel *panel = gr_figure_add_panel(
        figure, &(GrPanel){.x = {terms->kind == GR_DESCRIPTORS ? _("Label") : _("Attributes"),
                                 GR_SCALE_WHOLE, .min = gr_term_value(-0.04, top),
                                 .max = gr_term_value(1.04, top)},
                           .y = {_("Membership"), .min = -0.07, .max = 1.07}});

    for (guint i = 0; i < terms->n; i++)
        add_term(panel, terms, i, top);
    return panel;
}

/* A part for each kind, so that each has its own legend. */
static void add_terms(GrReport *report, const GrPrototypes *view)
{
    const guint tops[GR_N_TERM_KINDS] = {view->labels.n_clusters, view->labels.n_features};
    GrFigure *figure = gr_report_add_figure(
        report, &(GrFigure){GR_FIGURE_TERMS, _("What the words mean"),
                            _("How well each word fits a label, or a number of attributes.")});

    for (GrTermKind kind = 0; kind < GR_N_TERM_KINDS; kind++) {
        g_autoptr(GrFigure) part =
            gr_figure_new(&(GrFigure){gr_term_params.params[kind].key, .aspect = 0.5});
        gr_figure_add_terms(part, &view->rules.terms[kind], tops[kind]);
        gr_figure_add_part(figure, part);
    }
}

void gr_prototypes_add_figures(GrReport *report, const GrPrototypes *view)
{
    add_portraits(report, view);
    if (view->labels.n_features >= GR_LEAST_SPOKES && view->labels.n_clusters > MOST_OUTLINES)
        add_grid(report, view);
    if (view->labels.n_features >= GR_LEAST_SPOKES)
        add_overlay(report, view);
    add_map(report, view);
    add_separation(report, view);
    add_terms(report, view);
}
