#include "cases.h"
#include "granule/clusters/clouds.h"

#define ID "prototypes"

static double cell(const GrReport *report, const char *id, const char *key, guint row)
{
    g_autoptr(GrTable) table = test_report_table(report, id);
    return test_cell(table, key, row);
}

static void assert_has_labels(const GrReport *report, const char *expected)
{
    g_autoptr(GrTable) prototypes = test_report_table(report, "prototypes");
    g_autoptr(GString) labels = g_string_new(NULL);

    for (guint row = 0; row < prototypes->n_rows; row++)
        g_string_append_printf(labels, "%c%.0f", row % 10 == 0 ? '|' : ' ',
                               test_cell(prototypes, "label", row));
    assert_contains(labels->str, expected);
}

static void test_stock(void)
{
    g_autoptr(GrTable) table = test_table_from_data("stock.csv");
    const char *const options[] = {"clusters=5", "clusters=5 seed=2", "clusters=5 seed=3"};

    for (gsize i = 0; table && i < G_N_ELEMENTS(options); i++) {
        g_autoptr(GrReport) report = analyse(ID, table, options[i]);
        g_assert_cmpfloat_with_epsilon(cell(report, "fit", "objective", 0), 1256.46, 0.005);
        g_assert_cmpfloat(cell(report, "fit", "fuzzifier", 0), ==, 2);
        assert_has_labels(report, "|1 4 5 3 4 5 3 1 3 1|2 5 4 4 5 3 4 2 4 4|5 3 3 5 2 4 5 5 2 2|4 "
                                  "2 1 2 3 2 1 3 5 5|3 1 2 1 1 1 2 4 1 3");
    }
}

/* The paper's example is a local optimum, which some single starts reach. */
static void test_stock_as_published(void)
{
    g_autoptr(GrTable) table = test_table_from_data("stock.csv");

    for (guint seed = 1; table; seed++) {
        g_autofree char *options = g_strdup_printf("paper seed=%u", seed);
        g_autoptr(GrReport) report = analyse(ID, table, options);

        g_assert_cmpuint(seed, <, 100);
        if (fabs(cell(report, "fit", "objective", 0) - 1391.25) < 0.005) {
            g_autofree char *text = test_report_text(report);
            assert_has_labels(report, "|1 4 5 2 3 5 2 1 4 1");
            g_assert_true(g_regex_match_simple(
                "A few attributes of cluster . take intermediate values. \\(Validity 0.56\\)", text,
                0, 0));
            return;
        }
    }
}

static void test_naval(void)
{
    g_autoptr(GrTable) table = test_table_from_data("naval-cbm.txt");
    if (!table)
        return;

    g_autoptr(GrReport) report = analyse(ID, table, "clusters=5 starts=4");
    g_autoptr(GrTable) prototypes = test_report_table(report, "prototypes");

    assert_says(report, "“Column 9” and “Column 12” were left out");
    assert_says(report, "“Column 7” repeats another column");
    assert_says(report, "attributes of cluster 5");
    g_assert_cmpuint(prototypes->n_rows, ==, 80);
    g_assert_cmpuint(gr_table_find(prototypes, "value", NULL)->summary.missing, ==, 0);
    for (guint first = 0; first < 80; first += 16)
        g_assert_cmpfloat(test_cell(prototypes, "label", first + 5), ==,
                          test_cell(prototypes, "label", first + 6));
}

static void test_twenty_groups(void)
{
    for (GrSeed seed = 1; seed <= 3; seed++) {
        g_autofree double *centres = test_noise(20, 30, seed);
        for (guint i = 0; i < 600; i++)
            centres[i] *= 100;
        g_autofree double *values = test_groups((GrPoints){centres, 20, 30}, 10, 1, seed);
        g_autoptr(GrTable) table = table_of_points((GrPoints){values, 200, 30});
        g_autoptr(GrReport) report = analyse(ID, table, "clusters=20");
        g_autoptr(GrTable) memberships = test_report_table(report, "memberships");
        g_autoptr(GrTable) prototypes = test_report_table(report, "prototypes");

        for (guint row = 0; row < 200; row++) {
            const guint cluster = (guint)test_cell(memberships, "cluster", row) - 1;
            for (guint j = 0; j < 30; j++)
                g_assert_cmpfloat_with_epsilon(test_cell(prototypes, "value", cluster * 30 + j),
                                               centres[row / 10 * 30 + j], 2);
        }
        assert_says(report, "20 clusters, each with 5% of them");
    }
}

