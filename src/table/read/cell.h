/* What one cell could mean. It is read in every spelling at once, and its column chooses. */
#pragma once

#include "table/spelling.h"

#include <glib.h>

typedef enum {
    GR_CELL_VALUE, /* a number or a time */
    GR_CELL_WORD,
    GR_CELL_GAP,   /* empty, or a mark such as NA */
    GR_CELL_FAULT, /* what a failed calculation leaves: Inf, #DIV/0! */
} GrCellKind;

typedef enum {
    GR_CELL_DIGITS = 1 << 0,   /* nothing but digits */
    GR_CELL_CODE = 1 << 1,     /* digits that a number would lose: 08123, or more than 15 */
    GR_CELL_CURRENCY = 1 << 2, /* the unit is one */
    GR_CELL_DOTTED = 1 << 3,   /* a date with full stops, which nobody writes month first */
    GR_CELL_ZONED = 1 << 4,    /* a time that was moved to UTC */
    GR_CELL_MONTH = 1 << 5,    /* a date without its day */
} GrCellTraits;

typedef struct {
    char text[16];
} GrUnit;

typedef struct {
    guint spellings; /* a bit for each that reads it */
    GrCellTraits traits;
    double values[GR_N_SPELLINGS];
    GrUnit unit; /* beside a number: %, €, kg */
} GrCell;

/* Digits are read eight at a time, so a field has this many bytes to spare after its end. */
#define GR_FIELD_SLACK 8

GrCellKind gr_cell_read(const char *text, GrCell *cell);

/* Its parts, beside those in number.h. Each adds the spellings that it finds. */
GrCellKind gr_cell_read_rare(const char *text, GrCell *cell);
void gr_cell_read_time(const char *text, GrCell *cell);

/* Of a value that no column decides for. */
static inline double gr_cell_first_value(const GrCell *cell)
{
    return cell->values[g_bit_nth_lsf(cell->spellings, -1)];
}

/* Whether a cell marks a gap even among words, where “None” and “-” mean something. */
gboolean gr_cell_is_gap_among_words(const char *text);

/* Composed, and without outer spaces or invisible marks. */
char *gr_cell_tidy(const char *text);

/* The ASCII letter that a typographic or full-width one stands for, or the letter itself. */
gunichar gr_plain_letter(gunichar letter);

/* 20240131, 2024 or a spreadsheet's 45322.5, which are dates only in a column known to hold dates;
 * else NAN. */
double gr_date_from_number(double number);
