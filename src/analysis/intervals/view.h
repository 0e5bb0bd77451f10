/* A result of Class Intervals, unpacked and checked, at the report's live settings. */
#pragma once

#include "analysis/intervals/intervals.h"
#include "analysis/intervals/result.h"
#include "analysis/intervals/shape.h"
#include "granule/classes/estimate.h"
#include "table/prepare/problem.h"

typedef struct {
    GrClassFinding finding;
    GrFormula formula;
    GrShape shape;
    char *name, *title;     /* the latter with its unit */
    const GrColumn *column; /* names its values; NULL for a latent feature */
    gboolean kept;          /* it beats chance and reaches the least stability */
} GrFeatureView;

typedef struct {
    GrClassContrast stored;
    char *label, *rest_label; /* for sentences and legends */
    GrLook look, rest_look;
    GPtrArray *features, *latent; /* of GrFeatureView, best first */
} GrContrastView;

typedef struct {
    GrClassResult result;
    GrProblemFacts facts;
    GrClassSettings settings;
    const guint8 *row_classes;
    gsize n_rows;
    GPtrArray *columns;  /* by input, without rows */
    GrMeasure *measures; /* by input; without values where the result has none */
    GrEstimate *estimates;
    guint n_contrasts;
    GrContrastView *contrasts;
    const GrContrastView *shown;
} GrClassView;

/* Borrows from the report. */
GrClassView *gr_class_view_new(const GrReport *report, GError **error);
void gr_class_view_free(GrClassView *view);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GrClassView, gr_class_view_free)

/* The feature of this name among some, or else the first that is kept, or NULL. */
const GrFeatureView *gr_class_view_pick(const GPtrArray *features, const char *name);

/* 1 where the class dominates an interval by the least membership, −1 where the rest do, or 0. */
int gr_class_view_dominance(const GrClassView *view, const GrRanges *ranges, gsize i);

/* The interval where the class leads most among those that it so dominates, or −1. */
int gr_class_view_sign(const GrClassView *view, const GrFeatureView *feature);

void gr_class_add_sentences(GrReport *report, const GrClassView *view);
void gr_class_add_figures(GrReport *report, const GrClassView *view);
void gr_class_add_tables(GrReport *report, const GrClassView *view);
void gr_class_add_row_tables(GrReport *report, const GrClassView *view);
