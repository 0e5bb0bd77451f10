#include "analysis/intervals/view.h"

#include "analysis/intervals/labelled.h"
#include "analysis/intervals/labels.h"
#include "granule/classes/chance.h"

#include <glib/gi18n.h>

static void feature_free(gpointer feature)
{
    g_free(((GrFeatureView *)feature)->name);
    g_free(((GrFeatureView *)feature)->title);
    g_free(feature);
}

static gboolean read_inputs(GrClassView *view, GError **error)
{
    view->measures = g_new0(GrMeasure, view->result.inputs.n);
    for (gsize i = 0; i < view->result.inputs.n; i++) {
        GrClassInput input;
        if (!gr_record_unpack(view->result.inputs.at[i], gr_class_input_fields, &input, error) ||
            !gr_record_require(input.type <= GR_COLUMN_TEXT &&
                                   (input.values.n == 0 || input.values.n == view->n_rows),
                               error))
            return FALSE;
        g_ptr_array_add(view->columns, gr_class_input_column(&input));
        view->measures[i] =
            (GrMeasure){input.values.n > 0 ? input.values.at : NULL, input.levels.n};
    }
    return TRUE;
}

static gboolean has_values(const GrClassView *view, GrFormula formula)
{
    return view->measures[formula.first].values && view->measures[formula.second].values;
}

static gboolean read_features(const GrClassView *view, GrRecords records, gboolean latent,
                              GPtrArray *features, GError **error)
{
    for (gsize i = 0; i < records.n; i++) {
        GrFeatureView *feature = g_new0(GrFeatureView, 1);
        const GrClassFinding *finding = &feature->finding;

        g_ptr_array_add(features, feature);
        if (!gr_record_unpack(records.at[i], gr_class_finding_fields, &feature->finding, error) ||
            !gr_shape_unpack(finding->shape, &feature->shape, error))
            return FALSE;
        feature->formula = (GrFormula){finding->kind, finding->first, finding->second};
        if (!gr_record_require(gr_formula_is_sound(feature->formula, view->columns->len) &&
                                   latent == (finding->kind != GR_FORMULA_PLAIN) &&
                                   (!latent || has_values(view, feature->formula)),
                               error))
            return FALSE;
        feature->name = gr_formula_name(feature->formula, view->columns);
        feature->column = latent ? NULL : view->columns->pdata[finding->first];
        feature->title = latent ? g_strdup(feature->name) : gr_column_title(feature->column);
        feature->kept = finding->p_value < GR_CHANCE_LEVEL &&
                        feature->shape.stability >= view->settings.least_stability;
    }
    return TRUE;
}

static gboolean read_contrast(const GrClassView *view, guint index, GError **error)
{
    const GrTexts classes = view->result.classes;
    GrContrastView *contrast = &view->contrasts[index];
    const GrClassContrast *stored = &contrast->stored;

    contrast->features = g_ptr_array_new_with_free_func(feature_free);
    contrast->latent = g_ptr_array_new_with_free_func(feature_free);
    if (!gr_record_unpack(view->result.contrasts.at[index], gr_class_contrast_fields,
                          &contrast->stored, error) ||
        !gr_record_require(stored->positive < classes.n && stored->features.n > 0, error))
        return FALSE;

    contrast->label = gr_class_label(view->facts.target, classes, stored->positive);
    contrast->rest_label = classes.n == 2
                               ? gr_class_label(view->facts.target, classes, !stored->positive)
                               : g_strdup(_("the other classes"));
    contrast->look = classes.n == 2 ? 1 : (GrLook)stored->positive;
    contrast->rest_look = classes.n == 2 ? 0 : GR_LOOK_MUTED;
    for (guint i = 0; i < view->estimates[index].n_terms; i++)
        if (!gr_record_require(has_values(view, view->estimates[index].terms[i].formula), error))
            return FALSE;
    return read_features(view, stored->features, FALSE, contrast->features, error) &&
           read_features(view, stored->latent, TRUE, contrast->latent, error);
}

