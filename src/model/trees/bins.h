/* The features that trees split on, each cut into bins that hold about equally many rows. */
#pragma once

#include "model/trees/granules.h"

#ifndef GR_BINS
#define GR_BINS 256
#endif
#if GR_BINS > 256
typedef guint16 GrBin;
#else
typedef guint8 GrBin;
#endif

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

/* Rows of bins, stored column by column: a column for each feature. */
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
    GrIndices features;
    GrReals edges;       /* GR_BINS by feature: the greatest value of each bin, or DBL_MAX */
    GrGranules granules; /* where some feature is a cardinal */
} GrBinning;

/* A record to keep. `granules` may be NULL if none is a cardinal. */
GrRecord *gr_binning_learn(const GrTraining *training, GrIndices features, const GrRecord *granules,
                           GError **error);

/* Fails when the record is damaged, or is for another number of attributes. */
gboolean gr_binning_unpack(const GrRecord *record, guint n_attributes, GrBinning *binning,
                           GError **error);

/* `binned` is to be cleared even if this is cancelled. */
gboolean gr_binning_apply(const GrBinning *binning, const GrDataset *data, GrIndices rows,
                          GrBinned *binned, const GrJob *job, GError **error);
