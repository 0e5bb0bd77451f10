/* Every figure of every analysis, alone and composed, is fit to print. */
#include "document/export/awkward.h"
#include "document/export/numbers.h"
#include "figure/labels.h"
#include "support/support.h"

static guint count_points(const GrFigure *figure)
{
    guint n = 0;

    for (guint i = 0; i < figure->parts->len; i++)
        n += count_points(figure->parts->pdata[i]);
    for (guint p = 0; p < figure->panels->len; p++) {
        const GPtrArray *layers = ((const GrPanel *)figure->panels->pdata[p])->layers;
        for (guint i = 0; i < layers->len; i++)
            n += ((const GrLayer *)layers->pdata[i])->n;
    }
    return n;
}

static void test_analysis(gconstpointer analysis)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GrDocument) data = test_awkward_document();
    g_autoptr(GrDocument) document = test_document_run(data, analysis, &error);
    g_assert_no_error(error);
    g_autoptr(GrReport) report =
        gr_document_present(document, analysis, gr_document_outcome(document, analysis), &error);
    g_assert_no_error(error);
    g_autoptr(GrFigure) composed = gr_figure_new(&(GrFigure){.id = "composed"});

    g_assert_cmpuint(report->figures->len, >, 0);
    for (guint i = 0; i < report->figures->len; i++) {
        g_autoptr(GrTable) numbers = gr_figure_numbers(report->figures->pdata[i]);
        g_assert_cmpuint(numbers->n_rows, ==, count_points(report->figures->pdata[i]));
        test_assert_legible(report->figures->pdata[i]);
        gr_figure_add_part(composed, report->figures->pdata[i]);
    }
    test_assert_legible(composed);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    for (const GrAnalysis *const *analysis = gr_analyses; *analysis; analysis++) {
        g_autofree char *path = g_strconcat("/legibility/", (*analysis)->id, NULL);

        g_test_add_data_func(path, *analysis, test_analysis);
    }
    return g_test_run();
}
