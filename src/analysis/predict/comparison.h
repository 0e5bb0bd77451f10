/* The work behind the Prediction page: trials, each of which is fitted in the same folds.
 *
 * After the folds proper comes the final one. It trains on all rows, for new cases, and tests on
 * the test file if there is one. The scored folds are the final one if so, and else the others. */
#pragma once

#include "analysis/predict/options.h"
#include "model/model.h"
#include "table/prepare/problem.h"

typedef enum {
    GR_TRIAL_PLAIN,
    GR_TRIAL_NOISY,
    GR_TRIAL_SWEPT,
} GrTrialKind;

/* A trial in one fold. */
typedef struct {
    double effort; /* as planned; 0 for one that is not */
    int done;      /* atomic: snapshots read the predictions once it is set */
    double seconds;
    guint n_rows; /* that it learnt from */
    char *note;
    GrRecord *settings, *trained; /* only where they are needed later */
    GrRecord *calibration, *ledger;
} GrFit;

typedef struct {
    GrTrialKind kind;
    const GrModel *model;
    gboolean chosen; /* by the user, unlike the baseline */
    guint n_centres;
    GrRecord *settings;
    GrFit *fits;                  /* by fold */
    double *predictions, *scales; /* by row of the problem, from the fold that held it out */
} GrTrial;

typedef struct {
    const GrTable *table;
    const GrRecord *settings;
    GrPredictOptions options;
    GrProblem *problem;
    GrJob *job;
    GrSeed seed;

    GrFolds *cut;  /* NULL without folds proper */
    GrFold *folds; /* those, and the final one */
    guint n_folds; /* proper, and so the index of the final one */
    guint n_compared;
    GArray *trials; /* of GrTrial; the plain ones come first */
    guint n_plain, n_features;
    double final_effort; /* set aside for the best model, before it is known */

    guint best;
    GrRecord *band;      /* the best model's, for new cases */
    GrRecord *encoder;   /* of the final fold */
    GPtrArray *shuffled; /* by fold: see importance.h */
    double granulation[2];
} GrComparison;

/* Chooses folds and trials, and announces them to the job. */
gboolean gr_comparison_plan(GrComparison *comparison, const GrTable *table,
                            const GrRecord *settings, GrJob *job, GError **error);
void gr_comparison_clear(GrComparison *comparison);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GrComparison, gr_comparison_clear)

/* Plans the best model's final fit, once it is known and if no test file has planned all. */
void gr_comparison_plan_final(GrComparison *comparison);

/* How many of a fold's training rows a model has time for. Tuning can make it far slower. */
gsize gr_comparison_affordable_rows(const GrComparison *comparison, guint fold,
                                    const GrModel *model, const GrRecord *tuned);

/* The planned effort of one model's band in a fold. */
double gr_comparison_band_effort(const GrComparison *comparison);

gboolean gr_comparison_run(GrComparison *comparison, GError **error);

/* Packed GrPredictResults: of the work so far, from any thread; and of finished work. */
GrRecord *gr_comparison_snapshot(gpointer comparison);
GrRecord *gr_comparison_pack(const GrComparison *comparison);

/* The chosen model with the least RMSE over the folds proper, as far as they are done. */
guint gr_comparison_find_best(const GrComparison *comparison);

/* So many held-out rows fix a band's level to within about half a point. */
#define GR_MOST_BAND_ROWS 8000

static inline GrTrial *gr_comparison_trial(const GrComparison *comparison, gsize index)
{
    return &g_array_index(comparison->trials, GrTrial, index);
}

static inline gboolean gr_comparison_has_test(const GrComparison *comparison)
{
    return comparison->problem->test_rows.n > 0;
}

static inline gboolean gr_comparison_scores(const GrComparison *comparison, guint fold)
{
    return gr_comparison_has_test(comparison) == (fold == comparison->n_folds);
}

static inline gboolean gr_comparison_has_bands(const GrComparison *comparison)
{
    return comparison->options.band.level > 0;
}
