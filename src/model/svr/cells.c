#include "model/svr/cells.h"

#include "base/error.h"
#include "base/parallel.h"
#include "model/scaling.h"
#include "numeric/kmeans.h"
#include "numeric/neighbours.h"

#include <glib/gi18n.h>
#include <math.h>

/* Centres need only be roughly right. */
#define CENTRE_SAMPLE_A_CELL 100
#define CENTRE_STEPS 15

/* Duplicates can crowd one cell, which then learns from a sample of its rows. */
#define MOST_CELL_ROWS ((gsize)4 * GR_SVR_CELL_ROWS)

/* Any sum of these is finite. */
#define MOST_WEIGHT 1e200

typedef struct {
    double gamma;
    GrReals centres;
    GrRecords cells;
} Cells;

static const GrField cells_fields[] = {
    GR_FIELD(Cells, gamma), GR_FIELD(Cells, centres), GR_FIELD(Cells, cells), {0}};

typedef struct {
    GrReals vectors, weights;
    double bias;
} Cell;

static const GrField cell_fields[] = {
    GR_FIELD(Cell, vectors), GR_FIELD(Cell, weights), GR_FIELD(Cell, bias), {0}};

/* Points in the order of their cells. */
typedef struct {
    guint *members;
    gsize *starts; /* by cell, and then the number of points */
} Membership;

static void membership_clear(Membership *membership)
{
    g_free(membership->members);
    g_free(membership->starts);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Membership, membership_clear)

static gboolean assign(GrPoints centres, GrPoints points, Membership *membership, const GrJob *job,
                       GError **error)
{
    g_autofree guint *cells = centres.n == 1 ? g_new0(guint, points.n)
                                             : gr_neighbours_nearest(centres, points, job, error);
    if (!cells)
        return FALSE;

    *membership = (Membership){g_new(guint, points.n), g_new0(gsize, centres.n + 1)};
    for (gsize i = 0; i < points.n; i++)
        membership->starts[cells[i]]++;
    for (gsize cell = 0; cell < centres.n; cell++)
        membership->starts[cell + 1] += membership->starts[cell];
    for (gsize i = points.n; i-- > 0;)
        membership->members[--membership->starts[cells[i]]] = i;
    return TRUE;
}

static GrIndices members_of(const Membership *membership, gsize cell)
{
    return (GrIndices){membership->members + membership->starts[cell],
                       membership->starts[cell + 1] - membership->starts[cell]};
}

static GrRecord *fit_cell(const GrSvrProblem *problem, const GrJob *job, GError **error)
{
    const gsize n = problem->inputs.n;
    g_autofree double *weights = g_new(double, n);
    g_autofree guint *support = g_new(guint, n);
    GrSvrSolution solution = {weights, 0};
    gsize n_support = 0;

    if (!gr_svr_solve(problem, &solution, job, error))
        return NULL;
    if (!gr_reals_within((GrReals){weights, n}, MOST_WEIGHT) || !isfinite(solution.bias)) {
        g_set_error_literal(error, GR_ERROR, GR_ERROR_DATA,
                            _("These numbers are too large for SVR as they are. Turn on its "
                              "standardising of inputs and target."));
        return NULL;
    }
    for (gsize row = 0; row < n; row++) {
        if (weights[row] != 0) {
            support[n_support] = row;
            weights[n_support++] = weights[row];
        }
    }

    g_autofree double *vectors = gr_points_gather(problem->inputs, (GrIndices){support, n_support});
    const Cell cell = {
        {vectors, n_support * problem->inputs.dimensions}, {weights, n_support}, solution.bias};
    return gr_record_pack(cell_fields, &cell);
}

typedef struct {
    const GrSvrProblem *problem;
    const Membership *membership;
    GrSeed seed;
    const GrJob *job;
    GPtrArray *cells;
} Fitting;

static gboolean fit_local_cell(gsize index, gpointer work, GError **error)
{
    const Fitting *fitting = work;
    const GrSvrProblem *whole = fitting->problem;
    const GrIndices members = members_of(fitting->membership, index);
    const gsize n = MIN(members.n, MOST_CELL_ROWS);
    if (n == 0)
        return TRUE;

    g_autofree guint *rows =
        gr_rows_sample(members, n, gr_seed_derive(fitting->seed, "cell", index));
    g_autofree double *inputs = gr_points_gather(whole->inputs, (GrIndices){rows, n});
    g_autofree double *targets =
        gr_points_gather((GrPoints){whole->targets, whole->inputs.n, 1}, (GrIndices){rows, n});
    const GrSvrProblem problem = {{inputs, n, whole->inputs.dimensions}, targets, whole->params};

    fitting->cells->pdata[index] = fit_cell(&problem, fitting->job, error);
    return fitting->cells->pdata[index] != NULL;
}

