#include "table/read/body.h"

#include "base/error.h"
#include "base/parallel.h"
#include "base/source.h"
#include "table/read/cell.h"

#include <glib/gi18n.h>

/* A chunk stays in a core's cache. A wave of them takes some milliseconds. */
#define CHUNK_BYTES (64 << 10)
#define CHUNK_ROWS 8
#define WAVE_CHUNKS 64
#define WAVE_BYTES (4 << 20)
#define SAMPLE_CHUNKS 8
#define TAIL_ROWS 64

typedef struct {
    GrStretch text;
    guint n_rows; /* that are not blank */
} Chunk;

static gboolean check_row(const GrBody *body, const GrRow *row, GError **error)
{
    if (row->unclosed)
        return gr_fail(error, GR_ERROR_DATA,
                       _("A quote opens on line %u and is never closed. Close it, or set “Quotes” "
                         "(--quote) to none."),
                       row->last_line);
    if (row->text.end - row->text.start > GR_SOURCE_LONGEST_LINE)
        return gr_fail(
            error, GR_ERROR_DATA,
            _("Line %u is longer than the limit of 16 MB. A table needs a line for each row."),
            row->text.line);
    if (body->most_rows > GR_MOST_ROWS)
        return gr_fail(error, GR_ERROR_DATA,
                       _("The table has more than %s rows, which is the limit. Open a part of it, "
                         "or set “Last line” (--last-line)."),
                       gr_text_count(GR_MOST_ROWS).text);
    if ((guint64)body->most_rows * body->layout->width > GR_MOST_CELLS)
        return gr_fail(error, GR_ERROR_DATA,
                       _("The table has more than %s cells, which is the limit. Open a part of it, "
                         "or set “Last line” (--last-line)."),
                       gr_text_count(GR_MOST_CELLS).text);
    return TRUE;
}

static gboolean cut_into_chunks(GrBody *body, GrStretch text, const GrJob *job, GError **error)
{
    GrCursor cursor = gr_cursor_new(text, body->layout->dialect);
    Chunk chunk = {text, 0};

    for (GrRow row; gr_cursor_next(&cursor, &row);) {
        const gboolean filled = !gr_row_is_blank(&row, cursor.dialect);
        chunk.n_rows += filled;
        body->most_rows += filled;
        if (!check_row(body, &row, error))
            return FALSE;

        const gssize size = cursor.rest.start - chunk.text.start;
        if (cursor.rest.start < text.end &&
            size < (cursor.rest.line - chunk.text.line < CHUNK_ROWS ? WAVE_BYTES / 4 : CHUNK_BYTES))
            continue;
        chunk.text.end = cursor.rest.start;
        g_array_append_val(body->chunks, chunk);
        chunk = (Chunk){cursor.rest, 0};
        if (!gr_job_check(job, error))
            return FALSE;
    }
    return TRUE;
}

static guint find_footer(const GrBody *body)
{
    const GrDialect dialect = body->layout->dialect;
    g_autoptr(GrRows) tail = gr_rows_new(dialect);
    guint first = body->chunks->len, n_rows = 0, n_chunks = 0;

    while (first > 0 && n_rows < TAIL_ROWS && n_chunks < 3) {
        const guint n = g_array_index(body->chunks, Chunk, --first).n_rows;
        n_rows += n;
        n_chunks += n > 0;
    }
    for (guint i = first; i < body->chunks->len && n_rows > 0; i++) {
        GrCursor cursor = gr_cursor_new(g_array_index(body->chunks, Chunk, i).text, dialect);
        for (GrRow row; gr_cursor_next(&cursor, &row);)
            if (!gr_row_is_blank(&row, dialect) && n_rows-- <= TAIL_ROWS &&
                !gr_row_is_remark(&row, dialect))
                gr_rows_add(tail, &row);
    }
    return gr_footer_find(tail, body->layout);
}

GrBody *gr_body_survey(const GrLayout *layout, const GrRecipe *recipe, const GrJob *job,
                       GError **error)
{
    g_autoptr(GrBody) body = g_new0(GrBody, 1);
    GrStretch text = layout->body;

    body->layout = layout;
    body->ragged = recipe->ragged;
    body->chunks = g_array_new(FALSE, FALSE, sizeof(Chunk));
    if (recipe->last_line > 0)
        text.end = gr_stretch_from_line(text, recipe->last_line + 1).start;
    if (!cut_into_chunks(body, text, job, error))
        return NULL;
    /* Gaps for all that the rows leave out would take memory out of all proportion to the file. */
    if ((guint64)body->most_rows * layout->width >
        16 * (guint64)(text.end - text.start) + 1000000) {
        g_set_error(error, GR_ERROR, GR_ERROR_DATA,
                    _("Most rows have far fewer than the table’s %s cells. Check “Separator” "
                      "(--separator) and “First line” (--first-line)."),
                    gr_text_count(layout->width).text);
        return NULL;
    }
    body->footer_line = recipe->last_line > 0 ? recipe->last_line + 1 : find_footer(body);
    return g_steal_pointer(&body);
}

