/* A first pass over the rows, which counts them and cuts them into chunks. */
#include "table/read/body.h"

#include "base/error.h"
#include "base/pages.h"
#include "base/parallel.h"
#include "base/source.h"

#include <glib/gi18n.h>

/* A chunk has so many bytes and rows, unless its bytes or its cells are too many for that. */
#define CHUNK_BYTES (64 << 10)
#define CHUNK_ROWS 32
#define CHUNK_MOST (1 << 20)

#define PART_BYTES (2 << 20)
#define PARTS_AT_ONCE 32
#define TAIL_ROWS 64

/* Parts are cut up side by side, each as if its first line began a row. Where that line proves to
 * lie within quotes, the part is cut again. */
typedef struct {
    const char *start, *until;
    GArray *chunks; /* their lines count from 0 */
    GrStretch rest; /* what follows its last row */
    GrRow last;     /* which is the first that is faulty, if any is */
} Part;

typedef struct {
    GrBody *body;
    GrStretch rest;
    Part parts[PARTS_AT_ONCE];
} Survey;

static gboolean is_too_long(const GrRow *row)
{
    return row->text.end - row->text.start > GR_SOURCE_LONGEST_LINE;
}

static gboolean is_full(const GrChunk *chunk, GrStretch rest, guint width)
{
    const gboolean few_rows = rest.line - chunk->text.line < CHUNK_ROWS;
    return rest.start - chunk->text.start >= (few_rows ? CHUNK_MOST : CHUNK_BYTES) ||
           chunk->n_rows * width >= CHUNK_MOST;
}

static void cut_part(const Survey *survey, Part *part)
{
    const GrLayout *layout = survey->body->layout;
    GrCursor cursor = gr_cursor_new((GrStretch){part->start, survey->rest.end, 0}, layout->dialect);
    GrChunk chunk = {cursor.rest, 0};
    GrRow row = {0};

    g_array_set_size(part->chunks, 0);
    for (gboolean ends = part->start >= part->until; !ends && gr_cursor_next(&cursor, &row);) {
        chunk.n_rows += !gr_row_is_blank(&row, cursor.dialect);
        ends = cursor.rest.start >= part->until || row.unclosed || is_too_long(&row);
        if (!ends && !is_full(&chunk, cursor.rest, layout->width))
            continue;
        chunk.text.end = cursor.rest.start;
        g_array_append_val(part->chunks, chunk);
        chunk = (GrChunk){cursor.rest, 0};
    }
    part->rest = cursor.rest;
    part->last = row;
}

static gboolean cut_part_at(gsize index, gpointer work, GError **error)
{
    Survey *survey = work;
    cut_part(survey, &survey->parts[index]);
    return TRUE;
}

static gboolean check_size(const GrBody *body, GError **error)
{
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

static gboolean check_row(const GrRow *row, guint first_line, GError **error)
{
    if (row->unclosed)
        return gr_fail(error, GR_ERROR_DATA,
                       _("A quote opens on line %u and is never closed. Close it, or set “Quotes” "
                         "(--quote) to none."),
                       first_line + row->last_line);
    if (is_too_long(row))
        return gr_fail(
            error, GR_ERROR_DATA,
            _("Line %u is longer than the limit of 16 MB. A table needs a line for each row."),
            first_line + row->text.line);
    return TRUE;
}

static gboolean join_part(Survey *survey, Part *part, GError **error)
{
    GrBody *body = survey->body;
    const guint first_line = survey->rest.line;

    if (part->start != survey->rest.start) {
        part->start = survey->rest.start;
        cut_part(survey, part);
    }
    for (guint i = 0; i < part->chunks->len; i++) {
        GrChunk chunk = g_array_index(part->chunks, GrChunk, i);
        chunk.text.line += first_line;
        body->most_rows += chunk.n_rows;
        g_array_append_val(body->chunks, chunk);
    }
    survey->rest = part->rest;
    survey->rest.line += first_line;
    return check_size(body, error) && check_row(&part->last, first_line, error);
}

static gboolean survey_parts(Survey *survey, const GrJob *job, GError **error)
{
    const GrStretch text = survey->rest;
    guint n = 0;

    for (const char *at = text.start; at < text.end && n < PARTS_AT_ONCE; n++) {
        const GrStretch beyond = {at + MIN(PART_BYTES, text.end - at), text.end, 0};
        survey->parts[n].start = at;
        survey->parts[n].until = at = gr_stretch_from_line(beyond, 1).start;
    }
    if (!gr_parallel_for(job, n, cut_part_at, survey, error))
        return FALSE;
    for (guint i = 0; i < n; i++)
        if (!gr_job_check(job, error) || !join_part(survey, &survey->parts[i], error))
            return FALSE;
    gr_pages_release(text.start, survey->rest.start - text.start);
    return TRUE;
}

static gboolean cut_into_chunks(GrBody *body, GrStretch text, const GrJob *job, GError **error)
{
    Survey survey = {body, text};
    gboolean sound = TRUE;

    for (guint i = 0; i < PARTS_AT_ONCE; i++)
        survey.parts[i].chunks = g_array_new(FALSE, FALSE, sizeof(GrChunk));
    while (sound && survey.rest.start < text.end)
        sound = survey_parts(&survey, job, error);
    for (guint i = 0; i < PARTS_AT_ONCE; i++)
        g_array_unref(survey.parts[i].chunks);
    return sound;
}

/* Where a line starts. NULL if cancelled. */
static const char *find_line(GrStretch text, guint line, const GrJob *job, GError **error)
{
    while (text.line < line && text.start < text.end) {
        const char *start = text.start;
        if (!gr_job_check(job, error))
            return NULL;
        text = gr_stretch_from_line(text, text.line + MIN(line - text.line, 10000));
        gr_pages_release(start, text.start - start);
    }
    return text.start;
}

static guint find_footer(const GrBody *body)
{
    const GrDialect dialect = body->layout->dialect;
    g_autoptr(GrRows) tail = gr_rows_new(dialect);
    guint first = body->chunks->len, n_rows = 0, n_chunks = 0;

    while (first > 0 && n_rows < TAIL_ROWS && n_chunks < 3) {
        const guint n = g_array_index(body->chunks, GrChunk, --first).n_rows;
        n_rows += n;
        n_chunks += n > 0;
    }
    for (guint i = first; i < body->chunks->len && n_rows > 0; i++) {
        GrCursor cursor = gr_cursor_new(g_array_index(body->chunks, GrChunk, i).text, dialect);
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
    body->chunks = g_array_new(FALSE, FALSE, sizeof(GrChunk));
    if (recipe->last_line > 0)
        text.end = find_line(text, recipe->last_line + 1, job, error);
    if (!text.end || !cut_into_chunks(body, text, job, error))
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
