#include "cases.h"

GrTable *table_of_points(GrPoints rows)
{
    g_autoptr(GString) text = g_string_new(NULL);

    for (guint axis = 0; axis < rows.dimensions; axis++)
        g_string_append_printf(text, "%sx%u", axis > 0 ? "," : "", axis + 1);
    for (gsize i = 0; i < rows.n * rows.dimensions; i++)
        g_string_append_printf(text, "%c%s", i % rows.dimensions == 0 ? '\n' : ',',
                               gr_text_exact(rows.at[i]).text);
    return test_table_from_text(text->str);
}

GrRecord *parse_options(const char *analysis, const char *options)
{
    const GrParamGroup *const *groups = gr_analysis_groups(gr_analysis_find(analysis));
    g_auto(GStrv) words = g_strsplit(options, " ", -1);
    GrRecord *settings = gr_record_new();

    for (char **word = words; *word; word++) {
        g_auto(GStrv) pair = g_strsplit(*word, "=", 2);
        if (g_str_equal(*word, "paper"))
            gr_settings_apply_preset(&settings, groups, gr_analysis_find(analysis)->published);
        else
            g_assert_true(gr_settings_parse(&settings, gr_settings_find_param(groups, pair[0]),
                                            pair[1], NULL));
    }
    return settings;
}

GrReport *analyse(const char *analysis, const GrTable *table, const char *options)
{
    g_autoptr(GrRecord) settings = parse_options(analysis, options);
    return test_analyse(analysis, table, settings, NULL);
}

void assert_says(const GrReport *report, const char *part)
{
    g_autofree char *text = test_report_text(report);
    assert_contains(text, part);
}

void assert_refuses(const char *analysis, const char *csv, const char *options, const char *part)
{
    g_autoptr(GrTable) table = test_table_from_text(csv);
    g_autoptr(GrRecord) settings = parse_options(analysis, options);
    g_autoptr(GError) error = NULL;

    g_assert_null(test_analyse(analysis, table, settings, &error));
    assert_contains(error->message, part);
}

static GPtrArray *damage(const GrRecord *record)
{
    GPtrArray *variants = gr_records_new(0);

    for (guint i = 0; i < gr_record_size(record); i++) {
        const char *name = gr_record_name_at(record, i);
        GrValue value = gr_record_value_at(record, i);

        if (value.type == GR_VALUE_RECORD) {
            g_autoptr(GPtrArray) inner = damage(value.record);
            for (guint j = 0; j < inner->len; j++)
                g_ptr_array_add(variants, gr_record_with(record, name, GR_RECORD(inner->pdata[j])));
        } else if (value.type == GR_VALUE_REALS || value.type == GR_VALUE_INDICES) {
            (*(value.type == GR_VALUE_REALS ? &value.reals.n : &value.indices.n))--;
            g_ptr_array_add(variants, gr_record_with(record, name, value));
        }
    }
    return variants;
}

void assert_notices_damage(const char *analysis, const GrReport *report)
{
    g_autoptr(GPtrArray) variants = damage(report->result);

    g_assert_cmpuint(variants->len, >, 5);
    for (guint i = 0; i < variants->len; i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(
            gr_analysis_present(gr_analysis_find(analysis), variants->pdata[i], NULL, &error));
        g_assert_nonnull(error);
    }
}
