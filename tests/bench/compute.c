/* Granary's side of the benchmark's computations, without starting, reading or writing. Like a
 * script of peers/, it prints its answer and reports the least time of several runs.
 *
 *     compute model TRAIN TEST fit|predict|both MODEL [KEY=VALUE…]
 *     compute cmeans FILE CLUSTERS STEPS
 *     compute figure FILE */
#include "base/process.h"
#include "figure/export.h"
#include "granule/clusters/cmeans.h"
#include "model/sample.h"
#include "table/import.h"

#include <locale.h>
#include <stdio.h>

#define WARM_SECONDS 2
#define PANELS 3
#define SERIES 3

typedef struct {
    double first, last, least;
} Laps;

static double now(void)
{
    return (double)g_get_monotonic_time() / 1e6;
}

/* Ends a run, and tells whether to start another. If not, it reports. */
static gboolean another_lap(Laps *laps)
{
    const double time = now();

    if (laps->first == 0)
        *laps = (Laps){time, time, INFINITY};
    else
        laps->least = fmin(laps->least, time - laps->last);
    laps->last = time;
    if (time - laps->first < WARM_SECONDS)
        return TRUE;
    g_printerr("{\"seconds\": %g}\n", laps->least);
    return FALSE;
}

static GrTable *read_table(const char *path)
{
    g_autoptr(GFile) file = g_file_new_for_commandline_arg(path);
    g_autoptr(GrRecord) recipe = gr_record_new();
    g_autoptr(GError) error = NULL;
    g_autoptr(GrRecord) source = gr_source_load(file, NULL, &error);
    g_autoptr(GrImport) import = source ? gr_import_new(source, recipe, NULL, &error) : NULL;

    if (!import)
        g_error("%s", error->message);
    return gr_table_ref(import->table);
}

/* The first columns, row by row. */
static void copy_rows(const GrTable *table, guint n_columns, double *rows)
{
    for (gsize row = 0; row < table->n_rows; row++)
        for (guint i = 0; i < n_columns; i++)
            rows[row * n_columns + i] = table->columns[i]->values[row];
}

static Sample *read_sample(const char *train_path, const char *test_path)
{
    g_autoptr(GrTable) train = read_table(train_path);
    g_autoptr(GrTable) test = read_table(test_path);
    const guint n_features = train->n_columns - 1;
    Sample *sample = sample_new(train->n_rows, test->n_rows, n_features, 0, 1);

    copy_rows(train, n_features, sample->inputs);
    copy_rows(test, n_features, sample->inputs + (gsize)train->n_rows * n_features);
    memcpy(sample->targets, train->columns[n_features]->values, train->n_rows * sizeof(double));
    return sample;
}

static GrRecord *parse_settings(const GrModel *model, char **pairs)
{
    GrRecord *settings = gr_record_new();
    g_autoptr(GError) error = NULL;

    for (; *pairs; pairs++) {
        g_auto(GStrv) pair = g_strsplit(*pairs, "=", 2);
        g_autofree char *key = g_strconcat(model->choice.id, "-", pair[0], NULL);

        gr_settings_parse(
            &settings, gr_settings_find_param((const GrParamGroup *[]){model->params, NULL}, key),
            pair[1], &error);
        g_assert_no_error(error);
    }
    return settings;
}

static void time_model(char **arguments)
{
    g_autoptr(Sample) sample = read_sample(arguments[0], arguments[1]);
    const gboolean fitting = !g_str_equal(arguments[2], "predict");
    const gboolean predicting = !g_str_equal(arguments[2], "fit");
    const GrModel *model = gr_model_find(arguments[3]);
    g_autoptr(GrRecord) settings = parse_settings(model, arguments + 4);
    g_autoptr(GrRecord) trained = fitting ? NULL : sample_train(sample, model, settings, 1);

    for (Laps laps = {0}; another_lap(&laps);) {
        if (fitting) {
            g_clear_pointer(&trained, gr_record_unref);
            trained = sample_train(sample, model, settings, 1);
        }
        if (predicting)
            g_free(sample_predict(sample, model, trained));
    }

    g_autofree double *predictions = sample_predict(sample, model, trained);
    puts("prediction");
    for (gsize i = 0; i < sample->test.n; i++)
        printf("%.17g\n", predictions[i]);
}

/* It starts with the first rows as its prototypes. */
static void time_cmeans(const GrTable *table, guint n_clusters, guint n_steps)
{
    const guint dimensions = table->n_columns;
    g_autofree double *rows = g_new(double, (gsize)table->n_rows *dimensions);
    double objective = NAN;
    guint iterations = 0;

    copy_rows(table, dimensions, rows);
    for (Laps laps = {0}; another_lap(&laps);) {
        g_auto(GrTiles) tiles = gr_tiles_new((GrPoints){rows, table->n_rows, dimensions}, NULL);
        g_auto(GrClusters) clusters = {n_clusters, dimensions, 2,
                                       g_memdup2(rows, sizeof(double) * n_clusters * dimensions)};

        gr_cmeans_refine(&tiles, &clusters, 0, n_steps, NULL, NULL);
        iterations = clusters.iterations;
        objective = clusters.objective;
    }
    printf("objective,iterations\n%.17g,%u\n", objective, iterations);
}

static void add_curve(GrPanel *panel, const GrTable *table, guint column, GrLook look)
{
    const double *y = table->columns[column]->values;
    g_autofree char *label = g_strdup_printf("Sampler %d", look + 1);
    g_autofree double *low = g_new(double, table->n_rows);
    g_autofree double *high = g_new(double, table->n_rows);

    for (guint i = 0; i < table->n_rows; i++) {
        low[i] = 0.95 * y[i];
        high[i] = 1.05 * y[i];
    }
    gr_panel_add(panel,
                 &(GrLayer){GR_LAYER_LINE, label, label, look, .markers = TRUE, .n = table->n_rows,
                            .x = table->columns[0]->values, .y = y, .low = low, .high = high});
}

static GBytes *draw(const GrTable *table)
{
    g_autoptr(GrFigure) figure =
        gr_figure_new(&(GrFigure){"curves", "Curves", .share_x = TRUE, .share_y = TRUE});

    for (guint i = 0; i < PANELS; i++) {
        g_autofree char *title = g_strdup_printf("Model %u", i + 1);
        GrPanel *panel = gr_figure_add_panel(
            figure, &(GrPanel){title, .x = {"Share of the rows", GR_SCALE_PERCENT}, .y = {"RMSE"}});

        for (GrLook look = 0; look < SERIES; look++)
            add_curve(panel, table, 1 + i * SERIES + look, look);
    }
    return gr_export_figure(figure, NULL, NULL, NULL);
}

static void time_figure(const GrTable *table)
{
    g_autoptr(GBytes) pdf = draw(table);

    for (Laps laps = {0}; another_lap(&laps);)
        g_bytes_unref(draw(table));
    (void)fwrite(g_bytes_get_data(pdf, NULL), 1, g_bytes_get_size(pdf), stdout);
}

int main(int argc, char **argv)
{
    gr_process_init();
    (void)setlocale(LC_NUMERIC, "C");
    if (argc >= 6 && g_str_equal(argv[1], "model")) {
        time_model(argv + 2);
        return EXIT_SUCCESS;
    }

    g_assert(argc == 3 || argc == 5);
    g_autoptr(GrTable) table = read_table(argv[2]);
    if (g_str_equal(argv[1], "cmeans"))
        time_cmeans(table, strtoul(argv[3], NULL, 10), strtoul(argv[4], NULL, 10));
    else
        time_figure(table);
    return EXIT_SUCCESS;
}
