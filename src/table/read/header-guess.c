/* The header is the row that has words where the rows below it have numbers or times. */
#include "table/read/cell.h"
#include "table/read/head.h"

#include <math.h>

/* So many rows of data on end show that the table has begun. */
#define RUN 3
#define MOST_COMPARED 50
#define NO_ROW G_MAXUINT

/* Details such as `Version,2` can look like data, until a gap and a header follow them. */
static guint find_start(const GrHead *head)
{
    guint start = 0;

    for (guint row = 1; 2 * row < head->rows->n; row++) {
        const GrRowShape shape = head->shapes[row];
        if (!shape.after_gap || !gr_head_could_be_header(head, row) ||
            shape.mismatch < head->n_valued || gr_head_holds_units(head, row))
            continue;
        guint n_alike = 0;
        for (guint above = start; above < row; above++)
            n_alike += gr_head_is_data(head, above) && head->shapes[above].match == head->n_valued;
        if (n_alike == 0 || (head->n_valued < 3 && 2 * n_alike <= row - start + 1))
            start = row;
    }
    return start;
}

/* Whether a row's numbers count up as names do: years, 0 1 2, or five or more in even steps. */
static gboolean counts_up(const GrHead *head, guint row)
{
    double first = NAN, last = NAN, step = NAN;
    gboolean even = TRUE, dates = TRUE;
    guint n = 0;

    for (guint column = 0; column < head->rows->at[row].n_fields; column++) {
        GrCell cell;
        if (gr_cell_read(gr_head_field(head, row, column), &cell) != GR_CELL_VALUE)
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

static double value_at(const GrHead *head, guint row, guint column)
{
    GrCell cell;
    return gr_cell_read(gr_head_field(head, row, column), &cell) == GR_CELL_VALUE
               ? gr_cell_first_value(&cell)
               : NAN;
}

/* Whether a row's numbers run one way and all lie far from those below, as wavelengths do. */
static gboolean stands_apart(const GrHead *head, guint row)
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

static gboolean names_are_numbers(const GrHead *head, guint row)
{
    if (stands_apart(head, row))
        return TRUE;
    if (row + 1 >= head->rows->n || !counts_up(head, row) || counts_up(head, row + 1))
        return FALSE;
    for (guint below = row + 1; below < head->rows->n; below++)
        if (g_str_equal(gr_head_field(head, below, head->width - 1),
                        gr_head_field(head, row, head->width - 1)) &&
            g_str_equal(gr_head_field(head, below, head->width / 2),
                        gr_head_field(head, row, head->width / 2)))
            return FALSE;
    return TRUE;
}

/* With only words to go by, the first row is a header unless its words come again below. */
static gboolean recurs(const GrHead *head, guint row)
{
    guint n_recurring = 0;

    for (guint column = 0; column < head->width; column++) {
        gboolean found = FALSE;
        for (guint below = row + 1; below < head->rows->n && !found; below++)
            found =
                *gr_head_field(head, row, column) &&
                g_str_equal(gr_head_field(head, row, column), gr_head_field(head, below, column));
        n_recurring += found;
    }
    return 2 * n_recurring >= head->width;
}

static guint first_wide_row(const GrHead *head, guint from)
{
    for (guint row = from; row < head->rows->n; row++)
        if (head->shapes[row].wide && head->rows->at[row].n_fields >= MIN(head->width, 2))
            return row;
    return from;
}

/* Of two rows that both could be the header, whether the later one is. */
static gboolean is_better_header(const GrHead *head, guint row, guint best)
{
    const GrRowShape shape = head->shapes[row], rival = head->shapes[best];

    if (gr_head_holds_units(head, row) && !shape.after_gap && shape.mismatch <= rival.mismatch &&
        shape.words <= rival.words)
        return FALSE;
    if (shape.words != rival.words)
        return shape.words > rival.words;
    return shape.after_gap || g_str_has_suffix(gr_head_field(head, best, 0), ":") ||
           shape.mismatch > rival.mismatch;
}

gboolean gr_head_find_header(const GrHead *head, guint *first)
{
    guint best = NO_ROW, first_data = NO_ROW, run = 0;

    if (head->n_valued == 0) {
        *first = first_wide_row(head, 0);
        return !recurs(head, *first);
    }

    const guint start = find_start(head);
    for (guint row = start; row < head->rows->n && run < RUN; row++) {
        if (first_data == NO_ROW && head->shapes[row].wide && names_are_numbers(head, row) &&
            (best == NO_ROW || head->shapes[row].after_gap ||
             head->shapes[row].filled > head->shapes[best].filled)) {
            *first = row;
            return TRUE;
        }
        if (gr_head_is_data(head, row) && head->rows->at[row].n_fields + 1 >= head->width) {
            first_data = MIN(first_data, row);
            run++;
        } else if (gr_head_could_be_header(head, row) &&
                   (first_data == NO_ROW || head->shapes[row].mismatch > 1) &&
                   (best == NO_ROW || is_better_header(head, row, best))) {
            best = row;
            run = 0;
        }
    }
    if (best != NO_ROW) {
        *first = best;
        return TRUE;
    }

    /* Rows of data with many gaps are not wide, but neither are they titles. */
    for (*first = first_wide_row(head, start); *first > start; --*first)
        if (head->shapes[*first - 1].mismatch > 0 || head->shapes[*first].after_gap ||
            head->rows->at[*first - 1].n_fields != head->width)
            break;
    return FALSE;
}
