#include "model/trees/loops.h"

#include "numeric/simd.h"

#define SWEPT_ROWS 1024

/* Which 32-bit half of a tally is its count, and every second lane of two vectors from `first` on.
 */
#define COUNT_HALF (G_BYTE_ORDER == G_BIG_ENDIAN)
#define FOUR_LANES(first) (first), (first) + 2, (first) + 4, (first) + 6
#define EIGHT_LANES(first) FOUR_LANES(first), FOUR_LANES((first) + 8)
#if GR_VECTOR_BYTES == 64
#define ALTERNATE_LANES(first) EIGHT_LANES(first), EIGHT_LANES((first) + 16)
#elif GR_VECTOR_BYTES == 32
#define ALTERNATE_LANES(first) EIGHT_LANES(first)
#else
#define ALTERNATE_LANES(first) FOUR_LANES(first)
#endif

typedef gint32 Integers __attribute__((vector_size(GR_VECTOR_BYTES)));

static const gint32 lane_numbers[GR_MOST_LANES] = {0, 1, 2,  3,  4,  5,  6,  7,
                                                   8, 9, 10, 11, 12, 13, 14, 15};

GR_INLINE Integers load_integers(const void *from)
{
    Integers vector;
    memcpy(&vector, from, sizeof vector);
    return vector;
}

static float best_cut(const GrCuts *cuts, float to_beat, guint *cut)
{
    const Integers lanes = load_integers(lane_numbers);
    const gint32 n = gr_tally_count(cuts->total);
    const gint32 least = cuts->least_rows;
    const gint32 n_cuts = cuts->n;
    const float mean = (float)gr_tally_sum(cuts->total) / n;
    const float damping = cuts->damping;
    const float weight = n + 2 * damping;
    float gains[GR_BINS];
    GrVectorf most = {0};

    for (gint32 i = 0; i < n_cuts; i += GR_LANESF) {
        const Integers first = load_integers(cuts->lefts + i);
        const Integers second = load_integers(cuts->lefts + i + GR_LANES);
        const Integers counts = __builtin_shufflevector(first, second, ALTERNATE_LANES(COUNT_HALF));
        const Integers sums =
            __builtin_shufflevector(first, second, ALTERNATE_LANES(1 - COUNT_HALF));
        const Integers allowed = (counts >= least) & (counts <= n - least) & (lanes + i < n_cuts);
        const GrVectorf left = __builtin_convertvector(counts, GrVectorf);
        const GrVectorf excess = __builtin_convertvector(sums, GrVectorf) - left * mean;
        const GrVectorf gain = excess * excess / ((left + damping) * ((float)n - left + damping));
        const GrVectorf kept = (GrVectorf)((Integers)(gain * weight) & allowed);

        gr_storef(gains + i, kept);
        most = gr_maxf(most, kept);
    }
    if (!gr_at_mostf(gr_splatf(to_beat), most))
        return 0;

    float best = 0;
    for (guint lane = 0; lane < GR_LANESF; lane++)
        best = MAX(best, most[lane]);
    for (gint32 i = 0; best > to_beat && i < n_cuts; i += GR_LANESF) {
        const guint found = gr_at_mostf(gr_splatf(best), gr_loadf(gains + i));
        if (found) {
            *cut = i + __builtin_ctz(found);
            break;
        }
    }
    return best;
}

static void subtract(GrTally *from, const GrTally *part, gsize n)
{
    for (gsize i = 0; i < n; i++)
        from[i] -= part[i];
}

static void sweep(GrNodes tree, const GrBinned *binned, gsize begin, gsize end, float *values)
{
    for (gsize first = begin; first < end; first += SWEPT_ROWS) {
        const gsize n = MIN(SWEPT_ROWS, end - first);
        GrBin places[SWEPT_ROWS] = {0};

        for (gsize node = 0; node < tree.n; node++) {
            if (tree.at[node].left == 0)
                continue;

            const GrBin *bins = gr_binned_column(binned, tree.at[node].test / GR_BINS) + first;
            const GrBin last = tree.at[node].test % GR_BINS;
            const GrBin here = node;
            const GrBin left = tree.at[node].left;

            for (gsize i = 0; i < n; i++) {
                const GrBin child = left + (bins[i] > last);
                places[i] = places[i] == here ? child : places[i];
            }
        }
        for (gsize i = 0; i < n; i++)
            values[first - begin + i] = tree.at[places[i]].value;
    }
}

static void deduct(float *residuals, const float *values, gsize n)
{
    for (gsize i = 0; i < n; i++)
        residuals[i] -= values[i];
}

static double sum_squares(const float *values, gsize n)
{
    double sums[GR_MOST_LANES] = {0};
    double sum = 0;
    gsize i = 0;

    for (; i + GR_MOST_LANES <= n; i += GR_MOST_LANES)
        for (gsize lane = 0; lane < GR_MOST_LANES; lane++)
            sums[lane] += (double)values[i + lane] * values[i + lane];
    for (; i < n; i++)
        sum += (double)values[i] * values[i];
    for (gsize lane = 0; lane < GR_MOST_LANES; lane++)
        sum += sums[lane];
    return sum;
}

const GrTreeKernels GR_KERNELS(gr_tree_kernels) = {best_cut, subtract, sweep, deduct, sum_squares};
