/* What a study will do, settled before any model is trained: its cells, and the rows that each
 * repeat holds out and draws. */
#pragma once

#include "analysis/sampling/sampling.h"
#include "analysis/sampling/trial.h"
#include "model/model.h"
#include "table/prepare/problem.h"
#include "table/prepare/sampler.h"

#define GR_MOST_STEPS 100
#define GR_MOST_TUNED_STEPS 3
#define GR_MOST_MODELS 32

typedef struct {
    GrSeed seed;
    guint n_available, n_held_out;
    GrIndices pool;   /* what the subsets are drawn from */
    GrIndices scored; /* held-out rows, in the order of the yardstick's targets */
    GrYardstick yardstick;
    double baseline;
    guint sizes[GR_MOST_STEPS];
    GrLadder *ladders[GR_N_SAMPLERS]; /* the uniform one always, as tuning uses it */
} GrRepeat;

typedef struct {
    GrProblem *problem;
    const GrRecord *settings;
    GrReals all_sorted;
    GrDataset outline; /* without values: only to estimate efforts by */

    guint n_samplers, n_models, n_steps, n_tuned_steps, n_repeats;
    GrSampler samplers[GR_N_SAMPLERS];
    const GrModel *models[GR_MOST_MODELS];
    double ratios[GR_MOST_STEPS];

    /* Tuning on all rows would lend a small subset knowledge that it lacks, and tuning every cell
     * is slow. So a cell uses what was found at the nearest of these steps not above its own. */
    guint tuned_steps[GR_MOST_TUNED_STEPS];

    gboolean fewer_repeats;
    GrRepeat *repeats;
} GrPlan;

/* Borrows the settings. */
GrPlan *gr_plan_new(const GrTable *table, const GrRecord *settings, const GrJob *job,
                    GError **error);
void gr_plan_free(GrPlan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GrPlan, gr_plan_free)

/* At 100% every sampler draws the same rows, and one fit serves them all. */
static inline guint gr_plan_fits_at(const GrPlan *plan, guint step)
{
    return step + 1 < plan->n_steps ? plan->n_samplers : 1;
}

GrEfforts gr_plan_efforts(const GrPlan *plan, guint model, gsize n_rows);

/* Rough seconds on one core for a repeat whose steps have these sizes. */
double gr_plan_effort(const GrPlan *plan, const guint *sizes);
