#include "support/support.h"

#include "base/process.h"
#include "base/source.h"

void test_init(int *argc, char ***argv)
{
    g_test_init(argc, argv, NULL);
    gr_process_init();
}

char *test_data_path(const char *name)
{
    const char *folder = g_getenv("GRANARY_TEST_DATA");

    if (folder)
        return g_build_filename(folder, name, NULL);
    g_test_skip("GRANARY_TEST_DATA names no folder of real data sets");
    return NULL;
}

GrRecord *test_source(const char *text)
{
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
    return gr_record_pack(gr_source_fields, &(GrSource){"test.csv", bytes});
}

GrRecord *test_settings(const GrParamGroup *const *groups, ...)
{
    GrRecord *settings = gr_record_new();
    va_list words;

    va_start(words, groups);
    for (const char *key; (key = va_arg(words, const char *));) {
        const GrParam *param = gr_settings_find_param(groups, key);
        g_autoptr(GError) error = NULL;
        g_assert_nonnull(param);
        gr_settings_parse(&settings, param, va_arg(words, const char *), &error);
        g_assert_no_error(error);
    }
    va_end(words);
    return settings;
}
