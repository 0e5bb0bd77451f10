/* The evidence that a column's cells give on its type and spelling, and the verdict on it. */
#pragma once

#include "table/read/cell.h"
#include "table/recipe.h"

typedef struct {
    char text[100];
    guint line;
} GrCitation;

/* Cut short if need be. */
GrCitation gr_citation_of(const char *text, guint line);

typedef struct {
    guint by_spellings[1 << (GR_N_SPELLINGS - 1)]; /* values, by the set that reads them */
    guint words, digits, codes, dotted, zoned;
    GrCitation two_ways; /* the first cell that spellings read differently */

    /* The commonest unit, if one is on most cells that have any (Boyer and Moore's vote). */
    GrUnit unit;
    guint unit_lead, with_unit;
    gboolean currency;

    /* How much each order of dates jumps about from row to row. */
    double last[GR_N_SPELLINGS], roughness[GR_N_SPELLINGS];
} GrTally;

void gr_tally_add_rare(GrTally *tally, const GrCell *cell, const char *text, guint line);

static inline void gr_tally_add(GrTally *tally, GrCellKind kind, const GrCell *cell,
                                const char *text, guint line)
{
    tally->words += kind == GR_CELL_WORD;
    if (kind != GR_CELL_VALUE)
        return;
    tally->by_spellings[cell->spellings >> 1]++;
    tally->digits += cell->traits & GR_CELL_DIGITS;
    if (cell->traits > GR_CELL_DIGITS || cell->unit.text[0] ||
        (cell->spellings & GR_SPELLINGS_DATE) ||
        (!tally->two_ways.line && cell->spellings == GR_SPELLINGS_NUMBER &&
         cell->values[GR_SPELLING_POINT] != cell->values[GR_SPELLING_COMMA]))
        gr_tally_add_rare(tally, cell, text, line);
}

/* The number of cells that any of these spellings reads. */
guint gr_tally_count(const GrTally *tally, guint spellings);

/* What the whole file suggests, for columns that could be read in two ways. */
typedef struct {
    guint shown; /* a bit for each spelling that some column could only be read in */
    guint set;   /* those that the user chose */
    GrSeparator separator;
} GrHabits;

/* Adds what a column shows. */
void gr_habits_learn(GrHabits *habits, const GrTally *tally);

typedef struct {
    GrSpelling spelling;
    GrUnit unit;           /* that numbers may have beside them */
    gboolean needs_unit;   /* a number without it is on another scale, for all we know */
    gboolean from_numbers; /* dates written as 20240131 */
    gboolean doubtful;
} GrVerdict;

/* `hint` is the spelling of the same column in another file, or GR_SPELLING_WORDS. */
GrVerdict gr_tally_judge(const GrTally *tally, GrReadAs asked, GrSpelling hint,
                         const GrHabits *habits);
