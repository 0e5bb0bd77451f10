/* A study scored at the chosen α: what its sentences, figures and tables are made from. */
#pragma once

#include "analysis/sampling/plan.h"

typedef struct {
    guint sampler, model, step;
} GrStudyCell;

typedef struct {
    GrStudy study;
    GrProblemFacts facts;
    const GrChoice *samplers[GR_N_SAMPLERS];
    const GrModel *models[GR_MOST_MODELS];
    GrGranuleSettings granule;
    double tolerance; /* of knees, as a share */

    gboolean complete;
    GrTrialScores *trials; /* as the study's; NAN until done */
    GrTrialScores *means,
        *spreads;     /* by cell, over the repeats done; a spread is a standard deviation */
    GPtrArray *notes; /* one from each model that left any */

    GrStudyCell advised; /* the model that gets best, drawn the best way, at its knee */
    GrStudyCell chosen;  /* to show in detail */
} GrStudySummary;

GrStudySummary *gr_summary_new(const GrReport *report, GError **error);
void gr_summary_free(GrStudySummary *summary);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GrStudySummary, gr_summary_free)

gsize gr_summary_index(const GrStudySummary *summary, GrStudyCell cell);
double gr_summary_mean(const GrStudySummary *summary, GrStudyCell cell, GrStudyMeasure measure);

/* As the parameter `cell` spells it. */
char *gr_summary_cell_name(const GrStudySummary *summary, GrStudyCell cell);

/* Steps along one curve. */
typedef struct {
    guint step;        /* the first whose mean is within the tolerance of the best mean */
    guint best;        /* that has the best mean */
    guint least, most; /* the knees of the single repeats range over these */
} GrKnee;

GrKnee gr_summary_knee(const GrStudySummary *summary, guint sampler, guint model,
                       GrStudyMeasure measure);

/* The first of some scores within a tolerance of the best, whose position goes into `best`. */
guint gr_knee_of(GrReals scores, gboolean lower_is_better, double tolerance, guint *best);

/* By what share one sampler's RMSE is below another's, if that is more than chance; else 0. */
double gr_summary_sampler_gain(const GrStudySummary *summary, guint model, guint sampler,
                               guint other);

/* By what share the RMSE would fall with twice the rows, going by the largest subsets. */
double gr_summary_gain_from_doubling(const GrStudySummary *summary, guint model);

void gr_study_add_sentences(GrReport *report, const GrStudySummary *summary);
void gr_study_add_curves(GrReport *report, const GrStudySummary *summary);
gboolean gr_study_add_cell_figures(GrReport *report, const GrStudySummary *summary, GError **error);
void gr_study_add_tables(GrReport *report);
