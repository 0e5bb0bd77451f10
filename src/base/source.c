#include "base/source.h"

#include "base/error.h"
#include "base/pages.h"
#include "base/spool.h"
#include "base/text.h"

#include <glib/gi18n.h>

#define BLOCK ((gsize)1 << 20)

const GrField gr_source_fields[] = {GR_FIELD(GrSource, name), GR_FIELD(GrSource, bytes), {0}};

static gboolean starts_with(const char *start, gsize size, const char *magic)
{
    return size >= strlen(magic) && memcmp(start, magic, strlen(magic)) == 0;
}

static gboolean is_binary(const char *start, gsize size)
{
    const gsize sample = MIN(size, 4096);
    gsize controls = 0;

    /* Any byte can be half of a letter in UTF-16. */
    if (starts_with(start, size, "\xFF\xFE") || starts_with(start, size, "\xFE\xFF"))
        return FALSE;
    for (gsize i = 0; i < sample; i++)
        controls += (guchar)start[i] < ' ' && !strchr("\t\n\f\r\x1A\x1B", start[i]);
    return controls > sample / 25;
}

gboolean gr_source_check_start(const char *name, const char *start, gsize size, GError **error)
{
    static const char *const archives[] = {"PK\3\4",          "\x1F\x8B",   "BZh91AY",
                                           "\xFD\x37zXZ",     "7z\xBC\xAF", "Rar!\x1A",
                                           "\x28\xB5\x2F\xFD"};
    const gsize sample = MIN(size, 4096);

    if (starts_with(start, size, "\xD0\xCF\x11\xE0") ||
        (starts_with(start, size, archives[0]) &&
         (memmem(start, sample, "[Content_Types]", 15) || memmem(start, sample, "xl/", 3) ||
          memmem(start, sample, "docProps/", 9) || memmem(start, sample, "opendocument", 12))))
        return gr_fail(error, GR_ERROR_FILE,
                       _("“%s” is a workbook. Save its sheet as CSV in your spreadsheet program, "
                         "or copy the cells and paste them into Granary."),
                       name);
    for (gsize i = 0; i < G_N_ELEMENTS(archives); i++)
        if (starts_with(start, size, archives[i]))
            return gr_fail(error, GR_ERROR_FILE,
                           _("“%s” is an archive. Unpack it, and open the table inside."), name);
    if (starts_with(start, size, "%PDF-") || is_binary(start, size))
        return gr_fail(error, GR_ERROR_FILE,
                       _("“%s” is a binary file, not a table in text. Export the table as CSV from "
                         "the program that made it."),
                       name);
    return TRUE;
}

gboolean gr_source_fail_memory(const char *name, GError **error)
{
    return gr_fail(error, GR_ERROR_FILE,
                   _("There is not enough memory for “%s”. Close other programs, or open a part "
                     "of the file."),
                   name);
}

static gboolean check_size(const char *name, guint64 size, GError **error)
{
    return size <= GR_SOURCE_LARGEST ||
           gr_fail(error, GR_ERROR_FILE,
                   _("“%s” is larger than the limit of 4 GB. Open a part of the file."), name);
}

/* The length of the unfinished line after a block, given that before it. */
static gsize open_line_after(const char *block, gsize size, gsize before)
{
    const char *end = memrchr(block, '\n', size);

    if (!end)
        end = memrchr(block, '\r', size);
    return end ? (gsize)(block + size - end - 1) : before + size;
}

static gboolean read_all(GInputStream *stream, const char *name, GrSpool *spool, const GrJob *job,
                         GError **error)
{
    char *room = gr_spool_reserve(spool, BLOCK);

    if (room && spool->expected <= GR_SPOOL_MOST_HELD &&
        !gr_pages_prepare(room, spool->expected, job, error))
        return FALSE;
    for (gsize got = BLOCK, open_line = 0; got == BLOCK;) {
        char *block = gr_spool_reserve(spool, BLOCK);
        if (!block)
            return gr_source_fail_memory(name, error);
        if (!g_input_stream_read_all(stream, block, BLOCK, &got, gr_job_cancellable(job), error) ||
            !check_size(name, spool->size + got, error) ||
            (spool->size == 0 && !gr_source_check_start(name, block, got, error)))
            return FALSE;
        open_line = open_line_after(block, got, open_line);
        if (open_line > GR_SOURCE_LONGEST_LINE)
            return gr_fail(
                error, GR_ERROR_FILE,
                _("“%s” has a line longer than the limit of 16 MB. A table needs a line for "
                  "each row."),
                name);
        gr_spool_advance(spool, got);
    }
    return TRUE;
}

void gr_source_explain(const GError *cause, const char *name, GError **error)
{
    if (g_error_matches(cause, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        g_propagate_error(error, g_error_copy(cause));
    else if (g_error_matches(cause, G_IO_ERROR, G_IO_ERROR_NOT_FOUND) ||
             g_error_matches(cause, G_FILE_ERROR, G_FILE_ERROR_NOENT))
        g_set_error(error, GR_ERROR, GR_ERROR_FILE,
                    _("There is no file “%s”. Check its name and folder."), name);
    else if (g_error_matches(cause, G_IO_ERROR, G_IO_ERROR_IS_DIRECTORY))
        g_set_error(error, GR_ERROR, GR_ERROR_FILE, _("“%s” is a folder. Choose a file in it."),
                    name);
    else
        g_set_error(error, GR_ERROR, GR_ERROR_FILE, _("“%s” cannot be opened. %s"), name,
                    cause->message);
}

GrRecord *gr_source_load(GFile *file, const GrJob *job, GError **error)
{
    g_autofree char *name = gr_file_display_name(file);
    g_autoptr(GError) cause = NULL;
    g_autoptr(GFileInputStream) stream = g_file_read(file, gr_job_cancellable(job), &cause);

    if (!stream) {
        gr_source_explain(cause, name, error);
        return NULL;
    }

    g_autoptr(GFileInfo) info =
        g_file_input_stream_query_info(stream, G_FILE_ATTRIBUTE_STANDARD_SIZE, NULL, NULL);
    const guint64 size =
        info ? g_file_info_get_attribute_uint64(info, G_FILE_ATTRIBUTE_STANDARD_SIZE) : 0;
    g_auto(GrSpool) spool = {.expected = size};
    if (!check_size(name, size, error) ||
        !read_all(G_INPUT_STREAM(stream), name, &spool, job, error))
        return NULL;

    g_autoptr(GBytes) bytes = gr_spool_finish(&spool);
    return gr_record_pack(gr_source_fields, &(GrSource){name, bytes});
}
