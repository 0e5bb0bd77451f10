#include "numeric/simd.h"
#include "numeric/vector.h"

enum {
    BLOCK_ROWS = 4,
    BLOCK_VECTORS = 3, /* with BLOCK_ROWS, what 16 registers hold */
    TILE_PARTS = GR_TILE / GR_LANES,
    TILES_AT_ONCE = 8 / TILE_PARTS, /* eight sums keep the multipliers busy */
};

GR_INLINE void multiply_block(const GrProduct *product, gsize row, gsize column, gsize n_rows,
                              gsize n_vectors)
{
    const float *left = product->left + row * product->left_row_stride;
    const float *right = product->right + column;
    float *result = product->result + row * product->columns + column;
    GrVectorf sums[BLOCK_ROWS][BLOCK_VECTORS] = {0};

    for (gsize k = 0; k < product->inner; k++) {
        for (gsize i = 0; i < n_rows; i++)
            for (gsize j = 0; j < n_vectors; j++)
                sums[i][j] += left[i * product->left_row_stride] * gr_loadf(right + j * GR_LANESF);
        left += product->left_inner_stride;
        right += product->columns;
    }
    for (gsize i = 0; i < n_rows; i++)
        for (gsize j = 0; j < n_vectors; j++)
            gr_storef(result + i * product->columns + j * GR_LANESF, sums[i][j]);
}

GR_INLINE void multiply_strip(const GrProduct *product, gsize column, gsize n_vectors)
{
    gsize row = 0;

    for (; row + BLOCK_ROWS <= product->rows; row += BLOCK_ROWS)
        multiply_block(product, row, column, BLOCK_ROWS, n_vectors);
    for (; row + 2 <= product->rows; row += 2)
        multiply_block(product, row, column, 2, n_vectors);
    if (row < product->rows)
        multiply_block(product, row, column, 1, n_vectors);
}

static void multiply(const GrProduct *given)
{
    const GrProduct product = *given; /* a copy, which no store can change */

    for (gsize column = 0; column < product.columns;) {
        const gsize left = (product.columns - column) / GR_LANESF;
        const gsize n_vectors = left == 4 ? 2 : MIN(left, BLOCK_VECTORS);

        if (n_vectors == 3)
            multiply_strip(&product, column, 3);
        else if (n_vectors == 2)
            multiply_strip(&product, column, 2);
        else
            multiply_strip(&product, column, 1);
        column += n_vectors * GR_LANESF;
    }
}

static void adam(const GrAdamStep *given)
{
    const GrAdamStep step = *given;

    for (gsize i = 0; i < step.n; i += GR_LANESF) {
        /* The trifle keeps the moments of an idle weight from decaying into slow subnormals. */
        const GrVectorf gradient = gr_loadf(step.gradient + i) + 1e-15F;
        GrVectorf mean = gr_loadf(step.means + i);
        GrVectorf square = gr_loadf(step.squares + i);

        mean += (1 - GR_ADAM_MEAN_MEMORY) * (gradient - mean);
        square += (1 - GR_ADAM_SQUARE_MEMORY) * (gradient * gradient - square);
        gr_storef(step.means + i, mean);
        gr_storef(step.squares + i, square);
        gr_storef(step.weights + i, step.retained * gr_loadf(step.weights + i) -
                                        step.rate * mean / (gr_sqrtf(square) + 1e-8F));
    }
}

static void blend(float *to, float kept, const float *from, float share, gsize n)
{
    for (gsize i = 0; i < n; i += GR_LANESF)
        gr_storef(to + i, kept * gr_loadf(to + i) + share * gr_loadf(from + i));
}

