/* GC-SVM: an ε-SVR for each vertex of the granules. */
#include "granule/series/lagged.h"

#include <glib/gi18n.h>
#include <math.h>

#define USUAL_LAGS 2
#define MEMORY 8
#define MOST_SEASON_LAGS 14
#define WINDOWS_A_LAG 4

typedef enum {
    INPUTS_LAGS,
    INPUTS_NUMBER
} Inputs;

typedef struct {
    Inputs inputs;
    guint lags;
    double c, gamma, epsilon;
} Options;

static const GrParam params[] = {
    {
        .key = "gc-svm-inputs",
        .label = N_("Learns from"),
        .help = N_("What the model is told when it forecasts a window."),
        .type = GR_PARAM_CHOICE,
        .offset = offsetof(Options, inputs),
        .flags = GR_PARAM_ADVANCED,
        .fallback = "lags",
        .choices = (const GrChoice[]){{"lags", N_("Recent granules"),
                                       N_("The last few granules, relative to the last middle.")},
                                      {"number", N_("The window’s number"),
                                       N_("The usual published recipe, which cannot follow a "
                                          "trend into the future.")},
                                      {0}},
        .shown_when = {"models", "gc-svm"},
    },
    {
        .key = "gc-svm-lags",
        .label = N_("Recent granules"),
        .help = N_("How many of the latest granules the model looks at."),
        .type = GR_PARAM_COUNT,
        .offset = offsetof(Options, lags),
        .flags = GR_PARAM_ADVANCED,
        .unset = N_("To suit the season"),
        .range = {1, 400},
        .suggested = {1, 30},
        .shown_when = {"models", "gc-svm"},
    },
    {
        .key = "gc-svm-c",
        .label = N_("Cost (C)"),
        .help = N_("How hard the model tries to fit every past window. A high cost follows them "
                   "more closely, noise included, and takes longer."),
        .type = GR_PARAM_REAL,
        .offset = offsetof(Options, c),
        .flags = GR_PARAM_ADVANCED | GR_PARAM_LOGARITHMIC,
        .unset = N_("Tuned"),
        .range = {1e-12, 1e15},
        .suggested = {0.1, 1000},
        .shown_when = {"models", "gc-svm"},
    },
    {
        .key = "gc-svm-gamma",
        .label = N_("Detail (γ)"),
        .help = N_("How alike a past situation must be to count. High values follow fine detail; "
                   "low values give a smooth rule."),
        .type = GR_PARAM_REAL,
        .offset = offsetof(Options, gamma),
        .flags = GR_PARAM_ADVANCED | GR_PARAM_LOGARITHMIC,
        .unset = N_("Tuned"),
        .range = {1e-30, 1e30},
        .suggested = {0.001, 100},
        .shown_when = {"models", "gc-svm"},
    },
    {
        .key = "gc-svm-epsilon",
        .label = N_("Ignored error (ε)"),
        .help = N_("Errors smaller than so many standard deviations are ignored in training."),
        .type = GR_PARAM_REAL,
        .offset = offsetof(Options, epsilon),
        .flags = GR_PARAM_ADVANCED,
        .fallback = "0.1",
        .range = {0, 10},
        .suggested = {0, 0.5},
        .shown_when = {"models", "gc-svm"},
    },
    {0},
};

const GrParamGroup gr_gc_svm_params = {N_("GC-SVM"), params};

const GrField gr_gc_svm_fields[] = {GR_FIELD(GrGcSvmDetails, lags),
                                    GR_FIELD(GrGcSvmDetails, c),
                                    GR_FIELD(GrGcSvmDetails, gamma),
                                    GR_FIELD(GrGcSvmDetails, searches),
                                    {0}};

/* A short season is covered whole. A long one would drown the recent granules, and comes in
 * through the means of its phase. */
static guint choose_lags(const Options *options, guint season, guint n_known)
{
    const guint wanted = season <= MOST_SEASON_LAGS ? MAX(season, USUAL_LAGS) : USUAL_LAGS;

    if (options->inputs == INPUTS_NUMBER)
        return 0;
    if (options->lags > 0)
        return MIN(options->lags, MAX(n_known / 2, 1));
    return CLAMP(n_known / WINDOWS_A_LAG, 1, wanted);
}

static GrRecord *pack_details(const GrLagged *lagged)
{
    const GrTuning *tuning = &lagged->tuning;

    return gr_record_pack(gr_gc_svm_fields,
                          &(GrGcSvmDetails){lagged->lags,
                                            gr_record_get(tuning->settings, "svr-c").real,
                                            gr_record_get(tuning->settings, "svr-gamma").real,
                                            {&tuning->search, tuning->search ? 1 : 0}});
}

/* A granule forgets the order of its readings, so it cannot tell whether its window ended high or
 * low. The last reading goes with it. */
typedef struct {
    GrTriangle granule;
    double close;
} Frame;

static Frame *collect_frames(const GrWindows *windows)
{
    Frame *frames = g_new0(Frame, windows->n);

    for (guint i = 0; i < windows->n; i++) {
        const GrPeriod *period = &windows->at[i];

        frames[i] = (Frame){windows->granules[i],
                            period->filled && i > 0
                                ? frames[i - 1].close + windows->granules[i].mid -
                                      windows->granules[i - 1].mid
                                : windows->readings->values.at[period->first + period->count - 1]};
    }
    return frames;
}

static gboolean forecast_round(const GrLagged *lagged, const GrRound *round, GError **error)
{
    const gsize n = round->origins.n * round->n_steps;
    g_autofree Frame *paths = g_new(Frame, n);

    if (!gr_lagged_forecast(lagged, round, (double *)paths, error))
        return FALSE;
    for (gsize i = 0; i < n; i++)
        round->paths[i] = paths[i].granule;
    return TRUE;
}

gboolean gr_forecast_gc_svm(const GrStage *stage, GrRecord **details, GError **error)
{
    const guint n_known = stage->rounds[0].origins.at[0];
    g_autoptr(GrRecord) settings = gr_record_new();
    Options options;

    gr_settings_read(stage->settings, &gr_gc_svm_params, &options);
    gr_record_put(&settings, "svr-epsilon", GR_REAL(options.epsilon));
    gr_record_put(&settings, "svr-c", isnan(options.c) ? GR_NO_VALUE : GR_REAL(options.c));
    gr_record_put(&settings, "svr-gamma",
                  isnan(options.gamma) ? GR_NO_VALUE : GR_REAL(options.gamma));

    const guint lags = choose_lags(&options, stage->season, n_known);
    g_autofree Frame *frames = collect_frames(stage->windows);
    g_auto(GrLagged) lagged = {
        .stage = stage,
        .model = gr_model_find("svr"),
        .settings = settings,
        .frames = (const double *)frames,
        .width = sizeof(Frame) / sizeof(double),
        .middle = GR_VERTEX_MID,
        .per_window = 1,
        .most_rows = GR_MOST_LEARNT_WINDOWS,
        .lags = lags,
        .level_lags = MIN(lags, 1),
        .memory = MEMORY,
        .season = stage->season <= n_known / 2 ? stage->season : 0,
    };

    if (!gr_lagged_tune(&lagged, error))
        return FALSE;
    for (const GrRound *round = stage->rounds; round < stage->rounds + stage->n_rounds; round++)
        if (!forecast_round(&lagged, round, error))
            return FALSE;
    *details = pack_details(&lagged);
    return TRUE;
}
