/* The bundled examples, each of which shows a result in one click. */
#pragma once

#include "app/work/session.h"

typedef struct {
    const char *file; /* under data/examples */
    const char *title, *description;
    const char *analysis;
    const GrPresetValue *settings; /* or NULL */
} GrExample;

/* Ends with {0}. */
extern const GrExample gr_examples[];

/* Each analysis has at most one. */
const GrExample *gr_example_find(const char *analysis);

/* A packed GrSource. */
GrRecord *gr_example_source(const GrExample *example);

/* Runs its analysis, in a session that has opened its source. */
void gr_example_start(const GrExample *example, GrSession *session);
