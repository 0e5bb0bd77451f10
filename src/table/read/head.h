/* The first rows of a text, and how each compares with those that are surely the table's. */
#pragma once

#include "table/read/rows.h"

typedef struct {
    guint filled;          /* cells that hold anything */
    guint words;           /* different ones */
    guint match, mismatch; /* values, and words, in the columns of values */
    gboolean wide;         /* enough cells to be a row of the table */
    gboolean after_gap;    /* empty lines, not comments, come before it */
} GrRowShape;

typedef struct {
    const GrRows *rows;
    guint width;
    gboolean *valued; /* for each column: most of its cells are values */
    guint n_valued;
    GrRowShape *shapes;
} GrHead;

GrHead gr_head_describe(const GrRows *rows, guint width);
void gr_head_clear(GrHead *head);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GrHead, gr_head_clear)

static inline const char *gr_head_field(const GrHead *head, guint row, guint column)
{
    return gr_rows_field(head->rows, &head->rows->at[row], column);
}

gboolean gr_head_is_data(const GrHead *head, guint row);
gboolean gr_head_could_be_header(const GrHead *head, guint row);
gboolean gr_head_holds_units(const GrHead *head, guint row);

/* Finds the table's first row, and tells whether it is a header. */
gboolean gr_head_find_header(const GrHead *head, guint *first);
