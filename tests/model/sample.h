/* Generated data sets, and the steps from one to its predictions. */
#pragma once

#include "model/model.h"

typedef struct {
    GrDataset data;
    double *inputs, *targets; /* the data's own, for a test to change */
    guint *numbers;           /* 0, 1, 2… */
    GrIndices train, test;    /* the first rows and the rest */
} Sample;

/* Inputs are uniform in 0 … 1. The target is Friedman's first function of the first five (0.5
 * stands for any that is missing), plus normal noise of this standard deviation. */
Sample *sample_new(guint n_train, guint n_test, guint n_features, double noise, GrSeed seed);

/* y = 0.5 sin x₁ + 0.5 cos x₂ + 3, for x₁ in 0 … 50 and x₂ in −10 … 10: 2,700 and 300 rows. */
Sample *sample_new_synthetic(GrSeed seed);

void sample_free(Sample *sample);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sample, sample_free)

#define model_settings(model, ...)                                                                 \
    test_settings((const GrParamGroup *const[]){(model)->params, NULL}, __VA_ARGS__, NULL)

/* Tunes and fits on the training rows. */
GrRecord *sample_train(const Sample *sample, const GrModel *model, const GrRecord *settings,
                       GrSeed seed);

/* For the test rows. */
double *sample_predict(const Sample *sample, const GrModel *model, const GrRecord *trained);
double sample_rmse(const Sample *sample, const GrModel *model, const GrRecord *trained);
