/* Projects as earlier releases saved them. Neither the files nor these values are ever changed. */

#include "document/export/figures.h"
#include "document/project/project.h"
#include "support/analysis.h"

typedef struct {
    const char *project, *analysis, *table, *key;
    guint row;
    double value; /* as shown when the project was saved */
} Shown;

static const Shown shown[] = {
    {"format-1", "granule", "granule", "upper", 0, 17.98},
    {"format-1", "sampling", "cells", "rmse", 1, 1.009665},
    {"format-1", "predict", "scores", "rmse", 0, 1.291588},
    {"format-1", "forecast", "forecast", "upper", 0, 20.1383},
    {"format-1", "prototypes", "fit", "objective", 0, 105.0135},
    {"format-1", "stability", "stability", "mean", 1, 1},
    {"format-1", "intervals", "features", "stability", 0, 1},
    {"format-1-knn", "predict", "predictions", "prediction", 1, 13.16},
    {"format-1-svr", "predict", "predictions", "prediction", 1, 13.02619},
    {"format-1-lstm", "predict", "predictions", "prediction", 1, 13.17091},
    {"format-1-linear", "predict", "predictions", "prediction", 1, 12.51821},
    {"format-1-ann", "predict", "predictions", "prediction", 1, 11.90664},
    {"format-1-forest", "predict", "predictions", "prediction", 1, 13.492},
    {"format-1-fgrt-forest", "predict", "predictions", "prediction", 1, 13.0945},
    {"format-1-bfgrt", "predict", "predictions", "prediction", 1, 13.34277},
    {"format-1-mean", "predict", "predictions", "prediction", 1, 15.1625},
};

static GrDocument *load(const char *project)
{
    g_autofree char *name = g_strconcat(project, GR_PROJECT_EXTENSION, NULL);
    g_autoptr(GFile) file =
        g_file_new_for_path(g_test_get_filename(G_TEST_DIST, "document", "projects", name, NULL));
    g_autoptr(GError) error = NULL;
    GrDocument *document = gr_project_load(file, NULL, &error);

    g_assert_no_error(error);
    return document;
}

static void test_results(void)
{
    for (const Shown *each = shown; each < shown + G_N_ELEMENTS(shown); each++) {
        const GrAnalysis *analysis = gr_analysis_find(each->analysis);
        g_autoptr(GrDocument) document = load(each->project);
        g_autoptr(GrReport) report = gr_document_report(document, analysis, NULL);
        g_autoptr(GrTable) table = test_report_table(report, each->table);

        g_assert_cmpfloat_with_epsilon(test_cell(table, each->key, each->row), each->value,
                                       1e-4 * each->value);
        g_assert_false(gr_document_is_stale(document, analysis));
        for (guint i = 0; i < report->tables->len; i++)
            gr_table_unref(
                test_report_table(report, g_array_index(report->tables, GrReportTable, i).id));
    }
}

static void test_choices(void)
{
    g_autoptr(GrDocument) document = load("format-1");
    g_autoptr(GrReport) report = gr_document_report(document, gr_analysis_find("granule"), NULL);
    g_autoptr(GrRecord) export =
        gr_document_export_settings(document, (GrFigureName){"granule", "histogram"});
    const GrTable *table = gr_document_table(document);
    const GrPanel *panel = gr_report_find_figure(report, "histogram")->panels->pdata[0];
    g_autofree char *title = gr_column_title(table->columns[2]);

    g_assert_cmpuint(document->import->whole->n_rows, ==, 100);
    g_assert_cmpfloat(gr_table_find(table, "c", NULL)->summary.min, >, 0.05);
    g_assert_cmpstr(title, ==, "dose (mg)");
    g_assert_cmpfloat(gr_record_get(report->settings, "alpha").real, ==, 1.5);
    g_assert_cmpstr(panel->x.title, ==, "Outcome");
    g_assert_cmpstr(gr_record_get(export, "journal").text, ==, "nature");
    g_assert_cmpfloat(gr_record_get(export, "width").real, ==, 89);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/formats/results", test_results);
    g_test_add_func("/formats/choices", test_choices);
    return g_test_run();
}
