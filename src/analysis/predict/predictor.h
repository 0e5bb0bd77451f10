/* The best model, with all that it takes to predict new cases once the table is gone. */
#pragma once

#include "granule/bands/band.h"
#include "model/model.h"
#include "table/prepare/problem.h"

typedef struct {
    const GrModel *model;
    const GrRecord *record;
    double log_shift; /* see GrProblem */
} GrTrained;

/* In the target's own units, for any number of rows. */
gboolean gr_trained_predict(const GrTrained *trained, const GrDataset *data, GrIndices rows,
                            double *predictions, const GrJob *job, GError **error);

typedef struct {
    GrTrained trained;
    const GrRecord *asked, *tuned; /* its settings before and after tuning */
    GrRecord *encoder;
    GrRecord *band; /* or NULL */
    const GrTable *table;
    const GrProblem *problem;
    GrIndices rows; /* that it learnt from */
} GrPredictorParts;

GrRecord *gr_predictor_pack(const GrPredictorParts *parts);

typedef struct {
    const char *model;
    GrRecord *trained;
    double log_shift;
    GrRecord *tuned; /* the settings that tuning chose */
    GrRecord *encoder;
    GrRecord *band;    /* may be empty */
    GrRecords inputs;  /* see known.h */
    GrRecord *target;  /* likewise */
    GrIndices numbers; /* of the rows that those keep, from 1 */
    GrTexts columns;   /* the ids of all the table's columns */
} GrPredictor;

gboolean gr_predictor_unpack(const GrRecord *record, GrPredictor *predictor, GError **error);

/* A bound of a row's band. A target on the log scale is never negative, and nor is its band. */
double gr_band_bound(double prediction, double scale, double reach, gboolean log_target);

/* For each row of a table that has the inputs: prediction, lower, upper, outside (the inputs
 * beyond what training saw) and filled (those with a gap). */
GrTable *gr_predictor_apply(const GrPredictor *predictor, const GrTable *cases, GrBandRule rule,
                            GError **error);
