/* Borrowed arrays that know their length. */
#pragma once

#include <glib.h>

typedef struct {
    const double *at;
    gsize n;
} GrReals;

typedef struct {
    const float *at;
    gsize n;
} GrFloats;

typedef struct {
    const guint *at;
    gsize n;
} GrIndices;

typedef struct {
    const char *const *at;
    gsize n;
} GrTexts;
