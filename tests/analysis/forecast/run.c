#include "analysis/forecast/run.h"

GrRecord *forecast_settings(const char *options)
{
    const GrParamGroup *const *groups = gr_analysis_groups(gr_analysis_find("forecast"));
    g_auto(GStrv) words = g_strsplit(options, " ", -1);
    GrRecord *settings = gr_record_new();

    for (char **word = words; *word; word++) {
        g_auto(GStrv) pair = g_strsplit(*word, "=", 2);

        if (g_str_equal(pair[0], "preset"))
            gr_settings_apply_preset(&settings, groups, gr_analysis_find("forecast")->published);
        else
            g_assert_true(gr_settings_parse(&settings, gr_settings_find_param(groups, pair[0]),
                                            pair[1], NULL));
    }
    return settings;
}

GrReport *forecast(const GrTable *table, const char *options)
{
    g_autoptr(GrRecord) settings = forecast_settings(options);
    return test_analyse("forecast", table, settings, NULL);
}

GrTable *forecast_table(const GrTable *table, const char *options, const char *id)
{
    g_autoptr(GrReport) report = forecast(table, options);
    return test_report_table(report, id);
}

void assert_forecast_says(const GrTable *table, const char *options, const char *part)
{
    g_autoptr(GrReport) report = forecast(table, options);
    g_autofree char *text = test_report_text(report);

    assert_contains(text, part);
}

void assert_forecast_refuses(const GrTable *table, const char *options, const char *part)
{
    g_autoptr(GrRecord) settings = forecast_settings(options);
    g_autoptr(GError) error = NULL;

    g_assert_null(test_analyse("forecast", table, settings, &error));
    assert_contains(error->message, part);
}

double score_of(const GrTable *scores, const char *model, const char *key)
{
    guint row = 0;

    while (model && !g_str_equal(test_cell_text(scores, "model", row), model))
        row++;
    return test_cell(scores, key, row);
}
