/* A run of Class Intervals as it goes. */
#pragma once

#include "analysis/intervals/intervals.h"
#include "analysis/intervals/labelled.h"
#include "analysis/intervals/result.h"
#include "granule/classes/pairs.h"
#include "granule/classes/validation.h"

typedef struct {
    GrClassSettings settings;
    GrSeed seed;
    GrJob *job;
    GrLabelled *labelled;
    const GrCases *cases;
    guint n_contrasts, n_pairable, n_parents;
    guint64 *fingerprints;
    GrCases *sample;
    GrExam *exam;
    GrPairs *pairs;
    GPtrArray *shapes, *latent_shapes; /* by feature and contrast; by found pair */
    GrClassFinding *findings, *latent; /* likewise */
    GPtrArray *multiways, *estimates;
    GrValidation validation;
    GrRecord *preview;
} GrClassStudy;

/* A packed GrClassResult. */
GrRecord *gr_class_study_pack(const GrClassStudy *study);