void gr_body_free(GrBody *body)
{
    g_array_unref(body->chunks);
    g_free(body);
}

typedef struct {
    GrRow row;
    GrSkip reason;
} Skipped;

typedef struct {
    guint n, first_line;
} Uneven;

/* One chunk of a wave. */
typedef struct {
    GrStretch text;
    GrRows *rows;
    GArray *skipped;
    Uneven too_short, too_long; /* of the rows kept */
    guint first_row;
} Piece;

typedef struct {
    const GrBody *body;
    GrVisitFunc visit;
    gpointer work;
    GrJob *progress;
    Piece pieces[WAVE_CHUNKS];
    guint n_pieces;
    Uneven too_short, too_long;
} Wave;

static gboolean repeats_header(const GrLayout *layout, const GrRow *row)
{
    const gsize length = layout->header.end - layout->header.start;
    return (gsize)(row->text.end - row->text.start) == length &&
           memcmp(row->text.start, layout->header.start, length) == 0;
}

/* A row that starts with a word may be no row at all. */
static GrSkip judge_label(const GrLayout *layout, const GrRows *rows, const GrRow *row)
{
    const char *first = gr_rows_field(rows, row, 0);

    if (gr_cell_read(first, &(GrCell){0}) != GR_CELL_WORD)
        return GR_SKIP_NOTHING;
    if (*row->text.start == '#')
        return GR_SKIP_COMMENT;
    if (layout->starts_with_values && gr_footer_is_total(first, TRUE))
        return GR_SKIP_TOTAL;
    if (gr_rows_width(rows, row) == 1 && layout->width > (layout->starts_with_values ? 1 : 2))
        return GR_SKIP_COMMENT;
    return GR_SKIP_NOTHING;
}

static GrSkip judge(const GrBody *body, const GrRows *rows, const GrRow *row)
{
    const GrLayout *layout = body->layout;
    const guint width = gr_rows_width(rows, row);

    /* In a single column, a pair of quotes is the only way to write a gap. */
    if (width == 0)
        return layout->width == 1 && row->quoted ? GR_SKIP_NOTHING : GR_SKIP_EMPTY;
    if (row->text.line >= body->footer_line)
        return gr_footer_is_total(gr_rows_field(rows, row, 0), TRUE) ? GR_SKIP_TOTAL
                                                                     : GR_SKIP_FOOTER;
    if (repeats_header(layout, row))
        return GR_SKIP_HEADER;
    if (!g_ascii_isdigit(*row->text.start) &&
        (layout->starts_with_values || row->n_fields < layout->width)) {
        const GrSkip reason = judge_label(layout, rows, row);
        if (reason != GR_SKIP_NOTHING)
            return reason;
    }
    if (width > layout->width && body->ragged != GR_RAGGED_KEEP)
        return GR_SKIP_LONG;
    return row->n_fields < layout->width && body->ragged == GR_RAGGED_SKIP ? GR_SKIP_SHORT
                                                                           : GR_SKIP_NOTHING;
}

static void add_uneven(Uneven *sum, Uneven more)
{
    if (sum->n == 0)
        sum->first_line = more.first_line;
    sum->n += more.n;
}

static GrSkip take_row(const GrBody *body, Piece *piece, const GrRow *line)
{
    const GrLayout *layout = body->layout;

    if (gr_row_is_blank(line, layout->dialect))
        return GR_SKIP_EMPTY;
    if (gr_row_is_remark(line, layout->dialect))
        return GR_SKIP_COMMENT;

    const GrRow *row = gr_rows_add(piece->rows, line);
    const GrSkip reason = judge(body, piece->rows, row);
    if (reason != GR_SKIP_NOTHING)
        gr_rows_drop_last(piece->rows);
    else if (row->n_fields < layout->width)
        add_uneven(&piece->too_short, (Uneven){1, row->text.line});
    else if (row->n_fields > layout->width && gr_rows_width(piece->rows, row) > layout->width)
        add_uneven(&piece->too_long, (Uneven){1, row->text.line});
    return reason;
}

static gboolean split_piece(gsize index, gpointer work, GError **error)
{
    Wave *wave = work;
    Piece *piece = &wave->pieces[index];
    GrCursor cursor = gr_cursor_new(piece->text, wave->body->layout->dialect);

    if (!piece->rows) {
        piece->rows = gr_rows_new(cursor.dialect);
        piece->skipped = g_array_new(FALSE, FALSE, sizeof(Skipped));
    }
    gr_rows_clear(piece->rows);
    g_array_set_size(piece->skipped, 0);
    piece->too_short = piece->too_long = (Uneven){0};

    for (GrRow row; gr_cursor_next(&cursor, &row);) {
        const GrSkip reason = take_row(wave->body, piece, &row);
        if (reason != GR_SKIP_NOTHING)
            g_array_append_vals(piece->skipped, &(Skipped){row, reason}, 1);
    }
    return TRUE;
}

/* Neighbouring columns go together, since their cells share cache lines. */
static void visit_columns(gsize begin, gsize end, gpointer work)
{
    const Wave *wave = work;

    for (const Piece *piece = wave->pieces; piece < wave->pieces + wave->n_pieces; piece++)
        for (gsize column = begin; column < end; column++)
            wave->visit(column, piece->rows, piece->first_row, wave->work);
}

