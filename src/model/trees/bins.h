/* The features that trees split on, each cut into bins that hold about equally many rows. */
#pragma once

#include "model/trees/granules.h"

#define GR_BINS 256
typedef guint8 GrBin;

/* A feature is one of these views of an attribute. The signed cardinal k·x − Σⱼ cⱼ orders rows as
 * the attribute x does, so a tree that splits on x makes the very same splits, without rounding. */
typedef enum {
    GR_VIEW_SIGNED,
    GR_VIEW_CARDINAL,
    GR_N_VIEWS,
} GrView;

static inline guint gr_feature(guint attribute, GrView view)
{
    return attribute * GR_N_VIEWS + view;
}

/* Whether the attribute is the time itself, and the rows to predict will come later. */
static inline gboolean gr_is_future_trend(const GrDataset *data, guint attribute)
{
    return data->split.kind == GR_SPLIT_TIME && data->kinds &&
           data->kinds[attribute] == GR_FEATURE_TREND;
}

/* Rows of bins, stored column by column: one or more columns for each feature. */
typedef struct {
    gsize n_rows;
    guint n_columns;
    GrBin *at;
    guint *sizes; /* by column: its bins are 0 … size − 1 */
} GrBinned;

void gr_binned_clear(GrBinned *binned);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GrBinned, gr_binned_clear)

static inline const GrBin *gr_binned_column(const GrBinned *binned, guint column)
{
    return binned->at + column * binned->n_rows;
}

typedef struct {
    guint n_attributes;
    GrIndices features;  /* by column; the columns of a feature are adjacent */
    GrReals edges;       /* GR_BINS by column: the greatest value of each bin, or DBL_MAX */
    GrGranules granules; /* where some feature is a cardinal */
} GrBinning;

/* A record to keep. `granules` may be NULL if no feature is a cardinal. A signed cardinal with more
 * values than bins gets `n_shifts` columns, whose edges interleave: trees that each take one of
 * them split as finely as with that many times the bins, at no cost in time. Wide gaps
 * between values can add to `most_bins`, up to GR_BINS. */
GrRecord *gr_binning_learn(const GrTraining *training, GrIndices features, guint most_bins,
                           guint n_shifts, const GrRecord *granules, GError **error);

/* With the granules that it was learnt with. Fails when a record is damaged, or is for another
 * number of attributes. */
gboolean gr_binning_unpack(const GrRecord *record, const GrRecord *granules, guint n_attributes,
                           GrBinning *binning, GError **error);

/* `binned` is to be cleared even if this is cancelled. */
gboolean gr_binning_apply(const GrBinning *binning, const GrDataset *data, GrIndices rows,
                          GrBinned *binned, const GrJob *job, GError **error);
