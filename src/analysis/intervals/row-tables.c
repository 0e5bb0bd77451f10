/* The tables with a row for each case: of the user's table, and of a file to classify. */

#include "analysis/intervals/labels.h"
#include "analysis/intervals/view.h"
#include "base/language.h"
#include "table/import.h"

#include <glib/gi18n.h>

/* Takes the values and levels. */
static GrColumn *add_column(GPtrArray *columns, const char *id, const char *name, guint n_rows,
                            double *values, GStrv levels)
{
    GrColumn *column =
        gr_column_new(id, levels ? GR_COLUMN_CATEGORY : GR_COLUMN_NUMBER, n_rows, values, levels);

    g_free(column->name);
    column->name = g_strdup(name);
    g_ptr_array_add(columns, column);
    return column;
}

static GPtrArray *start_columns(guint n_rows)
{
    GPtrArray *columns = g_ptr_array_new_with_free_func((GDestroyNotify)gr_column_unref);
    double *numbers = g_new(double, n_rows);

    for (guint row = 0; row < n_rows; row++)
        numbers[row] = row + 1;
    add_column(columns, "row", _("Row"), n_rows, numbers, NULL);
    return columns;
}

/* The classes, and after them a name for all but the one of interest. */
static GStrv class_levels(const GrClassView *view)
{
    const GrTexts classes = view->result.classes;
    GStrv levels = g_new0(char *, classes.n + 2);

    for (gsize i = 0; i < classes.n; i++)
        levels[i] = g_strdup(classes.at[i]);
    levels[classes.n] = g_strdup_printf(_("not %s"), classes.at[view->shown->stored.positive]);
    return levels;
}

static void add_classes(GPtrArray *columns, const char *id, const char *name,
                        const GrClassView *view, guint n_rows, double *classes)
{
    add_column(columns, id, name, n_rows, classes, GR_UNTRANSLATED(class_levels(view)))
        ->level_names = class_levels(view);
}

static void add_predictions(GPtrArray *columns, const GrClassView *view, const GrMeasure *measures,
                            guint n_rows)
{
    const gsize n_classes = view->result.classes.n;
    const gsize rest = n_classes == 2 ? !view->shown->stored.positive : n_classes;
    double *classes = g_new(double, n_rows);
    double *scores = g_new(double, n_rows);

    for (guint row = 0; row < n_rows; row++) {
        const int given =
            gr_estimates_classify(view->estimates, view->n_contrasts, measures, row, &scores[row]);
        if (given < 0)
            classes[row] = NAN;
        else
            classes[row] =
                (guint)given < view->n_contrasts ? view->contrasts[given].stored.positive : rest;
    }
    add_classes(columns, "prediction", _("Estimated class"), view, n_rows, classes);
    add_column(columns, "estimate", _("Estimate"), n_rows, scores, NULL)->format =
        GR_FORMAT_ESTIMATE;
}

static GStrv interval_levels(const GrFeatureView *feature)
{
    const GrRanges *ranges = &feature->shape.dominance;
    GStrv labels = g_new0(char *, ranges->lower.n + 1);

    for (gsize i = 0; i < ranges->lower.n; i++)
        labels[i] = gr_interval_label(feature->column, ranges, i);
    return labels;
}

static void add_intervals(GPtrArray *columns, const GrClassView *view, const GPtrArray *features)
{
    for (guint index = 0; index < features->len; index++) {
        const GrFeatureView *feature = features->pdata[index];
        const GrRanges *ranges = &feature->shape.dominance;
        if (!view->measures[feature->formula.first].values ||
            !view->measures[feature->formula.second].values)
            continue;

        double *intervals = g_new(double, view->n_rows);
        for (guint row = 0; row < view->n_rows; row++) {
            const int found =
                gr_ranges_find(ranges, gr_formula_value(feature->formula, view->measures, row));
            intervals[row] = found < 0 ? NAN : (double)found;
        }

        g_autofree char *id =
            g_strconcat(feature->name, feature->column ? "" : " latent", " interval", NULL);
        add_column(columns, id, feature->name, view->n_rows, intervals,
                   GR_UNTRANSLATED(interval_levels(feature)))
            ->level_names = interval_levels(feature);
    }
}

static GrTable *build_rows(const GrReport *report, GError **error)
{
    g_autoptr(GrClassView) view = gr_class_view_new(report, error);
    if (!view)
        return NULL;

    g_autoptr(GPtrArray) columns = start_columns(view->n_rows);
    double *classes = g_new(double, view->n_rows);
    for (guint row = 0; row < view->n_rows; row++)
        classes[row] =
            view->row_classes[row] < view->result.classes.n ? (double)view->row_classes[row] : NAN;
    add_classes(columns, "class", _("Class"), view, view->n_rows, classes);
    add_predictions(columns, view, view->measures, view->n_rows);
    add_intervals(columns, view, view->shown->features);
    add_intervals(columns, view, view->shown->latent);
    return gr_table_new((GrColumn **)columns->pdata, columns->len);
}

/* Gives an input the values of its namesake in a new table, with levels numbered as in training. */
static gboolean bind(const GrColumn *input, const GrTable *table, GrMeasure *measure,
                     GPtrArray *owned, GError **error)
{
    if (measure->values)
        return TRUE;

    const GrColumn *column = gr_encoder_find_input(table, input->id, input->type, error);
    if (!column)
        return FALSE;
    measure->values = column->values;
    if (!column->levels)
        return TRUE;

    g_autofree guint *codes = gr_encoder_match_levels(
        column, (GrTexts){(const char *const *)input->levels, input->n_levels});
    double *values = g_new(double, column->n_rows);
    for (guint row = 0; row < column->n_rows; row++)
        values[row] = isnan(column->values[row]) ? NAN : (double)codes[(guint)column->values[row]];
    g_ptr_array_add(owned, values);
    measure->values = values;
    return TRUE;
}

static GrTable *build_predictions(const GrReport *report, GError **error)
{
    g_autoptr(GrClassView) view = gr_class_view_new(report, error);
    if (!view)
        return NULL;

    GrColumn *const *inputs = (GrColumn **)view->columns->pdata;
    g_autoptr(GrTable) like = gr_table_new(inputs, view->columns->len);
    g_autoptr(GrTable) table = gr_import_like(view->settings.apply, like, NULL, error);
    if (!table)
        return NULL;

    g_autofree GrMeasure *measures = g_new0(GrMeasure, like->n_columns);
    g_autoptr(GPtrArray) owned = g_ptr_array_new_with_free_func(g_free);
    for (guint contrast = 0; contrast < view->n_contrasts; contrast++) {
        for (guint i = 0; i < view->estimates[contrast].n_terms; i++) {
            const GrFormula formula = view->estimates[contrast].terms[i].formula;
            if (!bind(inputs[formula.first], table, &measures[formula.first], owned, error) ||
                !bind(inputs[formula.second], table, &measures[formula.second], owned, error))
                return NULL;
        }
    }

    g_autoptr(GPtrArray) columns = start_columns(table->n_rows);
    add_predictions(columns, view, measures, table->n_rows);
    return gr_table_new((GrColumn **)columns->pdata, columns->len);
}

void gr_class_add_row_tables(GrReport *report, const GrClassView *view)
{
    gr_report_add_table(report, &(GrReportTable){"rows", _("Each row’s intervals"), FALSE,
                                                 build_rows, .by_name_only = TRUE});
    if (view->settings.apply)
        gr_report_add_table(report, &(GrReportTable){"predictions", _("Classes of the new rows"),
                                                     TRUE, build_predictions});
}
