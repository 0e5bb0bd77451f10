/* A checked result at the chosen level and limits: what sentences, figures and tables show. */
#pragma once

#include "analysis/forecast/result.h"
#include "analysis/report.h"

typedef struct {
    GrForecastResult result;
    GrForecastSettings settings;
    GrReadings readings;
    GrWindowSize size;
    guint n_windows, n_filled, horizon, n_tested;

    GrTrack tracks[GR_N_FORECASTERS]; /* the leader's first */
    guint n_tracks;
    double last_mae;
} GrForecastView;

gboolean gr_forecast_view_init(GrForecastView *view, const GrReport *report, GError **error);

/* A forecast as it is shown: cut to what is possible. NAN stands for what cannot be told. */
typedef struct {
    double start, end;
    GrTriangle triangle;
    GrInterval range;
    double chances[GR_N_SIDES]; /* of crossing each limit */
} GrOutlook;

/* For a step ahead and for a scored window, both from 0. */
GrOutlook gr_view_coming(const GrForecastView *view, guint step);
GrOutlook gr_view_past(const GrForecastView *view, guint index);

/* A window's own granule: as computed, and cut to what is possible. */
GrTriangle gr_view_granule(const GrForecastView *view, guint window);
GrTriangle gr_view_cut_granule(const GrForecastView *view, guint window);

/* NULL for a forecaster that was not run. */
const GrTrack *gr_view_track(const GrForecastView *view, GrForecaster forecaster);
GrErrors gr_track_errors(const GrTrack *track, GrVertex vertex);

/* From the index-th GrCoverage among the reals; NAN without a level. */
double gr_view_coverage(const GrForecastView *view, GrReals coverages, guint index);

gboolean gr_view_rival(const GrForecastView *view, guint index, GrRival *rival, GrWindowSize *size,
                       GError **error);

/* A stretch of time for people: "3 May 2024", "May 2024", "readings 251–255". */
char *gr_view_period_text(const GrForecastView *view, double start, double end);

extern const GrChoice gr_vertex_choices[];

/* Each adds its part of the report. */
gboolean gr_forecast_add_sentences(GrReport *report, const GrForecastView *view, GError **error);
void gr_forecast_add_notes(GrReport *report, const GrForecastView *view);
void gr_forecast_add_series_figures(GrReport *report, const GrForecastView *view);
gboolean gr_forecast_add_check_figures(GrReport *report, const GrForecastView *view,
                                       GError **error);
gboolean gr_forecast_add_search_figure(GrReport *report, const GrForecastView *view,
                                       GError **error);
void gr_forecast_add_tables(GrReport *report, const GrForecastView *view);
GrTable *gr_forecast_build_fits(const GrReport *report, GError **error);

/* The model shown for a tested step, or those averaged: "GC-SVM + ARIMA". */
char *gr_view_model_text(const GrForecastView *view, guint step);

/* The readings' name and unit, as an axis is titled. */
char *gr_view_title(const GrForecastView *view);
