/* The Forecast page: ranges for the coming windows of a series. */

#include "analysis/analysis.h"
#include "analysis/forecast/view.h"

#include <glib/gi18n.h>

static const GrColumn *find_readings(const GrTable *table, const GrRecord *settings, GError **error)
{
    GrForecastSettings chosen;

    gr_settings_read(settings, &gr_forecast_params, &chosen);
    return gr_readings_column(table, &chosen.readings, error);
}

static gboolean present(GrReport *report, GError **error)
{
    GrForecastView view;

    if (!gr_forecast_view_init(&view, report, error) ||
        !gr_forecast_add_sentences(report, &view, error))
        return FALSE;
    gr_forecast_add_notes(report, &view);
    gr_forecast_add_series_figures(report, &view);
    gr_forecast_add_tables(report, &view);
    return gr_forecast_add_check_figures(report, &view, error) &&
           gr_forecast_add_search_figure(report, &view, error);
}

static const GrPresetValue published[] = {
    {"gc-svm-inputs", "number", .assumed = TRUE},
    {"gc-svm-c", "0.25"},
    {"gc-svm-gamma", "0.1758"},
    {"arima-order", "2,0,2"},
    {"reading-lags", "3"},
    {"ann-hidden", "1"},
    {0},
};

/* So that a script can say --split time to every command that holds rows out. */
static const GrParamGroup split_params = {
    .params = (const GrParam[]){
        {
            .key = "split",
            .label = N_("Hold out"),
            .help = N_("Forecasts are always tested on later windows."),
            .type = GR_PARAM_CHOICE,
            .flags = GR_PARAM_HIDDEN,
            .fallback = "time",
            .choices = (const GrChoice[]){{"time", N_("The newest rows")}, {0}},
        },
        {0},
    }};

const GrAnalysis gr_forecast_analysis = {
    .id = "forecast",
    .title = N_("Forecast"),
    .question = N_("Within what range will this reading move over the next day, week or month?"),
    .method = N_(
        "The series was cut into windows, and each window’s readings became a triangular fuzzy "
        "granule (low, middle, high). GC-SVM forecasts each of the three with an ε-SVR. Models "
        "were scored by rolling origin on the newest 20% of the windows (at most 1,000), and the "
        "one shown was chosen on the 30% before them. The calibrated range moves each foot of the "
        "forecast triangle until half of the allowed share of earlier out-of-sample readings lay "
        "beyond it. That range, and learning from recent granules and closing readings relative to "
        "the last middle, are Granary’s own additions to the published method."),
    .citation = "“Prediction and analysis of time series data based on granular computing” (2023), "
                "doi:10.3389/fncom.2023.1192876",
    .icon = "granary-forecast-symbolic",
    .groups =
        (const GrParamGroup *const[]){&gr_forecast_params, &gr_reading_lags_params, &gr_seed_params,
                                      &gr_gc_svm_params, &gr_arima_params, &split_params, NULL},
    .uses_models = TRUE,
    .published = published,
    .find_subject = find_readings,
    .compute = gr_forecast_compute,
    .present = present,
};
