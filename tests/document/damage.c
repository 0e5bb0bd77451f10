/* Saving that is interrupted, and projects that are not what they should be. */

#include "base/random.h"
#include "document/project/project.h"
#include "document/project/zip.h"
#include "document/work.h"

#include <archive.h>
#include <archive_entry.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>

static GrDocument *work_on(guint n_rows)
{
    g_autofree char *text = test_table_text(n_rows);
    return test_document_run(test_document_new(text), "granule");
}

static guint rows_in(GFile *project)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GrDocument) document = gr_project_load(project, NULL, &error);

    g_assert_no_error(error);
    return gr_document_table(document)->n_rows;
}

static void test_kills_leave_a_whole_file(void)
{
    g_autoptr(GFile) file = g_file_new_build_filename(test_scratch_folder(), "killed", NULL);
    g_autoptr(GrDocument) small = work_on(50);
    g_autoptr(GrDocument) large = work_on(500);
    g_autoptr(gsl_rng) random = gr_random_new(1);

    g_assert_true(gr_project_save(small, file, NULL, NULL));
    for (guint round = 0; round < 200; round++) {
        int saving[2];
        char sign = 0;
        g_assert_cmpint(pipe(saving), ==, 0);

        const pid_t child = fork();
        if (child == 0) {
            for (guint i = round; write(saving[1], "", 1) == 1; i++)
                gr_project_save(i % 2 ? small : large, file, NULL, NULL);
            _exit(1);
        }
        g_assert_cmpint(read(saving[0], &sign, 1), ==, 1);
        g_usleep(gsl_rng_uniform_int(random, 8000));
        kill(child, SIGKILL);
        waitpid(child, NULL, 0);
        close(saving[0]);
        close(saving[1]);

        const guint n_rows = rows_in(file);
        g_assert_true(n_rows == 50 || n_rows == 500);
    }
}

/* A limit on the size of files fails a write just as a full disk does. */
static void test_no_room_leaves_the_old_file(void)
{
    g_autoptr(GFile) file = g_file_new_build_filename(test_scratch_folder(), "full", NULL);
    g_autoptr(GrDocument) small = work_on(50);
    g_autoptr(GrDocument) large = work_on(5000);
    g_autoptr(GError) error = NULL;
    struct rlimit limit;

    g_assert_true(gr_project_save(small, file, NULL, NULL));
    signal(SIGXFSZ, SIG_IGN);
    getrlimit(RLIMIT_FSIZE, &limit);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){10000, limit.rlim_max});
    const gboolean saved = gr_project_save(large, file, NULL, &error);
    setrlimit(RLIMIT_FSIZE, &limit);

    g_assert_false(saved);
    assert_contains(error->message, "was not saved");
    g_assert_cmpuint(rows_in(file), ==, 50);
}

static void assert_refused(GBytes *zip, const char *reason)
{
    g_autoptr(GError) error = NULL;

    g_assert_null(gr_project_unpack(zip, "p.granary", NULL, &error));
    assert_contains(error->message, "“p.granary”");
    assert_contains(error->message, reason);
    g_bytes_unref(zip);
}

static GBytes *sound_project(void)
{
    g_autoptr(GrDocument) document = work_on(20);
    return gr_project_pack(document, NULL, NULL);
}

/* Some bytes of a zip, such as its dates, mean nothing: then the work must be the same. */
static void test_cut_or_flipped(void)
{
    g_autoptr(GrDocument) document = work_on(20);
    g_autoptr(GBytes) zip = gr_project_pack(document, NULL, NULL);
    const gsize size = g_bytes_get_size(zip);

    for (gsize at = 0; at < size; at += 3) {
        char *changed = g_memdup2(g_bytes_get_data(zip, NULL), size);
        changed[at] ^= 0x10;
        g_autoptr(GBytes) flipped = g_bytes_new_take(changed, size);
        g_autoptr(GrDocument) opened = gr_project_unpack(flipped, "", NULL, NULL);

        for (GrPart part = 0; opened && part < GR_N_PARTS; part++)
            g_assert_true(gr_record_equal(opened->parts[part], document->parts[part]));
        assert_refused(g_bytes_new_from_bytes(zip, 0, at), "damaged");
    }
}