static gboolean run_wave(Wave *wave, GrBody *body, GrAccount *account, const GrJob *job,
                         GError **error)
{
    const guint width = body->layout->width;

    if (!gr_parallel_for(job, wave->n_pieces, split_piece, wave, error))
        return FALSE;
    for (Piece *piece = wave->pieces; piece < wave->pieces + wave->n_pieces; piece++) {
        piece->first_row = body->n_rows;
        body->n_rows += piece->rows->n;
        if (piece->rows->n > 0)
            body->last_line = piece->rows->at[piece->rows->n - 1].last_line;
        if (!account)
            continue;
        add_uneven(&wave->too_short, piece->too_short);
        add_uneven(&wave->too_long, piece->too_long);
        for (guint i = 0; i < piece->skipped->len; i++) {
            const Skipped *skipped = &g_array_index(piece->skipped, Skipped, i);
            gr_account_skip(account, &skipped->row, skipped->reason);
        }
        gr_job_advance(wave->progress, 0, (double)(piece->text.end - piece->text.start));
    }
    return gr_parallel_chunks(job, width, MAX(1, width / (3 * gr_parallel_threads())),
                              visit_columns, wave, error);
}

static gboolean run_waves(Wave *wave, GrBody *body, guint stride, GrAccount *account,
                          const GrJob *job, GError **error)
{
    gboolean done = TRUE;

    body->n_rows = 0;
    for (guint next = 0; done && next < body->chunks->len;) {
        gssize size = 0;
        for (wave->n_pieces = 0;
             wave->n_pieces < WAVE_CHUNKS && size < WAVE_BYTES && next < body->chunks->len;
             next += stride) {
            const GrStretch text = g_array_index(body->chunks, Chunk, next).text;
            wave->pieces[wave->n_pieces++].text = text;
            /* Short rows of a wide table cost their cells, not their bytes. */
            size +=
                MAX(text.end - text.start,
                    (gssize)g_array_index(body->chunks, Chunk, next).n_rows * body->layout->width);
        }
        done = run_wave(wave, body, account, job, error);
    }
    for (Piece *piece = wave->pieces; piece < wave->pieces + WAVE_CHUNKS; piece++) {
        g_clear_pointer(&piece->rows, gr_rows_free);
        g_clear_pointer(&piece->skipped, g_array_unref);
    }
    return done;
}

gboolean gr_body_sample(GrBody *body, GrVisitFunc visit, gpointer work, const GrJob *job,
                        GError **error)
{
    Wave wave = {.body = body, .visit = visit, .work = work};
    return run_waves(&wave, body, body->chunks->len / SAMPLE_CHUNKS + 1, NULL, job, error);
}

static void note_uneven_rows(const Wave *wave, GrAccount *account)
{
    const GrBody *body = wave->body;
    const Uneven too_short = wave->too_short, too_long = wave->too_long;
    const guint n_skipped = account->n_skipped[GR_SKIP_LONG];

    if (too_short.n > 0)
        gr_account_note(
            account,
            ngettext("%s row ends early, and has gaps for its last cells (line %u).",
                     "%s rows end early, and have gaps for their last cells (from line %u).",
                     too_short.n),
            gr_text_count(too_short.n).text, too_short.first_line);
    if (too_long.n > 0)
        gr_account_note(
            account,
            ngettext("%s row has too many cells, and lost its last ones (line %u).",
                     "%s rows have too many cells, and lost their last ones (from line %u).",
                     too_long.n),
            gr_text_count(too_long.n).text, too_long.first_line);

    /* Between spaces there is no telling which cell a short row lacks. */
    const gboolean many_long = n_skipped > body->n_rows / 100;
    if (body->ragged == GR_RAGGED_AUTO &&
        (many_long || (too_short.n > 0 && body->layout->separator == GR_SEPARATOR_SPACES))) {
        gr_account_doubt(
            account,
            _("Line %u does not have the %u cells of the other rows. Check “Separator” "
              "(--separator), or set “Uneven rows” (--ragged pad, skip or keep)."),
            many_long ? account->first_skipped[GR_SKIP_LONG] : too_short.first_line,
            body->layout->width);
        gr_record_put(&account->settling, "ragged", GR_TEXT("pad"));
    }
}

gboolean gr_body_read(GrBody *body, GrVisitFunc visit, gpointer work, GrAccount *account,
                      const GrJob *job, GrJob *progress, GError **error)
{
    Wave wave = {.body = body, .visit = visit, .work = work, .progress = progress};

    if (!run_waves(&wave, body, 1, account, job, error))
        return FALSE;
    if (account && body->chunks->len > 0) {
        const GrStretch last = g_array_index(body->chunks, Chunk, body->chunks->len - 1).text;
        gr_account_skip_lines(account,
                              (GrStretch){last.end, body->layout->body.end, body->footer_line},
                              body->layout->dialect, GR_SKIP_FOOTER);
        note_uneven_rows(&wave, account);
    }
    return TRUE;
}
