/* Every analysis, with no setting touched, on tables at the edge of sense. */

#include "base/error.h"
#include "base/random.h"
#include "figure/page.h"
#include "support/analysis.h"

#include <gsl/gsl_randist.h>
#include <math.h>

#define N_ROWS 64

typedef enum {
    VARIED,
    GAPS,
    CONSTANT,
    NEARLY_CONSTANT,
    ONE_VALUE,
    OUTLIER,
    BOTH_ENDS
} Filling;

typedef struct {
    const char *name;
    guint n_rows;
    gboolean one_column;
    Filling inputs, target;
    double unit;
} Shape;

static const Shape shapes[] = {
    {"one-row", 1, .unit = 1},
    {"two-rows", 2, .unit = 1},
    {"five-rows", 5, .unit = 1},
    {"one-cell", 1, TRUE, .unit = 1},
    {"one-column", N_ROWS, TRUE, .unit = 1},
    {"all-gaps", N_ROWS, FALSE, GAPS, GAPS, 1},
    {"inputs-all-gaps", N_ROWS, FALSE, GAPS, VARIED, 1},
    {"target-all-gaps", N_ROWS, FALSE, VARIED, GAPS, 1},
    {"one-value-each", N_ROWS, FALSE, ONE_VALUE, ONE_VALUE, 1},
    {"constants", N_ROWS, FALSE, CONSTANT, CONSTANT, 1},
    {"zeros", N_ROWS, .unit = 0},
    {"constant-target", N_ROWS, FALSE, VARIED, CONSTANT, 1},
    {"nearly-constant", N_ROWS, FALSE, NEARLY_CONSTANT, NEARLY_CONSTANT, 1},
    {"huge-constants", N_ROWS, FALSE, CONSTANT, CONSTANT, 1e300},
    {"huge", N_ROWS, .unit = 1e300},
    {"tiny", N_ROWS, .unit = 1e-300},
    {"subnormal", N_ROWS, .unit = 1e-320},
    {"huge-outlier", N_ROWS, FALSE, OUTLIER, OUTLIER, 1},
    {"both-ends", N_ROWS, FALSE, BOTH_ENDS, BOTH_ENDS, 1},
};

static double fill(Filling filling, guint row, double varied)
{
    switch (filling) {
    case GAPS:
        return NAN;
    case CONSTANT:
        return 7;
    case NEARLY_CONSTANT:
        return row == 9 ? nextafter(7, 8) : 7;
    case ONE_VALUE:
        return row == 9 ? varied : NAN;
    case OUTLIER:
        return row == 9 ? 1e300 : row == 20 ? 1e-300 : varied;
    case BOTH_ENDS:
        return copysign(1.7e308 - fabs(varied) * 1e306, varied - 5);
    default:
        return varied;
    }
}

static void append_cell(GString *text, double value, char end)
{
    g_string_append_printf(text, "%s%c", isnan(value) ? "NA" : gr_text_exact(value).text, end);
}

/* Two groups, which the classes follow, and a target that follows the inputs. */
static GrTable *make_table(const Shape *shape)
{
    g_autoptr(gsl_rng) random = gr_random_new(5);
    g_autoptr(GString) text = g_string_new(shape->one_column ? "y\n" : "class,a,b,y\n");

    for (guint row = 0; row < shape->n_rows; row++) {
        const double a = (row % 4 < 2 ? 2 : 8) + gsl_ran_gaussian(random, 0.5);
        const double b = 10 - a + gsl_ran_gaussian(random, 0.5);
        const double y = a + gsl_ran_gaussian(random, 0.5);

        if (!shape->one_column) {
            g_string_append(text, a < 5 ? "low," : "high,");
            append_cell(text, fill(shape->inputs, row, a) * shape->unit, ',');
            append_cell(text, fill(shape->inputs, row, b) * shape->unit, ',');
        }
        append_cell(text, fill(shape->target, row, y) * shape->unit, '\n');
    }
    return test_table_from_text(text->str);
}

static void assert_readable(const char *text)
{
    if (g_regex_match_simple("\\b(nan|inf)\\b|\\(null\\)|\\d{20}", text, G_REGEX_CASELESS, 0))
        g_error("No reader could make sense of: %s", text);
}

static void assert_whole(const GrReport *report)
{
    g_autofree char *text = test_report_text(report);
    const GrExportOptions options = gr_export_options(NULL);

    g_test_message("%s", text);
    g_assert_cmpuint(report->sentences->len, >, 0);
    assert_readable(text);
    for (guint i = 0; i < report->tables->len; i++)
        gr_table_unref(
            test_report_table(report, g_array_index(report->tables, GrReportTable, i).id));
    for (guint i = 0; i < report->figures->len; i++) {
        const GrFigure *figure = report->figures->pdata[i];
        g_autoptr(GrScene) page = gr_page_new(figure, &options);
        cairo_surface_t *picture = gr_page_render(page, 1);

        assert_readable(figure->description);
        g_assert_cmpint(cairo_surface_status(picture), ==, CAIRO_STATUS_SUCCESS);
        cairo_surface_destroy(picture);
    }
}

static void test_answers_or_explains(gconstpointer shape)
{
    g_autoptr(GrTable) table = make_table(shape);

    for (guint i = 0; gr_analyses[i]; i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(GrReport) report = test_analyse(gr_analyses[i]->id, table, NULL, &error);

        if (report) {
            assert_whole(report);
        } else {
            g_test_message("%s: %s", gr_analyses[i]->id, error->message);
            g_assert_error(error, GR_ERROR, GR_ERROR_DATA);
            assert_readable(error->message);
        }
    }
}

/* A power of two scales every value exactly, so a score without a unit must stay as it is. */
static void test_units_change_no_score(void)
{
    static const char *const scores[][3] = {
        {"granule", "granule", "coverage"},
        {"sampling", "cells", "specificity"},
        {"predict", "scores", "r2"},
        {"forecast", "scores", "relative_mae"},
        {"prototypes", "fit", "objective"},
        {"stability", "stability", "mean"},
        {"intervals", "features", "stability"},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(scores); i++) {
        /* A forecast refuses readings beyond 1e±120. */
        const double large = g_str_equal(scores[i][0], "forecast") ? 0x1p390 : 0x1p996;
        const double units[] = {1, large, 1 / large};
        g_autoptr(GrTable) usual = NULL;

        for (gsize j = 0; j < G_N_ELEMENTS(units); j++) {
            g_autoptr(GrTable) table = make_table(&(Shape){.n_rows = N_ROWS, .unit = units[j]});
            g_autoptr(GrReport) report = test_analyse(scores[i][0], table, NULL, NULL);
            g_autoptr(GrTable) found = test_report_table(report, scores[i][1]);

            g_test_message("%s in units of %g", scores[i][0], units[j]);
            if (!usual)
                usual = gr_table_ref(found);
            g_assert_cmpuint(found->n_rows, ==, usual->n_rows);
            for (guint row = 0; row < found->n_rows; row++)
                g_assert_cmpfloat_with_epsilon(test_cell(found, scores[i][2], row),
                                               test_cell(usual, scores[i][2], row), 1e-3);
        }
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    for (gsize i = 0; i < G_N_ELEMENTS(shapes); i++) {
        g_autofree char *path = g_strconcat("/odd-tables/", shapes[i].name, NULL);
        g_test_add_data_func(path, &shapes[i], test_answers_or_explains);
    }
    g_test_add_func("/odd-tables/units-change-no-score", test_units_change_no_score);
    return g_test_run();
}
