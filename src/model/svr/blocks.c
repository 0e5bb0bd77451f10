/* Solving a large SVR in blocks. With the weights of all other rows held still, and summing to 0, a
 * block is an ordinary SVR on what those rows leave unexplained. So libsvm solves the block, vector
 * kernels bring every residual up to date, and the next block takes the rows that are now furthest
 * from optimal, until libsvm's own stopping rule holds for all rows. */
#include "model/svr/solve.h"

#include "numeric/sort.h"

#include <math.h>

/* Blocks pay from about LEAST_ROWS · C^C_POWER rows: a higher C frees more weights. */
#define LEAST_ROWS 2000
#define C_POWER 0.2

/* Rows taken into a block from each side, besides those whose weight is free. */
#define LEAST_NEWCOMERS 150
#define NEWCOMERS_A_FREE_ROW 0.25

/* A block is solved until it is this much nearer to optimal than the whole is. Within a few
 * such steps of the end it is solved fully, since libsvm starts each block from nothing. */
#define TIGHTENING 0.1
#define TOLERANCES_TO_FINISH 100

/* Past this share of the rows, or this many rounds, one whole solve is quicker. */
#define MOST_BLOCK_SHARE 0.7
#define MOST_ROUNDS 5000

typedef struct {
    const GrSvrProblem *problem;
    double *weights;
    double *residuals; /* of the targets from the weighted kernels, without the bias */

    /* The least and the greatest bias at which a row's weight would be optimal. */
    double *floors, *ceilings;
    guint *by_floor, *by_ceiling; /* ascending */

    guint8 *in_block;
    guint *block;
    gsize block_size;
    int balance; /* outside the block, the rows at +C less those at −C */

    /* The most by which a block has missed its tolerance. libsvm keeps the kernel in floats, so
     * with a high C it cannot come nearer than this, in blocks or whole. */
    double rounding;
} Solver;

static void solver_clear(Solver *solver)
{
    g_free(solver->residuals);
    g_free(solver->floors);
    g_free(solver->ceilings);
    g_free(solver->by_floor);
    g_free(solver->by_ceiling);
    g_free(solver->in_block);
    g_free(solver->block);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Solver, solver_clear)

/* 1 at +C, −1 at −C, and otherwise 0. */
static int bound_of(const Solver *solver, gsize row)
{
    const double c = solver->problem->params.c;
    return (solver->weights[row] >= c) - (solver->weights[row] <= -c);
}

static gboolean is_free(const Solver *solver, gsize row)
{
    return solver->weights[row] != 0 && bound_of(solver, row) == 0;
}

static void rank_rows(Solver *solver)
{
    const gsize n = solver->problem->inputs.n;
    const double epsilon = solver->problem->params.epsilon;

    for (gsize row = 0; row < n; row++) {
        const double weight = solver->weights[row];
        const double residual = solver->residuals[row];
        const int bound = bound_of(solver, row);

        solver->floors[row] = bound > 0 ? -INFINITY : residual + (weight < 0 ? epsilon : -epsilon);
        solver->ceilings[row] = bound < 0 ? INFINITY : residual + (weight > 0 ? -epsilon : epsilon);
    }
    g_free(solver->by_floor);
    g_free(solver->by_ceiling);
    solver->by_floor = gr_sort_order((GrReals){solver->floors, n});
    solver->by_ceiling = gr_sort_order((GrReals){solver->ceilings, n});
}

static double highest_floor(const Solver *solver)
{
    return solver->floors[solver->by_floor[solver->problem->inputs.n - 1]];
}

static double lowest_ceiling(const Solver *solver)
{
    return solver->ceilings[solver->by_ceiling[0]];
}

static double block_gap(const Solver *solver)
{
    double highest = -INFINITY;
    double lowest = INFINITY;

    for (gsize i = 0; i < solver->block_size; i++) {
        highest = MAX(highest, solver->floors[solver->block[i]]);
        lowest = MIN(lowest, solver->ceilings[solver->block[i]]);
    }
    return highest - lowest;
}

static gboolean take(Solver *solver, guint row)
{
    if (solver->in_block[row])
        return FALSE;
    solver->in_block[row] = TRUE;
    solver->block[solver->block_size++] = row;
    solver->balance -= bound_of(solver, row);
    return TRUE;
}

