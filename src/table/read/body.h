/* The rows of the table. They are split a chunk at a time, on all cores, and then handed over
 * column by column, so that each column meets its cells in order. */
#pragma once

#include "base/job.h"
#include "table/read/layout.h"

#define GR_MOST_ROWS 100000000
#define GR_MOST_CELLS 1000000000

/* Whole rows, so few that they stay in a core's cache. */
typedef struct {
    GrStretch text;
    guint n_rows; /* that are not blank */
} GrChunk;

typedef struct {
    const GrLayout *layout;
    GrRagged ragged;
    GArray *chunks;
    guint most_rows;   /* some may yet be skipped */
    guint footer_line; /* the first below the table */
    guint last_line;   /* of the table's last row, once it has been read */
    guint n_rows;      /* likewise */
} GrBody;

/* Finds the rows, and refuses what is past the limits. */
GrBody *gr_body_survey(const GrLayout *layout, const GrRecipe *recipe, const GrJob *job,
                       GError **error);
void gr_body_free(GrBody *body);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GrBody, gr_body_free)

/* Gets one column of some rows, the first of which has this number in the table. */
typedef void (*GrVisitFunc)(guint column, const GrRows *rows, guint first_row, gpointer work);

/* Visits rows from all over the table. */
gboolean gr_body_sample(GrBody *body, GrVisitFunc visit, gpointer work, const GrJob *job,
                        GError **error);

/* Visits every row. What it skips goes to the account and its bytes to `progress`; both may be
 * NULL. */
gboolean gr_body_read(GrBody *body, GrVisitFunc visit, gpointer work, GrAccount *account,
                      const GrJob *job, GrJob *progress, GError **error);

/* The line where notes and totals start among the last rows; G_MAXUINT without any. */
guint gr_footer_find(const GrRows *tail, const GrLayout *layout);

/* Whether a cell is a label such as “Total”. Among values, even “Max” is one. */
gboolean gr_footer_is_total(const char *text, gboolean among_values);
