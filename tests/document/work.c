#include "document/work.h"

#include "base/random.h"

char *test_table_text(guint n_rows)
{
    g_autoptr(gsl_rng) random = gr_random_new(7);
    GString *text = g_string_new("day;kind;a;b;c;résultat\n");

    for (guint row = 0; row < n_rows; row++) {
        const guint kind = gsl_rng_uniform_int(random, 2);
        const double a = 4 * kind + gsl_rng_uniform(random);
        const double b = 3 * kind + gsl_rng_uniform(random);
        const double c = gsl_rng_uniform(random);
        g_string_append_printf(text, "%s;%s;%.2f;%.2f;%.2f;%.2f\n",
                               gr_time_text(1.728e9 + 86400.0 * row).text, kind ? "ill" : "well", a,
                               b, c, 10 + a + 5 * c + sin(row) + gsl_rng_uniform(random));
    }
    return g_string_free(text, FALSE);
}

GrDocument *test_document_new(const char *text)
{
    g_autoptr(GrRecord) source = test_source(text);
    return gr_document_new(source, NULL, NULL, NULL);
}

GrDocument *test_document_set(GrDocument *document, const char *analysis, const char *key,
                              const char *text)
{
    g_autoptr(GrDocument) before = document;
    const GrAnalysis *found = gr_analysis_find(analysis);
    g_autoptr(GrRecord) settings = gr_document_settings(before, found);
    g_autoptr(GrRecord) change = test_settings(gr_analysis_groups(found), key, text, NULL);

    gr_record_overlay(&settings, change);
    return gr_document_with_settings(before, found, settings);
}

GrDocument *test_document_run(GrDocument *document, const char *analysis)
{
    g_autoptr(GrDocument) before = document;
    g_autoptr(GError) error = NULL;
    g_autoptr(GrRecord) outcome =
        gr_document_compute(before, gr_analysis_find(analysis), NULL, &error);

    g_assert_no_error(error);
    return gr_document_with_outcome(before, gr_analysis_find(analysis), outcome);
}
