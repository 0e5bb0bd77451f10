/* Fuzzy granulation. With attributes scaled to 0 … 1, a row's granule on attribute a is the vector
 * of its distances |xₐ − cⱼₐ| from the centres j, and the granule's cardinal is their sum.
 * Reconstructed from the prose of Li et al. (2021); the signed cardinal Σⱼ (xₐ − cⱼₐ) is ours. */
#pragma once

#include "model/model.h"
#include "numeric/points.h"

#define GR_MOST_CENTRES 10000

typedef struct {
    guint n_attributes, n_centres;
    GrReals least, spans; /* by attribute: its scale */
    GrReals centres;      /* scaled; attribute by attribute, and ascending within each */
    GrReals sums;         /* of each attribute's first 0, 1 … n_centres centres */
} GrGranules;

/* Scales the training rows and chooses centres among them: as many as n_centres, if there are so
 * many rows, or for 0 as many as suit the data. The settings are not read. NULL when cancelled. */
GrRecord *gr_granules_learn(const GrTraining *training, guint n_centres, GError **error);

/* Fails when the record is damaged, or is for another number of attributes. */
gboolean gr_granules_unpack(const GrRecord *record, guint n_attributes, GrGranules *granules,
                            GError **error);

double gr_granules_scale(const GrGranules *granules, guint attribute, double value);

/* How many of the attribute's centres lie below a scaled value. */
guint gr_granules_count_below(const GrGranules *granules, guint attribute, double scaled);

/* The sum of a scaled value's distances from the centres begin … end − 1, in ascending order. */
double gr_granules_sum(const GrGranules *granules, guint attribute, double scaled, guint begin,
                       guint end);

/* Of an attribute's value in the data's own units. O(log n_centres). */
double gr_granules_cardinal(const GrGranules *granules, guint attribute, double value);

/* The cardinals of the rows, row by row, on at most n_threads threads (0: all). */
gboolean gr_granulate(const GrGranules *granules, const GrDataset *data, GrIndices rows,
                      guint n_threads, double *cardinals, const GrJob *job, GError **error);
