/* Three ways to draw a ladder of ever larger subsets from some rows. */
#pragma once

#include "base/param.h"
#include "base/random.h"

typedef enum {
    GR_SAMPLER_UNIFORM,    /* nested: a larger subset contains the smaller ones */
    GR_SAMPLER_STRATIFIED, /* in proportion from each stratum; nested too */
    GR_SAMPLER_SYSTEMATIC, /* at even steps through the rows, from a random start */
    GR_N_SAMPLERS,
} GrSampler;

extern const GrChoice gr_sampler_choices[];

/* A stratum for each of the rows, from `values` by row: each distinct value if there are at
 * most `most_values`, and else ten quantile bins. */
guint *gr_strata_new(const double *values, GrIndices rows, guint most_values);

typedef struct GrLadder GrLadder;

/* Borrows the rows. Sizes ascend and are at most rows.n. Only the stratified sampler reads strata.
 */
GrLadder *gr_ladder_new(GrSampler sampler, GrIndices rows, const guint *strata, GrIndices sizes,
                        GrSeed seed);
void gr_ladder_free(GrLadder *ladder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GrLadder, gr_ladder_free)

/* The subset with sizes.at[step] rows, in the order in which the rows were given. */
guint *gr_ladder_subset(const GrLadder *ladder, guint step);
