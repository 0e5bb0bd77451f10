#include "model/model.h"

extern const GrModel gr_knn_model, gr_svr_model, gr_lstm_model, gr_linear_model, gr_ann_model,
    gr_forest_model, gr_fgrt_forest_model, gr_bfgrt_model, gr_mean_model;

const GrModel *const gr_models[] = {
    &gr_knn_model,    &gr_svr_model,         &gr_lstm_model,  &gr_linear_model, &gr_ann_model,
    &gr_forest_model, &gr_fgrt_forest_model, &gr_bfgrt_model, &gr_mean_model,   NULL,
};

const GrChoice *gr_model_choices(void)
{
    static GrChoice choices[G_N_ELEMENTS(gr_models)];
    static gsize filled;

    if (g_once_init_enter(&filled)) {
        for (gsize i = 0; gr_models[i]; i++)
            choices[i] = gr_models[i]->choice;
        g_once_init_leave(&filled, 1);
    }
    return choices;
}

const GrModel *gr_model_find(const char *id)
{
    const GrModel *const *model = gr_models;

    while (*model && !g_str_equal((*model)->choice.id, id))
        model++;
    return *model;
}
