/* The grid search with cross-validation that every model tunes by. Cells race over the folds, and
 * one that is clearly behind is dropped. The grid then widens around the winner until that has
 * been compared with all its neighbours. */
#pragma once

#include "model/model.h"

typedef struct {
    const char *key;   /* of a count or a real; one that the settings give is not searched */
    GrReals values;    /* ascending: all that widening may reach */
    guint first, last; /* the values that the search starts with */
    guint fallback;    /* the value taken when there are too few rows to compare any */

    /* For a first axis whose higher values are much slower: the search goes higher only while a
     * step up lowers the RMSE by this share. */
    double least_gain;
} GrSearchAxis;

typedef struct {
    const GrModel *model;
    GrSearchAxis axes[2]; /* the second has no key in a search over one */
    guint n_folds;

    /* A quicker, rougher fit to compare cells by; NULL uses the model's own. */
    GrRecord *(*fit)(const GrTraining *training, GError **error);
} GrGrid;

gboolean gr_search_run(const GrGrid *grid, const GrTraining *training, GrTuning *tuning,
                       GError **error);

/* The position of the value that is nearest by ratio. */
guint gr_search_nearest(GrReals values, double value);
