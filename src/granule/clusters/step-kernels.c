#include "granule/clusters/step.h"
#include "numeric/simd.h"

#define VECTORS (GR_TILE / GR_LANES) /* in a tile */
#define BLOCK 8                      /* tiles, which stay in the cache from one use to the next */
#define PAIR 2                       /* clusters that share the loads of a row */
#define AXES 4                       /* coordinates that share the loads of a weight */

/* Added to every squared distance, so that a row on a prototype needs no case of its own. */
#define LEAST_DISTANCE 1e-150

/* Smaller ones would underflow, which is slow. */
#define LEAST_MEMBERSHIP 1e-100

#define UNROLLED _Pragma("GCC unroll 16")

typedef struct {
    const GrCmeansStep *step;
    guint n_clusters, dimensions;
    double exponent;    /* 1 / (m − 1) */
    guint power;        /* the same if it is a small whole number, or else 0 */
    double least_ratio; /* of distances: it gives the least membership */
    GrVector *weights;  /* by cluster, for a block: first squared distances, then uᵐ */
    GrVector *shares;   /* by cluster, for a tile: memberships before they are made to sum to 1 */
    GrVector *sums;     /* like GrCmeansSums.sums, lane by lane */
    GrVector objective, scatter, change;
    const double *ahead, *ahead_end; /* what of the next block is yet to be fetched */
} Pass;

GR_INLINE GrVector *weights_of(const Pass *pass, gsize cluster, gsize place)
{
    return pass->weights + (cluster * BLOCK + place) * VECTORS;
}

GR_INLINE void measure_pair(const Pass *pass, const double *tile, guint first, gsize place)
{
    const gsize n = pass->dimensions;
    const double *prototypes[PAIR] = {pass->step->prototypes + first * n,
                                      pass->step->prototypes +
                                          MIN(first + 1, pass->n_clusters - 1) * n};
    GrVector squares[PAIR][VECTORS];

    UNROLLED for (guint i = 0; i < PAIR * VECTORS; i++) squares[i / VECTORS][i % VECTORS] =
        gr_splat(LEAST_DISTANCE);
    for (gsize axis = 0; axis < n; axis++) {
        UNROLLED for (gsize i = 0; i < (gsize)PAIR * VECTORS; i++)
        {
            const GrVector gap = gr_load(tile + axis * GR_TILE + i % VECTORS * GR_LANES) -
                                 prototypes[i / VECTORS][axis];
            squares[i / VECTORS][i % VECTORS] += gap * gap;
        }
    }
    UNROLLED for (guint i = 0; i < PAIR * VECTORS; i++)
        weights_of(pass, first + i / VECTORS, place)[i % VECTORS] =
            squares[i / VECTORS][i % VECTORS];
}

GR_INLINE GrVector to_power(GrVector ratio, guint power, double exponent)
{
    if (power == 0)
        return gr_exp(gr_log(ratio) * exponent);

    GrVector result = power & 1 ? ratio : gr_splat(1);
    for (guint left = power >> 1; left > 0; left >>= 1) {
        ratio *= ratio;
        if (left & 1)
            result *= ratio;
    }
    return result;
}

/* 1 in the lanes that hold a row, and 0 in those past the last. */
GR_INLINE GrVector lanes_in_use(gsize first_row, gsize n_rows)
{
    GrVector used = gr_splat(1);

    for (guint lane = 0; first_row + GR_LANES > n_rows && lane < GR_LANES; lane++)
        used[lane] = first_row + lane < n_rows;
    return used;
}

static void store_memberships(Pass *pass, gsize tile, const GrVector scales[VECTORS])
{
    const gsize n = (gsize)pass->n_clusters * VECTORS;
    double *stored = pass->step->memberships + tile * n * GR_LANES;
    const GrVector *shares = pass->shares;
    GrVector change = pass->change;

    for (gsize i = 0; i < n; i++) {
        const GrVector membership = shares[i] * scales[i % VECTORS];
        const GrVector moved = membership - gr_load(stored + i * GR_LANES);
        change = gr_max(change, gr_max(moved, -moved));
        gr_store(stored + i * GR_LANES, membership);
    }
    pass->change = change;
}

/* With ρ = (least d²) / d² and S = Σ ρ^(1/(m−1)), u = ρ^(1/(m−1)) / S and uᵐ = u·ρ·S^(1−m), so a
 * membership takes one power, not two. */
