#include "document/project/zip.h"

#include "base/error.h"
#include "base/pages.h"
#include "base/spool.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <glib/gi18n.h>

#define CHUNK_SIZE ((gsize)1 << 20)
#define MOST_MEMBERS 1000
#define FREE_EXPANSION ((gsize)16 << 20)
#define MOST_EXPANSION_RATIO 50

typedef struct archive Archive;
typedef struct archive_entry Entry;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Archive, archive_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Entry, archive_entry_free)

static void member_clear(gpointer data)
{
    GrMember *member = data;
    g_free(member->name);
    g_bytes_unref(member->bytes);
}

GArray *gr_members_new(void)
{
    GArray *members = g_array_new(FALSE, FALSE, sizeof(GrMember));
    g_array_set_clear_func(members, member_clear);
    return members;
}

void gr_members_add(GArray *members, const char *name, GBytes *bytes)
{
    g_array_append_vals(members, &(GrMember){g_strdup(name), bytes}, 1);
}

static gsize most_expanded(GBytes *zip)
{
    return FREE_EXPANSION + MOST_EXPANSION_RATIO * g_bytes_get_size(zip);
}

static gboolean fail_with(Archive *archive, GError **error)
{
    const char *reason = archive_error_string(archive);
    g_autofree char *text = g_utf8_make_valid(reason ? reason : "zip", -1);
    return gr_fail(error, GR_ERROR_FILE, "%s", g_strchomp(text));
}

static la_ssize_t write_to_spool(Archive *archive, void *spool, const void *data, size_t size)
{
    if (gr_spool_append(spool, data, size))
        return (la_ssize_t)size;
    archive_set_error(archive, ENOMEM, "%s", g_strerror(ENOMEM));
    return -1;
}

gboolean gr_member_sweep(const GrMember *member, GrChunkTaker take, gpointer taker,
                         const GrJob *job, GError **error)
{
    gsize size = 0;
    const char *data = g_bytes_get_data(member->bytes, &size);

    for (gsize done = 0; done < size; done += CHUNK_SIZE) {
        const gsize length = MIN(CHUNK_SIZE, size - done);
        if (!gr_job_check(job, error) || !take(taker, data + done, length, error))
            return FALSE;
        gr_pages_release(data + done, length);
    }
    return TRUE;
}

static gboolean write_chunk(gpointer archive, const char *data, gsize size, GError **error)
{
    return archive_write_data(archive, data, size) >= 0 || fail_with(archive, error);
}

static gboolean write_member(Archive *archive, const GrMember *member, const GrJob *job,
                             GError **error)
{
    g_autoptr(Entry) entry = archive_entry_new();

    archive_entry_set_pathname(entry, member->name);
    archive_entry_set_mode(entry, AE_IFREG | 0644);
    archive_entry_set_size(entry, (la_int64_t)g_bytes_get_size(member->bytes));
    return archive_write_header(archive, entry) == ARCHIVE_OK
               ? gr_member_sweep(member, write_chunk, archive, job, error)
               : fail_with(archive, error);
}

static gsize whole_size(const GArray *members)
{
    gsize size = 0;

    for (guint i = 0; i < members->len; i++)
        size += g_bytes_get_size(g_array_index(members, GrMember, i).bytes);
    return size;
}

static GBytes *pack(const GArray *members, const char *options, const GrJob *job, GError **error)
{
    g_auto(GrSpool) spool = {.expected = whole_size(members)};
    g_autoptr(Archive) archive = archive_write_new();
    gboolean sound =
        (archive_write_set_format_zip(archive) == ARCHIVE_OK &&
         archive_write_set_options(archive, options) == ARCHIVE_OK &&
         archive_write_set_bytes_in_last_block(archive, 1) == ARCHIVE_OK &&
         archive_write_open(archive, &spool, NULL, write_to_spool, NULL) == ARCHIVE_OK) ||
        fail_with(archive, error);

    for (guint i = 0; sound && i < members->len; i++)
        sound = write_member(archive, &g_array_index(members, GrMember, i), job, error);
    sound = sound && (archive_write_close(archive) == ARCHIVE_OK || fail_with(archive, error));
    return sound ? gr_spool_finish(&spool) : NULL;
}

GBytes *gr_zip_pack(const GArray *members, const GrJob *job, GError **error)
{
    g_autoptr(GBytes) zip = pack(members, "compression-level=1", job, error);

    /* A table of one repeated row shrinks so well that it would be refused as a trap. */
    return zip && whole_size(members) > most_expanded(zip)
               ? pack(members, "compression=store", job, error)
               : g_steal_pointer(&zip);
}

static GBytes *read_member(Archive *archive, Entry *entry, gsize *allowance, const GrJob *job,
                           GError **error)
{
    g_auto(GrSpool) spool = {.expected = MIN((gsize)archive_entry_size(entry), *allowance)};

    while (gr_job_check(job, error)) {
        char *room = gr_spool_reserve(&spool, CHUNK_SIZE);
        if (!room)
            archive_set_error(archive, ENOMEM, "%s", g_strerror(ENOMEM));

        const la_ssize_t size = room ? archive_read_data(archive, room, CHUNK_SIZE) : -1;
        if (size == 0)
            return gr_spool_finish(&spool);
        if (size < 0) {
            fail_with(archive, error);
            break;
        }
        if ((gsize)size > *allowance) {
            g_set_error_literal(error, GR_ERROR, GR_ERROR_FILE,
                                _("it expands to far more than its size"));
            break;
        }
        *allowance -= size;
        gr_spool_advance(&spool, size);
    }
    return NULL;
}

GArray *gr_zip_unpack(GBytes *zip, const GrJob *job, GError **error)
{
    g_autoptr(Archive) archive = archive_read_new();
    g_autoptr(GArray) members = gr_members_new();
    gsize allowance = most_expanded(zip);
    Entry *entry = NULL;

    /* By its directory, which is at the end: a file that was cut short has none. */
    archive_read_support_format_zip_seekable(archive);
    if (archive_read_open_memory(archive, g_bytes_get_data(zip, NULL), g_bytes_get_size(zip)) !=
        ARCHIVE_OK) {
        g_set_error_literal(error, GR_ERROR, GR_ERROR_FILE,
                            _("it is cut short, or is no zip file"));
        return NULL;
    }

    for (int status; (status = archive_read_next_header(archive, &entry)) != ARCHIVE_EOF;) {
        if (status != ARCHIVE_OK || !archive_entry_pathname(entry) ||
            members->len == MOST_MEMBERS) {
            fail_with(archive, error);
            return NULL;
        }
        GBytes *bytes = read_member(archive, entry, &allowance, job, error);
        if (!bytes)
            return NULL;
        gr_members_add(members, archive_entry_pathname(entry), bytes);
    }
    return g_steal_pointer(&members);
}
