#include "granule/clusters/summaries.h"

#include "base/error.h"
#include "granule/clusters/labels.h"
#include "granule/clusters/term-edits.h"
#include "support/support.h"

#include <math.h>

enum {
    LOW,
    INTERMEDIATE,
    HIGH
};
enum {
    FEW,
    HALF,
    MOST
};

static const GrParamGroup *const groups[] = {&gr_term_params, NULL};
static const GrIndices example = {(const guint[]){1, 4, 5, 2, 3, 5, 2, 1, 4, 1}, 10};

static GrSummaries summarise(GrIndices labels, guint c, double threshold)
{
    const GrSummaryRules rules = {
        {gr_terms_usual(GR_DESCRIPTORS), gr_terms_usual(GR_QUANTIFIERS)}, threshold, 3};
    return gr_summarise(labels, c, &rules);
}

static guint count_kept(GrSummaries summaries)
{
    guint n = 0;
    for (guint i = 0; i < summaries.n; i++)
        n += summaries.at[i].kept;
    return n;
}

static void test_paper_example(void)
{
    const double counts[] = {4, 3, 3};
    const double validities[3][3] = {
        {1.0 / 3, 2.0 / 3, 0}, {5.0 / 9, 4.0 / 9, 0}, {5.0 / 9, 4.0 / 9, 0}};
    const GrSummaries summaries = summarise(example, 5, NAN);
    const GrTerms descriptors = gr_terms_usual(GR_DESCRIPTORS);
    g_autoptr(GArray) high = gr_summary_support(example, 5, &descriptors.at[HIGH]);

    g_assert_cmpuint(summaries.n, ==, 9);
    for (guint i = 0; i < 9; i++) {
        const GrSummary summary = summaries.at[i];
        g_assert_cmpfloat_with_epsilon(summary.count, counts[summary.descriptor], 1e-12);
        g_assert_cmpfloat_with_epsilon(summary.validity,
                                       validities[summary.descriptor][summary.quantifier], 1e-12);
        g_assert_cmpint(summary.kept, ==, i < 3);
    }
    /* The paper's second in rank: "a few … intermediate (0.56)". */
    g_assert_cmpuint(summaries.at[1].descriptor, ==, INTERMEDIATE);
    g_assert_cmpuint(summaries.at[1].quantifier, ==, FEW);
    g_assert_cmpmem(high->data, high->len * sizeof(guint), ((guint[]){1, 2, 5, 8}),
                    4 * sizeof(guint));
}

static void test_keeping(void)
{
    const GrSummaries highest = summarise((GrIndices){(const guint[]){3, 3, 3, 3}, 4}, 3, NAN);

    g_assert_cmpuint(count_kept(summarise(example, 5, 0.6)), ==, 1);
    g_assert_cmpuint(count_kept(summarise(example, 5, 0.4)), ==, 5);
    g_assert_cmpuint(count_kept(summarise(example, 5, 0)), ==, 6);

    /* "A few" low and intermediate values are wholly valid too, but there are none. */
    g_assert_cmpuint(count_kept(highest), ==, 1);
    for (guint i = 0; i < highest.n; i++)
        g_assert_cmpint(highest.at[i].kept, ==,
                        highest.at[i].descriptor == HIGH && highest.at[i].quantifier == MOST);
}

static void test_labels(void)
{
    g_autofree guint *labels =
        gr_labels_rank((GrPoints){(double[]){0.2, 7, 0.1, 7, 0.3, -1}, 3, 2});
    const GrLabels a = {(const guint[]){1, 1, 2, 3, 3, 2}, 3, 2};
    const GrLabels b = {(const guint[]){1, 1, 2, 2, 3, 3}, 3, 2};
    const GrLabels tied = {(const guint[]){1, 1, 1, 1, 1, 1}, 3, 2};

    g_assert_cmpmem(labels, 6 * sizeof(guint), ((guint[]){2, 2, 1, 2, 3, 1}), 6 * sizeof(guint));
    g_assert_cmpfloat_with_epsilon(gr_labels_similarity(a, b), 2.0 / 3, 1e-15);
    g_assert_cmpfloat(gr_labels_similarity(a, a), ==, 1);
    g_assert_cmpfloat_with_epsilon(gr_labels_similarity(a, tied), (1.0 / 3 + 1) / 2, 1e-15);
}

