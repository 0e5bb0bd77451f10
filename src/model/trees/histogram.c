#include "model/trees/histogram.h"

#include "base/parallel.h"
#include "model/trees/bundles.h"

#define COLUMNS_AT_ONCE 4
/* With fewer additions than this, waking another thread costs more than it saves. */
#define LEAST_SHARED_WORK 200000
#define OUTLIER_RATIO 32
#define WORD_BITS 64
/* Up to here, cuts are compared one by one sooner than vectors of them can be loaded. */
#define FEW_CUTS 3

/* What is tallied: a column, or a bundle of them. */
typedef struct {
    const GrBin *bins;
    gsize start; /* in the histogram */
    guint size;
} Source;

typedef struct {
    guint column;
    guint source;
    GrBin code; /* in its bundle; 0 if it has none */
} Candidate;

struct GrHistogramLayout {
    const GrBinned *binned;
    GrBundles *bundles;
    Source *sources;
    Candidate *candidates;
    guint n_sources, n_candidates;
};

GrHistogramLayout *gr_histogram_layout_new(const GrBinned *binned)
{
    GrHistogramLayout *layout = g_new(GrHistogramLayout, 1);

    *layout = (GrHistogramLayout){binned, gr_bundles_new(binned), g_new(Source, binned->n_columns),
                                  g_new(Candidate, binned->n_columns)};
    return layout;
}

void gr_histogram_layout_free(GrHistogramLayout *layout)
{
    gr_bundles_free(layout->bundles);
    g_free(layout->sources);
    g_free(layout->candidates);
    g_free(layout);
}

gsize gr_histogram_lay_out(GrHistogramLayout *layout, GrIndices columns)
{
    gsize length = 0;
    guint n = 0;

    for (gsize i = 0; i < columns.n; i++) {
        const GrMembership *membership = &layout->bundles->columns[columns.at[i]];

        if (n == 0 || layout->sources[n - 1].bins != membership->bins) {
            layout->sources[n++] = (Source){membership->bins, length, membership->size};
            length += membership->size;
        }
        layout->candidates[i] = (Candidate){columns.at[i], n - 1, membership->code};
    }
    layout->n_sources = n;
    layout->n_candidates = columns.n;
    return length;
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
        bins[j] = layout->sources[first + j].bins;
        tallies[j] = filling->histogram + layout->sources[first + j].start;
    }
#pragma GCC unroll 2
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
    const Source *sources = filling->layout->sources;
    const gsize length = sources[end - 1].start + sources[end - 1].size - sources[begin].start;

    memset(filling->histogram + sources[begin].start, 0, length * sizeof(GrTally));
    if (end - begin == COLUMNS_AT_ONCE)
        tally_columns(filling, begin, COLUMNS_AT_ONCE);
    else if (end - begin == 3)
        tally_columns(filling, begin, 3);
    else if (end - begin == 2)
        tally_columns(filling, begin, 2);
    else
        tally_columns(filling, begin, 1);
    for (gsize i = begin; i < end; i++)
        accumulate(filling->histogram + sources[i].start, sources[i].size);
}

void gr_histogram_fill(const GrHistogramLayout *layout, GrEntries entries, GrTally *histogram,
                       const GrJob *job)
{
    const gsize n = layout->n_sources;
    Filling filling = {layout, entries};

    filling.histogram = histogram;
    if (entries.n * n >= LEAST_SHARED_WORK) {
        gr_parallel_chunks(job, n, COLUMNS_AT_ONCE, fill_columns, &filling, NULL);
        return;
    }
    for (gsize first = 0; first < n; first += COLUMNS_AT_ONCE)
        fill_columns(first, MIN(first + COLUMNS_AT_ONCE, n), &filling);
}

/* A split lies midway between the bins that hold the node's nearest rows on either side. One that
 * cuts off a few outliers keeps close to them, so that no ordinary value is taken for one. */
static GrBestSplit split_between(guint column, guint last_left, guint first_right, GrTally left,
                                 GrTally total, float gain)
{
    const gint32 n_left = gr_tally_count(left);
    const gint32 n_right = gr_tally_count(total) - n_left;
    const guint bin = n_left < n_right / OUTLIER_RATIO   ? last_left
                      : n_right < n_left / OUTLIER_RATIO ? first_right - 1
                                                         : (last_left + first_right - 1) / 2;

    return (GrBestSplit){gain, column * GR_BINS + bin, left};
}

/* What the kernel's best_cut gives for a single cut. */
static float gain_of(const GrCuts *rules, GrTally left)
{
    const float n = gr_tally_count(rules->total);
    const float n_left = gr_tally_count(left);
    const float excess = gr_tally_sum(left) - n_left * (gr_tally_sum(rules->total) / n);

    if (MIN(n_left, n - n_left) < rules->least_rows)
        return 0;
    return excess * excess / ((n_left + rules->damping) * (n - n_left + rules->damping)) *
           (n + 2 * rules->damping);
}

/* How many of the one or more cuts put fewer rows than this on the left. */
static guint count_cuts_below(const GrCuts *cuts, gint32 rows)
{
    guint first = 0;

    for (guint n = cuts->n; n > 1; n -= n / 2)
        first += gr_tally_count(cuts->lefts[first + n / 2 - 1]) < rows ? n / 2 : 0;
    return first + (gr_tally_count(cuts->lefts[first]) < rows);
}

