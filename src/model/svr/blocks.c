/* Solving a large SVR in blocks. With the weights of all other rows held still, a block is an
 * ordinary SVR on what those rows leave unexplained. So libsvm solves the block, vector kernels
 * bring every residual up to date, and the next block takes the rows that are now furthest from
 * optimal, until libsvm's own stopping rule holds for all rows.
 *
 * libsvm makes a block's weights sum to 0, whereas they should cancel those outside. So a small
 * block gets stand-ins, whose targets draw their weights to the sum outside. They give way to a
 * change of the bias, and so not at all once it has settled: this is the method of multipliers. */
#include "model/svr/residuals.h"

#include <math.h>

/* Blocks pay from about LEAST_ROWS · C^C_POWER rows, since libsvm starts each from nothing and a
 * higher C takes it more steps. With many inputs they pay sooner, by sparing it the kernel. */
#define LEAST_ROWS 2000
#define C_POWER 0.2
#define FEW_INPUTS 10.0

/* A large block has every row whose weight is free, and these newcomers from each side. */
#define LEAST_NEWCOMERS 150
#define FREE_ROWS_A_NEWCOMER 10

/* Past so many free rows, and this share of the support vectors more, blocks are small. */
#define FEW_FREE_ROWS 500
#define FREE_SHARE 0.1
#define MOST_FREE_ROWS 1500
#define SMALL_BLOCK_ROWS 60
#define SMALL_NEWCOMERS 12

#define MOST_NEWCOMERS (LEAST_NEWCOMERS + MOST_FREE_ROWS / FREE_ROWS_A_NEWCOMER)

/* A block is solved until it is this much nearer to optimal than the whole is. Within a few
 * such steps of the end, a large one is solved fully. */
#define TIGHTENING 0.1
#define TOLERANCES_TO_FINISH 100

/* Of C: the most that a stand-in weighs, and that all of them should give way by. */
#define STAND_IN_LOAD 0.8
#define STAND_IN_SLACK 0.25
#define MOST_STIFFNESS 1e30

/* Past this, one whole solve takes over. */
#define MOST_ROUNDS_A_ROW 20

/* The rows with the highest values, from the highest on. */
typedef struct {
    double values[MOST_NEWCOMERS];
    guint rows[MOST_NEWCOMERS];
} Leaders;

typedef struct {
    const GrSvrProblem *problem;
    double *weights;
    double total;            /* of the weights */
    gsize n_support, n_free; /* of the weights: those not 0, and also not ±C */
    double bias;
    GrResiduals *residuals;

    /* A row's weight is optimal for a bias from its floor to its ceiling. These are their distances
     * from its residual. */
    double *to_floors, *to_ceilings;
    Leaders floors, ceilings; /* the latter negated */
    gsize n_leaders;

    guint8 *in_block;
    guint *block; /* the newest rows first */
    gsize block_size;
    gboolean small;

    /* The most by which a block has missed its tolerance. libsvm keeps the kernel in floats, so
     * with a high C it cannot come nearer than this, in blocks or whole. */
    double rounding;
} Solver;

static void solver_clear(Solver *solver)
{
    gr_residuals_free(solver->residuals);
    g_free(solver->to_floors);
    g_free(solver->to_ceilings);
    g_free(solver->in_block);
    g_free(solver->block);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Solver, solver_clear)

static gboolean is_free(const Solver *solver, gsize row)
{
    return solver->weights[row] != 0 && fabs(solver->weights[row]) < solver->problem->params.c;
}

static void set_weight(Solver *solver, gsize row, double weight)
{
    const double c = solver->problem->params.c;
    const double epsilon = solver->problem->params.epsilon;

    solver->total += weight - solver->weights[row];
    solver->n_free -= is_free(solver, row);
    solver->n_support += (weight != 0) - (solver->weights[row] != 0);
    solver->weights[row] = weight;
    solver->n_free += is_free(solver, row);
    solver->to_floors[row] = weight >= c ? -INFINITY : weight < 0 ? epsilon : -epsilon;
    solver->to_ceilings[row] = weight <= -c ? INFINITY : weight > 0 ? -epsilon : epsilon;
}

/* Gives the value that the next row must exceed. */
static double admit(Leaders *leaders, gsize n, guint row, double value)
{
    gsize place = n - 1;

    for (; place > 0 && value > leaders->values[place - 1]; place--) {
        leaders->values[place] = leaders->values[place - 1];
        leaders->rows[place] = leaders->rows[place - 1];
    }
    leaders->values[place] = value;
    leaders->rows[place] = row;
    return leaders->values[n - 1];
}

