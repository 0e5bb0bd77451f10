#include "support/support.h"

#include "base/process.h"
#include "base/source.h"

#include <ftw.h>
#include <stdio.h>

void test_init(int *argc, char ***argv)
{
    g_test_init(argc, argv, NULL);
    gr_process_init();
}

char *test_data_path(const char *name)
{
    const char *folder = g_getenv("GRANARY_TEST_DATA");

    if (folder && *folder)
        return g_build_filename(folder, name, NULL);
    g_test_skip("GRANARY_TEST_DATA names no folder of real data sets");
    return NULL;
}

const char *test_example_path(const char *name)
{
    return g_test_get_filename(G_TEST_DIST, "..", "data", "examples", name, NULL);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    return remove(path);
}

static void remove_scratch_folder(void)
{
    nftw(test_scratch_folder(), remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

const char *test_scratch_folder(void)
{
    static char *folder;

    if (!folder) {
        folder = g_dir_make_tmp("granary-test-XXXXXX", NULL);
        atexit(remove_scratch_folder);
    }
    return folder;
}

char *test_scratch_path(const char *name)
{
    return g_build_filename(test_scratch_folder(), name, NULL);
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