static double *place_centres(GrPoints points, guint n_cells, GrSeed seed, const GrJob *job,
                             GError **error)
{
    const gsize n = MIN(points.n, (gsize)n_cells * CENTRE_SAMPLE_A_CELL);
    g_autofree guint *order = gr_random_permutation(gr_seed_derive(seed, "sample", 0), points.n);
    g_autofree double *sample = gr_points_gather(points, (GrIndices){order, n});

    return gr_kmeans((GrPoints){sample, n, points.dimensions}, n_cells, CENTRE_STEPS,
                     gr_seed_derive(seed, "centres", 0), job, error);
}

static GrRecord *fit_local(const GrSvrProblem *problem, GrSeed seed, const GrJob *job,
                           GError **error)
{
    const guint dimensions = problem->inputs.dimensions;
    const guint n_cells = problem->inputs.n / GR_SVR_CELL_ROWS + 1;
    g_autofree double *centres = place_centres(problem->inputs, n_cells, seed, job, error);
    g_auto(Membership) membership = {0};
    g_autoptr(GPtrArray) cells = gr_records_new(n_cells);
    Fitting fitting = {problem, &membership, seed, job, cells};

    if (!centres ||
        !assign((GrPoints){centres, n_cells, dimensions}, problem->inputs, &membership, job,
                error) ||
        !gr_parallel_for(job, n_cells, fit_local_cell, &fitting, error))
        return NULL;

    /* A cell without rows goes, and the last takes its place. */
    for (gsize cell = n_cells; cell-- > 0;) {
        if (!cells->pdata[cell]) {
            g_ptr_array_steal_index_fast(cells, cell);
            memmove(centres + cell * dimensions, centres + (gsize)cells->len * dimensions,
                    dimensions * sizeof(double));
        }
    }
    const Cells packed = {
        problem->params.gamma, {centres, (gsize)cells->len * dimensions}, gr_records_of(cells)};
    return gr_record_pack(cells_fields, &packed);
}

GrRecord *gr_svr_cells_fit(const GrSvrProblem *problem, gboolean local, GrSeed seed,
                           const GrJob *job, GError **error)
{
    if (local)
        return fit_local(problem, seed, job, error);

    g_autoptr(GrRecord) cell = fit_cell(problem, job, error);
    const Cells packed = {
        problem->params.gamma, {problem->inputs.at, problem->inputs.dimensions}, {&cell, 1}};
    return cell ? gr_record_pack(cells_fields, &packed) : NULL;
}

typedef struct {
    const Cells *cells;
    const Membership *membership;
    GrPoints queries;
    double *predictions;
    const GrJob *job;
} Predicting;

static gboolean predict_cell(gsize index, gpointer work, GError **error)
{
    const Predicting *predicting = work;
    const guint dimensions = predicting->queries.dimensions;
    const GrIndices members = members_of(predicting->membership, index);
    Cell cell;

    if (!gr_record_unpack(predicting->cells->cells.at[index], cell_fields, &cell, error) ||
        !gr_record_require(cell.vectors.n == cell.weights.n * dimensions && isfinite(cell.bias) &&
                               gr_reals_within(cell.vectors, GR_MOST_COORDINATE) &&
                               gr_reals_within(cell.weights, MOST_WEIGHT),
                           error))
        return FALSE;

    g_autofree double *queries = gr_points_gather(predicting->queries, members);
    g_autofree double *sums = g_new0(double, members.n);

    if (!gr_svr_add_kernels((GrPoints){cell.vectors.at, cell.weights.n, dimensions},
                            cell.weights.at, predicting->cells->gamma,
                            (GrPoints){queries, members.n, dimensions}, sums, predicting->job,
                            error))
        return FALSE;
    for (gsize i = 0; i < members.n; i++)
        predicting->predictions[members.at[i]] = sums[i] + cell.bias;
    return TRUE;
}

gboolean gr_svr_cells_predict(const GrRecord *record, GrPoints queries, double *predictions,
                              const GrJob *job, GError **error)
{
    Cells cells;
    g_auto(Membership) membership = {0};
    Predicting predicting = {&cells, &membership, queries, NULL, job};

    if (!gr_record_unpack(record, cells_fields, &cells, error) ||
        !gr_record_require(cells.gamma > 0 && isfinite(cells.gamma) && cells.cells.n > 0 &&
                               cells.centres.n == cells.cells.n * queries.dimensions &&
                               gr_reals_within(cells.centres, 2 * GR_MOST_COORDINATE),
                           error))
        return FALSE;

    const GrPoints centres = {cells.centres.at, cells.cells.n, queries.dimensions};
    predicting.predictions = predictions;
    return queries.n == 0 || (assign(centres, queries, &membership, job, error) &&
                              gr_parallel_for(job, centres.n, predict_cell, &predicting, error));
}
