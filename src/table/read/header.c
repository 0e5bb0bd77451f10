/* Takes the names and units from the header, guessed or chosen, and accounts for the lines above.
 */
#include "table/read/cell.h"
#include "table/read/head.h"
#include "table/read/layout.h"

#include <glib/gi18n.h>

static void copy_fields(const GrRows *rows, const GrRow *row, gboolean shifted, GPtrArray *texts)
{
    const guint width = gr_rows_width(rows, row);

    if (shifted)
        g_ptr_array_add(texts, g_strdup(""));
    for (guint column = 0; column < width; column++)
        g_ptr_array_add(texts, g_strdup(gr_rows_field(rows, row, column)));
}

/* R leaves out the name of its column of row names, which are all different. */
static gboolean lacks_first_name(const GrHead *head, guint header)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    gboolean last_filled = FALSE;

    if (head->rows->at[header].n_fields + 1 != head->width)
        return FALSE;
    for (guint row = header + 1; row < head->rows->n; row++) {
        if (!g_hash_table_add(seen, (char *)gr_head_field(head, row, 0)))
            return FALSE;
        last_filled |= *gr_head_field(head, row, head->width - 1) != 0;
    }
    return last_filled;
}

static void start_after(GrLayout *layout, const GrRow *row)
{
    layout->body = gr_stretch_from_line(layout->body, row->last_line + 1);
}

static void start_at(GrLayout *layout, const GrRow *row, GrAccount *account)
{
    GrStretch *body = &layout->body;

    gr_account_skip_lines(account, (GrStretch){body->start, row->text.start, body->line},
                          layout->dialect, GR_SKIP_TITLE);
    *body = (GrStretch){row->text.start, body->end, row->text.line};
}

static void take_header(GrLayout *layout, const GrHead *head, guint header, GrAnswer units_row,
                        GrAccount *account)
{
    const GrRow *row = &head->rows->at[header];
    const gboolean shifted = lacks_first_name(head, header);

    copy_fields(head->rows, row, shifted, layout->names);
    layout->header = row->text;
    layout->width = MAX(layout->width, layout->names->len);
    start_after(layout, row);
    if (shifted)
        gr_account_note(
            account,
            _("The header is one name short, so the first column was taken for row names."));

    if (header + 1 == head->rows->n || units_row == GR_ANSWER_NO)
        return;
    const GrRowShape below = head->shapes[header + 1];
    layout->has_units =
        units_row == GR_ANSWER_YES || gr_head_holds_units(head, header + 1) ||
        (below.match == 0 && below.mismatch > 1 && 2 * below.mismatch > head->n_valued);
    if (layout->has_units) {
        start_at(layout, row + 1, account);
        copy_fields(head->rows, row + 1, shifted && row[1].n_fields < head->width, layout->units);
        start_after(layout, row + 1);
        gr_account_note(account, _("Line %u was read as the columns’ units."), row[1].text.line);
    }
}

/* NumPy and gnuplot write the names as a comment just above the numbers. */
static gboolean take_commented_header(GrLayout *layout, const GrRow *first, GrAccount *account)
{
    if (first->text.line == layout->body.line || layout->width < 2)
        return FALSE;

    GrCursor cursor =
        gr_cursor_new(gr_stretch_from_line(layout->body, first->text.line - 1), (GrDialect){0});
    g_autoptr(GrRows) rows = gr_rows_new(layout->dialect);
    GrRow line;
    if (!gr_cursor_next(&cursor, &line) || *line.text.start != '#')
        return FALSE;

    GrRow names = line;
    names.text.start++;
    names.quoted = TRUE;
    if (gr_rows_width(rows, gr_rows_add(rows, &names)) != layout->width)
        return FALSE;
    for (guint column = 0; column < layout->width; column++)
        if (gr_cell_read(gr_rows_field(rows, rows->at, column), &(GrCell){0}) != GR_CELL_WORD)
            return FALSE;

    start_at(layout, &line, account);
    copy_fields(rows, rows->at, FALSE, layout->names);
    layout->header = line.text;
    layout->first_line = line.text.line;
    start_after(layout, &line);
    return TRUE;
}

static void doubt_skipped_data(const GrHead *head, guint first, GrAccount *account)
{
    for (guint row = 0; row < first; row++) {
        if (head->shapes[row].match == 0 || head->shapes[row].mismatch > 0 ||
            head->rows->at[row].n_fields != head->width || !head->shapes[row].wide ||
            g_str_has_suffix(gr_head_field(head, row, 0), ":"))
            continue;
        gr_account_doubt(account,
                         _("The table was taken to start on line %u, but line %u looks like one of "
                           "its rows. Set “First line” (--first-line)."),
                         head->rows->at[first].text.line, head->rows->at[row].text.line);
        gr_record_put(&account->settling, "first-line",
                      GR_INTEGER(head->rows->at[first].text.line));
        return;
    }
}

static void explain_guess(GrRowShape first, guint line, gboolean has_header, GrAccount *account)
{
    if (!has_header && first.mismatch > 0) {
        gr_account_doubt(account,
                         _("Line %u was read as data, but it could be the header. Set “Header row” "
                           "(--header yes or no)."),
                         line);
        gr_record_put(&account->settling, "header", GR_TEXT("no"));
    } else if (!has_header) {
        gr_account_note(account, _("The table has no header, so its columns are numbered."));
    } else if (first.match > first.mismatch) {
        gr_account_note(account,
                        _("Line %u was read as the header, since its numbers run in order."), line);
    }
}

void gr_layout_find_header(GrLayout *layout, const GrRows *rows, const GrRecipe *recipe,
                           GrAccount *account)
{
    g_auto(GrHead) head = gr_head_describe(rows, layout->width);
    const GrRowShape *shapes = head.shapes;

    layout->starts_with_values = head.valued[0];

    guint first = 0;
    gboolean has_header = gr_head_find_header(&head, &first);
    if (recipe->first_line > 0 && first > 0) {
        first = 0;
        has_header = shapes[0].match == 0 || gr_head_could_be_header(&head, 0);
    }
    if (!has_header && recipe->header != GR_ANSWER_NO &&
        take_commented_header(layout, &rows->at[first], account))
        return;
    if (recipe->header != GR_ANSWER_AUTO)
        has_header = recipe->header == GR_ANSWER_YES;
    else
        explain_guess(shapes[first], rows->at[first].text.line, has_header, account);
    if (recipe->first_line == 0)
        doubt_skipped_data(&head, first, account);
    layout->first_line = rows->at[first].text.line;
    start_at(layout, &rows->at[first], account);
    if (has_header)
        take_header(layout, &head, first, recipe->units_row, account);
}