static void test_terms_as_settings(void)
{
    g_autoptr(GrRecord) settings = test_settings(groups, "quantifier", "a few", "quantifier",
                                                 " n = all = 0.2:0, 0.6:0.5, 0.6:1", NULL);
    g_autoptr(GrRecord) written = gr_record_new();
    const GrTerms usual = gr_terms_usual(GR_QUANTIFIERS);
    GrTerms terms;

    for (guint round = 0; round < 2; round++) {
        g_assert_true(gr_terms_read(round == 0 ? settings : written, GR_QUANTIFIERS, &terms, NULL));
        g_assert_cmpuint(terms.n, ==, 2);
        g_assert_cmpstr(terms.at[0].name, ==, "few");
        g_assert_cmpfloat(gr_term_degree(&terms.at[0], 0.25), ==, 0.5);
        g_assert_cmpstr(gr_terms_wording(&terms, 1), ==, "n = all");
        g_assert_cmpfloat(gr_term_degree(&terms.at[1], 0.1), ==, 0);
        g_assert_cmpfloat_with_epsilon(gr_term_degree(&terms.at[1], 0.4), 0.25, 1e-15);
        g_assert_cmpfloat(gr_term_degree(&terms.at[1], 0.6), ==, 1);
        g_assert_cmpfloat(gr_term_degree(&terms.at[1], 0.9), ==, 1);
        gr_terms_write(&written, &terms);
    }
    gr_terms_write(&written, &usual);
    g_assert_cmpuint(gr_record_size(written), ==, 0);
}

static void test_bad_terms(void)
{
    const char *const texts[] = {
        "",          "huge",      "=0:0,1:1", "a=0:1",       "a=1:0,0:1",
        "a=0:0,1:2", "a=0:0,x:1", "a=0,1",    "a=0:nan,1:1", "low=0:0,1:1"};

    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autoptr(GrRecord) settings =
            test_settings(groups, "descriptor", "low", "descriptor", texts[i], NULL);
        g_autoptr(GError) error = NULL;
        g_assert_false(gr_terms_read(settings, GR_DESCRIPTORS, &(GrTerms){0}, &error));
        g_assert_error(error, GR_ERROR, GR_ERROR_SETTING);
    }
}

static void test_edits_stay_valid(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(GrRecord) settings = gr_record_new();
    GrTerms terms = gr_terms_usual(GR_DESCRIPTORS);

    for (guint step = 0; step < 1000; step++) {
        const guint index = g_rand_int(random) % terms.n;
        const guint point = g_rand_int(random) % terms.at[index].n_points;
        const GrTermPoint place = {g_rand_double_range(random, -0.2, 1.2),
                                   g_rand_double_range(random, -0.2, 1.2)};
        const guint edit = g_rand_int(random) % 40;

        if (edit < 2)
            gr_terms_add(&terms);
        else if (edit < 3)
            gr_terms_remove(&terms, index);
        else if (edit < 10)
            gr_term_remove_point(&terms.at[index], point);
        else if (edit < 25)
            gr_term_add_point(&terms.at[index], place);
        else
            gr_term_move_point(&terms.at[index], point, place);

        const guint n = terms.n;
        gr_terms_write(&settings, &terms);
        g_assert_true(gr_terms_read(settings, GR_DESCRIPTORS, &terms, NULL));
        g_assert_cmpuint(terms.n, ==, n);
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/summaries/paper-example", test_paper_example);
    g_test_add_func("/summaries/keeping", test_keeping);
    g_test_add_func("/summaries/labels", test_labels);
    g_test_add_func("/summaries/terms-as-settings", test_terms_as_settings);
    g_test_add_func("/summaries/bad-terms", test_bad_terms);
    g_test_add_func("/summaries/edits-stay-valid", test_edits_stay_valid);
    return g_test_run();
}
