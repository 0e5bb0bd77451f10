#include "base/pages.h"
#include "base/parallel.h"
#include "base/spool.h"
#include "support/support.h"

#include <stdio.h>
#include <sys/statvfs.h>

#define SIZE ((gsize)20000003)

static char byte_at(gsize index)
{
    return (char)(index % 251);
}

static char *filled_pages(void)
{
    char *memory = gr_pages_new(SIZE);
    for (gsize i = 0; i < SIZE; i++)
        memory[i] = byte_at(i);
    return memory;
}

static void assert_filled(const char *memory, gsize size)
{
    for (gsize i = 0; i < size; i += 509)
        if (memory[i] != byte_at(i))
            g_error("Byte %zu has changed", i);
    g_assert_true(memory[size - 1] == byte_at(size - 1));
}

static gboolean is_shelved(void)
{
    g_autofree char *maps = NULL;
    g_assert_true(g_file_get_contents("/proc/self/maps", &maps, NULL, NULL));
    return strstr(maps, g_get_user_cache_dir()) != NULL;
}

static gboolean shelve_or_read(gsize index, gpointer memory, GError **error)
{
    if (index == 1)
        return gr_pages_shelve(memory, SIZE, NULL, error);
    gr_pages_release(memory, SIZE);
    assert_filled(memory, SIZE);
    return TRUE;
}

static void test_shelving(void)
{
    struct statvfs disk;
    g_assert_no_errno(statvfs(test_scratch_folder(), &disk));
    if ((double)disk.f_bavail * (double)disk.f_frsize < 3e9) {
        g_test_skip("The disk has no room to spare");
        return;
    }

    char *memory = filled_pages();
    gr_parallel_set_threads(3);
    g_assert_true(gr_parallel_for(NULL, 200, shelve_or_read, memory, NULL));
    g_assert_true(is_shelved());
    assert_filled(memory, SIZE);

    g_autoptr(GDir) folder = g_dir_open(g_get_user_cache_dir(), 0, NULL);
    g_assert_null(g_dir_read_name(folder));
    gr_pages_free(memory);
    g_assert_false(is_shelved());
}

static void test_without_a_folder(void)
{
    char *memory = filled_pages();

    remove(g_get_user_cache_dir());
    g_assert_true(g_file_set_contents(g_get_user_cache_dir(), "", 0, NULL));
    g_assert_true(gr_pages_shelve(memory, SIZE, NULL, NULL));
    g_assert_false(is_shelved());
    gr_pages_release(memory, SIZE);
    assert_filled(memory, SIZE);
    gr_pages_free(memory);
    g_assert_no_errno(remove(g_get_user_cache_dir()));
}

static void test_other_memory(void)
{
    char *pages = filled_pages();
    char *memory = g_memdup2(pages, SIZE);

    gr_pages_free(pages);
    g_assert_true(gr_pages_shelve(memory, SIZE, NULL, NULL));
    gr_pages_release(memory, SIZE);
    assert_filled(memory, SIZE);
    gr_pages_free(memory);
}

static void test_spool(void)
{
    const gsize expectations[] = {0, 1000, SIZE, GR_SPOOL_MOST_HELD + 1};
    char *memory = filled_pages();

    for (gsize i = 0; i < G_N_ELEMENTS(expectations); i++) {
        g_auto(GrSpool) spool = {.expected = expectations[i]};
        while (spool.size < SIZE)
            g_assert_true(
                gr_spool_append(&spool, memory + spool.size, MIN(70001, SIZE - spool.size)));
        g_autoptr(GBytes) bytes = gr_spool_finish(&spool);
        g_assert_cmpmem(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), memory, SIZE);
        g_assert_true(expectations[i] > GR_SPOOL_MOST_HELD || !is_shelved());
    }
    gr_pages_free(memory);

    g_autoptr(GBytes) nothing = gr_spool_finish(&(GrSpool){0});
    g_assert_cmpuint(g_bytes_get_size(nothing), ==, 0);
}

int main(int argc, char **argv)
{
    g_autofree char *cache = test_scratch_path("cache");

    g_setenv("XDG_CACHE_HOME", cache, TRUE);
    test_init(&argc, &argv);
    g_test_add_func("/pages/shelving", test_shelving);
    g_test_add_func("/pages/without-a-folder", test_without_a_folder);
    g_test_add_func("/pages/other-memory", test_other_memory);
    g_test_add_func("/pages/spool", test_spool);
    return g_test_run();
}
