#include "table/read/decode.h"

#include "base/error.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <uchardet.h>

/* uchardet slows to a few megabytes a second on text that is not ASCII, so it gets the stretch
 * where that begins. It gets it six times, since it needs six such letters to be sure of UTF-8. */
#define EVIDENCE ((gsize)32 << 10)
#define CONTEXT 1024
#define READINGS 6

#define BLOCK ((gsize)4 << 20)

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

char *gr_encoding_guess(GBytes *bytes)
{
    const GrStretch all = gr_stretch_of(bytes);
    const gsize size = all.end - all.start;
    const gsize plain = ascii_length(all.start, size);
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

    gsize left = 0, size = 0;
    char *in = (char *)g_bytes_get_data(source->bytes, &left);
    g_autofree char *text = NULL;
    gboolean sound = TRUE;
    while (sound && left > 0) {
        gsize room = MIN(BLOCK, 4 * left + 16);
        sound = gr_job_check(job, error) && gr_source_grow(&text, size + room, source->name, error);
        if (!sound)
            break;
        char *out = text + size;
        sound = g_iconv(converter, &in, &left, &out, &room) != (gsize)-1 || errno == E2BIG ||
                fail_at_byte(source, encoding, text, out - text, error);
        size = out - text;
    }
    g_iconv_close(converter);
    return sound ? g_bytes_new_take(g_steal_pointer(&text), size) : NULL;
}

static gboolean validate(const GrSource *source, GrStretch text, gsize *n_nuls, const GrJob *job,
                         GError **error)
{
    for (const char *at = text.start; at < text.end;) {
        const char *pause = at + MIN(BLOCK, (gsize)(text.end - at));
        if (!gr_job_check(job, error))
            return FALSE;
        while (at < pause && (at += ascii_length(at, pause - at)) < pause) {
            if (*at && g_utf8_get_char_validated(at, text.end - at) >= (gunichar)-2)
                return fail_at_byte(source, "UTF-8", text.start, at - text.start, error);
            *n_nuls += !*at;
            at = g_utf8_next_char(at);
        }
    }
    return TRUE;
}

/* Exports of fixed width pad their cells with NULs. */
static GBytes *blank_nuls(const GrSource *source, GrStretch text, GError **error)
{
    const gsize size = text.end - text.start;
    char *copy = NULL;

    if (!gr_source_grow(&copy, size, source->name, error))
        return NULL;
    for (gsize i = 0; i < size; i++)
        copy[i] = text.start[i] ? text.start[i] : ' ';
    return g_bytes_new_take(copy, size);
}

GBytes *gr_decode(const GrSource *source, const char *encoding, const GrJob *job, GError **error)
{
    const gboolean as_it_is =
        g_ascii_strcasecmp(encoding, "UTF-8") == 0 || g_ascii_strcasecmp(encoding, "ASCII") == 0;
    g_autoptr(GBytes) bytes =
        as_it_is ? g_bytes_ref(source->bytes) : convert(source, encoding, job, error);
    if (!bytes)
        return NULL;

    GrStretch text = gr_stretch_of(bytes);
    const gsize mark =
        text.end - text.start >= 3 && memcmp(text.start, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    const gsize size = text.end - text.start - mark;
    gsize n_nuls = 0;
    text.start += mark;
    if (!validate(source, text, &n_nuls, job, error))
        return NULL;
    if (n_nuls > size / 3) {
        g_set_error(error, GR_ERROR, GR_ERROR_FILE,
                    _("“%s” is a binary file, or text in an encoding that it does not name. Save "
                      "the table as CSV, or set “Encoding” (--encoding), perhaps to UTF-16LE."),
                    source->name);
        return NULL;
    }
    return n_nuls > 0 ? blank_nuls(source, text, error) : g_bytes_new_from_bytes(bytes, mark, size);
}