/* The chosen class, or else the one with the best feature. */
static const GrContrastView *choose_shown(const GrClassView *view)
{
    const GrContrastView *best = view->contrasts;
    double greatest = 0;

    for (guint i = 0; i < view->n_contrasts; i++) {
        const GrContrastView *contrast = &view->contrasts[i];
        g_assert(contrast->features);
        const GrFeatureView *first = contrast->features->pdata[0];
        const double merit = first->shape.stability + (first->finding.p_value < GR_CHANCE_LEVEL);
        if (g_strcmp0(view->result.classes.at[contrast->stored.positive],
                      view->settings.shown_class) == 0)
            return contrast;
        best = merit > greatest ? contrast : best;
        greatest = fmax(greatest, merit);
    }
    return best;
}

static gboolean is_sound(const GrClassView *view)
{
    const GrClassResult *result = &view->result;

    for (gsize i = 0; i < result->drawn_rows.n; i++)
        if (result->drawn_rows.at[i] >= view->n_rows)
            return FALSE;
    return result->classes.n >= 2 && result->classes.n <= GR_MOST_CLASSES &&
           result->sizes.n == result->classes.n && result->estimates.n == result->contrasts.n &&
           (result->contrasts.n == 1 || result->contrasts.n == result->classes.n) &&
           (result->multiways.n == 0 || result->multiways.n == result->inputs.n);
}

GrClassView *gr_class_view_new(const GrReport *report, GError **error)
{
    g_autoptr(GrClassView) view = g_new0(GrClassView, 1);
    const GrClassResult *result = &view->result;

    view->columns = g_ptr_array_new_with_free_func((GDestroyNotify)gr_column_unref);
    gr_settings_read(report->settings, &gr_class_params, &view->settings);
    if (!gr_record_unpack(report->result, gr_class_result_fields, &view->result, error) ||
        !gr_record_unpack(result->facts, gr_problem_facts_fields, &view->facts, error))
        return NULL;
    view->row_classes = g_bytes_get_data(result->row_classes, &view->n_rows);
    if (!gr_record_require(is_sound(view), error) || !read_inputs(view, error) ||
        !(view->estimates = gr_estimates_unpack(result->estimates, result->inputs.n, error)))
        return NULL;

    view->contrasts = g_new0(GrContrastView, result->contrasts.n);
    while (view->n_contrasts < result->contrasts.n)
        if (!read_contrast(view, view->n_contrasts++, error))
            return NULL;
    view->shown = choose_shown(view);
    return g_steal_pointer(&view);
}

void gr_class_view_free(GrClassView *view)
{
    for (guint i = 0; i < view->n_contrasts; i++) {
        g_free(view->contrasts[i].label);
        g_free(view->contrasts[i].rest_label);
        g_ptr_array_unref(view->contrasts[i].features);
        g_ptr_array_unref(view->contrasts[i].latent);
    }
    g_free(view->contrasts);
    g_free(view->estimates);
    g_free(view->measures);
    g_ptr_array_unref(view->columns);
    g_free(view);
}

const GrFeatureView *gr_class_view_pick(const GPtrArray *features, const char *name)
{
    const GrFeatureView *first = NULL;

    for (guint i = 0; i < features->len; i++) {
        const GrFeatureView *feature = features->pdata[i];
        if (g_strcmp0(feature->name, name) == 0)
            return feature;
        first = !first && feature->kept ? feature : first;
    }
    return first;
}

int gr_class_view_dominance(const GrClassView *view, const GrRanges *ranges, gsize i)
{
    const double membership = gr_ranges_membership(ranges, i);

    if (MAX(membership, 1 - membership) < view->settings.least_membership)
        return 0;
    return (membership > 0.5) - (membership < 0.5);
}

int gr_class_view_sign(const GrClassView *view, const GrFeatureView *feature)
{
    const GrRanges *ranges = &feature->shape.dominance;
    int best = -1;

    for (gsize i = 0; i < ranges->lower.n; i++)
        if (gr_class_view_dominance(view, ranges, i) > 0 &&
            (best < 0 || gr_ranges_lean(ranges, i) > gr_ranges_lean(ranges, best)))
            best = i;
    return best;
}
