/* One interface for every regressor. A model is its own file, and a line in registry.c. */
#pragma once

#include "base/job.h"
#include "base/rows.h"
#include "base/settings.h"
#include "table/prepare/dataset.h"

/* What a model learns from. Scaling, tuning and early stopping look at `rows` alone. */
typedef struct {
    const GrDataset *data;
    GrIndices rows; /* one or more */
    const GrRecord *settings;
    GrSeed seed;
    const GrJob *job;
} GrTraining;

/* A search over one or two parameters, kept so that it can be drawn. */
typedef struct {
    const char *x_key, *y_key; /* y_key is empty for a search over one */
    GrReals x, y;              /* the values tried, ascending; y is empty for a search over one */
    GrReals rmse; /* cross-validated, x fastest, in the target's units; NAN if skipped */
    guint best;   /* indexes rmse */
} GrSearch;

extern const GrField gr_search_fields[];

typedef struct {
    GrRecord *settings; /* the training's settings, with the open parameters chosen */
    GrRecord *search;   /* a packed GrSearch; NULL when nothing was open */
} GrTuning;

void gr_tuning_clear(GrTuning *tuning);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GrTuning, gr_tuning_clear)

/* Rough seconds on one core. */
typedef struct {
    double fit, tuning;
} GrEfforts;

typedef struct {
    GrChoice choice;            /* its id, its name and what it is, in plain words */
    const GrParamGroup *params; /* keys start with the id; shown_when = {"models", id} */

    /* Chooses the parameters that the settings leave unset. NULL for a model with none. */
    gboolean (*tune)(const GrTraining *training, GrTuning *tuning, GError **error);

    /* The trained model. Every tunable parameter is set. A text value "note" in the record says,
     * as a sentence marked with N_(), where the fit had to depart from the plain method. */
    GrRecord *(*fit)(const GrTraining *training, GError **error);

    gboolean (*predict)(const GrRecord *trained, const GrDataset *data, GrIndices rows,
                        double *predictions, const GrJob *job, GError **error);

    /* Rough seconds for `fit` on one core, to order work and tell the time left. */
    double (*effort)(const GrRecord *settings, gsize n_rows, guint n_features);

    /* The same for `tune`; 0 when the settings leave nothing open. NULL makes it 0. */
    double (*tuning_effort)(const GrRecord *settings, gsize n_rows, guint n_features);

    /* For a model that has more to tune when rows are in time order: the efforts then. */
    GrEfforts (*efforts_in_time_order)(const GrRecord *settings, gsize n_rows, guint n_features);
} GrModel;

/* Every model, ending with NULL, and the same as a parameter's choices. */
extern const GrModel *const gr_models[];
const GrChoice *gr_model_choices(void);
const GrModel *gr_model_find(const char *id);

/* Runs the model's `tune`, if it has one, on at most a few thousand of the rows. */
gboolean gr_model_tune(const GrModel *model, const GrTraining *training, GrTuning *tuning,
                       GError **error);

/* The efforts of `fit` and of gr_model_tune for so many of these rows. */
GrEfforts gr_model_efforts(const GrModel *model, const GrRecord *settings, const GrDataset *data,
                           gsize n_rows);