static void choose_block(Solver *solver)
{
    const gsize n = solver->problem->inputs.n;

    memset(solver->in_block, 0, n);
    solver->block_size = 0;
    solver->balance = 0;
    for (gsize row = 0; row < n; row++) {
        solver->balance += bound_of(solver, row);
        if (is_free(solver, row))
            take(solver, row);
    }

    const gsize wanted = MAX(LEAST_NEWCOMERS, solver->block_size * NEWCOMERS_A_FREE_ROW);
    for (gsize i = 0, taken = 0; i < n && taken < wanted; i++)
        taken += take(solver, solver->by_floor[n - 1 - i]);
    for (gsize i = 0, taken = 0; i < n && taken < wanted; i++)
        taken += take(solver, solver->by_ceiling[i]);

    for (gsize i = 0; solver->balance > 0; i++)
        if (bound_of(solver, solver->by_ceiling[i]) > 0)
            take(solver, solver->by_ceiling[i]);
    for (gsize i = 0; solver->balance < 0; i++)
        if (bound_of(solver, solver->by_floor[n - 1 - i]) < 0)
            take(solver, solver->by_floor[n - 1 - i]);
}

static gboolean solve_block(Solver *solver, double tolerance, const GrJob *job, GError **error)
{
    const GrSvrProblem *whole = solver->problem;
    const GrIndices rows = {solver->block, solver->block_size};
    const double gamma = whole->params.gamma;
    g_autofree double *inputs = gr_points_gather(whole->inputs, rows);
    g_autofree double *targets =
        gr_points_gather((GrPoints){solver->residuals, whole->inputs.n, 1}, rows);
    g_autofree double *old =
        gr_points_gather((GrPoints){solver->weights, whole->inputs.n, 1}, rows);
    g_autofree double *solved = g_new(double, rows.n);
    GrSvrProblem block = {{inputs, rows.n, whole->inputs.dimensions}, targets, whole->params};

    block.params.tolerance = tolerance;
    if (!gr_svr_add_kernels(block.inputs, old, gamma, block.inputs, targets, job, error) ||
        !gr_svr_solve_whole(&block, &(GrSvrSolution){solved, 0}, job, error))
        return FALSE;

    for (gsize i = 0; i < rows.n; i++) {
        solver->weights[rows.at[i]] = solved[i];
        old[i] -= solved[i];
    }
    if (!gr_svr_add_kernels(block.inputs, old, gamma, whole->inputs, solver->residuals, job, error))
        return FALSE;
    rank_rows(solver);
    solver->rounding = MAX(solver->rounding, block_gap(solver) - tolerance);
    return TRUE;
}

/* As libsvm chooses it. */
static double find_bias(const Solver *solver)
{
    double sum = 0;
    gsize n_free = 0;

    for (gsize row = 0; row < solver->problem->inputs.n; row++) {
        if (is_free(solver, row)) {
            sum += solver->floors[row];
            n_free++;
        }
    }
    return n_free > 0 ? sum / n_free : (highest_floor(solver) + lowest_ceiling(solver)) / 2;
}

gboolean gr_svr_solve(const GrSvrProblem *problem, GrSvrSolution *solution, const GrJob *job,
                      GError **error)
{
    const gsize n = problem->inputs.n;
    const double tolerance = problem->params.tolerance;

    if (n < LEAST_ROWS * pow(CLAMP(problem->params.c, 1, 1000), C_POWER))
        return gr_svr_solve_whole(problem, solution, job, error);

    g_auto(Solver) solver = {
        .problem = problem,
        .weights = memset(solution->weights, 0, n * sizeof(double)),
        .residuals = g_memdup2(problem->targets, n * sizeof(double)),
        .floors = g_new(double, n),
        .ceilings = g_new(double, n),
        .in_block = g_new(guint8, n),
        .block = g_new(guint, n),
    };

    rank_rows(&solver);
    for (guint round = 0; round < MOST_ROUNDS; round++) {
        const double gap = highest_floor(&solver) - lowest_ceiling(&solver);
        if (gap < tolerance + 2 * solver.rounding) {
            solution->bias = find_bias(&solver);
            return TRUE;
        }

        choose_block(&solver);
        if (solver.block_size > MOST_BLOCK_SHARE * n)
            break;
        const gboolean finishing = gap < TOLERANCES_TO_FINISH * tolerance;
        if (!solve_block(&solver, finishing ? 0.8 * tolerance : TIGHTENING * gap, job, error))
            return FALSE;
    }
    return gr_svr_solve_whole(problem, solution, job, error);
}
