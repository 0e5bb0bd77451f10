/* Times the models on generated data, for the figures in docs/models.md. Not a test. */
#include "model/sample.h"

#include "base/process.h"

#include <math.h>

typedef struct {
    const char *model;
    guint n_train, n_test;
    guint n_features; /* 0 is the synthetic set */
    const char *settings;
} Case;

#define PUBLISHED_LSTM "epochs=100 batch=10 patience=0 output=sigmoid"

static const Case cases[] = {
    {"knn", 39000, 4334, 6, "k=10"},
    {"knn", 15000, 5000, 22, "k=10"},
    {"knn", 1000000, 100000, 6, ""},
    {"svr", 39000, 4334, 6, "c=1 gamma=0.1667"},
    {"svr", 6000, 5000, 22, "c=1 gamma=0.045"},
    {"svr", 300000, 30000, 6, "c=1 gamma=0.1667"},
    {"svr", 2700, 300, 0, ""},
    {"lstm", 2700, 300, 0, ""},
    {"lstm", 2700, 300, 0, PUBLISHED_LSTM " window=1"},
    {"lstm", 2700, 300, 0, PUBLISHED_LSTM " window=10"},
    {"lstm", 1000000, 100000, 6, ""},
    {"ann", 39000, 4334, 6, ""},
    {"linear", 1000000, 100000, 20, ""},
    {"linear", 10000, 1000, 500, ""},
};

static GrRecord *parse_settings(const GrModel *model, const char *text)
{
    g_auto(GStrv) words = g_strsplit_set(text, " =", -1);
    GrRecord *settings = gr_record_new();

    for (char **word = words; *word; word += 2) {
        g_autofree char *key = g_strconcat(model->choice.id, "-", word[0], NULL);
        const GrParam *param =
            gr_settings_find_param((const GrParamGroup *[]){model->params, NULL}, key);
        gr_settings_parse(&settings, param, word[1], NULL);
    }
    return settings;
}

static void run(const Case *test)
{
    const GrModel *model = gr_model_find(test->model);
    g_autoptr(GrRecord) settings = parse_settings(model, test->settings);
    g_autoptr(Sample) sample = test->n_features
                                   ? sample_new(test->n_train, test->n_test, test->n_features, 1, 1)
                                   : sample_new_synthetic(1);
    const GrEfforts efforts = gr_model_efforts(model, settings, &sample->data, test->n_train);
    g_autoptr(GTimer) timer = g_timer_new();
    double training = INFINITY;
    double predicting = INFINITY;
    double rmse = NAN;

    /* The quickest of the runs that start within two seconds. */
    while (g_timer_elapsed(timer, NULL) < 2) {
        const double start = g_timer_elapsed(timer, NULL);
        g_autoptr(GrRecord) trained = sample_train(sample, model, settings, 1);
        const double middle = g_timer_elapsed(timer, NULL);

        rmse = sample_rmse(sample, model, trained);
        training = fmin(training, middle - start);
        predicting = fmin(predicting, g_timer_elapsed(timer, NULL) - middle);
    }
    g_print("%-4s %7u × %-2u  train %7.4f s  predict %6.4f s  effort %7.4f s  RMSE %.3f  %s\n",
            test->model, test->n_train, sample->data.n_features, training, predicting,
            efforts.fit + efforts.tuning, rmse, test->settings);
}

/* An argument keeps to that model. */
int main(int argc, char **argv)
{
    gr_process_init();
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
        if (argc < 2 || g_str_equal(argv[1], cases[i].model))
            run(&cases[i]);
    return EXIT_SUCCESS;
}