static void rank_rows(Solver *solver)
{
    const double *residuals = gr_residuals_values(solver->residuals);
    const double *to_floors = solver->to_floors;
    const double *to_ceilings = solver->to_ceilings;
    const gsize n_rows = solver->problem->inputs.n;
    const gsize n = solver->n_leaders;
    double floor = -INFINITY;
    double ceiling = INFINITY;

    for (gsize i = 0; i < n; i++)
        solver->floors.values[i] = solver->ceilings.values[i] = -INFINITY;
    for (gsize row = 0; row < n_rows; row++) {
        if (G_UNLIKELY(residuals[row] + to_floors[row] > floor))
            floor = admit(&solver->floors, n, row, residuals[row] + to_floors[row]);
        if (G_UNLIKELY(residuals[row] + to_ceilings[row] < ceiling))
            ceiling = -admit(&solver->ceilings, n, row, -(residuals[row] + to_ceilings[row]));
    }
}

/* From the lowest ceiling up to the highest floor. */
static double whole_gap(const Solver *solver)
{
    return solver->floors.values[0] + solver->ceilings.values[0];
}

static double block_gap(const Solver *solver)
{
    const double *residuals = gr_residuals_values(solver->residuals);
    double highest = -INFINITY;
    double lowest = INFINITY;

    for (const guint *row = solver->block; row < solver->block + solver->block_size; row++) {
        highest = MAX(highest, residuals[*row] + solver->to_floors[*row]);
        lowest = MIN(lowest, residuals[*row] + solver->to_ceilings[*row]);
    }
    return highest - lowest;
}

static void take(Solver *solver, guint row)
{
    if (!solver->in_block[row])
        solver->block[solver->block_size++] = row;
    solver->in_block[row] = TRUE;
}

/* Where the kernel is nearly singular, few rows are free, and they must be solved together. Where
 * many are, they settle as well a few at a time, in blocks that cost far less. */
static void size_blocks(Solver *solver)
{
    solver->small |=
        solver->n_free > MIN(FEW_FREE_ROWS + FREE_SHARE * solver->n_support, MOST_FREE_ROWS);
    solver->n_leaders =
        solver->small ? SMALL_NEWCOMERS : LEAST_NEWCOMERS + solver->n_free / FREE_ROWS_A_NEWCOMER;
}

static double weight_outside(const Solver *solver)
{
    double outside = solver->total;

    for (gsize i = 0; i < solver->block_size; i++)
        outside -= solver->weights[solver->block[i]];
    return outside;
}

/* With all free rows, and enough at ±C that those outside cancel out, it needs no stand-ins. */
static void complete_block(Solver *solver)
{
    const double c = solver->problem->params.c;

    for (gsize row = 0; row < solver->problem->inputs.n; row++)
        if (is_free(solver, row))
            take(solver, row);

    double surplus = round(weight_outside(solver) / c);
    for (gsize row = 0; surplus != 0 && row < solver->problem->inputs.n; row++) {
        if (!solver->in_block[row] && solver->weights[row] == copysign(c, surplus)) {
            take(solver, row);
            surplus -= copysign(1, surplus);
        }
    }
}

static void choose_block(Solver *solver)
{
    const gsize n_before = solver->block_size;
    g_autofree guint *before = g_memdup2(solver->block, n_before * sizeof(guint));

    for (gsize i = 0; i < n_before; i++)
        solver->in_block[before[i]] = FALSE;
    solver->block_size = 0;
    for (gsize i = 0; i < solver->n_leaders; i++) {
        take(solver, solver->floors.rows[i]);
        take(solver, solver->ceilings.rows[i]);
    }
    if (!solver->small) {
        complete_block(solver);
        return;
    }
    /* Without some of the last one's free rows, small blocks would undo each other's work. */
    for (gsize i = 0; i < n_before && solver->block_size < SMALL_BLOCK_ROWS; i++)
        if (is_free(solver, before[i]))
            take(solver, before[i]);
}

/* They are as stiff as any row, or libsvm would take many more steps, unless C is tiny. */
static GrSvrStandIns stand_ins_for(const Solver *solver, double gap)
{
    const double c = solver->problem->params.c;
    const double outside = weight_outside(solver);
    const guint n = 1 + (guint)(fabs(outside) / (STAND_IN_LOAD * c));
    const double stiffness = n * gap / (STAND_IN_SLACK * c);
    return (GrSvrStandIns){n, outside / n, (float)CLAMP(stiffness, 1, MOST_STIFFNESS)};
}

