/* An ARIMA model for each vertex of the granules. */
#include "base/parallel.h"
#include "granule/series/arima.h"
#include "granule/series/forecaster.h"

#include <glib/gi18n.h>
#include <math.h>

/* Its struct is one `const char *`. */
const GrParamGroup gr_arima_params = {
    N_("ARIMA"), (const GrParam[]){
                     {
                         .key = "arima-order",
                         .label = N_("Order (p,d,q)"),
                         .help = N_("How many past values (p), differences (d) and past errors (q) "
                                    "the model uses, such as 2,1,2."),
                         .type = GR_PARAM_TEXT,
                         .flags = GR_PARAM_ADVANCED,
                         .unset = N_("Chosen from the data"),
                         .shown_when = {"models", "arima"},
                     },
                     {0},
                 }};

const GrField gr_arima_fields[] = {
    GR_FIELD(GrArimaDetails, d),        GR_FIELD(GrArimaDetails, ar),
    GR_FIELD(GrArimaDetails, ma),       GR_FIELD(GrArimaDetails, mean),
    GR_FIELD(GrArimaDetails, aic),      GR_FIELD(GrArimaDetails, statistic),
    GR_FIELD(GrArimaDetails, critical), {0},
};

typedef struct {
    const GrStage *stage;
    const GrArimaOrder *order;
    GPtrArray *details;
} Work;

static GrRecord *pack_details(const GrArima *arima, GrReals learnt)
{
    const GrArma *arma = &arima->arma;
    gsize n_known = 0;

    for (gsize t = 0, unbroken = 0; t < learnt.n; t++) {
        unbroken = isnan(learnt.at[t]) ? 0 : unbroken + 1;
        n_known += unbroken > arima->d;
    }

    const double aic = arma->aic + 2 * log(arima->scale.spread) * n_known;
    return gr_record_pack(gr_arima_fields,
                          &(GrArimaDetails){arima->d,
                                            {arma->ar, arma->p},
                                            {arma->ma, arma->q},
                                            arma->has_mean ? gr_arima_mean(arima) : NAN,
                                            aic,
                                            arima->test.statistic,
                                            arima->test.critical});
}

static gboolean forecast_vertex(gsize vertex, gpointer data, GError **error)
{
    const Work *work = data;
    const GrStage *stage = work->stage;
    const GrWindows *windows = stage->windows;
    g_autofree double *values = gr_windows_vertex(windows, vertex, windows->n);
    GrReals learnt = {0};
    GrArima arima = {0};

    for (const GrRound *round = stage->rounds; round < stage->rounds + stage->n_rounds; round++) {
        const guint first =
            gr_windows_reach_back(windows, round->origins.at[0], GR_MOST_LEARNT_WINDOWS);
        const gsize n = round->origins.n * round->n_steps;
        g_autofree double *paths = g_new(double, n);

        learnt = (GrReals){values + first, round->origins.at[0] - first};
        if (round == stage->rounds ? !gr_arima_fit(&arima, learnt, work->order, stage->job, error)
                                   : !gr_arima_refit(&arima, learnt, stage->job, error))
            return FALSE;
        gr_arima_forecast(&arima, (GrReals){values, windows->n}, round->origins, round->n_steps,
                          paths);
        for (gsize i = 0; i < n; i++)
            round->paths[i].vertices[vertex] = paths[i];
    }
    work->details->pdata[vertex] = pack_details(&arima, learnt);
    return TRUE;
}

gboolean gr_forecast_arima(const GrStage *stage, GrRecord **details, GError **error)
{
    g_autoptr(GPtrArray) vertices = gr_records_new(GR_N_VERTICES);
    const char *text = NULL;
    GrArimaOrder order;

    gr_settings_read(stage->settings, &gr_arima_params, &text);
    if ((text && !gr_arima_order_parse(text, &order, error)) ||
        !gr_parallel_for(stage->job, GR_N_VERTICES, forecast_vertex,
                         &(Work){stage, text ? &order : NULL, vertices}, error))
        return FALSE;
    *details = gr_record_with(NULL, "vertices",
                              (GrValue){GR_VALUE_RECORDS, .records = gr_records_of(vertices)});
    return TRUE;
}
