/* The header is the row that has words where the rows below it have numbers or times. */
#include "table/read/cell.h"
#include "table/read/layout.h"

#include <glib/gi18n.h>
#include <math.h>

/* So many rows of data on end show that the table has begun. */
#define RUN 3
#define MOST_COMPARED 50
#define NO_ROW G_MAXUINT

typedef struct {
    guint filled;          /* cells that hold anything */
    guint words;           /* different ones */
    guint match, mismatch; /* values, and words, in the columns of values */
    gboolean wide;         /* enough cells to be a row of the table */
    gboolean after_gap;    /* empty lines, not comments, come before it */
} Shape;

typedef struct {
    const GrRows *rows;
    guint width;
    gboolean *valued; /* for each column: most of its cells are values */
    guint n_valued;
    Shape *shapes;
} Head;

static const char *field(const Head *head, guint row, guint column)
{
    return gr_rows_field(head->rows, &head->rows->at[row], column);
}

static GrCellKind kind_at(const Head *head, guint row, guint column)
{
    return gr_cell_read(field(head, row, column), &(GrCell){0});
}

/* From the later rows, which are surely past any titles. Gives their usual number of cells. */
static guint find_valued_columns(Head *head)
{
    g_autofree int *votes = g_new0(int, head->width);
    guint n_rows = 0, n_filled = 0;

    for (guint row = head->rows->n / 2; row < head->rows->n; row++) {
        if (head->rows->at[row].n_fields < MIN(head->width, 2))
            continue;
        n_rows++;
        for (guint column = 0; column < MIN(head->width, head->rows->at[row].n_fields); column++) {
            const GrCellKind kind = kind_at(head, row, column);
            votes[column] += kind == GR_CELL_VALUE ? 3 : kind == GR_CELL_WORD ? -2 : 0;
            n_filled += *field(head, row, column) != 0;
        }
    }
    for (guint column = 0; column < head->width; column++) {
        head->valued[column] = votes[column] > 0;
        head->n_valued += head->valued[column];
    }
    return n_filled / MAX(n_rows, 1);
}

static Shape shape_of(const Head *head, guint row, guint usual_filled)
{
    const GrRow *at = &head->rows->at[row];
    g_autoptr(GHashTable) words = g_hash_table_new(g_str_hash, g_str_equal);
    Shape shape = {.after_gap = row > 0 && at->text.line > at[-1].last_line + 1 &&
                                !memchr(at[-1].text.end, '#', at->text.start - at[-1].text.end)};

    for (guint column = 0; column < MIN(at->n_fields, GR_MOST_COLUMNS); column++) {
        const GrCellKind kind = kind_at(head, row, column);
        const gboolean valued = column < head->width && head->valued[column];
        shape.filled += *field(head, row, column) != 0;
        shape.match += valued && kind == GR_CELL_VALUE;
        shape.mismatch += valued && kind == GR_CELL_WORD;
        if (kind == GR_CELL_WORD)
            g_hash_table_add(words, (char *)field(head, row, column));
    }
    shape.words = g_hash_table_size(words);
    /* The first column may go without a name, as row names do. */
    shape.wide = 2 * (shape.filled + !*field(head, row, 0)) > usual_filled;
    return shape;
}

static gboolean is_data(const Head *head, guint row)
{
    const Shape shape = head->shapes[row];
    return shape.match > shape.mismatch && shape.wide;
}

static gboolean could_be_header(const Head *head, guint row)
{
    const Shape shape = head->shapes[row];
    const GrRow *at = &head->rows->at[row];

    /* A title of several words, where spaces separate. */
    if (at->n_fields < head->width && row + 1 < head->rows->n && head->shapes[row + 1].after_gap)
        return FALSE;
    /* R's header over row names and one column. */
    if (head->width == 2 && at->n_fields == 1 && at->quoted && head->valued[1])
        return shape.words == 1 && row == 0;
    return shape.wide && shape.mismatch > 0 && shape.mismatch >= shape.match;
}

static gboolean is_unit(const char *text)
{
    static const char *const units[] = {
        "-",   "1",    "m",    "cm",    "mm",    "km",    "nm",  "s",   "ms",  "sec", "min",
        "h",   "d",    "day",  "days",  "years", "yr",    "g",   "kg",  "mg",  "t",   "l",
        "L",   "ml",   "mL",   "K",     "C",     "degC",  "deg", "Pa",  "hPa", "kPa", "MPa",
        "bar", "mbar", "mmHg", "N",     "kN",    "J",     "kJ",  "W",   "kW",  "MW",  "kWh",
        "V",   "mV",   "A",    "mA",    "Hz",    "rpm",   "bpm", "ppm", "ppb", "mol", "m2",
        "m3",  "USD",  "EUR",  "count", "unit",  "units", NULL};
    return g_strv_contains(units, text) || strchr("([", *text) || strpbrk(text, "%/^$") ||
           strstr(text, "°") || strstr(text, "µ") || strstr(text, "μ") || strstr(text, "€") ||
           strstr(text, "²") || strstr(text, "³");
}

