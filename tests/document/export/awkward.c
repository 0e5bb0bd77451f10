#include "document/export/awkward.h"

#include "base/random.h"
#include "support/support.h"

#include <gsl/gsl_randist.h>

#define N_ROWS 240
#define N_INPUTS 9

#define KIND "Kind of <i>specimen</i> & its 100% certain origin #1 \\ (x_y)"
#define TARGET "Compressive_strength_of_the_specimen_after_28_days_in_MPa_%&"

GrDocument *test_awkward_document(void)
{
    static const char *const troubles[] = {
        "<b>&amp; 50% of_the #1 \\ Größe in kg/m³ at the northern site",
        "concentration_of_particulate_matter_in_micrograms_per_metre",
        "=WithoutAnySpaceAtWhichALineCouldBeBrokenHoweverNarrowItIs",
    };
    g_autoptr(gsl_rng) random = gr_random_new(1);
    g_autoptr(GString) csv = g_string_new("date," KIND);

    for (int i = 0; i < N_INPUTS; i++)
        g_string_append_printf(csv, ",%s%d", troubles[i % 3], i);
    g_string_append(csv, "," TARGET "\n");
    for (int row = 0; row < N_ROWS; row++) {
        const int kind = (int)gsl_rng_uniform_int(random, 2);
        double target = 10 * sin(row / 9.0);

        g_string_append_printf(csv, "%s,%s", gr_time_text(1609459200 + 86400.0 * row).text,
                               troubles[kind]);
        for (int i = 0; i < N_INPUTS; i++) {
            const double input = 2.0 * kind / (i + 1) + gsl_ran_gaussian(random, 1);
            g_string_append_printf(csv, ",%s",
                                   gr_text_exact(round(1000 * input) / pow(10, i - 2)).text);
            target += 5 * input / (i + 1);
        }
        g_string_append_printf(csv, ",%s\n", gr_text_exact(round(100 * target) / 100).text);
    }

    g_autoptr(GrRecord) source = test_source(csv->str);
    return gr_document_new(source, NULL, NULL, NULL);
}

GrDocument *test_document_run(const GrDocument *document, const GrAnalysis *analysis,
                              GError **error)
{
    static const GrPresetValue quick[] = {
        {"repeats", "2"}, {"step", "25"}, {"lstm-epochs", "2"}, {"class", KIND}};
    g_autoptr(GrRecord) settings = gr_record_new();

    for (gsize i = 0; i < G_N_ELEMENTS(quick); i++) {
        const GrParam *param = gr_settings_find_param(gr_analysis_groups(analysis), quick[i].key);
        if (param && !gr_settings_parse(&settings, param, quick[i].text, error))
            return NULL;
    }

    g_autoptr(GrDocument) asked = gr_document_with_settings(document, analysis, settings);
    g_autoptr(GrRecord) outcome = gr_document_compute(asked, analysis, NULL, error);
    return outcome ? gr_document_with_outcome(asked, analysis, outcome) : NULL;
}
