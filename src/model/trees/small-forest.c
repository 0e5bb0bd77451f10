#include "model/trees/small-forest.h"

#include "model/trees/bagging.h"

/* A tree of a wide table draws fewer rows. Trying fewer inputs instead would miss the few that
 * matter. */
#define VALUES_PER_TREE 240000
#define LEAST_ROWS_PER_TREE 1000

static GrBagging bagging_for(guint n_inputs)
{
    return (GrBagging){
        .n_trees = 60,
        .most_rows = CLAMP(VALUES_PER_TREE / n_inputs, LEAST_ROWS_PER_TREE, 20000),
        .least_leaf = 4,
        .least_split = 8,
        .tried_share = 1.0 / 3,
    };
}

GrRecord *gr_small_forest_fit(GrPoints inputs, const double *targets, GrIndices excluded,
                              GrSeed seed, double *out_of_bag, const GrJob *job, GError **error)
{
    const GrDataset data = {inputs.n, inputs.dimensions, .inputs = inputs.at, .targets = targets};
    g_autofree guint *rows = gr_rows_from(0, inputs.n);
    const GrBagging bagging = bagging_for(inputs.dimensions);
    const GrTraining training = {&data, {rows, inputs.n}, .seed = seed, .job = job};
    g_autoptr(GrEnsemble) ensemble = gr_ensemble_new(
        &training, (GrViews){.signed_cardinals = TRUE, .excluded = excluded}, error);

    if (!ensemble || !gr_bagging_run(ensemble, &bagging, seed, out_of_bag, job, error))
        return NULL;
    return gr_ensemble_pack(ensemble);
}

gboolean gr_small_forest_predict(const GrRecord *forest, GrPoints inputs, double *predictions,
                                 const GrJob *job, GError **error)
{
    const GrDataset data = {inputs.n, inputs.dimensions, .inputs = inputs.at};
    g_autofree guint *rows = gr_rows_from(0, inputs.n);

    return gr_ensemble_predict(forest, &data, (GrIndices){rows, inputs.n}, predictions, job, error);
}
