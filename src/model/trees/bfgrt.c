/* Gradient boosting on the features of Li et al. (2021). The boosting is ours.
 *
 * No one kind of tree suits all data, so two models are boosted and averaged: one of small trees
 * with random cuts, for smooth or noisy targets, and one of large trees with the best cuts, for
 * sharp detail. The rows that stop them also weigh them. */
#include "base/parallel.h"
#include "model/trees/booster.h"
#include "model/trees/params.h"

#include <math.h>

extern const GrModel gr_bfgrt_model;

#define HELD_OUT_SHARE 0.12
#define MOST_HELD_OUT 5000
/* The trees that follow on all rows, as a share of those kept. Growing these is as good as starting
 * afresh, and much quicker. */
#define FINAL_SHARE 0.4
/* The weights lean toward halves as if by so many held-out rows. */
#define PRIOR_ROWS 50
#define LEAST_WEIGHT 0.03
/* Large tables get fewer trees, which learn faster, to keep each model near this effort. */
#define MOST_EFFORT 3.0
#define FEWEST_TREES 120
#define FASTEST_RATE 0.3

#define MANY_ATTRIBUTES 50
#define FEW_ROWS_AN_ATTRIBUTE 40
#define FEW_BINS 64

typedef struct {
    guint n_trees;
    GrViews views;
} Options;

static const GrParam params[] = {
    {
        .key = "bfgrt-trees",
        .label = N_("Trees"),
        .help = N_("How many trees are added up, each correcting those before it. Left automatic, "
                   "trees are added while they improve the predictions for held-out rows."),
        .type = GR_PARAM_COUNT,
        .offset = offsetof(Options, n_trees),
        .flags = GR_PARAM_ADVANCED | GR_PARAM_LOGARITHMIC,
        .unset = N_("Automatic"),
        .range = {1, 50000},
        .suggested = {50, 5000},
        .shown_when = {"models", "bfgrt"},
    },
    GR_CENTRES_PARAM("bfgrt", offsetof(Options, views.n_centres)),
    GR_SIGNED_PARAM("bfgrt", offsetof(Options, views.signed_cardinals)),
    {0},
};

static const GrParamGroup group = {N_("BFGRT"), params};

typedef struct {
    GrBoosting boosting;
    guint most_trees;
} Recipe;

enum {
    SMOOTH,
    SHARP,
    N_MEMBERS
};

static const Recipe recipes[N_MEMBERS] = {
    [SMOOTH] = {{{.most_leaves = 16,
                  .least_leaf = 3,
                  .least_split = 6,
                  .damping = 5,
                  .rate = 0.1F,
                  .n_cuts = 1},
                 .row_share = 0.7,
                 .chances = {0.9, 0.3}},
                1500},
    [SHARP] =
        {{{.most_leaves = 63, .least_leaf = 5, .least_split = 10, .damping = 10, .rate = 0.07F},
          .row_share = 0.9,
          .chances = {0.7, 0.3}},
         1000},
};

static Options read_options(const GrRecord *settings)
{
    Options options = {.views.cardinals = TRUE};

    gr_settings_read(settings, &group, &options);
    /* Binning more finely pays only where many trees share its cost. */
    options.views.n_shifts = options.n_trees ? CLAMP(options.n_trees / 200, 1, 4) : 4;
    return options;
}

/* In a short, wide table the bins take far longer than the rows, and fine ones only fit noise. */
static guint most_bins(gsize n_rows, guint n_attributes)
{
    return n_attributes >= MANY_ATTRIBUTES && n_rows / n_attributes <= FEW_ROWS_AN_ATTRIBUTE
               ? FEW_BINS
               : GR_BINS;
}

static Recipe automatic_recipe(guint member, gsize n_rows, guint n_attributes)
{
    Recipe recipe = recipes[member];
    const double affordable =
        MOST_EFFORT /
        gr_boosting_effort(&recipe.boosting, n_rows, n_attributes, most_bins(n_rows, n_attributes));
    const double most = CLAMP(affordable, FEWEST_TREES, recipe.most_trees);

    recipe.boosting.shape.rate *= (float)sqrt(recipe.most_trees / most);
    recipe.boosting.shape.rate = MIN(recipe.boosting.shape.rate, FASTEST_RATE);
    recipe.most_trees = (guint)most;
    return recipe;
}

