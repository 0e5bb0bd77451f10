#include "table/read/rows.h"

#include "base/source.h"
#include "table/read/cell.h"

#include <csv.h>

/* libcsv grows its buffer by this much at a time. */
#define FIELD_BLOCK 16384
#define SEEK_AHEAD 8192

const char gr_empty_field[1 + GR_FIELD_SLACK];

GrCursor gr_cursor_new(GrStretch text, GrDialect dialect)
{
    return (GrCursor){.rest = text, .dialect = dialect};
}

/* The next such letter, or else a place that there is none before. */
static inline const char *seek(const char **known, char letter, const char *from, const char *end)
{
    if (!*known || *known <= from) {
        const gsize length = MIN(end - from, SEEK_AHEAD);
        const char *found = memchr(from, letter, length);
        *known = found ? found : from + length;
    }
    return *known;
}

static inline const char *line_end(GrCursor *cursor, const char *at)
{
    const char *end = cursor->rest.end;

    do {
        const char *feed = seek(&cursor->feed, '\n', at, end);
        const char *carriage = seek(&cursor->carriage, '\r', at, end);
        at = MIN(feed, carriage);
    } while (at < end && *at != '\n' && *at != '\r');
    return at;
}

static inline const char *past_line_end(const char *at, const char *end)
{
    if (at == end)
        return end;
    return at + (at[0] == '\r' && at + 1 < end && at[1] == '\n' ? 2 : 1);
}

/* Whether only padding lies between `at` and a separator or the line's edge, going by `step`. */
static gboolean at_field_edge(const GrCursor *cursor, const char *at, int step)
{
    const char separator = cursor->dialect.separator;

    for (at += step; at >= cursor->rest.start && at < cursor->rest.end; at += step) {
        if (*at == separator || *at == '\n' || *at == '\r' || (*at == '\t' && separator == ' '))
            return TRUE;
        if (*at != ' ' && *at != '\t')
            return FALSE;
    }
    return TRUE;
}

static const char *closing_quote(const GrCursor *cursor, const char *opening)
{
    const char *end = cursor->rest.end;

    if (end - opening > GR_SOURCE_LONGEST_LINE)
        end = opening + GR_SOURCE_LONGEST_LINE;
    for (const char *at = opening + 1; at < end; at += 2) {
        at = memchr(at, *opening, end - at);
        if (!at || at + 1 == cursor->rest.end || at[1] != *opening)
            return at;
    }
    return NULL;
}

/* Extends a row over the line ends that its quotes hold. */
static void follow_quotes(GrCursor *cursor, GrRow *row)
{
    const char *at = row->text.start;

    while ((at = seek(&cursor->quote, cursor->dialect.quote, at, cursor->rest.end)) <
           row->text.end) {
        if (*at != cursor->dialect.quote || !at_field_edge(cursor, at, -1)) {
            at++;
            continue;
        }
        const char *closing = closing_quote(cursor, at);
        row->quoted = TRUE;
        /* A quote that ends mid-field on a later line is most likely another field's opening. */
        if (!closing || (closing > row->text.end && !at_field_edge(cursor, closing, 1))) {
            row->unclosed = TRUE;
            return;
        }
        for (; row->text.end < closing; row->last_line++)
            row->text.end = line_end(cursor, past_line_end(row->text.end, cursor->rest.end));
        at = closing + 1;
    }
}

static inline gboolean starts_comment(GrStretch text, GrDialect dialect)
{
    const gsize length = text.end - text.start;

    if (length == 0)
        return FALSE;
    /* Not every #: there are #N/A, the ### of a narrow spreadsheet column, and a column named #. */
    if (text.start[0] == '#')
        return length == 1 || text.start[1] == ' ' ||
               (length > 2 && text.start[1] == '#' && text.start[2] != '#');
    return text.start[0] == dialect.comment;
}

gboolean gr_cursor_next(GrCursor *cursor, GrRow *row)
{
    GrStretch *rest = &cursor->rest;

    if (rest->start == rest->end)
        return FALSE;
    *row = (GrRow){.text = {rest->start, line_end(cursor, rest->start), rest->line},
                   .last_line = rest->line};
    if (cursor->dialect.quote && !starts_comment(row->text, cursor->dialect))
        follow_quotes(cursor, row);
    rest->start = past_line_end(row->text.end, rest->end);
    rest->line = row->last_line + 1;
    return TRUE;
}

GrStretch gr_stretch_from_line(GrStretch text, guint line)
{
    GrCursor cursor = gr_cursor_new(text, (GrDialect){0});
    GrRow row;

    while (cursor.rest.line < line && gr_cursor_next(&cursor, &row))
        continue;
    return cursor.rest;
}

gboolean gr_row_is_remark(const GrRow *row, GrDialect dialect)
{
    const char *start = row->text.start, *end = row->text.end;
    gsize strokes = 0;

    if (starts_comment(row->text, dialect))
        return TRUE;
    if (end - start < 3)
        return FALSE;
    if (memcmp(start, "```", 3) == 0 || memcmp(start, "// ", 3) == 0)
        return TRUE;
    /* Not by the first letter alone, which is a minus sign as often as not. */
    if ((g_ascii_isalnum(*start) + g_ascii_isalnum(end[-1])) > 0)
        return FALSE;
    for (const char *at = start; at < end; at++) {
        if (!strchr("-=_+|: \t", *at))
            return FALSE;
        strokes += at + 2 < end && strchr("-=_", *at) && at[1] == *at && at[2] == *at;
    }
    return strokes > 0;
}