GR_INLINE void tile_exponents(const double *tile, const double *point, gsize dimensions,
                              gsize n_tiles, double gamma, double *exponents)
{
    GrVector sums[TILES_AT_ONCE][TILE_PARTS] = {0};

    for (gsize axis = 0; axis < dimensions; axis++) {
        for (gsize i = 0; i < n_tiles; i++) {
            for (gsize part = 0; part < TILE_PARTS; part++) {
                const GrVector gap =
                    gr_load(tile + (i * dimensions + axis) * GR_TILE + part * GR_LANES) -
                    point[axis];
                sums[i][part] += gap * gap;
            }
        }
    }
    for (gsize i = 0; i < n_tiles; i++)
        for (gsize part = 0; part < TILE_PARTS; part++)
            gr_store(exponents + i * GR_TILE + part * GR_LANES, -gamma * sums[i][part]);
}

/* In two passes: a call of exp would spill the sums from their registers. */
static void gaussians(const GrTiles *given, const double *point, double gamma, double *values)
{
    const GrTiles tiles = *given;
    const gsize n_tiles = gr_tiles_count(&tiles);
    gsize tile = 0;

    for (; tile + TILES_AT_ONCE <= n_tiles; tile += TILES_AT_ONCE)
        tile_exponents(gr_tile(&tiles, tile), point, tiles.dimensions, TILES_AT_ONCE, gamma,
                       values + tile * GR_TILE);
    for (; tile < n_tiles; tile++)
        tile_exponents(gr_tile(&tiles, tile), point, tiles.dimensions, 1, gamma,
                       values + tile * GR_TILE);
    for (gsize i = 0; i < n_tiles * GR_TILE; i += GR_LANES)
        gr_store(values + i, gr_exp(gr_load(values + i)));
}

static double dot(const double *a, const double *b, gsize n)
{
    GrVector sums[TILE_PARTS] = {0};

    for (gsize i = 0; i < n; i += GR_TILE)
        for (gsize part = 0; part < TILE_PARTS; part++)
            sums[part] += gr_load(a + i + part * GR_LANES) * gr_load(b + i + part * GR_LANES);
    for (gsize part = 1; part < TILE_PARTS; part++)
        sums[0] += sums[part];
    return gr_sum(sums[0]);
}

static void narrow(float *to, const double *from, gsize n)
{
    for (gsize i = 0; i < n; i++)
        to[i] = (float)from[i];
}

static void accumulate(double *sums, const float *values, double factor, gsize n)
{
    for (gsize i = 0; i < n; i++)
        sums[i] += factor * values[i];
}

/* Two vectors of queries. */
GR_INLINE guint32 screen_pair(const float *tile, const float *queries, guint dimensions,
                              const float *limits)
{
    GrVectorf least[2] = {gr_splatf(INFINITY), gr_splatf(INFINITY)};

    for (gsize first = 0; first < GR_TILE; first += BLOCK_ROWS) {
        GrVectorf sums[BLOCK_ROWS][2] = {0};

        for (gsize axis = 0; axis < dimensions; axis++)
            for (gsize i = 0; i < BLOCK_ROWS; i++)
                for (gsize j = 0; j < 2; j++)
                    sums[i][j] += tile[axis * GR_TILE + first + i] *
                                  gr_loadf(queries + axis * GR_SCREEN_WIDTH + j * GR_LANESF);
        for (gsize i = 0; i < BLOCK_ROWS; i++)
            for (gsize j = 0; j < 2; j++)
                least[j] = gr_minf(least[j], sums[i][j]);
    }
    return gr_at_mostf(least[0], gr_loadf(limits)) |
           gr_at_mostf(least[1], gr_loadf(limits + GR_LANESF)) << GR_LANESF;
}

static guint32 screen(const float *tile, const float *queries, guint dimensions,
                      const float *limits)
{
    guint32 passed = 0;

    for (guint first = 0; first < GR_SCREEN_WIDTH; first += 2 * GR_LANESF)
        passed |= screen_pair(tile, queries + first, dimensions, limits + first) << first;
    return passed;
}

const GrVectorKernels GR_KERNELS(gr_vector_kernels) = {multiply, adam,   blend,      gaussians,
                                                       dot,      narrow, accumulate, screen};
