/* The plain random forest, and the forest of fuzzy granular trees of Li et al. (2021). */
#include "model/trees/bagging.h"
#include "model/trees/params.h"

extern const GrModel gr_forest_model, gr_fgrt_forest_model;

/* With these, a forest's time and size stop growing with the rows. */
#define MOST_ROWS_PER_TREE 100000
#define MOST_ROWS_IN_ALL_TREES 30000000

typedef struct {
    guint n_trees;
    GrViews views;
} Options;

#define TREES_PARAM(id)                                                                            \
    {                                                                                              \
        .key = id "-trees", .label = N_("Trees"),                                                  \
        .help =                                                                                    \
            N_("How many trees are averaged. More give steadier predictions and take longer."),    \
        .type = GR_PARAM_COUNT, .offset = offsetof(Options, n_trees), .flags = GR_PARAM_ADVANCED,  \
        .fallback = "100", .range = {1, 2000}, .suggested = {10, 500},                             \
        .shown_when = {"models", id},                                                              \
    }

static const GrParam plain_params[] = {TREES_PARAM("forest"), {0}};

static const GrParam granular_params[] = {
    TREES_PARAM("fgrt-forest"),
    GR_CENTRES_PARAM("fgrt-forest", offsetof(Options, views.n_centres)),
    GR_SIGNED_PARAM("fgrt-forest", offsetof(Options, views.signed_cardinals)),
    {0},
};

static const GrParamGroup plain_group = {N_("Random forest"), plain_params};
static const GrParamGroup granular_group = {N_("FGRT forest"), granular_params};

static Options read_options(const GrRecord *settings, gboolean granular)
{
    Options options = {.views = {.signed_cardinals = TRUE, .cardinals = granular, .n_shifts = 4}};
    gr_settings_read(settings, granular ? &granular_group : &plain_group, &options);
    return options;
}

static GrBagging bagging_for(Options options)
{
    return (GrBagging){
        .n_trees = options.n_trees,
        .most_rows = MIN(MOST_ROWS_PER_TREE, MOST_ROWS_IN_ALL_TREES / options.n_trees),
        .least_leaf = 1,
        .least_split = 2,
        .tried_share = 0.5,
        .weighted = options.views.cardinals,
    };
}

static GrRecord *fit(const GrTraining *training, Options options, GError **error)
{
    const GrBagging bagging = bagging_for(options);
    g_autoptr(GrEnsemble) ensemble = gr_ensemble_new(training, options.views, error);

    if (!ensemble ||
        !gr_bagging_run(ensemble, &bagging, training->seed, NULL, training->job, error))
        return NULL;

    GrRecord *record = gr_ensemble_pack(ensemble);
    if (training->rows.n > bagging.most_rows)
        gr_record_put(&record, "note",
                      GR_TEXT(N_("To save time and memory on this large table, each tree of a "
                                 "forest grew on a sample smaller than the training rows.")));
    return record;
}

static double effort(Options options, gsize n_rows, guint n_features)
{
    const GrBagging bagging = bagging_for(options);
    const guint n_views = options.views.signed_cardinals + options.views.cardinals;

    return gr_bagging_effort(&bagging, n_rows, n_features * n_views);
}

static GrRecord *fit_plain(const GrTraining *training, GError **error)
{
    return fit(training, read_options(training->settings, FALSE), error);
}

static GrRecord *fit_granular(const GrTraining *training, GError **error)
{
    return fit(training, read_options(training->settings, TRUE), error);
}

static double plain_effort(const GrRecord *settings, gsize n_rows, guint n_features)
{
    return effort(read_options(settings, FALSE), n_rows, n_features);
}

static double granular_effort(const GrRecord *settings, gsize n_rows, guint n_features)
{
    return effort(read_options(settings, TRUE), n_rows, n_features);
}

const GrModel gr_forest_model = {
    .choice = {"forest", N_("Random forest"),
               N_("Averages many decision trees, each grown on a random sample of the rows.")},
    .params = &plain_group,
    .fit = fit_plain,
    .predict = gr_ensemble_predict,
    .effort = plain_effort,
};

const GrModel gr_fgrt_forest_model = {
    .choice = {"fgrt-forest", N_("FGRT forest"),
               N_("A forest of fuzzy granular regression trees, which look at how far each value "
                  "lies from typical rows. Better trees count for more.")},
    .params = &granular_group,
    .fit = fit_granular,
    .predict = gr_ensemble_predict,
    .effort = granular_effort,
};
