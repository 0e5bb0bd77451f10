#include "document/export/folder.h"

#include "support/support.h"

GFile *test_folder_new(void)
{
    g_autofree char *path = test_scratch_path("XXXXXX");
    return g_file_new_for_path(g_mkdtemp(path));
}

static int compare_names(gconstpointer a, gconstpointer b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

char *test_folder_list(GFile *folder)
{
    g_autoptr(GDir) entries = g_dir_open(g_file_peek_path(folder), 0, NULL);
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);

    for (const char *name; (name = g_dir_read_name(entries));)
        g_ptr_array_add(names, g_strdup(name));
    g_ptr_array_sort(names, compare_names);
    g_ptr_array_add(names, NULL);
    return g_strjoinv(" ", (char **)names->pdata);
}

char *test_folder_read(GFile *folder, const char *name)
{
    g_autoptr(GFile) file = g_file_get_child(folder, name);
    g_autoptr(GError) error = NULL;
    char *contents = NULL;

    g_file_load_contents(file, NULL, &contents, NULL, NULL, &error);
    g_assert_no_error(error);
    return contents;
}

char *test_folder_run(GFile *folder, const char *const *argv)
{
    g_autofree char *program = g_find_program_in_path(argv[0]);
    char *output = NULL;
    int status = 0;

    if (!program) {
        g_test_skip_printf("%s is not installed", argv[0]);
        return NULL;
    }
    g_assert_true(g_spawn_sync(g_file_peek_path(folder), (char **)argv, NULL, G_SPAWN_SEARCH_PATH,
                               NULL, NULL, &output, NULL, &status, NULL));
    if (status != 0)
        g_error("%s failed: %s", argv[0], output);
    return output;
}
