/* Solving ε-SVR with the kernel exp(−γ·distance²). The solver is libsvm, unmodified. */
#pragma once

#include "base/job.h"
#include "numeric/points.h"

typedef struct {
    double c, gamma, epsilon;
    double tolerance; /* how far from optimal any pair of rows may be left, as libsvm defines it */
} GrSvrParams;

/* Further rows of a small problem, whose kernel is `stiffness` with themselves and 0 with any other
 * row. Each has this weight while the bias is 0. */
typedef struct {
    gsize n;
    double weight, stiffness;
} GrSvrStandIns;

typedef struct {
    GrPoints inputs; /* one or more */
    const double *targets;
    GrSvrParams params;
    GrSvrStandIns stand_ins; /* not for gr_svr_solve */
} GrSvrProblem;

/* A prediction is bias + Σ weight · kernel. The caller provides a weight for each row. */
typedef struct {
    double *weights;
    double bias;
} GrSvrSolution;

/* For the kernels that one fit keeps. It changes no digit. */
double gr_svr_cache_megabytes(void);

/* One call of svm_train, on this thread. It cannot be cancelled. */
void gr_svr_solve_here(const GrSvrProblem *problem, double cache_megabytes,
                       GrSvrSolution *solution);

/* The same digits, from a worker process unless the problem is sure to be quick. */
gboolean gr_svr_solve_whole(const GrSvrProblem *problem, GrSvrSolution *solution, const GrJob *job,
                            GError **error);

/* A solution within the same tolerance, found in blocks of rows where that is quicker. */
gboolean gr_svr_solve(const GrSvrProblem *problem, GrSvrSolution *solution, const GrJob *job,
                      GError **error);

/* Adds Σ weight · kernel, over the points whose weight is not 0, to each query's sum. */
gboolean gr_svr_add_kernels(GrPoints points, const double *weights, double gamma, GrPoints queries,
                            double *sums, const GrJob *job, GError **error);
