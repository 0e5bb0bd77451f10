/* The tables of features and intervals. Each has a part for every class that was taken in turn. */

#include "analysis/intervals/labels.h"
#include "analysis/intervals/view.h"
#include "analysis/sheet.h"
#include "base/language.h"
#include "granule/classes/multiway.h"

#include <glib/gi18n.h>

#define MOST_LISTED 8

/* A feature for one class. Two classes are stored once, so the second is the first mirrored. */
typedef struct {
    const GrClassView *view;
    const GrFeatureView *feature;
    const char *class;
    gboolean mirrored;
} Entry;

typedef enum {
    LIST_PLAIN = 0,
    LIST_LATENT = 1 << 0,
    LIST_ONCE = 1 << 1, /* without the mirrored class */
} Listing;

static GrTable *build(const GrReport *report, const GrHeading *headings, Listing listing,
                      void (*add_rows)(GrSheet *sheet, const Entry *entry), GError **error)
{
    g_autoptr(GrClassView) view = gr_class_view_new(report, error);
    if (!view)
        return NULL;

    const gboolean mirror =
        view->result.classes.n == 2 && !view->settings.positive && !(listing & LIST_ONCE);
    GrSheet *sheet = gr_sheet_new(headings);
    for (guint turn = 0; turn < (mirror ? 2 : view->n_contrasts); turn++) {
        const gboolean mirrored = mirror && turn == 1;
        const GrContrastView *contrast = &view->contrasts[mirrored ? 0 : turn];
        const GPtrArray *features = listing & LIST_LATENT ? contrast->latent : contrast->features;
        const char *class = view->result.classes.at[contrast->stored.positive ^ mirrored];
        for (guint i = 0; i < features->len; i++)
            add_rows(sheet, &(Entry){view, features->pdata[i], class, mirrored});
    }
    return gr_sheet_finish(sheet);
}

static void start_row(GrSheet *sheet, const Entry *entry)
{
    gr_sheet_text(sheet, entry->class);
    gr_sheet_text(sheet, entry->feature->name);
}

static void add_label(GrSheet *sheet, const GrColumn *column, const GrRanges *ranges, gsize i)
{
    g_autofree char *english = GR_UNTRANSLATED(gr_interval_label(column, ranges, i));
    g_autofree char *label = gr_interval_label(column, ranges, i);

    gr_sheet_named(sheet, english, label);
}

static char *list_labels(const GrColumn *column, const GrRanges *ranges)
{
    GString *list = g_string_new(NULL);

    for (gsize i = 0; i < MIN(ranges->lower.n, MOST_LISTED); i++) {
        g_autofree char *label = gr_interval_label(column, ranges, i);
        g_string_append_printf(list, "%s[%s]", i > 0 ? " " : "", label);
    }
    if (ranges->lower.n > MOST_LISTED)
        g_string_append(list, " …");
    return g_string_free(list, FALSE);
}

static void add_list(GrSheet *sheet, const GrColumn *column, const GrRanges *ranges)
{
    g_autofree char *english = GR_UNTRANSLATED(list_labels(column, ranges));
    g_autofree char *list = list_labels(column, ranges);

    if (*list)
        gr_sheet_named(sheet, english, list);
    else
        gr_sheet_text(sheet, NULL);
}

static void add_comparison(GrSheet *sheet, const Entry *entry)
{
    const GrFeatureView *feature = entry->feature;

    start_row(sheet, entry);
    gr_sheet_number(sheet, feature->shape.stability);
    gr_sheet_number(sheet, feature->shape.compactness);
    add_list(sheet, feature->column, &feature->shape.sides);
    add_list(sheet, feature->column, &feature->shape.dominance);
}

static GrTable *build_comparison(const GrReport *report, GError **error)
{
    static const GrHeading headings[] = {
        GR_TEXT_HEADING("class", N_("Class")),
        GR_TEXT_HEADING("feature", N_("Feature")),
        GR_ESTIMATE_HEADING("stability", N_("Stability")),
        GR_ESTIMATE_HEADING("compactness", N_("Compactness")),
        GR_TEXT_HEADING("compact", N_("Compact intervals")),
        GR_TEXT_HEADING("dominance", N_("Dominance intervals")),
        {0},
    };
    return build(report, headings, LIST_ONCE, add_comparison, error);
}

static void add_feature(GrSheet *sheet, const Entry *entry)
{
    const GrFeatureView *feature = entry->feature;
    const GrRanges *sides = &feature->shape.sides;

    start_row(sheet, entry);
    gr_sheet_number(sheet, feature->shape.stability);
    gr_sheet_number(sheet, feature->finding.chance);
    gr_sheet_number(sheet, feature->finding.p_value);
    gr_sheet_number(sheet, feature->finding.accuracy);
    if (!feature->column)
        gr_sheet_number(sheet, feature->finding.parent_accuracy);
    gr_sheet_number(sheet, feature->shape.compactness);
    gr_sheet_number(sheet, sides->lower.n > 0 && sides->places.n == 0 ? gr_ranges_boundary(sides, 0)
                                                                      : NAN);
    gr_sheet_number(sheet, feature->kept);
}