static gboolean holds_units(const Head *head, guint row)
{
    guint n_words = 0, n_units = 0, n_dashes = 0;

    for (guint column = 0; column < head->width; column++) {
        n_dashes += g_str_equal(field(head, row, column), "-");
        if (head->valued[column] && kind_at(head, row, column) == GR_CELL_WORD) {
            n_words++;
            n_units += is_unit(field(head, row, column));
        }
    }
    if (n_dashes > 1 && n_dashes == head->shapes[row].filled)
        return TRUE;
    return head->shapes[row].match == 0 && n_units > 0 && 2 * n_units >= n_words;
}

/* Details such as `Version,2` can look like data, until a gap and a header follow them. */
static guint find_start(const Head *head)
{
    guint start = 0;

    for (guint row = 1; 2 * row < head->rows->n; row++) {
        const Shape shape = head->shapes[row];
        if (!shape.after_gap || !could_be_header(head, row) || shape.mismatch < head->n_valued ||
            holds_units(head, row))
            continue;
        guint n_alike = 0;
        for (guint above = start; above < row; above++)
            n_alike += is_data(head, above) && head->shapes[above].match == head->n_valued;
        if (n_alike == 0 || (head->n_valued < 3 && 2 * n_alike <= row - start + 1))
            start = row;
    }
    return start;
}

/* Whether a row's numbers count up as names do: years, 0 1 2, or five or more in even steps. */
static gboolean counts_up(const Head *head, guint row)
{
    double first = NAN, last = NAN, step = NAN;
    gboolean even = TRUE, dates = TRUE;
    guint n = 0;

    for (guint column = 0; column < head->rows->at[row].n_fields; column++) {
        GrCell cell;
        if (gr_cell_read(field(head, row, column), &cell) != GR_CELL_VALUE)
            continue;
        const double value = gr_cell_first_value(&cell);
        if (value <= last)
            return FALSE;
        dates &= (cell.spellings & GR_SPELLINGS_DATE) ||
                 ((cell.traits & GR_CELL_DIGITS) && value >= 1800 && value <= 2200);
        even &= n < 2 || fabs(value - last - step) < 1e-6 * step;
        first = n++ == 0 ? value : first;
        step = value - last;
        last = value;
    }
    if (dates)
        return n >= 2;
    return even && (n >= 5 || (n >= 3 && first == 0 && step == 1) ||
                    (n >= 2 && head->shapes[row].mismatch > 0));
}

static double value_at(const Head *head, guint row, guint column)
{
    GrCell cell;
    return gr_cell_read(field(head, row, column), &cell) == GR_CELL_VALUE
               ? gr_cell_first_value(&cell)
               : NAN;
}

/* Whether a row's numbers run one way and all lie far from those below, as wavelengths do. */
static gboolean stands_apart(const Head *head, guint row)
{
    double last = NAN;
    guint n_rising = 0, n_falling = 0;

    for (guint column = 0; column < MIN(head->width, MOST_COMPARED); column++) {
        const double value = value_at(head, row, column);
        double least = INFINITY, most = -INFINITY;
        if (isnan(value))
            continue;
        for (guint below = row + 1; below < MIN(head->rows->n, row + MOST_COMPARED); below++) {
            least = fmin(least, value_at(head, below, column));
            most = fmax(most, value_at(head, below, column));
        }
        if (!(fmax(value - most, least - value) > 10 * (most - least)) || value == last)
            return FALSE;
        n_rising += value > last;
        n_falling += value < last;
        last = value;
    }
    return head->rows->n > row + 2 && MAX(n_rising, n_falling) >= 2 &&
           MIN(n_rising, n_falling) == 0;
}

static gboolean names_are_numbers(const Head *head, guint row)
{
    if (stands_apart(head, row))
        return TRUE;
    if (row + 1 >= head->rows->n || !counts_up(head, row) || counts_up(head, row + 1))
        return FALSE;
    for (guint below = row + 1; below < head->rows->n; below++)
        if (g_str_equal(field(head, below, head->width - 1), field(head, row, head->width - 1)) &&
            g_str_equal(field(head, below, head->width / 2), field(head, row, head->width / 2)))
            return FALSE;
    return TRUE;
}

/* With only words to go by, the first row is a header unless its words come again below. */
static gboolean recurs(const Head *head, guint row)
{
    guint n_recurring = 0;

    for (guint column = 0; column < head->width; column++) {
        gboolean found = FALSE;
        for (guint below = row + 1; below < head->rows->n && !found; below++)
            found = *field(head, row, column) &&
                    g_str_equal(field(head, row, column), field(head, below, column));
        n_recurring += found;
    }
    return 2 * n_recurring >= head->width;
}

