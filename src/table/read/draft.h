/* A column while it is being read: it tallies its cells, and stores them by the verdict so far. */
#pragma once

#include "table/read/account.h"
#include "table/read/codes.h"
#include "table/read/levels.h"
#include "table/read/tally.h"

typedef struct {
    /* What is known beforehand */
    const char *id, *unit;
    gboolean named;
    GrReadAs asked;
    const GrColumn *like; /* its namesake in the table that this one must match */
    GPtrArray *marks;     /* further texts that mean a gap; or NULL */
    gboolean keep_codes;
    guint most_listed;

    gboolean tallying, storing; /* what this pass over the rows does */
    GrTally tally;
    GrVerdict verdict;

    double *values;
    GrLevels *levels;
    gboolean out_of_memory;
    guint n_unread;
    GArray *unread; /* GrCitation */

    /* What finishing finds */
    GrColumn *column;
    GrCode codes[2];
    char *joined[2];
} GrDraft;

void gr_draft_clear(GrDraft *draft);

/* Forgets what was stored, and stores by this verdict in the next pass. */
void gr_draft_restart(GrDraft *draft, GrVerdict verdict, guint most_rows, const GrJob *job);

void gr_draft_take(GrDraft *draft, const GrRows *rows, guint column, guint first_row);

/* Makes the column. One with neither a name nor a value is not made. Fails only when
 * cancelled. */
gboolean gr_draft_finish(GrDraft *draft, guint n_rows, const GrJob *job, GError **error);

gboolean gr_draft_holds_numbers(const GrDraft *draft);

/* Says what there is to say of finished columns. */
void gr_drafts_report(const GrDraft *drafts, guint n, GrAccount *account);

/* Totals without a label that tells them. `line` is that of the last row. */
void gr_drafts_doubt_totals(const GrDraft *drafts, guint n, guint line, GrAccount *account);
