#include "sample.h"

#include "base/random.h"

#include <gsl/gsl_randist.h>

char *sample_text(guint n_rows, guint seed)
{
    g_autoptr(gsl_rng) random = gr_random_new(seed);
    GString *text = g_string_new("a,b,kind,y\n");

    for (guint row = 0; row < n_rows; row++) {
        const double a = (double)gsl_rng_uniform_int(random, 1000) / 100;
        const double b = (double)gsl_rng_uniform_int(random, 1000) / 100;
        const gboolean high = gsl_rng_uniform(random) < 0.5;
        g_string_append_printf(text, "%.2f,%.2f,%s,%.4f\n", a, b, high ? "high" : "low",
                               5 + 3 * a + 10 * high + gsl_ran_gaussian(random, 1));
    }
    return g_string_free(text, FALSE);
}

GrTable *sample_table(guint n_rows)
{
    g_autofree char *text = sample_text(n_rows, 1);
    return test_table_from_text(text);
}

void sample_set_file(GrRecord **settings, const char *key, const char *text)
{
    g_autoptr(GrRecord) source = test_source(text);
    gr_record_put(settings, key, GR_RECORD(source));
}

GrReport *sample_present(const GrReport *report, const GrRecord *settings)
{
    g_autoptr(GError) error = NULL;
    GrReport *again =
        gr_analysis_present(gr_analysis_find("predict"), report->result, settings, &error);

    g_assert_no_error(error);
    return again;
}

double sample_score(const GrReport *report, const char *table, const char *model, const char *key)
{
    g_autoptr(GrTable) built = test_report_table(report, table);
    guint row = 0;

    while (!g_str_equal(test_cell_text(built, "model", row), model))
        row++;
    return test_cell(built, key, row);
}

void sample_assert_says(const GrReport *report, const char *part)
{
    g_autofree char *text = test_report_text(report);
    assert_contains(text, part);
}
