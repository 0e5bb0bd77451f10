/* What the models chose and estimated, for a paper to report. */
#include "analysis/forecast/view.h"
#include "analysis/search-figure.h"
#include "analysis/sheet.h"

#include <glib/gi18n.h>

typedef struct {
    GrSheet *sheet;
    GrForecaster forecaster;
    GrVertex vertex;
} Rows;

static void put(const Rows *rows, const char *id, const char *label, double value)
{
    gr_sheet_choice(rows->sheet, gr_forecaster_choice(rows->forecaster));
    gr_sheet_choice(rows->sheet, &gr_vertex_choices[rows->vertex]);
    gr_sheet_choice(rows->sheet, &(GrChoice){id, label});
    gr_sheet_number(rows->sheet, value);
}

static void put_coefficients(const Rows *rows, const char *prefix, GrReals coefficients)
{
    for (guint i = 0; i < coefficients.n; i++) {
        g_autofree char *id = g_strdup_printf("%s%u", prefix, i + 1);
        g_autofree char *label = g_ascii_strup(id, -1);
        put(rows, id, label, coefficients.at[i]);
    }
}

static gboolean put_gc_svm(GrSheet *sheet, const GrTrack *track, GError **error)
{
    GrGcSvmDetails details;

    if (!gr_record_unpack(track->details, gr_gc_svm_fields, &details, error))
        return FALSE;
    for (Rows rows = {sheet, track->forecaster}; rows.vertex < GR_N_VERTICES; rows.vertex++) {
        put(&rows, "lags", N_("Recent granules"), details.lags);
        put(&rows, "c", N_("Cost (C)"), details.c);
        put(&rows, "gamma", N_("Detail (γ)"), details.gamma);
    }
    return TRUE;
}

static gboolean put_arima(GrSheet *sheet, const GrTrack *track, GError **error)
{
    const GrValue fits = gr_record_get(track->details, "vertices");
    GrArimaDetails details;

    if (!gr_record_require(fits.type == GR_VALUE_RECORDS && fits.records.n == GR_N_VERTICES, error))
        return FALSE;
    for (Rows rows = {sheet, track->forecaster}; rows.vertex < GR_N_VERTICES; rows.vertex++) {
        if (!gr_record_unpack(fits.records.at[rows.vertex], gr_arima_fields, &details, error))
            return FALSE;
        put(&rows, "adf", N_("Dickey–Fuller statistic"), details.statistic);
        /* xgettext:no-c-format */
        put(&rows, "adf_critical", N_("Its 5% critical value"), details.critical);
        put(&rows, "p", N_("Past values (p)"), details.ar.n);
        put(&rows, "d", N_("Differences (d)"), details.d);
        put(&rows, "q", N_("Past errors (q)"), details.ma.n);
        put(&rows, "mean", N_("Mean or drift"), details.mean);
        put_coefficients(&rows, "ar", details.ar);
        put_coefficients(&rows, "ma", details.ma);
        put(&rows, "aic", N_("AIC"), details.aic);
    }
    return TRUE;
}

GrTable *gr_forecast_build_fits(const GrReport *report, GError **error)
{
    static const GrHeading headings[] = {GR_TEXT_HEADING("model", N_("Model")),
                                         GR_TEXT_HEADING("part", N_("Part")),
                                         GR_TEXT_HEADING("name", N_("Quantity")),
                                         GR_ESTIMATE_HEADING("value", N_("Value")),
                                         {0}};
    GrForecastView view;

    if (!gr_forecast_view_init(&view, report, error))
        return NULL;

    const GrTrack *gc_svm = gr_view_track(&view, GR_FORECASTER_GC_SVM);
    const GrTrack *arima = gr_view_track(&view, GR_FORECASTER_ARIMA);
    GrSheet *sheet = gr_sheet_new(headings);
    const gboolean sound =
        (!gc_svm || put_gc_svm(sheet, gc_svm, error)) && (!arima || put_arima(sheet, arima, error));
    g_autoptr(GrTable) table = gr_sheet_finish(sheet);

    return sound ? g_steal_pointer(&table) : NULL;
}

gboolean gr_forecast_add_search_figure(GrReport *report, const GrForecastView *view, GError **error)
{
    const GrTrack *track = gr_view_track(view, GR_FORECASTER_GC_SVM);
    GrGcSvmDetails details = {0};

    if (track && !gr_record_unpack(track->details, gr_gc_svm_fields, &details, error))
        return FALSE;
    return details.searches.n == 0 ||
           gr_report_add_search(report, "tuning", _("Tuning GC-SVM"), gr_model_find("svr"),
                                details.searches.at[0], error);
}
