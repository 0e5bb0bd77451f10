/* The result of the Prototypes page, and that result read with the live settings. */
#pragma once

#include "analysis/prototypes/common.h"
#include "granule/clusters/labels.h"
#include "granule/clusters/suggest.h"
#include "granule/clusters/summaries.h"

/* A radar needs three spokes. */
#define GR_LEAST_SPOKES 3

/* A sample of the rows on a plane: two attributes, or the first two principal components. A single
 * attribute is drawn against the row's greatest membership. */
typedef struct {
    GrReals x, y;     /* the prototypes, then the rows cluster by cluster */
    GrIndices counts; /* of rows, by cluster */
    GrReals shares;   /* of the variance, along the two components */
} GrClusterMap;

typedef struct {
    GrRecord *facts, *suggestion, *map;
    gboolean count_chosen, fuzzifier_chosen; /* by the user */
    double fuzzifier, objective, crowding;
    guint iterations;
    gboolean converged, coincide;

    GrIndices sizes;    /* by cluster: the rows that are nearest to it */
    GrReals prototypes; /* cluster by cluster, standardised */
    GrIndices labels;

    guint n_table_rows;
    GrIndices rows;      /* of the table, that were used */
    GrReals memberships; /* for those, row by row */
} GrPrototypesResult;

extern const GrField gr_cluster_map_fields[], gr_prototypes_result_fields[];

GrRecord *gr_prototypes_compute(const GrTable *table, const GrRecord *settings, GrJob *job,
                                GError **error);

/* `clusters` and `starts`; and the live `radar`, `top` and `threshold`. */
extern const GrParamGroup gr_cluster_params, gr_summary_params;

typedef enum {
    GR_RADAR_LABELS,
    GR_RADAR_VALUES,
} GrRadarScale;

typedef struct {
    GrPrototypesResult result;
    GrAttributeFacts facts;
    GrSuggestion suggestion;
    GrClusterMap map;
    GrLabels labels;
    GrRadarScale radar;
    GrSummaryRules rules;
} GrPrototypes;

/* It borrows from the report. */
gboolean gr_prototypes_read(const GrReport *report, GrPrototypes *view, GError **error);

/* Not if prototypes coincide, nor if they only cut up noise that nobody asked to have cut. */
gboolean gr_prototypes_are_described(const GrPrototypes *view);

/* None is kept unless the prototypes are described. */
GrSummaries gr_prototypes_summarise(const GrPrototypes *view, guint cluster);

/* A prototype's coordinate in standard deviations from the mean, and in its own units. */
double gr_prototypes_score(const GrPrototypes *view, guint cluster, guint attribute);
double gr_prototypes_value(const GrPrototypes *view, guint cluster, guint attribute);

double gr_prototypes_share(const GrPrototypes *view, guint cluster);
