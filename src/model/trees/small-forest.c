#include "model/trees/small-forest.h"

#include "model/trees/bagging.h"

static const GrBagging bagging = {
    .n_trees = 60,
    .most_rows = 20000,
    .least_leaf = 4,
    .least_split = 8,
    .tried_share = 1.0 / 3,
};

static guint *number_rows(gsize n)
{
    guint *rows = g_new(guint, n);

    for (gsize i = 0; i < n; i++)
        rows[i] = i;
    return rows;
}

GrRecord *gr_small_forest_fit(GrPoints inputs, const double *targets, GrIndices excluded,
                              GrSeed seed, double *out_of_bag, const GrJob *job, GError **error)
{
    const GrDataset data = {inputs.n, inputs.dimensions, .inputs = inputs.at, .targets = targets};
    g_autofree guint *rows = number_rows(inputs.n);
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
    g_autofree guint *rows = number_rows(inputs.n);

    return gr_ensemble_predict(forest, &data, (GrIndices){rows, inputs.n}, predictions, job, error);
}
