/* An analysis is a descriptor. The window, the command line, the exporter and the saved file know
 * only this, so a new analysis is its own folder and a line in registry.c. */
#pragma once

#include "analysis/report.h"
#include "base/job.h"
#include "base/settings.h"

typedef struct {
    const char *id;       /* its command, and its name in saved projects */
    const char *title;    /* marked with N_(), like all of its words */
    const char *question; /* what it answers */
    const char *method;   /* a few sentences on how, for a paper's methods section */
    const char *citation;
    const char *icon;
    gboolean instant; /* so quick that the window runs it unasked */

    /* In the order of the settings panel, ending with NULL. */
    const GrParamGroup *const *groups;
    gboolean uses_models;           /* every model's parameters follow its own */
    const GrPresetValue *published; /* "As published", or NULL */

    /* The column that its GR_PARAM_SUBJECT names or, unset, comes to. It may scan the table.
     * NULL for an analysis without one. */
    const GrColumn *(*find_subject)(const GrTable *table, const GrRecord *settings, GError **error);

    /* Slow. The result holds all that `present` needs, and depends on no live parameter. */
    GrRecord *(*compute)(const GrTable *table, const GrRecord *settings, GrJob *job,
                         GError **error);

    /* Quick, as it follows sliders: fills the report from its result and settings. It is also
     * given the snapshots that `compute` offers. */
    gboolean (*present)(GrReport *report, GError **error);
} GrAnalysis;

/* Every analysis in the window's order, ending with NULL. */
extern const GrAnalysis *const gr_analyses[];
const GrAnalysis *gr_analysis_find(const char *id);

/* `seed`, for any analysis that draws at random. Its struct is one guint. */
extern const GrParamGroup gr_seed_params;

/* All of its parameters, those of the models included. */
const GrParamGroup *const *gr_analysis_groups(const GrAnalysis *analysis);

/* These check the settings, and fill in the defaults. */
GrRecord *gr_analysis_compute(const GrAnalysis *analysis, const GrTable *table,
                              const GrRecord *settings, GrJob *job, GError **error);
GrReport *gr_analysis_present(const GrAnalysis *analysis, const GrRecord *result,
                              const GrRecord *settings, GError **error);
