#include "model/model.h"

#define MOST_TUNING_ROWS 3000

void gr_tuning_clear(GrTuning *tuning)
{
    g_clear_pointer(&tuning->settings, gr_record_unref);
    g_clear_pointer(&tuning->search, gr_record_unref);
}

gboolean gr_model_tune(const GrModel *model, const GrTraining *training, GrTuning *tuning,
                       GError **error)
{
    if (!model->tune) {
        *tuning = (GrTuning){gr_record_ref(training->settings), NULL};
        return TRUE;
    }

    const gsize n = MIN(training->rows.n, MOST_TUNING_ROWS);
    g_autofree guint *rows =
        gr_rows_sample(training->rows, n, gr_seed_derive(training->seed, "tuning rows", 0));
    GrTraining part = *training;

    part.rows = (GrIndices){rows, n};
    return model->tune(&part, tuning, error);
}

double gr_model_tuning_effort(const GrModel *model, const GrRecord *settings, gsize n_rows,
                              guint n_features)
{
    if (!model->tuning_effort)
        return 0;
    return model->tuning_effort(settings, MIN(n_rows, MOST_TUNING_ROWS), n_features);
}

GrEfforts gr_model_efforts(const GrModel *model, const GrRecord *settings, const GrDataset *data,
                           gsize n_rows)
{
    if (!data->previous || !model->efforts_in_time_order)
        return (GrEfforts){model->effort(settings, n_rows, data->n_features),
                           gr_model_tuning_effort(model, settings, n_rows, data->n_features)};
    return (GrEfforts){
        model->efforts_in_time_order(settings, n_rows, data->n_features).fit,
        model->efforts_in_time_order(settings, MIN(n_rows, MOST_TUNING_ROWS), data->n_features)
            .tuning};
}
