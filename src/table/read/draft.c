#include "table/read/draft.h"

#include "base/pages.h"
#include "table/read/labels.h"
#include "table/read/number.h"

#include <math.h>

#define MANY_WORDS 1000000

void gr_draft_clear(GrDraft *draft)
{
    g_clear_pointer(&draft->marks, g_ptr_array_unref);
    g_clear_pointer(&draft->levels, gr_levels_free);
    g_clear_pointer(&draft->unread, g_array_unref);
    g_clear_pointer(&draft->column, gr_column_unref);
    gr_pages_free(draft->values);
    g_free(draft->joined[0]);
    g_free(draft->joined[1]);
}

void gr_draft_restart(GrDraft *draft, GrVerdict verdict, guint most_rows, const GrJob *job)
{
    g_clear_pointer(&draft->levels, gr_levels_free);
    g_clear_pointer(&draft->unread, g_array_unref);
    draft->n_unread = 0;
    draft->verdict = verdict;
    draft->storing = TRUE;
    if (verdict.spelling == GR_SPELLING_WORDS)
        draft->levels = gr_levels_new(most_rows, job);
}

static double leave_unread(GrDraft *draft, const char *text, guint line)
{
    if (draft->n_unread++ < draft->most_listed) {
        const GrCitation example = gr_citation_of(text, line);
        if (!draft->unread)
            draft->unread = g_array_new(FALSE, FALSE, sizeof example);
        g_array_append_val(draft->unread, example);
    }
    return NAN;
}

static inline double value_of(const GrVerdict *verdict, const GrCell *cell)
{
    if (!(cell->spellings & GR_SPELLING_BIT(verdict->spelling)))
        return verdict->from_numbers && cell->spellings & GR_SPELLINGS_NUMBER
                   ? gr_date_from_number(gr_cell_first_value(cell))
                   : NAN;

    const double value = cell->values[verdict->spelling];
    if (cell->unit.text[0])
        return g_str_equal(cell->unit.text, verdict->unit.text) ? value : NAN;
    return verdict->needs_unit && value != 0 ? NAN : value;
}

static double level_of(GrDraft *draft, const char *text)
{
    const guint level = *text && !draft->out_of_memory ? gr_levels_add(draft->levels, text) : 0;

    draft->out_of_memory |= level == G_MAXUINT;
    return *text ? (double)level : NAN;
}

/* What is done with each cell of a column. */
typedef struct {
    gboolean marked, tallying, storing, labels;
    GrVerdict verdict;
} Duties;

/* It takes copies, so that the compiler knows that no store in the loop changes them. */
G_ALWAYS_INLINE static inline void take_cells(GrDraft *draft, Duties duties, GrRows rows,
                                              guint column, guint first_row)
{
    const gboolean reads = duties.tallying || !duties.labels;
    double *values = draft->values;

    for (gsize i = 0; i < rows.n; i++) {
        const GrRow *row = &rows.at[i];
        const char *text = gr_rows_field(&rows, row, column);
        GrCell cell;

        if (duties.marked && gr_texts_contain(gr_texts_of(draft->marks), text))
            text = gr_empty_field;
        const GrCellKind kind = reads ? gr_cell_read_field(text, &cell) : GR_CELL_WORD;
        if (duties.tallying)
            gr_tally_add(&draft->tally, kind, &cell, text, row->text.line);
        if (!duties.storing)
            continue;

        double *value = &values[first_row + i];
        if (duties.labels)
            *value = level_of(draft, text);
        else if (kind == GR_CELL_GAP)
            *value = NAN;
        else if (kind != GR_CELL_VALUE || isnan(*value = value_of(&duties.verdict, &cell)))
            *value = leave_unread(draft, text, row->text.line);
    }
}

void gr_draft_take(GrDraft *draft, const GrRows *rows, guint column, guint first_row)
{
    const GrVerdict verdict = draft->verdict;
    const Duties duties = {draft->marks != NULL, draft->tallying, draft->storing,
                           draft->levels != NULL, verdict};
    const Duties usual = {
        .tallying = TRUE, .storing = TRUE, .verdict = {GR_SPELLING_POINT, verdict.unit}};

    /* Given as constants, the usual duties cost no tests in the loop. */
    if (!duties.marked && duties.tallying && duties.storing &&
        verdict.spelling == GR_SPELLING_POINT && !verdict.needs_unit && !verdict.from_numbers)
        take_cells(draft, usual, *rows, column, first_row);
    else if (duties.tallying || duties.storing)
        take_cells(draft, duties, *rows, column, first_row);
}

gboolean gr_draft_holds_numbers(const GrDraft *draft)
{
    return GR_SPELLING_BIT(draft->verdict.spelling) & GR_SPELLINGS_NUMBER;
}

/* A mark that is a number means that number, however the file spells it. */
static void erase_marked_numbers(GrDraft *draft, guint n_rows)
{
    for (guint i = 0; draft->marks && i < draft->marks->len; i++) {
        GrCell cell;
        if (gr_cell_read(draft->marks->pdata[i], &cell) == GR_CELL_VALUE &&
            cell.spellings & GR_SPELLINGS_NUMBER)
            gr_code_erase(draft->values, n_rows, gr_cell_first_value(&cell));
    }
}

