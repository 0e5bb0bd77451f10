/* The Class Intervals page: its settings, and the parts of its descriptor. */
#pragma once

#include "analysis/analysis.h"

typedef struct {
    const char *positive;
    gboolean latent;
    guint most_parents, n_shuffles, most_rows;

    double least_stability, least_membership;
    const char *shown_class, *shown_feature, *shown_pair;
    GrRecord *apply;
} GrClassSettings;

/* `class`, whose struct is one `const char *`. */
extern const GrParamGroup gr_class_column_params;
extern const GrParamGroup gr_class_params;

GrRecord *gr_class_study(const GrTable *table, const GrRecord *settings, GrJob *job,
                         GError **error);
