#include "table/read/decode.h"

#include "base/error.h"
#include "base/pages.h"
#include "base/parallel.h"
#include "base/spool.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <uchardet.h>

/* uchardet slows to a few megabytes a second on text that is not ASCII, so it gets the stretch
 * where that begins. It gets it six times, since it needs six such letters to be sure of UTF-8. */
#define EVIDENCE ((gsize)32 << 10)
#define CONTEXT 1024
#define READINGS 6

#define BLOCK ((gsize)4 << 20)
#define WORTH_SHELVING ((gsize)8 << 20)

/* The length of the run of ASCII, other than NUL, at the start. */
static gsize ascii_length(const char *text, gsize size)
{
    const guint64 ones = G_MAXUINT64 / 0xFF;
    gsize at = 0;

    for (guint64 word; at + sizeof word <= size; at += sizeof word) {
        memcpy(&word, text + at, sizeof word);
        if ((word | (word - ones)) & (ones * 0x80))
            break;
    }
    while (at < size && (guchar)(text[at] - 1) < 0x7F)
        at++;
    return at;
}

GrStretch gr_stretch_of(GBytes *text)
{
    const gsize size = g_bytes_get_size(text);
    const char *start = size > 0 ? g_bytes_get_data(text, NULL) : "";
    return (GrStretch){start, start + size, 1};
}

gboolean gr_decode_make_room(GBytes *bytes, const GrJob *job, GError **error)
{
    const gsize size = g_bytes_get_size(bytes);
    return size < WORTH_SHELVING || gr_pages_shelve(gr_stretch_of(bytes).start, size, job, error);
}

/* `plain` bytes at the start are ASCII. */
static char *guess_encoding(GrStretch all, gsize plain)
{
    const char *start = all.start + plain - MIN(plain, CONTEXT);
    gsize length = MIN(EVIDENCE, (gsize)(all.end - start));
    uchardet_t detector = uchardet_new();

    while (length > EVIDENCE / 2 && start + length < all.end && (start[length] & 0xC0) == 0x80)
        length--;
    for (int i = 0; i < READINGS; i++)
        uchardet_handle_data(detector, start, length);
    uchardet_data_end(detector);
    char *name = g_strdup(uchardet_get_charset(detector));
    uchardet_delete(detector);
    return name;
}

char *gr_encoding_guess(GBytes *bytes)
{
    const GrStretch all = gr_stretch_of(bytes);
    return guess_encoding(all, ascii_length(all.start, all.end - all.start));
}

static gboolean fail_at_byte(const GrSource *source, const char *encoding, const char *text,
                             gsize sound, GError **error)
{
    GrCursor cursor = gr_cursor_new((GrStretch){text, text + sound, 1}, (GrDialect){0});
    guint line = 1;

    for (GrRow row; gr_cursor_next(&cursor, &row);)
        line = row.text.end < cursor.rest.start ? cursor.rest.line : row.text.line;
    return gr_fail(error, GR_ERROR_FILE,
                   _("Line %u of “%s” is not text in the encoding %s. Set “Encoding” (--encoding), "
                     "or save the file again as UTF-8."),
                   line, source->name, encoding);
}

static GBytes *convert(const GrSource *source, const char *encoding, const GrJob *job,
                       GError **error)
{
    GIConv converter = *encoding ? g_iconv_open("UTF-8", encoding) : (GIConv)-1;
    if (converter == (GIConv)-1) {
        g_set_error(error, GR_ERROR, GR_ERROR_FILE,
                    _("The encoding of “%s” is not known. Set “Encoding” (--encoding) to a name "
                      "such as UTF-8 or WINDOWS-1252."),
                    source->name);
        return NULL;
    }

    gsize left = 0;
    char *in = (char *)g_bytes_get_data(source->bytes, &left);
    g_auto(GrSpool) text = {.expected = left + left / 8};
    gboolean sound = gr_decode_make_room(source->bytes, job, error);
    while (sound && left > 0) {
        gsize room = MIN(BLOCK, 4 * left + 16);
        const char *from = in;
        char *start = gr_spool_reserve(&text, room), *out = start;
        sound = gr_job_check(job, error) && (start || gr_source_fail_memory(source->name, error)) &&
                (g_iconv(converter, &in, &left, &out, &room) != (gsize)-1 || errno == E2BIG ||
                 fail_at_byte(source, encoding, text.start, out - text.start, error));
        gr_pages_release(from, in - from);
        gr_spool_advance(&text, out - start);
    }
    g_iconv_close(converter);
    return sound ? gr_spool_finish(&text) : NULL;
}

