/* Where the table lies in a text, and how its rows are split: all that is worked out from the first
 * lines, before any column is read. */
#pragma once

#include "table/read/account.h"
#include "table/recipe.h"

#define GR_MOST_COLUMNS 50000

typedef struct {
    GrDialect dialect;
    GrSeparator separator;
    guint first_line;
    GrStretch header; /* empty without one */
    gboolean has_units;
    GrStretch body; /* the rest of the text */

    guint width;
    GPtrArray *names, *units;    /* as the file has them; perhaps fewer than the columns */
    GArray *declared;            /* GrReadAs, where the file declares types; likewise */
    gboolean starts_with_values; /* the first column holds numbers or times */
} GrLayout;

GrLayout *gr_layout_find(GrStretch text, const GrRecipe *recipe, GrAccount *account,
                         GError **error);
void gr_layout_free(GrLayout *layout);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GrLayout, gr_layout_free)

/* A name for each column: tidy, supplied where missing, and unique. */
GPtrArray *gr_layout_column_ids(const GrLayout *layout, GrAccount *account);

/* The parts of gr_layout_find, each in its own file. They work on the layout's body. */

/* The first rows that are neither blank nor remarks. */
GrRows *gr_layout_head(GrStretch text, GrDialect dialect);

/* The commonest number of fields, other than one, that rows have; else 1. */
guint gr_layout_usual_fields(const GrRows *head);

char gr_separator_letter(GrSeparator separator);
GrSeparator gr_separator_guess(GrStretch text, GrDialect dialect, GrAccount *account);

/* `rows` are its head. */
void gr_layout_find_header(GrLayout *layout, const GrRows *rows, const GrRecipe *recipe,
                           GrAccount *account);

gboolean gr_arff_recognise(GrStretch text);
gboolean gr_arff_read_header(GrLayout *layout, GrAccount *account, GError **error);