static GrTable *build_features(const GrReport *report, GError **error)
{
    static const GrHeading headings[] = {
        GR_TEXT_HEADING("class", N_("Class")),
        GR_TEXT_HEADING("feature", N_("Feature")),
        GR_ESTIMATE_HEADING("stability", N_("Stability")),
        GR_ESTIMATE_HEADING("chance", N_("By chance")),
        GR_ESTIMATE_HEADING("p_value", N_("Corrected p")),
        GR_PERCENT_HEADING("accuracy", N_("Held-out accuracy")),
        GR_ESTIMATE_HEADING("compactness", N_("Compactness")),
        GR_EXACT_HEADING("cut", N_("Cut")),
        GR_FLAG_HEADING("kept", N_("Kept")),
        {0},
    };
    return build(report, headings, LIST_PLAIN, add_feature, error);
}

static GrTable *build_latent(const GrReport *report, GError **error)
{
    static const GrHeading headings[] = {
        GR_TEXT_HEADING("class", N_("Class")),
        GR_TEXT_HEADING("feature", N_("Latent feature")),
        GR_ESTIMATE_HEADING("stability", N_("Stability")),
        GR_ESTIMATE_HEADING("chance", N_("By chance")),
        GR_ESTIMATE_HEADING("p_value", N_("Corrected p")),
        GR_PERCENT_HEADING("accuracy", N_("Accuracy in the search")),
        GR_PERCENT_HEADING("parent_accuracy", N_("Better parent’s")),
        GR_ESTIMATE_HEADING("compactness", N_("Compactness")),
        GR_ESTIMATE_HEADING("cut", N_("Cut")),
        GR_FLAG_HEADING("kept", N_("Kept")),
        {0},
    };
    return build(report, headings, LIST_LATENT, add_feature, error);
}

static const GrHeading interval_headings[] = {
    GR_TEXT_HEADING("class", N_("Class")),
    GR_TEXT_HEADING("feature", N_("Feature")),
    GR_TEXT_HEADING("interval", N_("Interval")),
    GR_EXACT_HEADING("count", N_("Rows")),
    GR_EXACT_HEADING("in_class", N_("In the class")),
    GR_ESTIMATE_HEADING("membership", N_("Membership")),
    GR_FLAG_HEADING("kept", N_("Kept")),
    GR_EXACT_HEADING("lower", N_("Least value")),
    GR_EXACT_HEADING("upper", N_("Greatest value")),
    {0},
};

static void add_ranges(GrSheet *sheet, const Entry *entry, const GrRanges *ranges)
{
    for (gsize i = 0; i < ranges->lower.n; i++) {
        const double membership = gr_ranges_membership(ranges, i);
        const guint rows = ranges->rows.at[i], inside = ranges->inside.at[i];

        start_row(sheet, entry);
        add_label(sheet, entry->feature->column, ranges, i);
        gr_sheet_number(sheet, rows);
        gr_sheet_number(sheet, entry->mirrored ? rows - inside : inside);
        gr_sheet_number(sheet, entry->mirrored ? 1 - membership : membership);
        gr_sheet_number(sheet,
                        entry->feature->kept && gr_class_view_dominance(entry->view, ranges, i));
        gr_sheet_number(sheet, ranges->places.n == 0 ? ranges->lower.at[i] : NAN);
        gr_sheet_number(sheet, ranges->places.n == 0 ? ranges->upper.at[i] : NAN);
    }
}

static void add_dominance(GrSheet *sheet, const Entry *entry)
{
    add_ranges(sheet, entry, &entry->feature->shape.dominance);
}

static void add_sides(GrSheet *sheet, const Entry *entry)
{
    add_ranges(sheet, entry, &entry->feature->shape.sides);
}

static GrTable *build_intervals(const GrReport *report, GError **error)
{
    return build(report, interval_headings, LIST_PLAIN, add_dominance, error);
}

static GrTable *build_compact(const GrReport *report, GError **error)
{
    return build(report, interval_headings, LIST_PLAIN, add_sides, error);
}

static GrTable *build_latent_intervals(const GrReport *report, GError **error)
{
    return build(report, interval_headings, LIST_LATENT, add_dominance, error);
}

