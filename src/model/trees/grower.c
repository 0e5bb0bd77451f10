#include "model/trees/grower.h"

#include "model/trees/histogram.h"

#include <math.h>

/* The sizes of the whole-number targets add up to this, so no sum of them overflows a tally. */
#define WHOLE_TOTAL 0x1p30

/* A leaf of the growing tree. */
typedef struct {
    guint node;
    guint begin, end; /* its entries */
    GrTally total;
    GrTally *histogram;
    GrBestSplit split;
    guint n_constant; /* so many of the grower's first columns are known to be constant in it */
} Leaf;

struct GrGrower {
    GrTreeShape shape;
    const GrJob *job;
    const GrBinned *binned;
    GrEntry *entries, *spare;
    GrNode *nodes;
    guint n_nodes;
    Leaf *open; /* the leaves that may yet be split */
    guint n_open;

    /* With a limit on leaves. */
    GrHistogramLayout *layout;
    GrTally *histograms; /* one for each leaf */
    gsize histograms_room;

    /* Without. */
    GrColumnSearch room;
    guint *columns;
    gsize n_columns;

    const float *targets;
    double unit; /* of the whole-number targets */
    gsl_rng *random;
};

GrGrower *gr_grower_new(const GrBinned *binned, gsize most_rows, GrTreeShape shape,
                        const GrJob *job)
{
    GrGrower *grower = g_new0(GrGrower, 1);
    const gsize most_leaves = shape.most_leaves ? shape.most_leaves : most_rows;

    g_assert(binned->n_rows <= GR_MOST_ENTRY_ROWS); /* no file that can be read has more */
    grower->shape = shape;
    grower->job = job;
    grower->binned = binned;
    grower->layout = shape.most_leaves ? gr_histogram_layout_new(binned) : NULL;
    grower->columns = g_new(guint, binned->n_columns);
    grower->entries = g_new(GrEntry, most_rows);
    grower->spare = g_new(GrEntry, most_rows);
    grower->nodes = g_new(GrNode, 2 * most_leaves);
    grower->open = g_new(Leaf, most_leaves);
    return grower;
}

void gr_grower_free(GrGrower *grower)
{
    g_clear_pointer(&grower->layout, gr_histogram_layout_free);
    g_free(grower->columns);
    g_free(grower->entries);
    g_free(grower->spare);
    g_free(grower->nodes);
    g_free(grower->open);
    g_free(grower->histograms);
    g_free(grower);
}

static GrEntries entries_of(const GrGrower *grower, const Leaf *leaf)
{
    return (GrEntries){grower->entries + leaf->begin, leaf->end - leaf->begin};
}

static gboolean is_large_enough(const GrGrower *grower, const Leaf *leaf)
{
    return leaf->end - leaf->begin > 1 &&
           (guint)gr_tally_count(leaf->total) >= grower->shape.least_split;
}

static GrCuts rules_for(const GrGrower *grower, const Leaf *leaf)
{
    return (GrCuts){.total = leaf->total,
                    .least_rows = grower->shape.least_leaf,
                    .damping = grower->shape.damping};
}

static float excess_of(const float *targets, GrEntry entry, float origin)
{
    return (targets[gr_entry_row(entry)] - origin) * (float)gr_entry_copies(entry);
}

/* Sums over a leaf's targets less some origin. */
typedef struct {
    double plain, sizes;
} Sums;

static Sums sum_targets(const GrGrower *grower, const Leaf *leaf, float origin)
{
    const GrEntries entries = entries_of(grower, leaf);
    Sums sums = {0};

#pragma GCC unroll 4
    for (gsize i = 0; i < entries.n; i++) {
        const double target = excess_of(grower->targets, entries.at[i], origin);
        sums.plain += target;
        sums.sizes += fabs(target);
    }
    return sums;
}

