/* The baseline: the mean of the training targets, whatever the inputs. */
#include "model/model.h"
#include "numeric/scale.h"

#include <glib/gi18n.h>
#include <math.h>

static const GrParamGroup group = {N_("Mean"), (const GrParam[]){{0}}};

typedef struct {
    double mean;
    guint n_features;
} Trained;

static const GrField trained_fields[] = {
    GR_FIELD(Trained, mean), GR_FIELD(Trained, n_features), {0}};

static GrRecord *fit(const GrTraining *training, GError **error)
{
    const GrDataset *data = training->data;
    g_autofree GrMoments *moments =
        gr_moments_new((GrPoints){data->targets, data->n_rows, 1}, training->rows);

    if (!gr_job_check(training->job, error))
        return NULL;
    return gr_record_pack(trained_fields, &(Trained){moments->mean, data->n_features});
}

static gboolean predict(const GrRecord *record, const GrDataset *data, GrIndices rows,
                        double *predictions, const GrJob *job, GError **error)
{
    Trained trained;

    if (!gr_record_unpack(record, trained_fields, &trained, error) ||
        !gr_record_require(isfinite(trained.mean) && trained.n_features == data->n_features, error))
        return FALSE;
    for (gsize i = 0; i < rows.n; i++)
        predictions[i] = trained.mean;
    return TRUE;
}

static double effort(const GrRecord *settings, gsize n_rows, guint n_features)
{
    return 1e-6 + 7e-9 * n_rows;
}

const GrModel gr_mean_model = {
    .choice = {"mean", N_("Mean"),
               N_("Always predicts the average. A model that does no better has learnt nothing.")},
    .params = &group,
    .fit = fit,
    .predict = predict,
    .effort = effort,
};