static GBytes *altered(guint member, const char *from, const char *to, gboolean with_checksum)
{
    g_autoptr(GBytes) zip = sound_project();
    g_autoptr(GArray) members = gr_zip_unpack(zip, NULL, NULL);
    GBytes **bytes = &g_array_index(members, GrMember, member).bytes;
    GString *text =
        g_string_new_len(g_bytes_get_data(*bytes, NULL), (gssize)g_bytes_get_size(*bytes));

    g_assert_cmpuint(g_string_replace(text, from, to, 1), ==, 1);
    g_bytes_unref(*bytes);
    *bytes = g_string_free_to_bytes(text);
    if (with_checksum) {
        g_array_set_size(members, members->len - 1);
        gr_members_add(members, "sha256.txt",
                       gr_project_checksum(members, members->len, NULL, NULL));
    }
    return gr_zip_pack(members, NULL, NULL);
}

static void test_altered(void)
{
    g_autofree char *deep = g_strnfill(100000, '[');

    assert_refused(altered(3, "ill", "ill2", FALSE), "changed after it was saved");
    assert_refused(altered(0, "\"format\":1", "\"format\":2", FALSE), "in format 2");
    assert_refused(altered(0, "format", "other", TRUE), "not a Granary project");
    assert_refused(altered(1, "[\"reals\",20]", "[\"reals\",2305843009213693953]", TRUE),
                   "no sense");
    assert_refused(altered(1, "[\"reals\",20]", "[\"reals\",-1]", TRUE), "no sense");
    assert_refused(altered(1, "[\"reals\",20]", "[\"reals\",0]", TRUE), "result is damaged");
    assert_refused(altered(1, "[\"reals\",20]", deep, TRUE), "no sense");
    assert_refused(altered(1, "\"mean\"", "\"\\ud800\"", TRUE), "no sense");
    assert_refused(altered(1, "\"mean\"", "\"mode\"", TRUE), "no “mode”");
}

static void test_over_expanding(void)
{
    const gsize size = 40 << 20;
    g_autofree char *zeros = g_malloc0(size);
    char *zip = g_malloc(size / 100);
    gsize used = 0;
    struct archive *archive = archive_write_new();
    struct archive_entry *entry = archive_entry_new();

    archive_write_set_format_zip(archive);
    archive_write_open_memory(archive, zip, size / 100, &used);
    archive_entry_set_pathname(entry, "granary.json");
    archive_entry_set_filetype(entry, AE_IFREG);
    archive_write_header(archive, entry);
    archive_write_data(archive, zeros, size);
    archive_entry_free(entry);
    archive_write_free(archive);
    assert_refused(g_bytes_new_take(zip, used), "expands");

    /* What we write ourselves must open, however well it would have shrunk. */
    g_autoptr(GArray) members = gr_members_new();
    gr_members_add(members, "zeros", g_bytes_new_static(zeros, size));
    g_autoptr(GBytes) own = gr_zip_pack(members, NULL, NULL);
    g_autoptr(GArray) read = gr_zip_unpack(own, NULL, NULL);
    g_assert_cmpuint(g_bytes_get_size(g_array_index(read, GrMember, 0).bytes), ==, size);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/damage/kills-leave-a-whole-file", test_kills_leave_a_whole_file);
    g_test_add_func("/damage/no-room-leaves-the-old-file", test_no_room_leaves_the_old_file);
    g_test_add_func("/damage/cut-or-flipped", test_cut_or_flipped);
    g_test_add_func("/damage/altered", test_altered);
    g_test_add_func("/damage/over-expanding", test_over_expanding);
    return g_test_run();
}