/* Turns the leaf's targets, less `origin`, into whole numbers. FALSE if they are all 0. */
static gboolean make_whole(GrGrower *grower, Leaf *leaf, float origin)
{
    const double size = sum_targets(grower, leaf, origin).sizes;
    const double scale = size > 0 ? WHOLE_TOTAL / size : 0;
    const float *targets = grower->targets;
    GrEntry *entries = grower->entries;
    GrTally total = 0;

#pragma GCC unroll 4
    for (gsize i = leaf->begin, end = leaf->end; i < end; i++) {
        const GrEntry entry = entries[i];
        entries[i] = gr_entry(gr_entry_row(entry), gr_entry_copies(entry),
                              (gint32)(excess_of(targets, entry, origin) * scale));
        total += gr_entry_tally(entries[i]);
    }
    leaf->total = total;
    grower->unit = size / WHOLE_TOTAL;
    return size > 0;
}

static void set_value(GrGrower *grower, const Leaf *leaf, double sum)
{
    const double rows = gr_tally_count(leaf->total) + (double)grower->shape.damping;
    grower->nodes[leaf->node] = (GrNode){.value = (float)(grower->shape.rate * sum / rows)};
}

/* Parts a leaf's entries between two new ones, keeping their order. */
static void split_leaf(GrGrower *grower, Leaf leaf, Leaf children[2])
{
    const GrBin *bins = gr_binned_column(grower->binned, leaf.split.test / GR_BINS);
    const guint last = leaf.split.test % GR_BINS;
    const guint left = grower->n_nodes;
    GrEntry *entries = grower->entries;
    GrEntry *spare = grower->spare;
    gsize middle = leaf.begin;
    gsize n_right = 0;

#pragma GCC unroll 4
    for (gsize i = leaf.begin; i < leaf.end; i++) {
        const GrEntry entry = entries[i];
        const gsize right = bins[gr_entry_row(entry)] > last;

        entries[middle] = spare[n_right] = entry;
        middle += 1 - right;
        n_right += right;
    }
    memcpy(entries + middle, spare, n_right * sizeof(GrEntry));

    grower->nodes[leaf.node] = (GrNode){left, .test = leaf.split.test};
    grower->n_nodes += 2;
    children[0] = (Leaf){left, leaf.begin, middle, leaf.split.left, leaf.histogram};
    children[1] = (Leaf){left + 1, middle, leaf.end, leaf.total - leaf.split.left, leaf.histogram};
}

static void add_tallied_leaf(GrGrower *grower, Leaf *leaf, gboolean may_split)
{
    if (may_split && is_large_enough(grower, leaf))
        leaf->split = gr_histogram_search(grower->layout, leaf->histogram, rules_for(grower, leaf),
                                          grower->shape.n_cuts, grower->random);
    if (leaf->split.gain > 0)
        grower->open[grower->n_open++] = *leaf;
    set_value(grower, leaf, gr_tally_sum(leaf->total) * grower->unit);
}

static Leaf take_best_leaf(GrGrower *grower)
{
    guint best = 0;

    for (guint i = 1; i < grower->n_open; i++)
        if (grower->open[i].split.gain > grower->open[best].split.gain)
            best = i;

    const Leaf leaf = grower->open[best];
    grower->open[best] = grower->open[--grower->n_open];
    return leaf;
}

static void make_room_for_histograms(GrGrower *grower, gsize length)
{
    const gsize needed = grower->shape.most_leaves * length + GR_MOST_LANES;

    if (needed > grower->histograms_room) {
        g_free(grower->histograms);
        grower->histograms = g_new0(GrTally, needed);
        grower->histograms_room = needed;
    }
}

static void grow_best_first(GrGrower *grower, GrIndices columns, Leaf root)
{
    const GrHistogramLayout *layout = grower->layout;
    const gsize length = gr_histogram_lay_out(grower->layout, columns);

    make_room_for_histograms(grower, length);
    make_whole(grower, &root, 0);
    root.histogram = grower->histograms;
    gr_histogram_fill(layout, entries_of(grower, &root), root.histogram, grower->job);
    add_tallied_leaf(grower, &root, gr_job_check(grower->job, NULL));

    for (guint n_leaves = 1; n_leaves < grower->shape.most_leaves && grower->n_open; n_leaves++) {
        Leaf children[2];

        split_leaf(grower, take_best_leaf(grower), children);
        const gboolean left_is_larger =
            gr_tally_count(children[0].total) > gr_tally_count(children[1].total);
        Leaf *smaller = &children[left_is_larger];
        Leaf *larger = &children[!left_is_larger];
        gboolean may_split =
            n_leaves + 1 < grower->shape.most_leaves && is_large_enough(grower, larger);

        if (may_split) {
            smaller->histogram = grower->histograms + n_leaves * length;
            gr_histogram_fill(layout, entries_of(grower, smaller), smaller->histogram, grower->job);
            gr_tree_kernels()->subtract(larger->histogram, smaller->histogram, length);
            may_split = gr_job_check(grower->job, NULL);
        }
        add_tallied_leaf(grower, smaller, may_split);
        add_tallied_leaf(grower, larger, may_split);
    }
}