/* A given number of trees makes one model, between the two kinds. Fewer trees must learn faster,
 * and more rows let them. */
static GrBoosting fixed_boosting(guint n_trees, gsize n_rows)
{
    const double rate = 0.13 * pow(n_rows / 1000.0, 0.25) * pow(n_trees / 100.0, -0.55);

    return (GrBoosting){
        {.most_leaves = CLAMP(n_rows / 40, 8, 31),
         .least_leaf = 5,
         .least_split = 10,
         .damping = 5,
         .rate = (float)MIN(rate, CLAMP(12.0 / n_trees, 0.17, 1)),
         .n_cuts = n_rows < 5000 ? 3 : 0},
        .row_share = 0.8,
        .chances = {1, 0.15},
    };
}

/* Without signed cardinals, the plain ones take their place. */
static GrBooster *start_booster(const GrEnsemble *ensemble, gsize n_fitted, GrBoosting boosting,
                                const GrTraining *training, guint member)
{
    if (!read_options(training->settings).views.signed_cardinals)
        boosting.chances[GR_VIEW_CARDINAL] = boosting.chances[GR_VIEW_SIGNED];
    return gr_booster_new(ensemble, n_fitted, &boosting,
                          gr_seed_derive(training->seed, "boosting", member), training->job);
}

static GrRecord *fit_fixed(const GrTraining *training, Options options, GError **error)
{
    const gsize n = training->rows.n;
    g_autoptr(GrEnsemble) ensemble = gr_ensemble_new(training, options.views, error);

    if (!ensemble)
        return NULL;

    g_autoptr(GrBooster) booster =
        start_booster(ensemble, n, fixed_boosting(options.n_trees, n), training, 0);
    if (!gr_booster_grow_on_all(booster, options.n_trees, error))
        return NULL;
    gr_booster_add_to(booster, ensemble, 1);
    return gr_ensemble_pack(ensemble);
}

typedef struct {
    GrBooster *booster;
    double weight;
    gboolean cut_short; /* by the table's size, while it was still improving */
} Member;

typedef struct {
    const GrTraining *training; /* its held-out rows come last */
    const GrEnsemble *ensemble;
    gsize n_fitted, n_held_out;
    Member members[N_MEMBERS];
} Pair;

