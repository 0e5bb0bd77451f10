#include "table/read/body.h"

#include "base/pages.h"
#include "base/parallel.h"
#include "table/read/number.h"
#include "table/read/relay.h"

#include <glib/gi18n.h>

#define SAMPLE_CHUNKS 8
#define RELEASE_BYTES (4 << 20)

/* Each further stage visits a group of neighbouring columns. */
enum {
    STAGE_SPLIT,
    STAGE_COUNT,
    STAGE_VISIT,
};

typedef struct {
    GrRow row;
    GrSkip reason;
} Skipped;

typedef struct {
    guint n, first_line;
} Uneven;

/* A chunk, split. */
typedef struct {
    GrStretch text;
    GrRows *rows;
    GArray *skipped;
    Uneven too_short, too_long; /* of the rows kept */
    guint first_row;
} Piece;

typedef struct {
    GrBody *body;
    guint stride; /* from chunk to chunk */
    GrVisitFunc visit;
    gpointer work;
    GrAccount *account;
    GrJob *progress;
    guint n_groups;
    Piece pieces[GR_RELAY_SLOTS];
    const char *released; /* the text is, up to here */
    Uneven too_short, too_long;
} Pass;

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
    GrCell cell;

    if (gr_cell_read_field(first, &cell) != GR_CELL_WORD)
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

    /* Added up, as a branch on the sign could not be foreseen. */
    const int numeric = g_ascii_isdigit(*row->text.start) + (*row->text.start == '-') * (width > 1);
    if (!numeric && (layout->starts_with_values || row->n_fields < layout->width)) {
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

static void split_piece(const GrBody *body, Piece *piece, GrStretch text)
{
    GrCursor cursor = gr_cursor_new(text, body->layout->dialect);

    if (!piece->rows) {
        piece->rows = gr_rows_new(cursor.dialect);
        piece->skipped = g_array_new(FALSE, FALSE, sizeof(Skipped));
    }
    piece->text = text;
    gr_rows_clear(piece->rows);
    g_array_set_size(piece->skipped, 0);
    piece->too_short = piece->too_long = (Uneven){0};

    for (GrRow row; gr_cursor_next(&cursor, &row);) {
        const GrSkip reason = take_row(body, piece, &row);
        if (reason != GR_SKIP_NOTHING)
            g_array_append_vals(piece->skipped, &(Skipped){row, reason}, 1);
    }
}

static void account_for_piece(Pass *pass, const Piece *piece)
{
    add_uneven(&pass->too_short, piece->too_short);
    add_uneven(&pass->too_long, piece->too_long);
    for (guint i = 0; i < piece->skipped->len; i++) {
        const Skipped *skipped = &g_array_index(piece->skipped, Skipped, i);
        gr_account_skip(pass->account, &skipped->row, skipped->reason);
    }
    gr_job_advance(pass->progress, 0, (double)(piece->text.end - piece->text.start));
}

static void count_piece(Pass *pass, Piece *piece)
{
    GrBody *body = pass->body;

    piece->first_row = body->n_rows;
    body->n_rows += piece->rows->n;
    if (piece->rows->n > 0)
        body->last_line = piece->rows->at[piece->rows->n - 1].last_line;
    if (pass->account)
        account_for_piece(pass, piece);
    if (piece->text.end - pass->released > RELEASE_BYTES) {
        gr_pages_release(pass->released, piece->text.end - pass->released);
        pass->released = piece->text.end;
    }
}

static void visit_group(const Pass *pass, const Piece *piece, guint group)
{
    const gsize width = pass->body->layout->width;

    for (guint column = group * width / pass->n_groups;
         column < (group + 1) * width / pass->n_groups; column++)
        pass->visit(column, piece->rows, piece->first_row, pass->work);
}

static void run_stage(guint stage, guint item, guint slot, gpointer work)
{
    Pass *pass = work;
    Piece *piece = &pass->pieces[slot];
    const guint chunk = item * pass->stride;

    if (stage == STAGE_SPLIT)
        split_piece(pass->body, piece, g_array_index(pass->body->chunks, GrChunk, chunk).text);
    else if (stage == STAGE_COUNT)
        count_piece(pass, piece);
    else
        visit_group(pass, piece, stage - STAGE_VISIT);
}

static gboolean run_pass(Pass *pass, const GrJob *job, GError **error)
{
    GrBody *body = pass->body;

    body->n_rows = 0;
    pass->n_groups = MIN(body->layout->width, 4 * gr_parallel_threads());
    pass->released = body->layout->body.start;

    const gboolean done = gr_relay_run(job, (body->chunks->len + pass->stride - 1) / pass->stride,
                                       STAGE_VISIT + pass->n_groups, run_stage, pass, error);
    for (Piece *piece = pass->pieces; piece < pass->pieces + GR_RELAY_SLOTS; piece++) {
        g_clear_pointer(&piece->rows, gr_rows_free);
        g_clear_pointer(&piece->skipped, g_array_unref);
    }
    return done;
}

gboolean gr_body_sample(GrBody *body, GrVisitFunc visit, gpointer work, const GrJob *job,
                        GError **error)
{
    return run_pass(&(Pass){body, body->chunks->len / SAMPLE_CHUNKS + 1, visit, work}, job, error);
}

static void note_uneven_rows(const Pass *pass, GrAccount *account)
{
    const GrBody *body = pass->body;
    const Uneven too_short = pass->too_short, too_long = pass->too_long;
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
            ngettext("Line %u does not have the %u cell of the other rows. Check “Separator” "
                     "(--separator), or set “Uneven rows” (--ragged pad, skip or keep).",
                     "Line %u does not have the %u cells of the other rows. Check “Separator” "
                     "(--separator), or set “Uneven rows” (--ragged pad, skip or keep).",
                     body->layout->width),
            many_long ? account->first_skipped[GR_SKIP_LONG] : too_short.first_line,
            body->layout->width);
        gr_record_put(&account->settling, "ragged", GR_TEXT("pad"));
    }
}

gboolean gr_body_read(GrBody *body, GrVisitFunc visit, gpointer work, GrAccount *account,
                      const GrJob *job, GrJob *progress, GError **error)
{
    Pass pass = {body, 1, visit, work, account, progress};

    if (!run_pass(&pass, job, error))
        return FALSE;
    if (account && body->chunks->len > 0) {
        const GrStretch last = g_array_index(body->chunks, GrChunk, body->chunks->len - 1).text;
        gr_account_skip_lines(account,
                              (GrStretch){last.end, body->layout->body.end, body->footer_line},
                              body->layout->dialect, GR_SKIP_FOOTER);
        note_uneven_rows(&pass, account);
    }
    return TRUE;
}
