#include "model/svr/solve.h"

#include "numeric/vector.h"

#include <libsvm/svm.h>
#include <math.h>

/* Up to here, working out the whole kernel matrix with vectors beats libsvm's own kernel, which
 * works out only the rows that it needs. Each entry takes 16 bytes. */
#define MOST_ROWS_TO_PRECOMPUTE 2000

typedef struct svm_node Node;

static void say_nothing(const char *text)
{
}

/* Measured from the first row: libsvm finds a distance as |a|² + |b|² − 2a·b, which a large offset,
 * such as that of a time, would wipe out. */
static void fill_with_inputs(const GrSvrProblem *problem, Node **rows)
{
    const GrPoints inputs = problem->inputs;

    for (gsize row = 0; row < inputs.n; row++) {
        Node *node = rows[row];

        for (guint axis = 0; axis < inputs.dimensions; axis++) {
            const double value = gr_point(inputs, row)[axis] - inputs.at[axis];
            if (value != 0)
                *node++ = (Node){(int)axis + 1, value};
        }
        node->index = -1;
    }
}

static void fill_with_kernel(const GrSvrProblem *problem, Node **rows)
{
    const GrPoints inputs = problem->inputs;
    const gsize n = inputs.n + problem->stand_ins.n;
    const GrVectorKernels *kernels = gr_vector_kernels();
    g_auto(GrTiles) tiles = gr_tiles_new(inputs, NULL);
    g_autofree double *values = g_new(double, gr_round_up(inputs.n, GR_TILE));

    for (gsize row = 0; row < n; row++) {
        const gsize n_values = row < inputs.n ? inputs.n : 0;
        Node *nodes = rows[row];

        if (row < inputs.n)
            kernels->gaussians(&tiles, gr_point(inputs, row), problem->params.gamma, values);
        nodes[0] = (Node){0, row + 1};
        for (gsize i = 0; i < n_values; i++)
            nodes[i + 1] = (Node){(int)i + 1, values[i]};
        for (gsize i = n_values; i < n; i++)
            nodes[i + 1] = (Node){(int)i + 1, i == row ? problem->stand_ins.stiffness : 0};
        nodes[n + 1].index = -1;
    }
}

static double *list_targets(const GrSvrProblem *problem)
{
    const GrSvrStandIns stand_ins = problem->stand_ins;
    const gsize n = problem->inputs.n;
    double *targets = g_new(double, n + stand_ins.n);

    memcpy(targets, problem->targets, n * sizeof(double));
    for (gsize i = n; i < n + stand_ins.n; i++)
        targets[i] = stand_ins.stiffness * stand_ins.weight +
                     copysign(problem->params.epsilon, stand_ins.weight);
    return targets;
}

void gr_svr_solve_here(const GrSvrProblem *problem, double cache_megabytes, GrSvrSolution *solution)
{
    static gsize silenced;
    const gsize n = problem->inputs.n + problem->stand_ins.n;
    const gboolean precompute = n <= MOST_ROWS_TO_PRECOMPUTE || problem->stand_ins.n > 0;
    const gsize width = precompute ? n + 2 : problem->inputs.dimensions + 1;
    g_autofree Node *nodes = g_new(Node, n * width);
    g_autofree Node **rows = g_new(Node *, n);
    g_autofree double *targets = list_targets(problem);

    if (g_once_init_enter(&silenced)) {
        svm_set_print_string_function(say_nothing);
        g_once_init_leave(&silenced, 1);
    }
    for (gsize row = 0; row < n; row++)
        rows[row] = nodes + row * width;
    (precompute ? fill_with_kernel : fill_with_inputs)(problem, rows);

    const struct svm_parameter parameter = {
        .svm_type = EPSILON_SVR,
        .kernel_type = precompute ? PRECOMPUTED : RBF,
        .gamma = problem->params.gamma,
        .cache_size = cache_megabytes,
        .eps = problem->params.tolerance,
        .C = problem->params.c,
        .p = problem->params.epsilon,
        .shrinking = TRUE,
    };
    struct svm_model *model = svm_train(&(struct svm_problem){(int)n, targets, rows}, &parameter);

    memset(solution->weights, 0, problem->inputs.n * sizeof(double));
    for (int i = 0; i < model->l; i++)
        if ((gsize)model->sv_indices[i] <= problem->inputs.n)
            solution->weights[model->sv_indices[i] - 1] = model->sv_coef[0][i];
    solution->bias = -model->rho[0];
    svm_free_and_destroy_model(&model);
}