static void pair_clear(Pair *pair)
{
    for (guint i = 0; i < N_MEMBERS; i++)
        g_clear_pointer(&pair->members[i].booster, gr_booster_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Pair, pair_clear)

static gboolean start_member(gsize index, gpointer work, GError **error)
{
    Pair *pair = work;
    Member *member = &pair->members[index];
    const GrTraining *training = pair->training;
    const Recipe recipe = automatic_recipe(index, training->rows.n, training->data->n_features);
    /* A few held-out rows are too little evidence for stopping at once. */
    const guint least = 1200 / (10 + pair->n_held_out);

    member->booster =
        start_booster(pair->ensemble, pair->n_fitted, recipe.boosting, training, index);
    if (!gr_booster_grow_while_better(member->booster, least, recipe.most_trees, error))
        return FALSE;
    member->cut_short = recipe.most_trees < recipes[index].most_trees &&
                        gr_booster_count_trees(member->booster) > 0.95 * recipe.most_trees;
    return TRUE;
}

/* The mixture with the least squared error on the held-out rows. */
static void weigh_members(Pair *pair)
{
    const float *smooth = gr_booster_residuals(pair->members[SMOOTH].booster) + pair->n_fitted;
    const float *sharp = gr_booster_residuals(pair->members[SHARP].booster) + pair->n_fitted;
    const double n = (double)pair->n_held_out;
    double products = 0;
    double squares = 0;

    for (gsize i = 0; i < pair->n_held_out; i++) {
        const double gap = (double)sharp[i] - smooth[i];
        products += sharp[i] * gap;
        squares += gap * gap;
    }

    const double best = squares > 0 ? CLAMP(products / squares, 0, 1) : 0.5;
    double weight = (best * n + 0.5 * PRIOR_ROWS) / (n + PRIOR_ROWS);

    if (MIN(weight, 1 - weight) < LEAST_WEIGHT)
        weight = round(weight);
    pair->members[SMOOTH].weight = weight;
    pair->members[SHARP].weight = 1 - weight;
}

static gboolean finish_member(gsize index, gpointer work, GError **error)
{
    const Member *member = &((const Pair *)work)->members[index];
    const guint n_trees = (guint)ceil(FINAL_SHARE * gr_booster_count_trees(member->booster));

    return member->weight == 0 || gr_booster_grow_on_all(member->booster, n_trees + 2, error);
}

static GrRecord *fit_pair(const GrTraining *training, gsize n_fitted, GrViews views, GError **error)
{
    g_autoptr(GrEnsemble) ensemble = gr_ensemble_new(training, views, error);
    g_auto(Pair) pair = {training, ensemble, n_fitted, training->rows.n - n_fitted};
    gboolean cut_short = FALSE;

    if (!ensemble || !gr_parallel_for(training->job, N_MEMBERS, start_member, &pair, error))
        return NULL;
    weigh_members(&pair);
    if (!gr_parallel_for(training->job, N_MEMBERS, finish_member, &pair, error))
        return NULL;

    for (const Member *member = pair.members; member < pair.members + N_MEMBERS; member++) {
        if (member->weight > 0) {
            gr_booster_add_to(member->booster, ensemble, member->weight);
            cut_short |= member->cut_short;
        }
    }

    GrRecord *record = gr_ensemble_pack(ensemble);
    if (cut_short)
        gr_record_put(&record, "note",
                      GR_TEXT(N_("To save time on this large table, BFGRT stopped adding trees "
                                 "while they still helped. You can set their number.")));
    return record;
}

static GrRecord *fit(const GrTraining *training, GError **error)
{
    Options options = read_options(training->settings);
    const gsize n = training->rows.n;

    if (options.n_trees > 0 || n == 1)
        return fit_fixed(training, (Options){MAX(options.n_trees, 1), options.views}, error);

    g_autoptr(GrFolds) folds = gr_split_hold_out(&training->data->split, training->rows,
                                                 MIN(HELD_OUT_SHARE, MOST_HELD_OUT / (double)n),
                                                 gr_seed_derive(training->seed, "stopping", 0));
    const GrFold fold = folds->at[0];
    g_autofree guint *rows = g_new(guint, n);
    GrTraining ordered = *training;

    memcpy(rows, fold.train.at, fold.train.n * sizeof(guint));
    memcpy(rows + fold.train.n, fold.test.at, fold.test.n * sizeof(guint));
    ordered.rows.at = rows;
    options.views.most_bins = most_bins(n, training->data->n_features);
    return fit_pair(&ordered, fold.train.n, options.views, error);
}

static double effort(const GrRecord *settings, gsize n_rows, guint n_features)
{
    const guint n_trees = read_options(settings).n_trees;
    double seconds = 1e-3 + 3e-8 * (double)n_rows * n_features;

    if (n_trees > 0) {
        const GrBoosting boosting = fixed_boosting(n_trees, n_rows);
        return seconds + n_trees * gr_boosting_effort(&boosting, n_rows, n_features, GR_BINS);
    }
    /* Early stopping comes later with more rows. */
    for (guint member = 0; member < N_MEMBERS; member++) {
        const Recipe recipe = automatic_recipe(member, n_rows, n_features);
        seconds +=
            MIN(recipe.most_trees, 200 + 14 * sqrt((double)n_rows)) *
            gr_boosting_effort(&recipe.boosting, n_rows, n_features, most_bins(n_rows, n_features));
    }
    return seconds;
}

/* Later rows differ more from those fitted, so the trees stop sooner. */
static GrEfforts efforts_in_time_order(const GrRecord *settings, gsize n_rows, guint n_features)
{
    const double share = read_options(settings).n_trees ? 1 : 0.4;
    return (GrEfforts){.fit = share * effort(settings, n_rows, n_features)};
}

const GrModel gr_bfgrt_model = {
    .choice = {"bfgrt", N_("BFGRT"),
               N_("Boosted fuzzy granular regression trees: many small trees, each correcting the "
                  "errors of those before it. Often the most accurate.")},
    .params = &group,
    .fit = fit,
    .predict = gr_ensemble_predict,
    .effort = effort,
    .efforts_in_time_order = efforts_in_time_order,
};