static gboolean adopt(Solver *solver, const double *weights, const GrJob *job, GError **error)
{
    g_autofree GrWeightChange *changes = g_new(GrWeightChange, solver->block_size);
    gsize n = 0;

    for (gsize i = 0; i < solver->block_size; i++) {
        const guint row = solver->block[i];
        const double fall = solver->weights[row] - weights[i];

        set_weight(solver, row, weights[i]);
        if (fall != 0)
            changes[n++] = (GrWeightChange){row, fall, is_free(solver, row)};
    }
    return gr_residuals_update(solver->residuals, changes, n, job, error);
}

static gboolean solve_block(Solver *solver, const GrJob *job, GError **error)
{
    const GrSvrProblem *whole = solver->problem;
    const double goal = whole->params.tolerance;
    const double gap = MAX(whole_gap(solver), goal);
    const gboolean finishing = !solver->small && gap < TOLERANCES_TO_FINISH * goal;
    const double tolerance = finishing ? 0.8 * goal : TIGHTENING * gap;
    const GrIndices rows = {solver->block, solver->block_size};
    const GrPoints residuals = {gr_residuals_values(solver->residuals), whole->inputs.n, 1};
    g_autofree double *inputs = gr_points_gather(whole->inputs, rows);
    g_autofree double *targets = gr_points_gather(residuals, rows);
    g_autofree double *weights =
        gr_points_gather((GrPoints){solver->weights, whole->inputs.n, 1}, rows);
    GrSvrProblem block = {{inputs, rows.n, whole->inputs.dimensions},
                          targets,
                          whole->params,
                          solver->small ? stand_ins_for(solver, gap) : (GrSvrStandIns){0}};
    GrSvrSolution solution = {weights, 0};

    block.params.tolerance = tolerance;
    for (gsize i = 0; i < rows.n; i++)
        targets[i] -= solver->bias;
    if (!gr_svr_add_kernels(block.inputs, weights, whole->params.gamma, block.inputs, targets, job,
                            error) ||
        !gr_svr_solve_whole(&block, &solution, job, error) || !adopt(solver, weights, job, error))
        return FALSE;
    solver->bias += solution.bias;
    solver->rounding = MAX(solver->rounding, block_gap(solver) - tolerance);
    return TRUE;
}

/* As libsvm chooses it. */
static double find_bias(const Solver *solver)
{
    const double *residuals = gr_residuals_values(solver->residuals);
    double sum = 0;

    for (gsize row = 0; row < solver->problem->inputs.n; row++)
        if (is_free(solver, row))
            sum += residuals[row] + solver->to_floors[row];
    return solver->n_free > 0 ? sum / solver->n_free
                              : (solver->floors.values[0] - solver->ceilings.values[0]) / 2;
}

static gboolean is_solved(const Solver *solver)
{
    const GrSvrParams params = solver->problem->params;
    const double tolerance = params.tolerance + 2 * solver->rounding;

    return whole_gap(solver) < tolerance &&
           (!solver->small || fabs(solver->total) < MIN(tolerance, STAND_IN_SLACK * params.c));
}

static gboolean blocks_pay(const GrSvrProblem *problem)
{
    const double by_cost = pow(MIN(problem->params.c, 1000), C_POWER);
    const double by_inputs = MIN(1, FEW_INPUTS / problem->inputs.dimensions);

    return problem->inputs.n >= LEAST_ROWS * MAX(1, by_cost * by_inputs);
}

gboolean gr_svr_solve(const GrSvrProblem *problem, GrSvrSolution *solution, const GrJob *job,
                      GError **error)
{
    const gsize n = problem->inputs.n;

    if (!blocks_pay(problem))
        return gr_svr_solve_whole(problem, solution, job, error);

    g_auto(Solver) solver = {
        .problem = problem,
        .weights = memset(solution->weights, 0, n * sizeof(double)),
        .residuals = gr_residuals_new(problem),
        .to_floors = g_new(double, n),
        .to_ceilings = g_new(double, n),
        .in_block = g_new0(guint8, n),
        .block = g_new(guint, n),
    };

    for (gsize row = 0; row < n; row++)
        set_weight(&solver, row, 0);
    for (gsize round = 0; round < MOST_ROUNDS_A_ROW * n; round++) {
        size_blocks(&solver);
        rank_rows(&solver);
        if (is_solved(&solver)) {
            solution->bias = find_bias(&solver);
            return TRUE;
        }
        choose_block(&solver);
        if (!solve_block(&solver, job, error))
            return FALSE;
    }
    return gr_svr_solve_whole(problem, solution, job, error);
}