static guint first_wide_row(const Head *head, guint from)
{
    for (guint row = from; row < head->rows->n; row++)
        if (head->shapes[row].wide && head->rows->at[row].n_fields >= MIN(head->width, 2))
            return row;
    return from;
}

/* Of two rows that both could be the header, whether the later one is. */
static gboolean is_better_header(const Head *head, guint row, guint best)
{
    const Shape shape = head->shapes[row], rival = head->shapes[best];

    if (holds_units(head, row) && !shape.after_gap && shape.mismatch <= rival.mismatch &&
        shape.words <= rival.words)
        return FALSE;
    if (shape.words != rival.words)
        return shape.words > rival.words;
    return shape.after_gap || g_str_has_suffix(field(head, best, 0), ":") ||
           shape.mismatch > rival.mismatch;
}

/* The header's row, or NO_ROW; and the first row of the table in any case. */
static guint guess_header(const Head *head, guint *first)
{
    guint best = NO_ROW, first_data = NO_ROW, run = 0;

    if (head->n_valued == 0) {
        *first = first_wide_row(head, 0);
        return recurs(head, *first) ? NO_ROW : *first;
    }

    const guint start = find_start(head);
    for (guint row = start; row < head->rows->n && run < RUN; row++) {
        if (first_data == NO_ROW && head->shapes[row].wide && names_are_numbers(head, row) &&
            (best == NO_ROW || head->shapes[row].after_gap ||
             head->shapes[row].filled > head->shapes[best].filled))
            return *first = row;
        if (is_data(head, row) && head->rows->at[row].n_fields + 1 >= head->width) {
            first_data = MIN(first_data, row);
            run++;
        } else if (could_be_header(head, row) &&
                   (first_data == NO_ROW || head->shapes[row].mismatch > 1) &&
                   (best == NO_ROW || is_better_header(head, row, best))) {
            best = row;
            run = 0;
        }
    }
    if (best != NO_ROW)
        return *first = best;

    /* Rows of data with many gaps are not wide, but neither are they titles. */
    for (*first = first_wide_row(head, start); *first > start; --*first)
        if (head->shapes[*first - 1].mismatch > 0 || head->shapes[*first].after_gap ||
            head->rows->at[*first - 1].n_fields != head->width)
            break;
    return NO_ROW;
}

static void copy_fields(const GrRows *rows, const GrRow *row, gboolean shifted, GPtrArray *texts)
{
    const guint width = gr_rows_width(rows, row);

    if (shifted)
        g_ptr_array_add(texts, g_strdup(""));
    for (guint column = 0; column < width; column++)
        g_ptr_array_add(texts, g_strdup(gr_rows_field(rows, row, column)));
}

/* R leaves out the name of its column of row names, which are all different. */
static gboolean lacks_first_name(const Head *head, guint header)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    gboolean last_filled = FALSE;

    if (head->rows->at[header].n_fields + 1 != head->width)
        return FALSE;
    for (guint row = header + 1; row < head->rows->n; row++) {
        if (!g_hash_table_add(seen, (char *)field(head, row, 0)))
            return FALSE;
        last_filled |= *field(head, row, head->width - 1) != 0;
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

static void take_header(GrLayout *layout, const Head *head, guint header, GrAnswer units_row,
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
    const Shape below = head->shapes[header + 1];
    layout->has_units =
        units_row == GR_ANSWER_YES || holds_units(head, header + 1) ||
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

static void doubt_skipped_data(const Head *head, guint first, GrAccount *account)
{
    for (guint row = 0; row < first; row++) {
        if (head->shapes[row].match == 0 || head->shapes[row].mismatch > 0 ||
            head->rows->at[row].n_fields != head->width || !head->shapes[row].wide ||
            g_str_has_suffix(field(head, row, 0), ":"))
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

static void explain_guess(Shape first, guint line, gboolean has_header, GrAccount *account)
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
    g_autofree gboolean *valued = g_new0(gboolean, layout->width);
    g_autofree Shape *shapes = g_new0(Shape, rows->n);
    Head head = {rows, layout->width, valued, 0, shapes};
    const guint usual_filled = find_valued_columns(&head);

    for (guint row = 0; row < rows->n; row++)
        shapes[row] = shape_of(&head, row, usual_filled);
    layout->starts_with_values = valued[0];

    guint first = 0;
    gboolean has_header = guess_header(&head, &first) != NO_ROW;
    if (recipe->first_line > 0 && first > 0) {
        first = 0;
        has_header = shapes[0].match == 0 || could_be_header(&head, 0);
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
