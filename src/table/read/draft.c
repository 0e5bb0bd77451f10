#include "table/read/draft.h"

#include <math.h>

/* A column's cells lie far apart, and are fetched so many rows early. */
#define AHEAD 12

void gr_draft_clear(GrDraft *draft)
{
    g_clear_pointer(&draft->marks, g_ptr_array_unref);
    g_clear_pointer(&draft->levels, gr_levels_free);
    g_clear_pointer(&draft->unread, g_array_unref);
    g_clear_pointer(&draft->column, gr_column_unref);
    g_free(draft->values);
    g_free(draft->joined[0]);
    g_free(draft->joined[1]);
}

void gr_draft_restart(GrDraft *draft, GrVerdict verdict)
{
    g_clear_pointer(&draft->levels, gr_levels_free);
    g_clear_pointer(&draft->unread, g_array_unref);
    draft->n_unread = 0;
    draft->verdict = verdict;
    draft->storing = TRUE;
    if (verdict.spelling == GR_SPELLING_WORDS)
        draft->levels = gr_levels_new();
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

void gr_draft_take(GrDraft *draft, const GrRows *rows, guint column, guint first_row)
{
    const gboolean reads = draft->tallying || (draft->storing && !draft->levels);

    for (guint i = 0; i < rows->n && (draft->tallying || draft->storing); i++) {
        const GrRow *row = &rows->at[i];
        const char *text = gr_rows_field(rows, row, column);
        GrCell cell;

        if (i + AHEAD < rows->n)
            __builtin_prefetch(gr_rows_field(rows, row + AHEAD, column));
        if (draft->marks && gr_texts_contain(gr_texts_of(draft->marks), text))
            text = "";
        const GrCellKind kind = reads ? gr_cell_read(text, &cell) : GR_CELL_WORD;
        if (draft->tallying)
            gr_tally_add(&draft->tally, kind, &cell, text, row->text.line);
        if (!draft->storing)
            continue;

        double *value = &draft->values[first_row + i];
        if (draft->levels)
            *value = level_of(draft, text);
        else if (kind == GR_CELL_GAP)
            *value = NAN;
        else if (kind != GR_CELL_VALUE || isnan(*value = value_of(&draft->verdict, &cell)))
            *value = leave_unread(draft, text, row->text.line);
    }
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

void gr_draft_finish(GrDraft *draft, guint n_rows)
{
    GrColumnType type = gr_draft_holds_numbers(draft) ? GR_COLUMN_NUMBER : GR_COLUMN_TIME;
    GStrv levels = NULL;

    if (draft->levels) {
        const gboolean text = draft->asked == GR_READ_AUTO
                                  ? gr_levels_are_text(draft->levels, n_rows)
                                  : draft->asked == GR_READ_TEXT;
        type = text ? GR_COLUMN_TEXT : GR_COLUMN_CATEGORY;
        levels = gr_levels_finish(draft->levels, type, draft->like, draft->values, n_rows,
                                  draft->joined);
    } else if (type == GR_COLUMN_NUMBER) {
        erase_marked_numbers(draft, n_rows);
    }

    g_autoptr(GrColumn) column =
        gr_column_new(draft->id, type, n_rows, g_steal_pointer(&draft->values), levels);
    if (!draft->named && column->summary.count == 0 && draft->n_unread == 0)
        return;
    column->unit = unit_of(draft);
    column->spelling = draft->verdict.spelling;
    if (column->spelling == GR_SPELLING_CLOCK)
        column->format = GR_FORMAT_CLOCK;
    if (type == GR_COLUMN_NUMBER && !convert_numbered_dates(draft, column))
        erase_codes(draft, column);
    draft->column = g_steal_pointer(&column);
}