static void erase_codes(GrDraft *draft, GrColumn *column)
{
    for (int end = 0; end < 2 && !draft->keep_codes; end++) {
        GrCode *code = &draft->codes[end];
        if (draft->like)
            *code = (GrCode){draft->like->codes[end], 0, !isnan(draft->like->codes[end])};
        else
            *code = gr_code_find(column->values, column->n_rows, column->summary, end);
        if (!code->sure)
            continue;
        code->count = gr_code_erase(column->values, column->n_rows, code->value);
        column->codes[end] = code->value;
        column->summary = gr_column_summarise(column->values, column->n_rows);
    }
}

/* 20240131, or a spreadsheet's count of days from 1970 to 2036, under a name that says “date”. */
static gboolean convert_numbered_dates(const GrDraft *draft, GrColumn *column)
{
    const GrColumnSummary summary = column->summary;

    if (draft->asked != GR_READ_AUTO ||
        !(summary.min >= 1e7 || (summary.min >= 25569 && summary.max < 50000)) ||
        !g_regex_match_simple("((?<![A-Za-z])(?i:date|datum|fecha)|Date)(?![a-z])", draft->id, 0,
                              0))
        return FALSE;
    for (guint row = 0; row < column->n_rows; row++)
        if (!isnan(column->values[row]) && isnan(gr_date_from_number(column->values[row])))
            return FALSE;

    for (guint row = 0; row < column->n_rows; row++)
        column->values[row] = gr_date_from_number(column->values[row]);
    column->type = GR_COLUMN_TIME;
    column->spelling = GR_SPELLING_YMD;
    column->summary = gr_column_summarise(column->values, column->n_rows);
    return TRUE;
}

static char *unit_of(const GrDraft *draft)
{
    char *unit = gr_cell_tidy(draft->unit ? draft->unit : "");
    const gsize length = strlen(unit);

    if (length >= 2 && strchr("([", unit[0]) && strpbrk(unit, ")]") == unit + length - 1) {
        unit[0] = unit[length - 1] = ' ';
        g_strstrip(unit);
    }
    if (*unit && !g_str_equal(unit, "-"))
        return unit;
    g_free(unit);

    const char *beside = draft->verdict.unit.text;
    g_autofree char *bracketed = g_strdup_printf("(%s)", beside);
    return *beside && !strstr(draft->id, bracketed) ? g_strdup(beside) : NULL;
}

static GrColumn *make_labels(GrDraft *draft, guint n_rows, const GrJob *job, GError **error)
{
    GrLabels labels = {gr_levels_steal(draft->levels), draft->values, n_rows, draft->like, job};
    const gboolean text =
        draft->asked == GR_READ_AUTO ? gr_labels_are_text(&labels) : draft->asked == GR_READ_TEXT;
    const gboolean done = gr_labels_drop_gaps(&labels, error) &&
                          (text || gr_labels_join(&labels, draft->joined, error));
    g_auto(GrWords) words = labels.words;
    if (!done)
        return NULL;

    g_autoptr(GrColumn) column =
        gr_column_new(draft->id, text ? GR_COLUMN_TEXT : GR_COLUMN_CATEGORY, n_rows,
                      g_steal_pointer(&draft->values), NULL);
    /* A text's values are seldom read again, and make room for the index of its many words. */
    if (text && words.n > MANY_WORDS &&
        !gr_pages_shelve(column->values, n_rows * sizeof(double), job, error))
        return NULL;
    return gr_column_take_words(column, &words, job, error) ? g_steal_pointer(&column) : NULL;
}

static GrColumn *make_values(GrDraft *draft, guint n_rows)
{
    const GrColumnType type = gr_draft_holds_numbers(draft) ? GR_COLUMN_NUMBER : GR_COLUMN_TIME;

    if (type == GR_COLUMN_NUMBER)
        erase_marked_numbers(draft, n_rows);
    return gr_column_new(draft->id, type, n_rows, g_steal_pointer(&draft->values), NULL);
}

gboolean gr_draft_finish(GrDraft *draft, guint n_rows, const GrJob *job, GError **error)
{
    g_autoptr(GrColumn) column =
        draft->levels ? make_labels(draft, n_rows, job, error) : make_values(draft, n_rows);

    if (!column)
        return FALSE;
    if (!draft->named && column->summary.count == 0 && draft->n_unread == 0)
        return TRUE;
    column->unit = unit_of(draft);
    column->spelling = draft->verdict.spelling;
    if (column->spelling == GR_SPELLING_CLOCK)
        column->format = GR_FORMAT_CLOCK;
    if (column->type == GR_COLUMN_NUMBER && !convert_numbered_dates(draft, column))
        erase_codes(draft, column);
    draft->column = g_steal_pointer(&column);
    return TRUE;
}