static GrTable *build_multiway(const GrReport *report, GError **error)
{
    static const GrHeading headings[] = {
        GR_TEXT_HEADING("feature", N_("Feature")),
        GR_ESTIMATE_HEADING("compactness", N_("Compactness")),
        GR_EXACT_HEADING("lower", N_("Least value")),
        GR_EXACT_HEADING("upper", N_("Greatest value")),
        GR_EXACT_HEADING("count", N_("Rows")),
        GR_TEXT_HEADING("class", N_("Dominant class")),
        GR_EXACT_HEADING("in_class", N_("In the class")),
        {0},
    };
    g_autoptr(GrClassView) view = gr_class_view_new(report, error);
    if (!view)
        return NULL;

    const GrClassResult *result = &view->result;
    g_autofree GrMultiway *splits = g_new(GrMultiway, result->multiways.n);
    for (gsize i = 0; i < result->multiways.n; i++)
        if (!gr_multiway_unpack(result->multiways.at[i], result->classes.n, &splits[i], error))
            return NULL;

    GrSheet *sheet = gr_sheet_new(headings);
    for (gsize input = 0; input < result->multiways.n; input++) {
        const GrMultiway *split = &splits[input];
        for (gsize i = 0; i < split->lower.n; i++) {
            gr_sheet_text(sheet, ((GrColumn *)view->columns->pdata[input])->name);
            gr_sheet_number(sheet, split->compactness);
            gr_sheet_number(sheet, split->lower.at[i]);
            gr_sheet_number(sheet, split->upper.at[i]);
            gr_sheet_number(sheet, split->rows.at[i]);
            gr_sheet_text(sheet, result->classes.at[split->commonest.at[i]]);
            gr_sheet_number(sheet, split->inside.at[i]);
        }
    }
    return gr_sheet_finish(sheet);
}

static void add_term(GrSheet *sheet, const GrClassView *view, guint contrast,
                     const GrEstimateTerm *term)
{
    const GrFormula formula = term->formula;
    const GrColumn *column =
        formula.kind == GR_FORMULA_PLAIN ? view->columns->pdata[formula.first] : NULL;
    const gsize side = gr_ranges_lean(&term->sides, 1) > 0;
    g_autofree char *name = gr_formula_name(formula, view->columns);

    gr_sheet_text(sheet, view->result.classes.at[view->contrasts[contrast].stored.positive]);
    gr_sheet_text(sheet, name);
    add_label(sheet, column, &term->sides, side);
    gr_sheet_number(sheet, term->sides.places.n == 0 ? gr_ranges_boundary(&term->sides, 0) : NAN);
    gr_sheet_number(sheet, term->weight);
    gr_sheet_number(sheet, term->weight * gr_ranges_lean(&term->sides, side));
    gr_sheet_number(sheet, view->estimates[contrast].threshold);
}

static GrTable *build_estimate(const GrReport *report, GError **error)
{
    static const GrHeading headings[] = {
        GR_TEXT_HEADING("class", N_("Class")),
        GR_TEXT_HEADING("feature", N_("Feature")),
        GR_TEXT_HEADING("interval", N_("Side for the class")),
        GR_ESTIMATE_HEADING("cut", N_("Cut")),
        GR_ESTIMATE_HEADING("weight", N_("Weight")),
        GR_ESTIMATE_HEADING("vote", N_("Vote for or against")),
        GR_ESTIMATE_HEADING("threshold", N_("Sum to exceed")),
        {0},
    };
    g_autoptr(GrClassView) view = gr_class_view_new(report, error);
    if (!view)
        return NULL;

    GrSheet *sheet = gr_sheet_new(headings);
    for (guint contrast = 0; contrast < view->n_contrasts; contrast++)
        for (guint i = 0; i < view->estimates[contrast].n_terms; i++)
            add_term(sheet, view, contrast, &view->estimates[contrast].terms[i]);
    return gr_sheet_finish(sheet);
}

void gr_class_add_tables(GrReport *report, const GrClassView *view)
{
    gboolean any_latent = FALSE;
    for (guint i = 0; i < view->n_contrasts; i++)
        any_latent |= view->contrasts[i].latent->len > 0;

    const GrReportTable tables[] = {
        {"comparison", _("Both criteria side by side"), TRUE, build_comparison},
        {"features", _("Features against chance"), TRUE, build_features},
        {"intervals", _("Dominance intervals"), FALSE, build_intervals},
        {"compact", _("Compact intervals"), FALSE, build_compact},
        {"splits", _("An interval for each class"), FALSE,
         view->result.multiways.n > 0 ? build_multiway : NULL},
        {"latent", _("Latent features"), any_latent, build_latent},
        {"latent-intervals", _("Intervals of latent features"), FALSE,
         any_latent ? build_latent_intervals : NULL},
        {"estimate", _("The generalised estimate"), FALSE, build_estimate},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(tables); i++)
        if (tables[i].build)
            gr_report_add_table(report, &tables[i]);
}