gboolean gr_row_is_blank(const GrRow *row, GrDialect dialect)
{
    for (const char *at = row->text.start; at < row->text.end; at++)
        if ((guchar)*at > ' ' && *at != dialect.separator)
            return FALSE;
    return TRUE;
}

typedef struct {
    GrRows rows;
    GrDialect dialect;
    struct csv_parser parser;
    gboolean padded; /* spaces stand around the fields */
    gsize n_letters, n_fields;
    gsize row_room, letter_room, field_room;
} Store;

GrRows *gr_rows_new(GrDialect dialect)
{
    Store *store = g_new0(Store, 1);

    store->dialect = dialect;
    store->padded = dialect.separator == ' ';
    csv_init(&store->parser, CSV_EMPTY_IS_NULL);
    csv_set_delim(&store->parser, dialect.separator);
    csv_set_blk_size(&store->parser, FIELD_BLOCK);
    return &store->rows;
}

void gr_rows_free(GrRows *rows)
{
    csv_free(&((Store *)rows)->parser);
    g_free(rows->at);
    g_free(rows->letters);
    g_free(rows->fields);
    g_free(rows);
}

static inline gpointer make_room(gpointer items, gsize *room, gsize needed, gsize item_size)
{
    if (G_LIKELY(needed <= *room))
        return items;
    *room = needed + needed / 2 + 64;
    return g_realloc_n(items, *room, item_size);
}

static inline char *add_field(Store *store, gsize length)
{
    char *field = store->rows.letters + store->n_letters;

    store->rows.fields[store->n_fields++] = store->n_letters;
    store->n_letters += length + 1;
    field[length] = 0;
    return field;
}

static void copy_field(void *field, size_t length, void *data)
{
    Store *store = data;
    const char *text = field ? field : "";

    /* Among runs of spaces, only a pair of quotes is an empty field. */
    if (!field && store->dialect.separator == ' ')
        return;
    for (; length > 0 && (guchar)*text <= ' '; length--)
        text++;
    while (length > 0 && (guchar)text[length - 1] <= ' ')
        length--;
    memcpy(add_field(store, length), text, length);
}

static void end_field(void *field, size_t length, void *store)
{
    add_field(store, length);
}

/* FALSE, and nothing is added, if the text ends inside quotes. */
static gboolean split(Store *store, const char *text, gsize length, char quote)
{
    const gsize first_field = store->n_fields, first_letter = store->n_letters;

    csv_set_quote(&store->parser, quote);
    csv_parse(&store->parser, text, length, copy_field, NULL, store);

    /* Lenient with quotes inside a field, but strict about its end. */
    csv_set_opts(&store->parser, CSV_EMPTY_IS_NULL | CSV_STRICT | CSV_STRICT_FINI);
    const gboolean closed = csv_fini(&store->parser, copy_field, NULL, store) == 0;
    csv_set_opts(&store->parser, CSV_EMPTY_IS_NULL);
    if (!closed) {
        csv_fini(&store->parser, NULL, NULL, NULL);
        store->n_fields = first_field;
        store->n_letters = first_letter;
    }
    return closed;
}

/* Without quotes or padding, the fields lie ready in one copy of the line, which is quicker than a
 * copy of each. FALSE, and nothing is added, if there was padding. */
static gboolean split_in_place(Store *store, const char *text, gsize length)
{
    const gsize first_field = store->n_fields, first_letter = store->n_letters;

    memcpy(store->rows.letters + first_letter, text, length);
    csv_set_quote(&store->parser, 0);
    csv_parse(&store->parser, text, length, end_field, NULL, store);
    csv_fini(&store->parser, end_field, NULL, store);
    if (store->n_letters == first_letter + length + 1)
        return TRUE;
    store->padded = TRUE;
    store->n_fields = first_field;
    store->n_letters = first_letter;
    return FALSE;
}

const GrRow *gr_rows_add(GrRows *rows, const GrRow *row)
{
    Store *store = (Store *)rows;
    const gsize length = row->text.end - row->text.start;
    const gsize first_field = store->n_fields;
    const char *text = row->text.start;
    g_autofree char *spaced = NULL;

    if (store->dialect.separator == ' ' && memchr(text, '\t', length))
        text = spaced = g_strdelimit(g_strndup(text, length), "\t", ' ');
    rows->letters = make_room(rows->letters, &store->letter_room,
                              store->n_letters + length + 1 + GR_FIELD_SLACK, 1);
    rows->fields =
        make_room(rows->fields, &store->field_room, first_field + length + 1, sizeof(guint));

    /* Quotes that do not enclose their field, as in `"Big" Joe`, are only letters. */
    if (!(row->quoted ? split(store, text, length, store->dialect.quote)
                      : !store->padded && split_in_place(store, text, length)))
        split(store, text, length, 0);

    rows->at = make_room(rows->at, &store->row_room, rows->n + 1, sizeof(GrRow));
    GrRow *added = &rows->at[rows->n++];
    *added = *row;
    added->first_field = first_field;
    added->n_fields = store->n_fields - first_field;
    return added;
}

void gr_rows_drop_last(GrRows *rows)
{
    rows->n--;
}

void gr_rows_clear(GrRows *rows)
{
    Store *store = (Store *)rows;
    rows->n = store->n_fields = store->n_letters = 0;
}

guint gr_rows_width(const GrRows *rows, const GrRow *row)
{
    guint width = row->n_fields;
    while (width > 0 && !*gr_rows_field(rows, row, width - 1))
        width--;
    return width;
}