GR_INLINE void weigh(Pass *pass, gsize tile, gsize place, guint power)
{
    const gsize c = pass->n_clusters;
    const GrVector least_ratio = gr_splat(pass->least_ratio);
    GrVector nearest[VECTORS];
    GrVector scales[VECTORS] = {0};
    GrVector factors[VECTORS];

    UNROLLED for (gsize v = 0; v < VECTORS; v++) nearest[v] = weights_of(pass, 0, place)[v];
    for (gsize i = 1; i < c; i++)
        UNROLLED for (gsize v = 0; v < VECTORS; v++) nearest[v] =
            gr_min(nearest[v], weights_of(pass, i, place)[v]);
    for (gsize i = 0; i < c; i++) {
        UNROLLED for (gsize v = 0; v < VECTORS; v++)
        {
            const GrVector ratio = gr_max(nearest[v] / weights_of(pass, i, place)[v], least_ratio);
            const GrVector share = to_power(ratio, power, pass->exponent);
            pass->shares[i * VECTORS + v] = share;
            weights_of(pass, i, place)[v] = share * ratio;
            scales[v] += share;
        }
    }
    UNROLLED for (gsize v = 0; v < VECTORS; v++)
    {
        const GrVector used = lanes_in_use(tile * GR_TILE + v * GR_LANES, pass->step->tiles->n);
        scales[v] = 1 / scales[v];
        const GrVector factor = power == 2
                                    ? gr_sqrt(scales[v])
                                    : to_power(scales[v], power == 1, pass->step->fuzzifier - 1);
        pass->objective += nearest[v] * used * factor;
        pass->scatter += nearest[v] * used;
        factors[v] = used * factor * scales[v];
    }
    for (gsize i = 0; i < c; i++) {
        GrVector total = {0};
        UNROLLED for (gsize v = 0; v < VECTORS; v++) total += weights_of(pass, i, place)[v] *=
            factors[v];
        pass->sums[i * (pass->dimensions + 1) + pass->dimensions] += total;
    }
    if (pass->step->memberships)
        store_memberships(pass, tile, scales);
}

/* The usual fuzzifier, 2, gets code of its own. */
static void weigh_block(Pass *pass, gsize block, gsize n_tiles)
{
    for (gsize place = 0; place < n_tiles; place++)
        for (guint first = 0; first < pass->n_clusters; first += PAIR)
            measure_pair(pass, gr_tile(pass->step->tiles, block + place), first, place);
    for (gsize place = 0; place < n_tiles; place++) {
        if (pass->power == 1)
            weigh(pass, block + place, place, 1);
        else
            weigh(pass, block + place, place, pass->power);
    }
}

/* A little at a time, so that memory works while the sums, which need none, are made. */
GR_INLINE void fetch_ahead(Pass *pass)
{
    if (pass->ahead < pass->ahead_end) {
        __builtin_prefetch(pass->ahead, 0, 2);
        __builtin_prefetch(pass->ahead + GR_TILE / 2, 0, 2);
        pass->ahead += GR_TILE;
    }
}

/* Past the last axis it repeats that one, and drops the sums. */
GR_INLINE void add_pair(Pass *pass, const double *block, gsize n_tiles, guint first,
                        guint first_axis)
{
    const gsize n = pass->dimensions;
    GrVector sums[PAIR * AXES] = {0};
    const double *axes[AXES];

    UNROLLED for (guint i = 0; i < AXES; i++) axes[i] =
        block + MIN(first_axis + i, n - 1) * GR_TILE;
    for (gsize place = 0; place < n_tiles; place++) {
        fetch_ahead(pass);
        UNROLLED for (gsize vector = 0; vector < VECTORS; vector++)
        {
            UNROLLED for (guint i = 0; i < PAIR * AXES; i++) sums[i] +=
                weights_of(pass, first + i % PAIR, place)[vector] *
                gr_load(axes[i / PAIR] + place * n * GR_TILE + vector * GR_LANES);
        }
    }
    UNROLLED for (guint i = 0; i < PAIR * AXES; i++) if (first_axis + i / PAIR < n)
        pass->sums[(first + i % PAIR) * (n + 1) + first_axis + i / PAIR] += sums[i];
}

static void run_step(const GrCmeansStep *step, gsize begin, gsize end, GrCmeansSums *sums)
{
    const gsize padded = gr_round_up(step->n_clusters, PAIR);
    const gsize width = step->tiles->dimensions + 1;
    const double exponent = 1 / (step->fuzzifier - 1);
    const gsize n_vectors = padded * (width + (gsize)(1 + BLOCK) * VECTORS);
    GrVector *space = gr_vectors_new(GrVector, n_vectors);
    Pass pass = {
        .step = step,
        .n_clusters = step->n_clusters,
        .dimensions = step->tiles->dimensions,
        .exponent = exponent,
        .power = fabs(exponent - round(exponent)) < 1e-12 ? (guint)round(exponent) : 0,
        .least_ratio = pow(LEAST_MEMBERSHIP, 1 / MAX(exponent, 1)),
        .sums = space,
        .shares = space + padded * width,
        .weights = space + padded * (width + VECTORS),
    };

    for (gsize block = begin; block < end; block += BLOCK) {
        const gsize n_tiles = MIN(BLOCK, end - block);
        weigh_block(&pass, block, n_tiles);
        pass.ahead = gr_tile(step->tiles, block + n_tiles);
        pass.ahead_end = gr_tile(step->tiles, MIN(block + n_tiles + BLOCK, end));
        for (guint axis = 0; axis < pass.dimensions; axis += AXES)
            for (guint first = 0; first < pass.n_clusters; first += PAIR)
                add_pair(&pass, gr_tile(step->tiles, block), n_tiles, first, axis);
    }

    for (gsize i = 0; i < step->n_clusters * width; i++)
        sums->sums[i] = gr_sum(pass.sums[i]);
    sums->objective = gr_sum(pass.objective);
    sums->scatter = gr_sum(pass.scatter);
    sums->change = 0;
    for (guint lane = 0; lane < GR_LANES; lane++)
        sums->change = MAX(sums->change, pass.change[lane]);
    g_aligned_free(space);
}

const GrCmeansKernels GR_KERNELS(gr_cmeans_kernels) = {run_step};
