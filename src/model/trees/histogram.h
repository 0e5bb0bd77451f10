/* Tallies of a node's rows by bin, from which its best split is read. */
#pragma once

#include "model/trees/loops.h"

/* Copies of a row in a node: their tally, with the row's number in the bits that so small a count
 * leaves free. */
typedef gint64 GrEntry;

#define GR_MOST_COPIES 3
#define GR_MOST_ENTRY_ROWS (G_MAXUINT32 / (GR_MOST_COPIES + 1))

static inline GrEntry gr_entry(guint row, guint copies, gint32 sum)
{
    return (GrEntry)((guint64)sum << 32 | (row * (GR_MOST_COPIES + 1) + copies));
}

static inline guint gr_entry_row(GrEntry entry)
{
    return (guint32)entry / (GR_MOST_COPIES + 1);
}

static inline guint gr_entry_copies(GrEntry entry)
{
    return entry & GR_MOST_COPIES;
}

static inline GrTally gr_entry_tally(GrEntry entry)
{
    return entry & ~(GrEntry)(G_MAXUINT32 - GR_MOST_COPIES);
}

typedef struct {
    const GrEntry *at;
    gsize n;
} GrEntries;

/* The best split found so far. */
typedef struct {
    float gain; /* 0 while there is none */
    guint test; /* as in a GrNode */
    GrTally left;
} GrBestSplit;

/* A histogram holds running tallies, bin by bin, of some columns, one after the other. The layout
 * says where. */
typedef struct GrHistogramLayout GrHistogramLayout;

GrHistogramLayout *gr_histogram_layout_new(const GrBinned *binned);
void gr_histogram_layout_free(GrHistogramLayout *layout);

/* Chooses the columns, ascending and none of them constant, and gives a histogram's length. One
 * must be readable for GR_MOST_LANES tallies past that. */
gsize gr_histogram_lay_out(GrHistogramLayout *layout, GrIndices columns);

/* Large nodes are tallied on all threads. Once cancelled, it leaves columns out. */
void gr_histogram_fill(const GrHistogramLayout *layout, GrEntries entries, GrTally *histogram,
                       const GrJob *job);

/* `rules` are the node's GrCuts, but for `lefts` and `n`. Each column offers `n_cuts` evenly spaced
 * cuts from a random start, or for 0 all that it has. */
GrBestSplit gr_histogram_search(const GrHistogramLayout *layout, const GrTally *histogram,
                                GrCuts rules, guint n_cuts, gsl_rng *random);

/* Room to search one column without a whole histogram. It starts as zeros. */
typedef struct {
    GrTally tallies[GR_BINS], lefts[GR_BINS];
    guint bins[GR_BINS];
} GrColumnSearch;

/* Improves on `best` if the column can, in time that follows the rows and not the bins. FALSE if
 * the rows all lie in one bin. */
gboolean gr_column_search(GrColumnSearch *room, const GrBinned *binned, guint column,
                          GrEntries entries, GrCuts rules, GrBestSplit *best);
