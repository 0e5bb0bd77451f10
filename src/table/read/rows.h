/* Text to rows of fields. A cursor finds where each row ends, which numbers the lines and lets a
 * file be cut up for several threads; libcsv then splits the row. */
#pragma once

#include <glib.h>

/* Either is 0 for none. The separator ' ' stands for any run of spaces and tabs. */
typedef struct {
    char separator, quote;
    char comment; /* starts a line that is surely a comment; or 0 */
} GrDialect;

/* Whole lines of UTF-8 without a NUL. */
typedef struct {
    const char *start, *end;
    guint line; /* the number of the first, from 1 */
} GrStretch;

typedef struct {
    GrStretch text;  /* without its line end */
    guint last_line; /* later than the first if quotes hold line ends */
    gboolean quoted, unclosed;
    guint first_field, n_fields;
} GrRow;

typedef struct {
    GrStretch rest;
    GrDialect dialect;
    const char *feed, *carriage, *quote; /* the next of each, so that no byte is sought twice */
} GrCursor;

GrCursor gr_cursor_new(GrStretch text, GrDialect dialect);

/* Finds the next row without splitting it. FALSE at the end. */
gboolean gr_cursor_next(GrCursor *cursor, GrRow *row);

/* The text from this line on. */
GrStretch gr_stretch_from_line(GrStretch text, guint line);

/* Rows with their fields, which are unquoted and trimmed. */
typedef struct {
    GrRow *at;
    guint n;
    char *letters;
    guint *fields; /* where each starts among the letters */
} GrRows;

GrRows *gr_rows_new(GrDialect dialect);
void gr_rows_free(GrRows *rows);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GrRows, gr_rows_free)

/* Splits and appends a row. The result lasts until the next is added. */
const GrRow *gr_rows_add(GrRows *rows, const GrRow *row);
void gr_rows_drop_last(GrRows *rows);
void gr_rows_clear(GrRows *rows);

extern const char gr_empty_field[];

/* Empty past the row's end. It has the slack that gr_cell_read_field needs. */
static inline const char *gr_rows_field(const GrRows *rows, const GrRow *row, guint column)
{
    return column < row->n_fields ? rows->letters + rows->fields[row->first_field + column]
                                  : gr_empty_field;
}

/* The number of fields up to the last that holds something. */
guint gr_rows_width(const GrRows *rows, const GrRow *row);

/* Whether a row is a comment or an ornament (a rule, a code fence) whatever the table's shape. */
gboolean gr_row_is_remark(const GrRow *row, GrDialect dialect);

/* Whether a row has only separators and spaces. */
gboolean gr_row_is_blank(const GrRow *row, GrDialect dialect);
