/* Numbers as people and programs spell them. Every value is the double nearest to its digits. What
 * nearly every cell of a file goes through is here, so that it becomes part of the loop over them.
 */
#pragma once

#include "table/read/cell.h"

#include <float.h>
#include <math.h>

extern const double gr_powers_of_ten[DBL_DIG + 1];

/* Of eight digits, a byte each and the first lowest: pairs are joined, then fours, then all. */
static inline guint64 gr_join_digits(guint64 digits)
{
    digits = (digits * (10 * 0x100 + 1) >> 8) & 0x00FF00FF00FF00FF;
    digits = (digits * (100 * 0x10000 + 1) >> 16) & 0x0000FFFF0000FFFF;
    return digits * (10000 * 0x100000000 + 1) >> 32;
}

/* Eight letters at a time: a branch on each could not be foreseen. */
static inline const char *gr_take_digits(const char *at, guint64 *number)
{
    static const guint32 tens[] = {1, 10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000};
    const guint64 ones = G_MAXUINT64 / 0xFF;

    for (guint64 word;; at += sizeof word) {
        memcpy(&word, at, sizeof word);
        word = GUINT64_FROM_LE(word) ^ (ones * '0');

        const guint64 others = (word | (word + ones * (0x80 - 10))) & (ones * 0x80);
        if (others) {
            const int n = __builtin_ctzll(others) / 8;
            *number = *number * tens[n] + gr_join_digits(word << 8 << (56 - 8 * n));
            return at + n;
        }
        *number = *number * tens[8] + gr_join_digits(word);
    }
}

/* Of digits that are many, or that something follows. NAN unless that is an exponent. */
double gr_convert_long(const char *first, const char *last, guint64 digits, int n_fraction);

/* A sign, digits, at most one mark, and an exponent. Conditions that change from cell to cell are
 * joined by & and |, which do not branch. */
G_ALWAYS_INLINE static inline gboolean gr_cell_read_bare_number(const char *text, GrCell *cell)
{
    static const double signs[] = {1, -1};
    const int negative = *text == '-', has_sign = negative | (*text == '+');
    const char *first = text + has_sign;
    guint64 digits = 0;

    const char *mark = gr_take_digits(first, &digits);
    const gboolean point = *mark == '.', marked = point || *mark == ',';
    const char *last = marked ? gr_take_digits(mark + 1, &digits) : mark;
    const gssize n_whole = mark - first, n_fraction = last - mark - marked;
    if (n_whole + n_fraction == 0 || (n_fraction == 0 && *mark == ','))
        return FALSE;

    double value = 0;
    if (G_LIKELY(!*last && n_whole + n_fraction <= DBL_DIG))
        value = (double)(gint64)digits / gr_powers_of_ten[n_fraction];
    else if (isnan(value = gr_convert_long(first, last, digits, (int)n_fraction)))
        return FALSE;
    value *= signs[negative];

    if (!marked) {
        const int code = ((n_whole > 3) & (*first == '0')) | (n_whole > DBL_DIG);
        cell->spellings = GR_SPELLINGS_NUMBER;
        cell->values[GR_SPELLING_POINT] = cell->values[GR_SPELLING_COMMA] = value;
        cell->traits = ((has_sign | *last) == 0) * (GR_CELL_DIGITS + code * GR_CELL_CODE);
        return TRUE;
    }
    cell->spellings = GR_SPELLING_BIT(point ? GR_SPELLING_POINT : GR_SPELLING_COMMA);
    cell->values[GR_SPELLING_POINT] = cell->values[GR_SPELLING_COMMA] = value;
    if (n_fraction == 3) {
        /* The mark may be one for thousands. */
        const int grouped = (n_whole >= 1) & (n_whole <= 3) & (*first != '0') & !*last;
        cell->spellings |= grouped * GR_SPELLINGS_NUMBER;
        const double whole = signs[negative] * (double)(gint64)digits;
        cell->values[GR_SPELLING_POINT] = point ? value : whole;
        cell->values[GR_SPELLING_COMMA] = point ? whole : value;
    }
    return TRUE;
}

/* Any other spelling: with thousands marks, brackets, a currency or a unit. */
void gr_cell_read_number(const char *text, GrCell *cell);

/* gr_cell_read, for a text with the slack of a field. */
G_ALWAYS_INLINE static inline GrCellKind gr_cell_read_field(const char *text, GrCell *cell)
{
    cell->spellings = cell->traits = 0;
    cell->unit.text[0] = 0;
    return gr_cell_read_bare_number(text, cell) ? GR_CELL_VALUE : gr_cell_read_rare(text, cell);
}
