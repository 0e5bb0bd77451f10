#include "model/trees/histogram.h"

#include "base/parallel.h"

#define COLUMNS_AT_ONCE 4
/* With fewer additions than this, waking another thread costs more than it saves. */
#define LEAST_SHARED_WORK 200000
#define WORD_BITS 64

void gr_histogram_lay_out(GrHistogramLayout *layout)
{
    layout->starts[0] = 0;
    for (gsize i = 0; i < layout->columns.n; i++)
        layout->starts[i + 1] = layout->starts[i] + layout->binned->sizes[layout->columns.at[i]];
}

typedef struct {
    const GrHistogramLayout *layout;
    GrEntries entries;
    GrTally *histogram;
} Filling;

/* Inlined with a constant n, so that the columns' addresses stay in registers. */
G_ALWAYS_INLINE static inline void tally_columns(const Filling *filling, gsize first, guint n)
{
    const GrHistogramLayout *layout = filling->layout;
    const GrEntries entries = filling->entries;
    const GrBin *bins[COLUMNS_AT_ONCE];
    GrTally *tallies[COLUMNS_AT_ONCE];

    for (guint j = 0; j < n; j++) {
        bins[j] = gr_binned_column(layout->binned, layout->columns.at[first + j]);
        tallies[j] = filling->histogram + layout->starts[first + j];
    }
    for (gsize i = 0; i < entries.n; i++) {
        const guint row = gr_entry_row(entries.at[i]);
        const GrTally tally = gr_entry_tally(entries.at[i]);
#pragma GCC unroll 4
        for (guint j = 0; j < n; j++)
            tallies[j][bins[j][row]] += tally;
    }
}

static void accumulate(GrTally *tallies, gsize n)
{
    GrTally sum = 0;

#pragma GCC unroll 8
    for (gsize bin = 0; bin < n; bin++)
        tallies[bin] = sum += tallies[bin];
}

static void fill_columns(gsize begin, gsize end, gpointer work)
{
    const Filling *filling = work;
    const gsize *starts = filling->layout->starts;

    memset(filling->histogram + starts[begin], 0, (starts[end] - starts[begin]) * sizeof(GrTally));
    if (end - begin == COLUMNS_AT_ONCE)
        tally_columns(filling, begin, COLUMNS_AT_ONCE);
    else if (end - begin == 3)
        tally_columns(filling, begin, 3);
    else if (end - begin == 2)
        tally_columns(filling, begin, 2);
    else
        tally_columns(filling, begin, 1);
    for (gsize i = begin; i < end; i++)
        accumulate(filling->histogram + starts[i], starts[i + 1] - starts[i]);
}

void gr_histogram_fill(const GrHistogramLayout *layout, GrEntries entries, GrTally *histogram,
                       const GrJob *job)
{
    const gsize n = layout->columns.n;
    Filling filling = {layout, entries};

    filling.histogram = histogram;
    if (entries.n * n >= LEAST_SHARED_WORK) {
        gr_parallel_chunks(job, n, COLUMNS_AT_ONCE, fill_columns, &filling, NULL);
        return;
    }
    for (gsize first = 0; first < n; first += COLUMNS_AT_ONCE)
        fill_columns(first, MIN(first + COLUMNS_AT_ONCE, n), &filling);
}

/* A split lies midway between the bins that hold the node's nearest rows on either side. */
static guint test_between(guint column, guint last_left, guint first_right)
{
    return column * GR_BINS + (last_left + first_right - 1) / 2;
}

GrBestSplit gr_histogram_search(const GrHistogramLayout *layout, const GrTally *histogram,
                                GrCuts rules)
{
    const GrTreeKernels *kernels = gr_tree_kernels();
    GrBestSplit best = {0};
    gsize winner = 0;
    guint cut = 0;

    for (gsize i = 0; i < layout->columns.n; i++) {
        rules.lefts = histogram + layout->starts[i];
        rules.n = layout->starts[i + 1] - layout->starts[i] - 1;

        const float gain = kernels->best_cut(&rules, best.gain, &cut);
        if (gain > best.gain) {
            best.gain = gain;
            winner = i;
        }
    }
    if (best.gain == 0)
        return best;

    const GrTally *lefts = histogram + layout->starts[winner];
    guint next = cut + 1;

    while (lefts[next] == lefts[cut])
        next++;
    best.test = test_between(layout->columns.at[winner], cut, next);
    best.left = lefts[cut];
    return best;
}

gboolean gr_column_search(GrColumnSearch *room, const GrBinned *binned, guint column,
                          GrEntries entries, GrCuts rules, GrBestSplit *best)
{
    const GrBin *bins = gr_binned_column(binned, column);
    guint64 used[GR_BINS / WORD_BITS] = {0};
    GrTally left = 0;
    guint n_used = 0;
    guint cut = 0;

    for (gsize i = 0; i < entries.n; i++) {
        const guint bin = bins[gr_entry_row(entries.at[i])];
        room->tallies[bin] += gr_entry_tally(entries.at[i]);
        used[bin / WORD_BITS] |= G_GUINT64_CONSTANT(1) << (bin % WORD_BITS);
    }
    for (guint word = 0; word * WORD_BITS < binned->sizes[column]; word++) {
        for (guint64 bits = used[word]; bits; bits &= bits - 1) {
            const guint bin = word * WORD_BITS + __builtin_ctzll(bits);
            room->bins[n_used] = bin;
            room->lefts[n_used++] = left += room->tallies[bin];
            room->tallies[bin] = 0;
        }
    }
    if (n_used < 2)
        return FALSE;

    rules.lefts = room->lefts;
    rules.n = n_used - 1;
    const float gain = gr_tree_kernels()->best_cut(&rules, best->gain, &cut);
    if (gain > best->gain)
        *best = (GrBestSplit){gain, test_between(column, room->bins[cut], room->bins[cut + 1]),
                              room->lefts[cut]};
    return TRUE;
}