/* What a block of bytes holds, if they are UTF-8. */
typedef struct {
    const char *special; /* the first byte that is NUL or not ASCII; or NULL */
    const char *fault;   /* the first that is not UTF-8; likewise */
    gsize n_nuls;
} Findings;

typedef struct {
    GrStretch text;
    Findings *blocks;
} Scan;

/* Not within a letter. */
static const char *block_start(GrStretch text, gsize index)
{
    const char *at = text.start + MIN(index * BLOCK, (gsize)(text.end - text.start));

    for (int i = 0; i < 3 && index > 0 && at < text.end && (*at & 0xC0) == 0x80; i++)
        at++;
    return at;
}

static gboolean scan_block(gsize index, gpointer work, GError **error)
{
    const Scan *scan = work;
    const char *start = block_start(scan->text, index), *end = block_start(scan->text, index + 1);
    Findings found = {0};

    for (const char *at = start; (at += ascii_length(at, end - at)) < end;
         at = g_utf8_next_char(at)) {
        found.special = found.special ? found.special : at;
        found.n_nuls += !*at;
        if (*at && g_utf8_get_char_validated(at, end - at) >= (gunichar)-2) {
            found.fault = at;
            break;
        }
    }
    scan->blocks[index] = found;
    gr_pages_release(start, end - start);
    return TRUE;
}

static gboolean scan_text(GrStretch text, Findings *found, const GrJob *job, GError **error)
{
    const gsize n = (text.end - text.start + BLOCK - 1) / BLOCK;
    g_autofree Findings *blocks = g_new0(Findings, n);

    if (!gr_parallel_for(job, n, scan_block, &(Scan){text, blocks}, error))
        return FALSE;
    *found = (Findings){0};
    for (gsize i = 0; i < n; i++) {
        found->special = found->special ? found->special : blocks[i].special;
        found->fault = found->fault ? found->fault : blocks[i].fault;
        found->n_nuls += blocks[i].n_nuls;
    }
    return TRUE;
}

/* Exports of fixed width pad their cells with NULs. */
static GBytes *blank_nuls(const GrSource *source, GBytes *bytes, const GrJob *job, GError **error)
{
    gsize size = 0;
    const char *text = g_bytes_get_data(bytes, &size);
    g_auto(GrSpool) copy = {.expected = size};

    if (!gr_decode_make_room(bytes, job, error))
        return NULL;
    while (copy.size < size) {
        const gsize length = MIN(BLOCK, size - copy.size);
        const char *from = text + copy.size;
        char *to = gr_spool_reserve(&copy, length);
        if (!to)
            gr_source_fail_memory(source->name, error);
        if (!to || !gr_job_check(job, error))
            return NULL;
        for (gsize i = 0; i < length; i++)
            to[i] = from[i] ? from[i] : ' ';
        gr_pages_release(from, length);
        gr_spool_advance(&copy, length);
    }
    return gr_spool_finish(&copy);
}

static GBytes *clean(const GrSource *source, GBytes *bytes, Findings found, const GrJob *job,
                     GError **error)
{
    const GrStretch text = gr_stretch_of(bytes);
    const gsize mark =
        text.end - text.start >= 3 && memcmp(text.start, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    const gsize size = text.end - text.start - mark;

    if (found.fault) {
        fail_at_byte(source, "UTF-8", text.start, found.fault - text.start, error);
        return NULL;
    }
    if (found.n_nuls > size / 3) {
        g_set_error(error, GR_ERROR, GR_ERROR_FILE,
                    _("“%s” is a binary file, or text in an encoding that it does not name. Save "
                      "the table as CSV, or set “Encoding” (--encoding), perhaps to UTF-16LE."),
                    source->name);
        return NULL;
    }

    g_autoptr(GBytes) unmarked = g_bytes_new_from_bytes(bytes, mark, size);
    return found.n_nuls > 0 ? blank_nuls(source, unmarked, job, error) : g_steal_pointer(&unmarked);
}

GBytes *gr_decode(const GrSource *source, char **encoding, const GrJob *job, GError **error)
{
    const GrStretch all = gr_stretch_of(source->bytes);
    Findings found;

    if (!scan_text(all, &found, job, error))
        return NULL;
    if (!*encoding)
        *encoding = guess_encoding(all, (found.special ? found.special : all.end) - all.start);
    if (g_ascii_strcasecmp(*encoding, "UTF-8") == 0 || g_ascii_strcasecmp(*encoding, "ASCII") == 0)
        return clean(source, source->bytes, found, job, error);

    g_autoptr(GBytes) converted = convert(source, *encoding, job, error);
    return converted && scan_text(gr_stretch_of(converted), &found, job, error)
               ? clean(source, converted, found, job, error)
               : NULL;
}
