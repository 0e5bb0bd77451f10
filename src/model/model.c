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

GrEfforts gr_model_efforts(const GrModel *model, const GrRecord *settings, const GrDataset *data,
                           gsize n_rows)
{
    const gsize n_tuned = MIN(n_rows, MOST_TUNING_ROWS);
    const guint n_features = data->n_features;

    if (data->previous && model->efforts_in_time_order)
        return (GrEfforts){model->efforts_in_time_order(settings, n_rows, n_features).fit,
                           model->efforts_in_time_order(settings, n_tuned, n_features).tuning};
    return (GrEfforts){model->effort(settings, n_rows, n_features),
                       model->tuning_effort ? model->tuning_effort(settings, n_tuned, n_features)
                                            : 0};
}