static void swap_columns(GrGrower *grower, gsize a, gsize b)
{
    const guint column = grower->columns[a];

    grower->columns[a] = grower->columns[b];
    grower->columns[b] = column;
}

/* Columns that prove constant do not count as tried. They move to the front, where they stay for
 * as long as the leaf's descendants grow. */
static void search_random_columns(GrGrower *grower, Leaf *leaf)
{
    const gsize end_of_tries = grower->n_columns - MIN(grower->shape.n_tried, grower->n_columns);
    gsize end = grower->n_columns;

    while (end > MAX(leaf->n_constant, end_of_tries) && gr_job_check(grower->job, NULL)) {
        const double n_left = (double)(end - leaf->n_constant);
        const gsize drawn = leaf->n_constant + (gsize)(gsl_rng_uniform(grower->random) * n_left);
        const gboolean varies =
            gr_column_search(&grower->room, grower->binned, grower->columns[drawn],
                             entries_of(grower, leaf), rules_for(grower, leaf), &leaf->split);

        swap_columns(grower, drawn, varies ? --end : leaf->n_constant++);
        if (varies && leaf->end - leaf->begin == 2)
            return; /* no other column can part them better */
    }
}

/* Each leaf has whole numbers of its own, so one wild target cannot blur the rest of the tree. */
static void visit_leaf(GrGrower *grower, Leaf leaf)
{
    const double sum = sum_targets(grower, &leaf, 0).plain;
    Leaf children[2];

    set_value(grower, &leaf, sum);
    if (is_large_enough(grower, &leaf) &&
        make_whole(grower, &leaf, (float)(sum / gr_tally_count(leaf.total))))
        search_random_columns(grower, &leaf);
    if (leaf.split.gain == 0)
        return;

    split_leaf(grower, leaf, children);
    children[0].n_constant = children[1].n_constant = leaf.n_constant;
    grower->open[grower->n_open++] = children[1];
    grower->open[grower->n_open++] = children[0];
}

static void grow_fully(GrGrower *grower, GrIndices columns, Leaf root)
{
    for (gsize i = 0; i < columns.n; i++)
        grower->columns[i] = columns.at[i];
    grower->n_columns = columns.n;

    visit_leaf(grower, root);
    while (grower->n_open > 0)
        visit_leaf(grower, grower->open[--grower->n_open]);
}

/* Gives the number of entries. */
static guint enter_rows(GrEntry *entries, GrIndices rows)
{
    guint n = 0;

    for (gsize i = 0; i < rows.n;) {
        const guint row = rows.at[i++];
        guint copies = 1;

        for (; G_UNLIKELY(i < rows.n && rows.at[i] == row) && copies < GR_MOST_COPIES; i++)
            copies++;
        entries[n++] = gr_entry(row, copies, 0);
    }
    return n;
}

GrNodes gr_grower_grow(GrGrower *grower, const float *targets, GrIndices rows, GrIndices columns,
                       gsl_rng *random)
{
    const Leaf root = {.end = enter_rows(grower->entries, rows), .total = (GrTally)rows.n};

    grower->targets = targets;
    grower->random = random;
    grower->n_nodes = 1;
    grower->n_open = 0;

    if (grower->shape.most_leaves)
        grow_best_first(grower, columns, root);
    else
        grow_fully(grower, columns, root);
    return (GrNodes){grower->nodes, grower->n_nodes};
}