static void test_noise_is_not_described(void)
{
    g_autofree double *values = test_noise(200, 12, 1);
    g_autoptr(GrTable) table = table_of_points((GrPoints){values, 200, 12});
    const struct {
        const char *options, *says;
        gboolean described;
    } cases[] = {
        {"", "choose a number of clusters", FALSE},
        {"clusters=3", "The fuzzifier was lowered", TRUE},
        {"clusters=3 fuzzifier=2", "Some prototypes coincide", FALSE},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GrReport) report = analyse(ID, table, cases[i].options);
        g_autoptr(GrTable) summaries = test_report_table(report, "summaries");
        g_autofree char *text = test_report_text(report);

        assert_contains(text, "no clear groups");
        assert_contains(text, cases[i].says);
        g_assert_cmpint(strstr(text, "attributes of cluster") != NULL, ==, cases[i].described);
        g_assert_cmpfloat(gr_table_find(summaries, "kept", NULL)->summary.max, ==,
                          cases[i].described);
    }
}

static void test_wine(void)
{
    g_autoptr(GrTable) table = test_table_from_example("wine.csv");
    g_autoptr(GrReport) report = analyse(ID, table, "");
    g_autoptr(GrRecord) words =
        parse_options(ID, "descriptor=<b>%s=0:1,1:1 quantifier=éach=0.9:0,1:1");
    g_autoptr(GrReport) reworded =
        gr_analysis_present(gr_analysis_find(ID), report->result, words, NULL);

    /* scikit-fuzzy's cmeans on the standardised columns. */
    g_assert_cmpfloat_with_epsilon(cell(report, "fit", "objective", 0), 721.21718, 1e-4);
    assert_says(report, "The rows fall into 3 clusters");
    assert_says(
        report,
        "Cluster 2 holds 35% of the rows and is set apart by high “proline” (1044; mean 747)");
    assert_says(reworded, "Éach of the attributes of cluster 1 take <b>%s values. (Validity 1.00)");
    assert_notices_damage(ID, report);
}

static void test_gaps(void)
{
    g_autoptr(GrTable) table =
        test_table_from_text("a,b,c\n1.5,10,7\n1.5,,8\n9.5,50,7\n1.5,10,7\n");
    g_autoptr(GrReport) dropped = analyse(ID, table, "clusters=2 gaps=drop");
    g_autoptr(GrReport) filled = analyse(ID, table, "clusters=3 gaps=nearest");

    assert_says(dropped, "1 row with a gap in an input was left out");
    assert_says(dropped, "“c” was left out, as it never varies");
    g_assert_true(isnan(cell(dropped, "memberships", "cluster", 1)));
    g_assert_cmpfloat(cell(dropped, "memberships", "membership_2", 2), ==, 1);
    g_assert_cmpfloat(cell(dropped, "memberships", "cluster", 3), ==, 1);
    assert_says(filled, "from the nearest complete row");
    g_assert_cmpfloat_with_epsilon(cell(filled, "prototypes", "value", 4), 10, 1e-9);
}

static void test_extremes(void)
{
    g_autoptr(GrTable) table =
        test_table_from_text("a,b\n1e300,1e-300\n1e300,1e-300\n-1e300,3e-300\n");
    g_autoptr(GrTable) single = test_table_from_text("a\n4.5\n7\n");
    g_autoptr(GrReport) report = analyse(ID, table, "");
    g_autoptr(GrReport) least = analyse(ID, single, "clusters=2");

    g_assert_cmpfloat_with_epsilon(cell(report, "prototypes", "value", 0) / 1e300, 1, 1e-12);
    g_assert_cmpfloat_with_epsilon(cell(report, "prototypes", "value", 3) / 3e-300, 1, 1e-12);
    g_assert_null(gr_report_find_figure(report, "overlay"));
    g_assert_nonnull(gr_panel_find(gr_report_find_figure(report, "prototypes")->panels->pdata[0],
                                   GR_LAYER_POINTS));
    assert_says(least, "Most attributes of cluster 2 take high values");
}

static void test_refusals(void)
{
    assert_refuses(ID, "a,b\n1,5\n1,5\n2,7\n2,7\n3,1\n", "clusters=4",
                   "only 3 distinct rows, too few for 4 clusters");
    assert_refuses(ID, "a,b\nx,p\ny,q\nx,q\n", "", "no column of numbers");
    assert_refuses(ID, "a,b\n1.5,2\n", "", "Use a column that varies");
    assert_refuses(ID, "a,b\n1.5,\n2.5,\n,3.5\n,7\n", "gaps=drop", "Fill the gaps");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/prototypes/stock", test_stock);
    g_test_add_func("/prototypes/stock-as-published", test_stock_as_published);
    g_test_add_func("/prototypes/naval", test_naval);
    g_test_add_func("/prototypes/twenty-groups", test_twenty_groups);
    g_test_add_func("/prototypes/noise", test_noise_is_not_described);
    g_test_add_func("/prototypes/wine", test_wine);
    g_test_add_func("/prototypes/gaps", test_gaps);
    g_test_add_func("/prototypes/extremes", test_extremes);
    g_test_add_func("/prototypes/refusals", test_refusals);
    return g_test_run();
}
