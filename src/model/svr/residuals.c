#include "model/svr/residuals.h"

#include "base/parallel.h"
#include "numeric/vector.h"

/* Rows whose residuals stay in the nearest cache while all changes pass over them. */
#define SLICE_ROWS 512
#define CHANGES_AHEAD 2

/* Coordinates compared in the time that makes it worth waking another thread. */
#define WORK_A_CHUNK 5e5
#define WORK_A_KEPT_KERNEL 2
#define WORK_AN_EXPONENTIAL 12

struct GrResiduals {
    const GrSvrProblem *problem;
    GrTiles tiles;
    double *values;
    float **kept; /* by row: its kernel with every row, or NULL */
    gsize room;   /* for so many more of those */
};

static gsize padded_rows(const GrResiduals *residuals)
{
    return gr_round_up(residuals->tiles.n, GR_TILE);
}

GrResiduals *gr_residuals_new(const GrSvrProblem *problem)
{
    const gsize n = problem->inputs.n;
    GrResiduals *residuals = g_new(GrResiduals, 1);

    *residuals = (GrResiduals){
        problem,
        .tiles = gr_tiles_new(problem->inputs, NULL),
        .values = gr_vectors_new(double, gr_round_up(n, GR_TILE)),
        .kept = g_new0(float *, n),
        .room = gr_svr_cache_megabytes() * 1e6 / (n * sizeof(float)),
    };
    memcpy(residuals->values, problem->targets, n * sizeof(double));
    return residuals;
}

void gr_residuals_free(GrResiduals *residuals)
{
    for (gsize row = 0; row < residuals->tiles.n; row++)
        g_free(residuals->kept[row]);
    g_free(residuals->kept);
    g_aligned_free(residuals->values);
    gr_tiles_clear(&residuals->tiles);
    g_free(residuals);
}

const double *gr_residuals_values(const GrResiduals *residuals)
{
    return residuals->values;
}

typedef struct {
    const GrResiduals *residuals;
    const GrWeightChange *changes;
    const gboolean *known; /* by change: whether its kernels were kept before */
    gsize n;
} Update;

/* Slices are too short for the processor to see what will be read next. Unless this is inlined,
 * GCC drops it as having no effect. */
G_ALWAYS_INLINE static inline void prefetch(const Update *update, gsize change, gsize first,
                                            gsize n_rows)
{
    const float *kept =
        change < update->n ? update->residuals->kept[update->changes[change].row] : NULL;

    for (gsize i = 0; kept && i < n_rows; i += GR_MOST_LANES)
        __builtin_prefetch(kept + first + i);
}

static void update_slice(const Update *update, gsize first, gsize n_rows)
{
    const GrResiduals *residuals = update->residuals;
    const GrSvrProblem *problem = residuals->problem;
    const GrVectorKernels *kernels = gr_vector_kernels();
    const GrTiles slice = {residuals->tiles.at + first * problem->inputs.dimensions, n_rows,
                           problem->inputs.dimensions};
    _Alignas(64) double exact[SLICE_ROWS];
    _Alignas(64) float passing[SLICE_ROWS];

    for (gsize i = 0; i < update->n; i++) {
        const GrWeightChange change = update->changes[i];
        float *rounded =
            residuals->kept[change.row] ? residuals->kept[change.row] + first : passing;

        prefetch(update, i + CHANGES_AHEAD, first, n_rows);
        if (!update->known[i]) {
            kernels->gaussians(&slice, gr_point(problem->inputs, change.row), problem->params.gamma,
                               exact);
            kernels->narrow(rounded, exact, n_rows);
        }
        kernels->accumulate(residuals->values + first, rounded, change.fall, n_rows);
    }
}

static void update_chunk(gsize begin, gsize end, gpointer update)
{
    for (gsize first = begin; first < end; first += SLICE_ROWS)
        update_slice(update, first, MIN(SLICE_ROWS, end - first));
}

gboolean gr_residuals_update(GrResiduals *residuals, const GrWeightChange *changes, gsize n,
                             const GrJob *job, GError **error)
{
    g_autofree gboolean *known = g_new(gboolean, n);
    double work_a_row = 1;

    for (gsize i = 0; i < n; i++) {
        float **kept = &residuals->kept[changes[i].row];

        known[i] = *kept != NULL;
        work_a_row +=
            known[i] ? WORK_A_KEPT_KERNEL : residuals->tiles.dimensions + WORK_AN_EXPONENTIAL;
        if (!known[i] && changes[i].recurring && residuals->room > 0) {
            *kept = g_new(float, padded_rows(residuals));
            residuals->room--;
        }
    }

    const gsize chunk = gr_round_up(WORK_A_CHUNK / work_a_row + 1, SLICE_ROWS);
    if (!gr_parallel_chunks(job, padded_rows(residuals), chunk, update_chunk,
                            &(Update){residuals, changes, known, n}, error))
        return FALSE;

    for (gsize i = 0; i < n; i++) {
        if (known[i] && !changes[i].recurring) {
            g_clear_pointer(&residuals->kept[changes[i].row], g_free);
            residuals->room++;
        }
    }
    return TRUE;
}
