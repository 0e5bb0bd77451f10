#include "analysis/search-figure.h"

#include <glib/gi18n.h>

static GStrv value_labels(GrReals values)
{
    GStrv labels = g_new0(char *, values.n + 1);

    for (gsize i = 0; i < values.n; i++)
        labels[i] = g_strdup(gr_text_number(values.at[i], 2).text);
    return labels;
}

static GrAxis parameter_axis(const GrModel *model, const char *key, GStrv labels)
{
    const GrParam *param =
        gr_settings_find_param((const GrParamGroup *[]){model->params, NULL}, key);
    return (GrAxis){param ? _(param->label) : key,
                    GR_SCALE_CATEGORY,
                    {(const char **)labels, g_strv_length(labels)}};
}

gboolean gr_report_add_search(GrReport *report, const char *id, const char *title,
                              const GrModel *model, const GrRecord *search, GError **error)
{
    GrSearch grid;

    if (!gr_record_unpack(search, gr_search_fields, &grid, error) ||
        !gr_record_require(grid.rmse.n == grid.x.n * MAX(grid.y.n, 1) && grid.best < grid.rmse.n,
                           error))
        return FALSE;

    const gboolean is_map = grid.y.n > 0;
    const gsize n = grid.rmse.n;
    g_auto(GStrv) x_labels = value_labels(grid.x);
    g_auto(GStrv) y_labels = value_labels(grid.y);
    g_autofree double *columns = g_new(double, n);
    g_autofree double *rows = g_new(double, n);

    for (gsize i = 0; i < n; i++) {
        const gsize row = i / grid.x.n;
        columns[i] = i % grid.x.n;
        rows[i] = row;
    }

    GrFigure *figure = gr_report_add_figure(
        report, &(GrFigure){id, title,
                            _("The cross-validated error of each setting tried. Settings that were "
                              "clearly poor were given up early; blank ones were passed over."),
                            .aspect = is_map ? 0.5 : 0.4});
    GrPanel *panel = gr_figure_add_panel(
        figure, &(GrPanel){.x = parameter_axis(model, grid.x_key, x_labels),
                           .y = is_map ? parameter_axis(model, grid.y_key, y_labels)
                                       : (GrAxis){_("RMSE")}});
    const double *heights = is_map ? rows : grid.rmse.at;

    gr_panel_add(panel, &(GrLayer){is_map ? GR_LAYER_HEAT : GR_LAYER_LINE, "rmse", _("RMSE"),
                                   .markers = TRUE, .n = n, .x = columns, .y = heights,
                                   .z = is_map ? grid.rmse.at : NULL});
    gr_panel_add(panel, &(GrLayer){GR_LAYER_RINGS, "best", _("Chosen"), GR_LOOK_INK, .n = 1,
                                   .x = &columns[grid.best], .y = &heights[grid.best]});
    return TRUE;
}