static float best_random_cut(const GrCuts *cuts, guint n_cuts, double start, guint *cut)
{
    const gint32 least = cuts->least_rows;
    const guint begin = count_cuts_below(cuts, least);
    const guint end = count_cuts_below(cuts, gr_tally_count(cuts->total) - least + 1);
    float best = 0;

    for (guint i = 0; begin < end && i < n_cuts; i++) {
        const guint tried = begin + (guint)((i + start) / n_cuts * (end - begin));
        const float gain = gain_of(cuts, cuts->lefts[tried]);

        *cut = gain > best ? tried : *cut;
        best = MAX(best, gain);
    }
    return best;
}

static guint next_used_bin(const GrTally *lefts, guint bin)
{
    guint next = bin + 1;

    while (lefts[next] == lefts[bin])
        next++;
    return next;
}

GrBestSplit gr_histogram_search(const GrHistogramLayout *layout, const GrTally *histogram,
                                GrCuts rules, guint n_cuts, gsl_rng *random)
{
    const GrTreeKernels *kernels = gr_tree_kernels();
    GrBestSplit best = {0};

    for (guint i = 0; i < layout->n_candidates; i++) {
        const Candidate candidate = layout->candidates[i];
        const Source *source = &layout->sources[candidate.source];
        const GrTally *lefts = histogram + source->start;

        if (candidate.code) {
            const GrTally left = rules.total - (lefts[candidate.code] - lefts[candidate.code - 1]);
            const float gain = gain_of(&rules, left);
            if (gain > best.gain)
                best = (GrBestSplit){gain, candidate.column * GR_BINS, left};
            continue;
        }

        guint cut = 0;
        rules.lefts = lefts;
        rules.n = source->size - 1;
        const float gain = n_cuts ? best_random_cut(&rules, n_cuts, gsl_rng_uniform(random), &cut)
                                  : kernels->best_cut(&rules, best.gain, &cut);
        if (gain > best.gain)
            best =
                split_between(candidate.column, cut, n_cuts ? cut + 1 : next_used_bin(lefts, cut),
                              lefts[cut], rules.total, gain);
    }
    return best;
}

/* Puts the running tallies of the bins that hold rows into the room, and counts them. */
static guint tally_sparsely(GrColumnSearch *room, const GrBin *bins, guint size, GrEntries entries)
{
    guint64 used[GR_BINS / WORD_BITS] = {0};
    GrTally left = 0;
    guint n_used = 0;

    for (gsize i = 0; i < entries.n; i++) {
        const guint bin = bins[gr_entry_row(entries.at[i])];
        room->tallies[bin] += gr_entry_tally(entries.at[i]);
        used[bin / WORD_BITS] |= G_GUINT64_CONSTANT(1) << (bin % WORD_BITS);
    }
    for (guint word = 0; word * WORD_BITS < size; word++) {
        for (guint64 bits = used[word]; bits; bits &= bits - 1) {
            const guint bin = word * WORD_BITS + __builtin_ctzll(bits);
            room->bins[n_used] = bin;
            room->lefts[n_used++] = left += room->tallies[bin];
            room->tallies[bin] = 0;
        }
    }
    return n_used;
}

/* The same for so many rows that most bins hold some. */
static guint tally_densely(GrColumnSearch *room, const GrBin *bins, guint size, GrEntries entries)
{
    GrTally left = 0;
    guint n_used = 0;

    for (gsize i = 0; i < entries.n; i++)
        room->tallies[bins[gr_entry_row(entries.at[i])]] += gr_entry_tally(entries.at[i]);
    for (guint bin = 0; bin < size; bin++) {
        room->bins[n_used] = bin;
        room->lefts[n_used] = left += room->tallies[bin];
        n_used += room->tallies[bin] != 0;
        room->tallies[bin] = 0;
    }
    return n_used;
}

/* The same for an indicator, whose additions to one place in memory would wait for each other. */
static guint tally_two_bins(GrColumnSearch *room, const GrBin *bins, GrEntries entries,
                            GrTally total)
{
    GrTally left = 0;

    for (gsize i = 0; i < entries.n; i++)
        left += gr_entry_tally(entries.at[i]) & (bins[gr_entry_row(entries.at[i])] - 1);
    room->bins[0] = 0;
    room->bins[1] = 1;
    room->lefts[0] = left;
    return left != 0 && left != total ? 2 : 1;
}

static float best_of_few_cuts(const GrCuts *cuts, guint *cut)
{
    float best = 0;

    for (guint i = 0; i < cuts->n; i++) {
        const float gain = gain_of(cuts, cuts->lefts[i]);

        *cut = gain > best ? i : *cut;
        best = MAX(best, gain);
    }
    return best;
}

gboolean gr_column_search(GrColumnSearch *room, const GrBinned *binned, guint column,
                          GrEntries entries, GrCuts rules, GrBestSplit *best)
{
    const GrBin *bins = gr_binned_column(binned, column);
    const guint size = binned->sizes[column];
    const guint n_used = size == 2               ? tally_two_bins(room, bins, entries, rules.total)
                         : entries.n >= size / 2 ? tally_densely(room, bins, size, entries)
                                                 : tally_sparsely(room, bins, size, entries);
    guint cut = 0;

    if (n_used < 2)
        return FALSE;

    rules.lefts = room->lefts;
    rules.n = n_used - 1;
    const float gain = rules.n <= FEW_CUTS ? best_of_few_cuts(&rules, &cut)
                                           : gr_tree_kernels()->best_cut(&rules, best->gain, &cut);
    if (gain > best->gain)
        *best = split_between(column, room->bins[cut], room->bins[cut + 1], room->lefts[cut],
                              rules.total, gain);
    return TRUE;
}
