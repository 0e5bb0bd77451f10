/* The account of a reading: every line skipped, every cell unread, and sentences on them. */
#pragma once

#include "base/record.h"
#include "table/read/rows.h"
#include "table/table.h"

/* Counts are exact, but only so many lines and cells are listed. */
#define GR_ACCOUNT_MOST_LISTED 100000

typedef enum {
    GR_SKIP_NOTHING,
    GR_SKIP_TITLE,
    GR_SKIP_COMMENT,
    GR_SKIP_EMPTY,
    GR_SKIP_HEADER,
    GR_SKIP_TOTAL,
    GR_SKIP_LONG,
    GR_SKIP_SHORT,
    GR_SKIP_FOOTER,
    GR_N_SKIPS,
} GrSkip;

typedef struct {
    GPtrArray *notes, *doubts;
    GrRecord *settling;        /* the settings that would confirm the doubtful guesses … */
    GPtrArray *settling_types; /* … and the entries for `type` that would */
    GArray *skipped, *unread;
    guint n_skipped[GR_N_SKIPS], first_skipped[GR_N_SKIPS];
} GrAccount;

GrAccount *gr_account_new(void);
void gr_account_free(GrAccount *account);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GrAccount, gr_account_free)

void gr_account_note(GrAccount *account, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* A guess that may be wrong. The sentence names the setting that settles it. */
void gr_account_doubt(GrAccount *account, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* In the order of the file. */
void gr_account_skip(GrAccount *account, const GrRow *row, GrSkip reason);

/* Skips every line, for this reason unless it is empty or a comment. */
void gr_account_skip_lines(GrAccount *account, GrStretch text, GrDialect dialect, GrSkip reason);

void gr_account_unread(GrAccount *account, guint line, const char *column, const char *text);

/* Adds a note for each reason that lines were skipped for. */
void gr_account_note_skips(GrAccount *account);

/* The lists, by line; NULL when empty. */
GrTable *gr_account_skipped_table(const GrAccount *account);
GrTable *gr_account_unread_table(GrAccount *account);

/* The start of a text, on one line, to be quoted in a sentence or a list. */
char *gr_excerpt(const char *text, gsize length);
