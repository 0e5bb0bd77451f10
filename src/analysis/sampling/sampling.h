/* The sample-size study's settings and result.
 *
 * A repeat holds out some rows. A cell is one sampler, model and ratio. A trial is one cell in one
 * repeat: a model trained on a subset and scored on the held-out rows. */
#pragma once

#include "analysis/analysis.h"

typedef struct {
    guint samplers, models; /* a bit for each */
    double step;            /* in percent, like the tolerances */
    guint repeats, most_rows;
    const char *strata;
    double knee_tolerance, match_tolerance;
    const char *cell;
} GrStudySettings;

extern const GrParamGroup gr_study_params, gr_study_detail_params;

/* From both groups. */
GrStudySettings gr_study_settings(const GrRecord *settings);

typedef struct {
    GrRecord *facts; /* packed GrProblemFacts */
    GrTexts samplers, models;
    GrReals ratios, rows; /* by step; rows are the mean over repeats */
    guint n_repeats;
    gboolean fewer_repeats; /* than usual, to save time */
    guint n_available;      /* rows not held out; more than the last step's if some went unused */
    guint n_held_out, n_scored;
    double least, greatest; /* of the target */
    GrReals baselines;      /* by repeat: the RMSE of always predicting the mean */
    GrReals first_targets;  /* held out in the first repeat */
    GrRecords trials;       /* by sampler, model, step and repeat; empty until done */
    GrIndices tuned_steps;
    GrRecords searches; /* of the first repeat, by model and tuned step; empty without one */
} GrStudy;

extern const GrField gr_study_fields[];

static inline gsize gr_study_cell(const GrStudy *study, gsize sampler, gsize model, gsize step)
{
    return (sampler * study->models.n + model) * study->ratios.n + step;
}

GrRecord *gr_study_run(const GrTable *table, const GrRecord *settings, GrJob *job, GError **error);
